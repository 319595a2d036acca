package bench

import (
	"slices"

	"github.com/swarmchess/swarmchess/engine"
	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/kernel"
)

const portableKernel = "portable"

// newEntrants enters the shipped genomes, a sample of each kind of mind that has none, and the extra ones.
// A genome with weights enters twice where the CPU has vector kernels: with them, and without.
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
		e := &entrant{row: PlayerRow{Name: genome.Name, Mind: genome.Mind}, engine: player}
		entrants = append(entrants, e)
		if len(genome.Weights()) == 0 {
			continue
		}
		if e.row.Kernel = kernel.Name(); e.row.Kernel != portableKernel {
			e.portable = &entrant{row: e.row, engine: player}
			e.portable.row.Kernel = portableKernel
			entrants = append(entrants, e.portable)
		}
	}
	return entrants, nil
}
