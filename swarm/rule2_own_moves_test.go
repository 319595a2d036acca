package swarm_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/swarmchess/swarmchess/internal/mind/mindtest"
	"github.com/swarmchess/swarmchess/swarm"
)

func TestEveryLegalMoveIsBidForOnceAndByItsOwnPiece(t *testing.T) {
	forEveryMind(t, func(c trial) int {
		c.quicken()
		team, game := c.swarm(), replay(c.game)
		made := map[swarm.Move]int{}
		team.Wrap(func(mind swarm.Mind) swarm.Mind {
			spy := puppetOf(mind)
			spy.bid = func(view *swarm.View, bids []swarm.Bid) {
				mind.Bid(view, bids)
				for i, m := range view.Moves() {
					if _, twice := made[m]; twice || m.From() != view.Square() || cap(bids) != len(view.Moves()) {
						c.Fatalf("the piece on %v is asked about %v, with room for %d bids", view.Square(), view.Moves(), cap(bids))
					}
					made[m] = int(bids[i].Value)
				}
			}
			return spy
		})
		choices := team.Rank(game, c.seed)
		if legal := slices.Sorted(slices.Values(c.game.Position().Moves())); !slices.Equal(slices.Sorted(maps.Keys(made)), legal) || !maps.Equal(bidsOf(choices), made) {
			c.Fatalf("the pieces bid %v and the swarm reports %v, want one bid for each of %v", made, choices, legal)
		}
		for _, choice := range choices {
			if id, _ := game.IdentityOn(choice.Move.From()); choice.Piece != id {
				c.Fatalf("%v is credited to %v, want %v", choice.Move, choice.Piece, id)
			}
		}
		return len(choices)
	})
}

func TestAPiecesGenesChangeItsOwnBidsAndNoOthers(t *testing.T) {
	forEveryMind(t, func(c trial) (changed int) {
		c.genome.Silent = true
		game := replay(c.game)
		before := c.swarm().Rank(game, c.seed)
		if len(before) == 0 {
			return 0
		}
		mutant := before[c.random.IntN(len(before))].Piece
		c.genome.Pieces[mutant.String()] = c.randomGenes()
		after := bidsOf(c.swarm().Rank(game, c.seed))
		for _, choice := range before {
			if after[choice.Move] == choice.Bid {
				continue
			}
			if changed++; choice.Piece != mutant {
				c.Fatalf("the genes of %v moved the bid of %v for %v from %d to %d", mutant, choice.Piece, choice.Move, choice.Bid, after[choice.Move])
			}
		}
		return changed
	})
}

func TestAMindThatRewritesItsMovesGainsNoOthers(t *testing.T) {
	game := mindtest.Game(t, "", "")
	foreign := must(game.ParseMove("e2e4"))
	choice, _ := puppet{bid: func(view *swarm.View, bids []swarm.Bid) {
		if view.Square() == square("a2") {
			view.Moves()[0], bids[0].Value = foreign, 1
			if proposal := view.Propose(foreign); proposal.Move() != 0 {
				t.Errorf("it may propose %v", proposal.Move())
			}
		}
	}}.team(swarm.Team{}).Choose(game, 1)
	if choice.Move.From() != square("a2") {
		t.Errorf("the swarm plays %v, want a move of the pawn that bid", choice.Move)
	}
}
