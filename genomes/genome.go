// Package genomes reads, checks and writes genomes, and holds the shipped ones.
// A genome names a kind of mind and holds its genes; docs/genomes.md describes the file.
package genomes

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/swarmchess/swarmchess/internal/mind"
	"github.com/swarmchess/swarmchess/swarm"
)

// The ways of arbitration.
const (
	// Highest plays the highest bid.
	Highest = "highest"
	// Proportional draws among the bids within Spread of the highest, in proportion to their activity.
	Proportional = "proportional"
)

const defaultSpread = 100

// A Genome shapes what the pieces of a swarm want. Many goroutines may use one
// that none of them changes.
type Genome struct {
	Name        string
	Description string
	// Mind is the kind of mind, one of [Minds].
	Mind string
	// Arbitration is Highest, which is also what the empty string means, or Proportional.
	Arbitration string
	// Spread is for Proportional arbitration, in points of a bid; 0 means 100.
	Spread int
	// Silent turns off all signals and consulting.
	Silent bool
	// Genes are the team's. Kinds overrides them by kind of piece ("knight"),
	// and Pieces overrides both by identity ("king-knight"). A gene set nowhere has its default.
	Genes  Genes
	Kinds  map[string]Genes
	Pieces map[string]Genes
	Origin Origin

	weights *weights
}

// Genes maps the names of genes to their values. A gene with Choices holds the index of one.
type Genes map[string]float64

// An Origin records how a genome was made.
type Origin struct {
	Command string
	Seed    uint64
	// Parents are the names of the genomes that it was made from.
	Parents []string
}

// A Table is a named matrix of a learned genome's weights, row after row.
type Table struct {
	Name    string
	Columns int
	Values  []int16
}

// weights never change, so clones share them and the work of preparing them.
type weights struct {
	tables []Table
	breeds sync.Map // by kind of mind
}

// Weights returns the tables of a learned genome. Do not change them.
func (g *Genome) Weights() []Table {
	if g.weights == nil {
		return nil
	}
	return g.weights.tables
}

// SetWeights gives the genome other tables, which must not change afterwards.
func (g *Genome) SetWeights(tables []Table) { g.weights = &weights{tables: tables} }

// Clone returns a copy that can be changed without changing g. Its maps are never nil.
func (g *Genome) Clone() *Genome {
	clone := *g
	clone.Genes, clone.Kinds, clone.Pieces = cloneGenes(g.Genes), cloneOverrides(g.Kinds), cloneOverrides(g.Pieces)
	clone.Origin.Parents = slices.Clone(g.Origin.Parents)
	return &clone
}

func cloneGenes(genes Genes) Genes {
	clone := Genes{}
	maps.Copy(clone, genes)
	return clone
}

func cloneOverrides(overrides map[string]Genes) map[string]Genes {
	clone := map[string]Genes{}
	for name, genes := range overrides {
		clone[name] = cloneGenes(genes)
	}
	return clone
}

// GenesOf returns every gene that a piece plays with while it is of a kind.
func (g *Genome) GenesOf(id swarm.Identity, k swarm.Kind) Genes {
	genes := Genes{}
	if kind, err := mindKind(g.Mind); err == nil {
		for _, gene := range kind.Genes {
			genes[gene.Name] = gene.Default
		}
	}
	maps.Copy(genes, g.Genes)
	maps.Copy(genes, g.Kinds[k.String()])
	maps.Copy(genes, g.Pieces[id.String()])
	return genes
}

// Swarm checks the genome and makes a new swarm of it.
func (g *Genome) Swarm() (*swarm.Swarm, error) {
	breed, err := g.check()
	if err != nil {
		return nil, err
	}
	newMind := breed()
	team := swarm.Team{
		Mind:   func(id swarm.Identity, k swarm.Kind) swarm.Mind { return newMind(mind.Genes(g.GenesOf(id, k))) },
		Silent: g.Silent,
	}
	if g.Arbitration == Proportional {
		team.Arbiter.Spread = defaultSpread
		if g.Spread > 0 {
			team.Arbiter.Spread = int32(g.Spread)
		}
	}
	return swarm.New(team)
}

func (g *Genome) breed(kind mind.Kind) (mind.Breed, error) {
	if g.weights == nil {
		return kind.Load(nil)
	}
	if breed, ok := g.weights.breeds.Load(kind.Name); ok {
		return breed.(mind.Breed), nil
	}
	tables := make([]mind.Table, len(g.weights.tables))
	for i, table := range g.weights.tables {
		if table.Columns <= 0 || len(table.Values)%table.Columns != 0 {
			return nil, fmt.Errorf("table %.40q has %d values, which do not fill rows of %d", table.Name, len(table.Values), table.Columns)
		}
		tables[i] = mind.Table(table)
	}
	breed, err := kind.Load(tables)
	if err == nil {
		g.weights.breeds.Store(kind.Name, breed)
	}
	return breed, err
}
