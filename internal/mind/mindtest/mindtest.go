// Package mindtest puts minds in positions, for tests.
package mindtest

import (
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/mind"
	"github.com/swarmchess/swarmchess/swarm"
)

// Game plays moves in UCI notation from a FEN of standard chess or Chess960, or from the usual start.
func Game(t testing.TB, fen, moves string) *swarm.Game {
	t.Helper()
	game, err := swarm.NewGame(fen, true)
	if err != nil {
		t.Fatal(err)
	}
	for text := range strings.FieldsSeq(moves) {
		m, err := game.ParseMove(text)
		if err == nil {
			err = game.Play(m)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return game
}

// Swarm makes a team of a kind that needs no weights. Genes left out have their defaults.
func Swarm(t testing.TB, kind mind.Kind, genes mind.Genes) *swarm.Swarm {
	t.Helper()
	all, used := mind.Genes{}, 0
	for _, gene := range kind.Genes {
		all[gene.Name] = gene.Default
		if value, set := genes[gene.Name]; set {
			all[gene.Name], used = value, used+1
		}
	}
	breed, err := kind.Load(nil)
	if err != nil || used != len(genes) {
		t.Fatalf("%s knows %d of the genes %v, and loads with the error %v", kind.Name, used, genes, err)
	}
	newMind := breed()
	team, err := swarm.New(swarm.Team{Mind: func(swarm.Identity, swarm.Kind) swarm.Mind { return newMind(all) }})
	if err != nil {
		t.Fatal(err)
	}
	return team
}

// Bids returns the bid for every legal move. It fails the test unless the reasons of each add up to it.
func Bids(t testing.TB, team *swarm.Swarm, game *swarm.Game, seed uint64) map[string]int {
	t.Helper()
	bids := map[string]int{}
	for _, bid := range team.Explain(game, seed).Bids {
		sum := 0
		for _, reason := range bid.Reasons {
			sum += reason.Value
		}
		if bids[bid.Move] = bid.Bid; sum != bid.Bid {
			t.Errorf("the reasons for %s are %v, which do not add up to %d", bid.Move, bid.Reasons, bid.Bid)
		}
	}
	return bids
}
