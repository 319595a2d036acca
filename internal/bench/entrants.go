package bench

import (
	"slices"

	"github.com/swarmchess/swarmchess/engine"
	"github.com/swarmchess/swarmchess/genomes"
)

// newEntrants enters the shipped genomes, a sample of each kind of mind that has none, and the extra ones.
func newEntrants(extra []*genomes.Genome) ([]*entrant, error) {
	var field []*genomes.Genome
	for _, name := range genomes.Names() {
		genome, err := genomes.Shipped(name)
		if err != nil {
			return nil, err
		}
		field = append(field, genome)
	}
	for _, mind := range genomes.Minds() {
		if !slices.ContainsFunc(field, func(g *genomes.Genome) bool { return g.Mind == mind }) {
			// A kind that cannot play without weights has nothing to measure until some are given.
			if sample := (&genomes.Genome{Name: "default " + mind, Mind: mind}); sample.Validate() == nil {
				field = append(field, sample)
			}
		}
	}
	var entrants []*entrant
	for _, genome := range append(field, extra...) {
		player, err := engine.New(genome, 1)
		if err != nil {
			return nil, err
		}
		entrants = append(entrants, &entrant{row: PlayerRow{Name: genome.Name, Mind: genome.Mind}, engine: player})
	}
	return entrants, nil
}
