package pgn_test

import (
	"bytes"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/board/boardtest"
	"github.com/swarmchess/swarmchess/internal/pgn"
)

func recordOf(game *board.Game) *pgn.Game {
	start := game.PositionAt(0)
	return &pgn.Game{Start: start, Chess960: start.NeedsChess960(), Moves: game.Moves()}
}

func TestTheExportFormat(t *testing.T) {
	game := recordOf(boardtest.Play(t, "1r4kr/8/8/8/8/8/8/1R4KR b HBhb - 0 12", "g8b8 b1b2 h8h1"))
	game.Result, game.Comments = pgn.BlackWins, []string{"", "a}b\n[Event"}
	game.Tags = []pgn.Tag{{Name: "Time Control", Value: "1+0"}, {Name: "white", Value: "a\"]\n\\"}, {Name: "FEN", Value: "stale"}, {Name: "Result", Value: "1-0"}}
	const want = `[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "a\"] \\"]
[Black "?"]
[Result "0-1"]
[Variant "Chess960"]
[SetUp "1"]
[FEN "1r4kr/8/8/8/8/8/8/1R4KR b KQkq - 0 12"]
[TimeControl "1+0"]

12... O-O-O 13. Rb2 {a)b [Event} 13... Rxh1+ 0-1

`
	if got := game.String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAnyGameWithAnyTextReadsBack(t *testing.T) {
	text := rapid.StringOf(rapid.SampledFrom([]rune("ab é\"\\[]{}();%*\n\r")))
	rapid.Check(t, func(t *rapid.T) {
		game := recordOf(boardtest.Games(60).Draw(t, "game"))
		name := "x" + text.Draw(t, "name")
		game.Tags, game.Comments = []pgn.Tag{{Name: "White", Value: name}}, rapid.SliceOf(text).Draw(t, "comments")
		game.Result = rapid.SampledFrom([]string{pgn.WhiteWins, pgn.BlackWins, pgn.Draw, pgn.Unknown}).Draw(t, "result")
		games, errs := readAll(game.String() + game.String())
		if errs != nil || len(games) != 2 {
			t.Fatalf("%v reads as %v and %v", game, games, errs)
		}
		got := games[1]
		if got.Start != game.Start || got.Chess960 != game.Chess960 || !slices.Equal(got.Moves, game.Moves) || got.Result != game.Result ||
			got.Tag("White") != strings.NewReplacer("\n", " ", "\r", " ").Replace(name) {
			t.Fatalf("%v reads back as %v", game, got)
		}
	})
}

func TestPGNExtractFindsTheSameMoves(t *testing.T) {
	program, err := exec.LookPath("pgn-extract")
	if err != nil {
		if program, err = exec.LookPath("/usr/games/pgn-extract"); err != nil {
			t.Fatal("pgn-extract is missing: install it with `apt install pgn-extract` or `brew install pgn-extract`")
		}
	}
	var written, complaints bytes.Buffer
	var want []*pgn.Game
	starts := slices.Concat(boardtest.Starts, boardtest.Starts960)
	for seed := range 40 {
		game := recordOf(boardtest.RandomGame(boardtest.Position(t, starts[seed%len(starts)]), uint64(seed), 60))
		if end := game.End(); end.CanMove() { // it would object to the result of a finished game
			game.Tags, game.Comments = []pgn.Tag{{Name: "White", Value: `a "b" \c`}}, []string{strings.Repeat("many {words} ", 9)}
			game.Result, want = pgn.Unknown, append(want, game)
			if err := pgn.Write(&written, game); err != nil {
				t.Fatal(err)
			}
		}
	}
	for line := range strings.Lines(written.String()) {
		if len(line) > 80 && line[0] != '[' {
			t.Errorf("a line has %d bytes: %s", len(line), line)
		}
	}
	command := exec.CommandContext(t.Context(), program, "--quiet", "-Wxolalg")
	command.Stdin, command.Stderr = &written, &complaints
	respelt, err := command.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("pgn-extract: %v: %s", err, &complaints)
	}
	if got, errs := readAll(string(respelt)); errs != nil || sketchOf(got) != sketchOf(want) {
		t.Errorf("pgn-extract found %v and %v, want %v", sketchOf(got), errs, sketchOf(want))
	}
}
