package lab

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/explain"
)

// writeExplainedGames saves a bad game, and then a good one.
func writeExplainedGames(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "games.pgn")
	if err := os.WriteFile(path, []byte("[Event \"bad\"]\n\n1. e5 *\n\n[Event \"good\"]\n\n1. e4 d5 2. exd5 Qxd5 3. Nc3 *\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestExplainFindsTheTurnThatIsAskedFor(t *testing.T) {
	const fen = "4k3/8/8/3r4/4P3/8/8/4K3 w - - 0 9"
	games := writeExplainedGames(t)
	for _, c := range []struct {
		args []string
		want string
	}{
		{nil, "paper-threat with seed 5, white's move 1\n"},
		{[]string{fen}, "9. exd5  The pawn on e4 goes to d5: it captures a rook.\n"},
		{strings.Fields(fen), "9. exd5 "},
		{[]string{"--fen", fen, "--moves", "Ke2 e8e7"}, "white's move 10\n"},
		{[]string{"--moves", "e4 d5", "--full"}, "  a3      bids "},
		{[]string{games, "--game", "2", "--move", "2"}, "The game went on with the same move.\n"},
		{[]string{"--pgn", games, "--game", "2", "--move", "1", "--genome", "random"}, "The game went on with e4, which the swarm ranks "},
		{[]string{games, "--game", "2", "--move", "3", "--side", "Black"}, "black's move 3\n"},
		{[]string{games, "--game", "2", "--side", "black"}, "\n2... Qxd5      Qxd5     The queen on d8 goes to d5: it captures a pawn"},
		{[]string{"--fen", fen, "--moves", "exd5", "--all"}, "The swarm plays the game's move in 1 of 1 turns.\n"},
	} {
		stdout, stderr, code := runLab(t, append([]string{"explain", "--genome", "paper-threat", "--seed", "5"}, c.args...)...)
		if code != 0 || !strings.Contains(stdout, c.want) {
			t.Errorf("%q exits %d with %q, want %q in\n%s", c.args, code, stderr, c.want, stdout)
		}
	}
}

func TestExplainPrintsAGameAsJSONLines(t *testing.T) {
	stdout, stderr, _ := runLab(t, "explain", writeExplainedGames(t), "--game", "2", "--genome", "paper-base", "--json")
	var played []string
	for line := range strings.Lines(stdout) {
		var turn explain.Turn
		if err := json.Unmarshal([]byte(line), &turn); err != nil || turn.Version != 1 || turn.Ply != len(played) || turn.Move != turn.Bids[0].Move || turn.Why == "" {
			t.Fatalf("a line is %s (%v)", line, err)
		}
		played = append(played, turn.Played)
	}
	if got := strings.Join(played, " "); got != "e2e4 d7d5 e4d5 d8d5 b1c3" {
		t.Errorf("the turns played %q, with %q on stderr", got, stderr)
	}
}

func TestExplainNamesWhatIsWrong(t *testing.T) {
	games := writeExplainedGames(t)
	for _, c := range []struct {
		args []string
		code int
		want string
	}{
		{[]string{"8/8/8 w - -"}, 2, "3 ranks, want 8"},
		{[]string{"--moves", "e4 e4"}, 2, `black's move 1: "e4" is not a legal move`},
		{[]string{"e4", "e5"}, 2, "neither a FEN nor a file"},
		{[]string{"--side", "red"}, 2, "want white or black"},
		{[]string{"--game", "2"}, 2, "--game needs a file"},
		{[]string{games, "--moves", "e4"}, 2, "a file names its own position"},
		{[]string{games, "--all", "--move", "1"}, 2, "not both"},
		{[]string{"no/such/games.pgn"}, 1, "no/such/games.pgn"},
		{[]string{games}, 1, "game 1, line 3"},
		{[]string{games, "--game", "3"}, 1, "there is no game 3: it holds 2"},
		{[]string{games, "--game", "2", "--move", "4"}, 1, "its turns run from white's move 1 to black's move 3"},
		{[]string{"--genome", "papr-base"}, 1, "paper-base"},
	} {
		if stdout, stderr, code := runLab(t, append([]string{"explain"}, c.args...)...); code != c.code || !strings.Contains(stderr, c.want) || stdout != "" {
			t.Errorf("%q exits %d with %q, want %d and %q", c.args, code, stderr, c.code, c.want)
		}
	}
}
