package perception

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmchess/swarmchess/internal/board"
)

const positionSix = "8/8/7k/4pPp1/3pP1P1/2pP3K/2P5/7B w"

func parse(t testing.TB, fen string) *board.Position {
	t.Helper()
	position, err := board.ParseFEN(fen + " - -")
	if err != nil {
		t.Fatal(err)
	}
	return &position
}

// reachable draws a position from a game of random moves.
func reachable(t *rapid.T) *board.Position {
	position := board.Start()
	for range rapid.IntRange(0, 250).Draw(t, "plies") {
		if moves := position.Moves(); len(moves) > 0 {
			position.Play(moves[rapid.IntRange(0, len(moves)-1).Draw(t, "move")])
		}
	}
	return &position
}

func TestASeedDecidesARunWhichEndsWithALegalMove(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		position, seed := reachable(t), rapid.Uint64().Draw(t, "seed")
		result := Perceive(position, seed)
		if again := Perceive(position, seed); !reflect.DeepEqual(result, again) {
			t.Fatalf("two runs on %s differ", position.FEN())
		}
		if result.Codelets >= mostCodelets {
			t.Fatalf("the run on %s never settled", position.FEN())
		}
		if _, err := position.ParseMove(result.Move); (err == nil) != position.CanMove() {
			t.Fatalf("move %q in %s: %v", result.Move, position.FEN(), err)
		}
	})
}

func TestPositionSixYieldsTheOverloadedKing(t *testing.T) {
	for seed := range uint64(50) {
		first := Perceive(parse(t, positionSix), seed).Roles[0]
		if first.Role != "overloaded" || first.Square != "h6" || !reflect.DeepEqual(first.Targets, []string{"e5", "f8"}) {
			t.Fatalf("seed %d: the first role is %q", seed, first.Text)
		}
	}
}

func BenchmarkMiddlegame(b *testing.B) {
	position := parse(b, "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R2QKB1R w")
	for seed := uint64(0); b.Loop(); seed++ {
		Roles(position, seed)
	}
}
