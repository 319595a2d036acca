package swarm_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/board/boardtest"
	"github.com/swarmchess/swarmchess/swarm"
)

// must is for calls that fail only if the test itself is wrong.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A trial is one random case of a property.
type trial struct {
	*rapid.T
	random *rand.Rand
	genome *genomes.Genome
	game   *board.Game
	seed   uint64
}

// forEveryMind checks a property on random genomes of every registered kind of
// mind. The property returns how many telling comparisons it made, lest it hold by making none.
func forEveryMind(t *testing.T, property func(trial) (compared int)) {
	for _, mind := range genomes.Minds() {
		t.Run(mind, func(t *testing.T) {
			sample, compared := sampleOf(mind), 0
			rapid.Check(t, func(t *rapid.T) {
				seed, game := rapid.Uint64().Draw(t, "seed"), boardtest.Games(80).Draw(t, "game")
				random := rand.New(rand.NewPCG(seed, game.Position().Key()))
				c := trial{t, random, sample.Clone(), game, seed}
				c.genome.Genes = c.randomGenes()
				if random.IntN(2) == 0 {
					c.genome.Arbitration, c.genome.Spread = genomes.Proportional, 1+random.IntN(500)
				}
				compared += property(c)
			})
			if t.Logf("%d comparisons", compared); compared < 20 {
				t.Errorf("only %d comparisons were made", compared)
			}
		})
	}
}

// sampleOf borrows the weights of a shipped genome for a kind that needs some.
func sampleOf(mind string) *genomes.Genome {
	for _, name := range genomes.Names() {
		if shipped := must(genomes.Shipped(name)); shipped.Mind == mind {
			sample := &genomes.Genome{Mind: mind}
			sample.SetWeights(shipped.Weights())
			return sample
		}
	}
	return &genomes.Genome{Mind: mind}
}

// randomGenes leaves a third at their defaults, so that minds mostly play as they are meant to.
func (c trial) randomGenes() genomes.Genes {
	genes := genomes.Genes{}
	for _, gene := range must(genomes.GenesOfMind(c.genome.Mind)) {
		switch {
		case c.random.IntN(3) == 0:
		case gene.Whole:
			genes[gene.Name] = gene.Min + math.Floor(c.random.Float64()*(gene.Max-gene.Min+1))
		default:
			genes[gene.Name] = gene.Min + c.random.Float64()*(gene.Max-gene.Min)
		}
	}
	return genes
}

// quicken gives the team full sight, at which mates share their pictures and a learned mind is quickest.
func (c trial) quicken() { c.genome.Genes["radius"] = swarm.MaxRadius }

func (c trial) swarm() *swarm.Swarm { return must(c.genome.Swarm()) }

// replay returns the swarm's record of the same game.
func replay(game *board.Game) *swarm.Game {
	start := game.PositionAt(0)
	replayed := must(swarm.NewGame(start.FEN(), true))
	for _, m := range game.Moves() {
		if err := replayed.Play(m); err != nil {
			panic(err)
		}
	}
	return replayed
}

func bidsOf(choices []swarm.Choice) map[swarm.Move]int {
	bids := map[swarm.Move]int{}
	for _, choice := range choices {
		bids[choice.Move] = choice.Bid
	}
	return bids
}

// A puppet is a mind made of whichever functions a test gives it.
type puppet struct {
	traits swarm.Traits
	signal func(*swarm.View) swarm.Signal
	answer func(*swarm.View, swarm.Proposal, []int16) bool
	bid    func(*swarm.View, []swarm.Bid)
}

// puppetOf returns a puppet that does all that a mind does.
func puppetOf(mind swarm.Mind) puppet {
	return puppet{mind.Traits(), mind.Signal, mind.Answer, mind.Bid}
}

func (p puppet) Traits() swarm.Traits { return p.traits }

func (p puppet) Signal(view *swarm.View) swarm.Signal {
	if p.signal == nil {
		return swarm.Signal{}
	}
	return p.signal(view)
}

func (p puppet) Answer(view *swarm.View, proposal swarm.Proposal, fare []int16) bool {
	return p.answer != nil && p.answer(view, proposal, fare)
}

func (p puppet) Bid(view *swarm.View, bids []swarm.Bid) {
	if p.bid != nil {
		p.bid(view, bids)
	}
}

// team makes a swarm in which every piece is the puppet.
func (p puppet) team(team swarm.Team) *swarm.Swarm {
	team.Mind = func(swarm.Identity, swarm.Kind) swarm.Mind { return p }
	return must(swarm.New(team))
}

// bidding returns a puppet that bids so much for the named moves, and 0 for the rest.
func bidding(values map[string]int32) puppet {
	return puppet{bid: func(view *swarm.View, bids []swarm.Bid) {
		for i, m := range view.Moves() {
			bids[i].Value = values[m.String()]
		}
	}}
}

func square(name string) swarm.Square { return must(board.ParseSquare(name)) }
