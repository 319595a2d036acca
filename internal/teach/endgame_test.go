package teach

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/board/boardtest"
	"github.com/swarmchess/swarmchess/internal/lesson"
)

func TestEndgamesHaveTheirKnownLongestMates(t *testing.T) {
	for kind, want := range map[board.Kind]uint8{board.Queen: 10, board.Rook: 16} {
		if got := slices.Max(solveEndgame(kind, 1).whiteToMove) - 1; got != want {
			t.Errorf("the longest mate with a %v takes %d moves, want %d", kind, got, want)
		}
	}
}

func TestEndingLessonsCountDownToMate(t *testing.T) {
	g, random := solveEndgame(board.Queen, 1), rand.New(rand.NewPCG(1, 1))
	for range 20 {
		start := board.Scatter(random, "KkQ", board.White)
		record, game := g.play(start, random), board.NewGame(start)
		if _, err := lesson.Decode(lesson.Encode([]lesson.Game{record})); err != nil {
			t.Fatal(err)
		}
		for _, m := range record.Moves {
			game.Play(m)
		}
		if game.Ending() != board.Checkmate {
			t.Errorf("the game from %s ends in %v", record.FEN, game.Ending())
		}
		for _, l := range record.Lessons {
			for _, label := range l.Labels {
				p := game.PositionAt(l.Ply)
				p.Play(label.Move)
				if mate := label.Deep.Mate(); !p.CanMove() && p.InCheck() != (mate == 1) || !p.CanMove() && mate > 1 || p.CanMove() && mate == 1 {
					t.Errorf("%v, which leads to %s, is labelled mate in %d", label.Move, p.FEN(), mate)
				}
			}
		}
	}
}

func TestOnlyTheSolvedEndingsAreBasic(t *testing.T) {
	for pieces, want := range map[string]bool{"Q3K3": true, "R3K3": true, "RR2K3": true, "QR2K3": false, "BN2K3": false, "Rn2K3": false} {
		if p := boardtest.Position(t, "8/7k/8/8/8/8/8/"+pieces+" b - -"); isBasicEnding(&p) != want {
			t.Errorf("%s: basic is %v", pieces, !want)
		}
	}
}
