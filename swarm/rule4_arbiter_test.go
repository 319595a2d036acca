package swarm_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/mind/mindtest"
	"github.com/swarmchess/swarmchess/swarm"
)

func TestTheSameBidsWinOnAnyBoard(t *testing.T) {
	forEveryMind(t, func(c trial) int {
		c.quicken()
		var moves, otherMoves []swarm.Move
		var made []swarm.Bid
		team := c.swarm()
		team.Wrap(func(mind swarm.Mind) swarm.Mind {
			spy := puppetOf(mind)
			spy.bid = func(view *swarm.View, bids []swarm.Bid) {
				mind.Bid(view, bids)
				moves, made = append(moves, view.Moves()...), append(made, bids...)
			}
			return spy
		})
		p := c.game.Position()
		choice, ok := team.Choose(replay(board.NewGame(*p)), c.seed)
		if !ok {
			return 0
		}
		// It has more moves than any other position, and many of them mate.
		other := must(board.ParseFEN(fmt.Sprint("R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 ", p.MoveNumber())))
		otherChoice, _ := puppet{bid: func(view *swarm.View, bids []swarm.Bid) {
			copy(bids, made[len(otherMoves):])
			otherMoves = append(otherMoves, view.Moves()...)
		}}.team(swarm.Team{Arbiter: team.Arbiter()}).Choose(replay(board.NewGame(other)), c.seed, other.Moves()[:len(moves)]...)
		if here, there := slices.Index(moves, choice.Move), slices.Index(otherMoves, otherChoice.Move); here != there {
			c.Fatalf("of %v, bid %d wins in %s, but bid %d on another board", made, here, p.FEN(), there)
		}
		return 1
	})
}

func TestEachBidWinsItsShareOfTheLots(t *testing.T) {
	const seeds = 3000
	type bids = map[string]int32
	type shares = map[string]float64
	game := mindtest.Game(t, "7k/8/8/8/8/8/8/K7 w - - 0 1", "")
	for name, c := range map[string]struct {
		spread int32
		bids   bids
		want   shares
	}{
		"the highest":              {0, bids{"a1a2": -5, "a1b1": -4, "a1b2": -5}, shares{"a1b1": 1}},
		"a tie":                    {0, bids{"a1a2": 7, "a1b1": 6, "a1b2": 7}, shares{"a1a2": 0.5, "a1b2": 0.5}},
		"a negative spread":        {-9, bids{"a1a2": 1}, shares{"a1a2": 1}},
		"in proportion":            {60, bids{"a1a2": 100, "a1b1": 70, "a1b2": 50}, shares{"a1a2": 0.6, "a1b1": 0.3, "a1b2": 0.1}},
		"a whole spread below":     {60, bids{"a1a2": 60, "a1b1": 60}, shares{"a1a2": 0.5, "a1b1": 0.5}},
		"the ends of the integers": {math.MaxInt32, bids{"a1a2": math.MaxInt32, "a1b1": math.MinInt32, "a1b2": math.MaxInt32}, shares{"a1a2": 0.5, "a1b2": 0.5}},
	} {
		team, got := bidding(c.bids).team(swarm.Team{Arbiter: swarm.Arbiter{Spread: c.spread}}), shares{}
		for seed := range uint64(seeds) {
			choice, _ := team.Choose(game, seed)
			got[choice.Move.String()] += 1.0 / seeds
		}
		for move, share := range got {
			if c.want[move] == 0 || math.Abs(share-c.want[move]) > 0.03 {
				t.Errorf("%s: %s wins %.3f of the lots, want %v", name, move, share, c.want[move])
			}
		}
	}
}
