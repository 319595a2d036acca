package swarm_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/swarmchess/swarmchess/internal/board/boardtest"
	"github.com/swarmchess/swarmchess/internal/kernel"
	"github.com/swarmchess/swarmchess/swarm"
)

func TestOtherGamesAndTakeBacksLeaveNoMark(t *testing.T) {
	forEveryMind(t, func(c trial) int {
		if c.random.IntN(8) > 0 {
			c.quicken()
		}
		want := c.swarm().Rank(replay(c.game), c.seed)

		used, game, fork := c.swarm(), replay(c.game), c.random.IntN(len(c.game.Moves())+1)
		game.Rewind(fork)
		for _, m := range boardtest.RandomGame(c.game.PositionAt(fork), c.seed, 9).Moves() {
			_ = game.Play(m)
		}
		used.Choose(game, c.seed+1)
		game.Rewind(fork)
		for _, m := range c.game.Moves()[fork:] {
			_ = game.Play(m)
		}
		if got := used.Rank(game, c.seed); !slices.Equal(got, want) {
			c.Fatalf("after a take-back to ply %d the bids are %v, want %v", fork, got, want)
		}
		return len(want)
	})
}

func TestNeitherTracingNorAShortListNorTheCPUChangesABid(t *testing.T) {
	forEveryMind(t, func(c trial) int {
		c.quicken()
		team, game := c.swarm(), replay(c.game)
		ranked := team.Rank(game, c.seed)
		if len(ranked) == 0 {
			return 0
		}
		if choice, _ := team.Choose(game, c.seed); choice != ranked[0] {
			c.Fatalf("it chooses %v, and ranks %v first", choice, ranked[0])
		}
		one := ranked[c.random.IntN(len(ranked))]
		want := bidsOf([]swarm.Choice{ranked[0], one})
		for _, bid := range team.Explain(game, c.seed, ranked[0].Move, one.Move).Bids {
			if m := must(game.ParseMove(bid.Move)); bid.Bid != want[m] {
				c.Fatalf("traced, %v bids %d, want %d", m, bid.Bid, want[m])
			}
		}
		defer kernel.UsePortable()()
		if got := bidsOf(team.Rank(game, c.seed, ranked[0].Move, one.Move)); !maps.Equal(got, want) {
			c.Fatalf("with portable kernels the bids are %v, want %v", got, want)
		}
		return len(want)
	})
}

func TestATurnAllocatesNothing(t *testing.T) {
	forEveryMind(t, func(c trial) int {
		if c.random.IntN(2) == 0 {
			return 0
		}
		if c.random.IntN(8) > 0 {
			c.quicken()
		}
		team, game := c.swarm(), replay(c.game)
		// The count is the whole process's, so only one that comes again is the swarm's.
		for range 3 {
			if testing.AllocsPerRun(1, func() { team.Choose(game, c.seed) }) == 0 {
				return 1
			}
		}
		c.Fatalf("with %v a turn allocates in %s", c.genome.Genes, game.FEN())
		return 0
	})
}
