// Package fingerprint sums up how a genome plays in one number. It is the same
// on every machine, so it shows whether two builds play alike.
package fingerprint

import (
	"fmt"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/lot"
	"github.com/swarmchess/swarmchess/swarm"
)

const maxPlies = 120

// firstMoves keep a mind that draws no lots from playing one game four times.
var firstMoves = []string{"e2e4", "d2d4", "c2c4", "g1f3"}

// A Print is the fingerprint of a genome's play.
type Print struct {
	// Sum depends on every move chosen and on the bid that won it.
	Sum uint64
	// Moves is how many moves were chosen.
	Moves int
}

// String returns the sum as sixteen hexadecimal digits.
func (p Print) String() string { return fmt.Sprintf("%016x", p.Sum) }

// Of has the genome play itself in four seeded games of at most 120 plies.
func Of(genome *genomes.Genome) (Print, error) {
	players, err := genome.Swarm()
	if err != nil {
		return Print{}, err
	}
	var p Print
	for i, first := range firstMoves {
		if err := p.addGame(players, first, uint64(i+1)); err != nil {
			return Print{}, err
		}
	}
	return p, nil
}

func (p *Print) addGame(players *swarm.Swarm, first string, seed uint64) error {
	game, err := swarm.NewGame("", false)
	if err != nil {
		return err
	}
	next, err := game.ParseMove(first)
	if err != nil {
		return err
	}
	for game.Plies() < maxPlies {
		if err := game.Play(next); err != nil {
			return err
		}
		choice, ok := players.Choose(game, seed)
		if !ok {
			break
		}
		next = choice.Move
		p.Sum = lot.Mix(p.Sum, uint64(choice.Move), uint64(choice.Bid))
		p.Moves++
	}
	return nil
}
