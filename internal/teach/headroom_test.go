package teach

import (
	"math"
	"testing"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/board/boardtest"
	"github.com/swarmchess/swarmchess/internal/lesson"
	"github.com/swarmchess/swarmchess/internal/mind/learned"
)

func TestALaneTooWideForIntegersStillBidsAsItWasTaught(t *testing.T) {
	trainer, err := newTrainer(plainGenome(nil), Recipe{Seed: 1}, 1)
	check(t, err)
	for row := range learned.RowCount() {
		trainer.network[row][5] = -0.625 // the sum of hundreds wraps around to above zero
	}
	game, l := randomLesson(t, 3)
	l.Ply = game.Plies()
	var b library
	b.add([]lesson.Game{{FEN: board.StartFEN, Moves: boardtest.RandomGame(board.Start(), 3, l.Ply).Moves(), Lessons: []lesson.Lesson{*l}}})
	w, e := trainer.workers[0], &example{}
	w.examine(e, game, l, nil)
	w.forward(e)
	first, want := e.moves[0].move, learned.BidScale*w.moves[0].output
	miss := func() float64 {
		player, err := plainGenome(trainer.network).Swarm()
		check(t, err)
		choice, _ := player.Choose(game, 0, first)
		return math.Abs(float64(choice.Bid) - want)
	}

	before := miss()
	dealer := b.dealer(b.shares(), 1)
	dealer.chances = [shelves]float64{quickShelf: 1, hardQuickShelf: 1}
	check(t, trainer.makeHeadroom(dealer))
	if after := miss(); before < 10 || after > 2 {
		t.Errorf("play misses the taught bid by %.1f before and %.1f after, want much and then little", before, after)
	}
}
