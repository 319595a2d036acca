package pgn_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/pgn"
)

func readAll(text string) (games []*pgn.Game, errs []error) {
	for game, err := range pgn.Read(strings.NewReader(text)) {
		if err != nil {
			errs = append(errs, err)
		} else {
			games = append(games, game)
		}
	}
	return games, errs
}

// These are other people's files, so they live beside the checkout.
func readShared(t *testing.T, name string) ([]*pgn.Game, []error) {
	t.Helper()
	text, err := os.ReadFile("../../../shared/data/pgn/" + name + ".pgn")
	if err != nil {
		t.Skip(err)
	}
	return readAll(string(text))
}

func TestFilesOfRealProgramsAreRead(t *testing.T) {
	for name, want := range map[string][]int{
		"blank-line-in-tags": {134},
		"bom-no-moves":       {0, 0},
		"coordinate-moves":   {113},
		"cutechess-960":      {120, 99, 70, 107},
		"cutechess-comments": {154},
		"kasparov-deep-blue": {89, 89, 95, 111, 98, 37},
		"lichess-annotated":  {41},
		"lichess-study":      {5, 10, 6, 4, 8},
	} {
		games, errs := readShared(t, name)
		var plies []int
		for _, game := range games {
			plies = append(plies, len(game.Moves))
			if game.Chess960 != (name == "cutechess-960") {
				t.Errorf("%s: Chess960 is %v", name, game.Chess960)
			}
			if again, errs := readAll(game.String()); errs != nil || !slices.Equal(again[0].Moves, game.Moves) {
				t.Errorf("%s does not survive writing: %v\n%v", name, errs, game)
			}
		}
		if errs != nil || !slices.Equal(plies, want) {
			t.Errorf("%s has plies %v and errors %v, want %v", name, plies, errs, want)
		}
	}
}

func TestARealNullMoveIsRefused(t *testing.T) {
	const want = `game 1, line 20: black's move 41: "Z0" is a null move, which chess does not allow`
	if games, errs := readShared(t, "null-move"); games != nil || len(errs) != 1 || errs[0].Error() != want {
		t.Errorf("got %v and %v, want %s", games, errs, want)
	}
}
