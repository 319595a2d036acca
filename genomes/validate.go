package genomes

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/swarmchess/swarmchess/internal/mind"
	"github.com/swarmchess/swarmchess/internal/nearest"
	"github.com/swarmchess/swarmchess/swarm"
)

const (
	maxSpread     = 1_000_000_000
	maxNameLength = 200
)

// Validate returns an error that names the first thing wrong with the genome, or nil.
func (g *Genome) Validate() error {
	_, err := g.check()
	return err
}

func (g *Genome) check() (mind.Breed, error) {
	kind, err := mindKind(g.Mind)
	switch {
	case err != nil:
		return nil, err
	case len(g.Name) > maxNameLength || strings.ContainsFunc(g.Name, unicode.IsControl):
		return nil, fmt.Errorf("name is %.40q, want one line of at most %d bytes", g.Name, maxNameLength)
	case g.Arbitration != "" && g.Arbitration != Highest && g.Arbitration != Proportional:
		return nil, fmt.Errorf("arbitration is %.40q, want %s or %s", g.Arbitration, Highest, Proportional)
	case g.Spread < 0 || g.Spread > maxSpread:
		return nil, fmt.Errorf("spread is %d, want 0 to %d", g.Spread, maxSpread)
	}
	if err := checkGenes(kind, g.Genes); err != nil {
		return nil, fmt.Errorf("genes: %w", err)
	}
	if err := checkOverrides(kind, g.Kinds, kindNames()); err != nil {
		return nil, fmt.Errorf("kinds: %w", err)
	}
	if err := checkOverrides(kind, g.Pieces, pieceNames()); err != nil {
		return nil, fmt.Errorf("pieces: %w", err)
	}
	breed, err := g.breed(kind)
	if err != nil {
		return nil, fmt.Errorf("weights: %w", err)
	}
	return breed, nil
}

func checkOverrides(kind mind.Kind, overrides map[string]Genes, known []string) error {
	for _, name := range slices.Sorted(maps.Keys(overrides)) {
		if !slices.Contains(known, name) {
			return unknown("piece", name, known)
		}
		if err := checkGenes(kind, overrides[name]); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func checkGenes(kind mind.Kind, genes Genes) error {
	for _, name := range slices.Sorted(maps.Keys(genes)) {
		gene, err := findGene(kind, name)
		if err != nil {
			return err
		}
		value := genes[name]
		if math.IsNaN(value) || value < gene.Min || value > gene.Max {
			return fmt.Errorf("%s is %v, want %v to %v", name, value, gene.Min, gene.Max)
		}
		if gene.Whole && value != math.Trunc(value) {
			return fmt.Errorf("%s is %v, want a whole number", name, value)
		}
	}
	return nil
}

func findGene(kind mind.Kind, name string) (mind.Gene, error) {
	var known []string
	for _, gene := range kind.Genes {
		if gene.Name == name {
			return gene, nil
		}
		known = append(known, gene.Name)
	}
	return mind.Gene{}, unknown(kind.Name+" gene", name, known)
}

func unknown(what, name string, known []string) error {
	return fmt.Errorf("unknown %s %.40q; the nearest is %q", what, name, nearest.Name(name, known))
}

func kindNames() (names []string) {
	for k := swarm.Pawn; k <= swarm.King; k++ {
		names = append(names, k.String())
	}
	return names
}

func pieceNames() (names []string) {
	for id := range swarm.Identity(swarm.TeamSize) {
		names = append(names, id.String())
	}
	return names
}
