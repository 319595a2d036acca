package explain

import (
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/frozen"
	"github.com/swarmchess/swarmchess/swarm"
)

func lastTurn(t *testing.T, genomeName, fen, moves string) *Turn {
	t.Helper()
	genome, err := genomes.Load(genomeName)
	if err != nil {
		t.Fatal(err)
	}
	game, err := FromFEN(fen, moves, false)
	if err != nil {
		t.Fatal(err)
	}
	explainer, err := New(genome, 1, game)
	if err != nil {
		t.Fatal(err)
	}
	turn, err := explainer.Turn(len(game.Moves))
	if err != nil {
		t.Fatal(err)
	}
	return turn
}

func TestTheTextOfATurn(t *testing.T) {
	got := lastTurn(t, "testdata/scouts.yaml", "6k1/8/5p1P/p3P3/P2N4/8/8/K7 b - - 0 30", "Kh8").Text(Detail{Top: 1})
	frozen.Golden(t, "testdata/turn.txt", got)
}

func TestATurnKeepsItsJSONForm(t *testing.T) { frozen.Check(t, "testdata/turn-v1.json", &Turn{}) }

// Roles come from the position, so this holds whatever the champion has learned.
func TestAPieceThatStaysSaysWhatItDoesThere(t *testing.T) {
	turn := lastTurn(t, genomes.Default, board.StartFEN, "e4 e5 Bc4 Nh6 Qh5")
	if text := turn.Text(Detail{Top: 1}); !strings.Contains(text, "here it guards f7") || !strings.Contains(text, " stays: it guards f7") {
		t.Errorf("nobody stays to guard f7:\n%s", text)
	}
	if text := lastTurn(t, genomes.Default, board.StartFEN, "e4 e5 Bc4 Nc6 Qh5 Nf6").Text(Detail{Top: 1}); strings.Contains(text, " stays: ") {
		t.Errorf("somebody stays after mate:\n%s", text)
	}
}

func TestOnlyTheWeightiestPartsShowUnlessFull(t *testing.T) {
	turn := lastTurn(t, "random", "7k/8/8/8/8/p7/P7/K7 w - - 0 1", "")
	for _, value := range []int{90, 7, 2, -1, -3, -80} {
		turn.Bids[0].Reasons = append(turn.Bids[0].Reasons, swarm.Reason{Text: "is so", Value: value})
		turn.Bids[0].Votes = append(turn.Bids[0].Votes, swarm.Vote{Piece: "a-pawn", Square: "a2", Value: value, Why: "is thus"})
	}
	want := "bids 0 +90 it is so +7 it is so -3 it is so -80 it is so " +
		"+90 the pawn on a2 votes yes: it is thus +7 the pawn on a2 votes yes: it is thus -80 the pawn on a2 votes no: it is thus pawn on a2"
	if got := strings.Join(strings.Fields(turn.Text(Detail{Top: 1})), " "); !strings.Contains(got, want) {
		t.Errorf("got %q, want it to hold %q", got, want)
	}
	if full := turn.Text(Detail{Top: 1, Full: true}); strings.Count(full, "it is so") != 6 || strings.Count(full, " votes ") != 6 {
		t.Errorf("the full text lacks some parts:\n%s", full)
	}
}

func TestAFinishedGameSaysHowItEnded(t *testing.T) {
	if text := lastTurn(t, "random", board.StartFEN, "1. f3 e5 2. g2g4 Qh4#").Text(Detail{Top: 1}); !strings.Contains(text, "No piece has a move. It is checkmate.") {
		t.Errorf("got\n%s", text)
	}
}

func TestCastlingRightsTellChess960OnlyByFiles(t *testing.T) {
	for rights, want := range map[string]bool{"Q": false, "A": true} {
		if game, err := FromFEN("4k3/8/8/8/8/8/8/RK6 w "+rights+" -", "", false); err != nil || game.Chess960 != want {
			t.Errorf("the right %s gives %+v, %v, want Chess960 %v", rights, game, err, want)
		}
	}
}
