// Package mind is what every kind of mind tells the genomes package about
// itself. Each kind is a sub-package.
package mind

import (
	"errors"
	"math"

	"github.com/swarmchess/swarmchess/swarm"
)

// A Kind is one kind of mind.
type Kind struct {
	Name  string
	Genes []Gene
	// Load checks a genome's weights and prepares them, once for all its teams.
	Load func(weights []Table) (Breed, error)
}

// A Breed starts a new team, and returns the maker of its minds.
type Breed func() func(Genes) swarm.Mind

// A Gene describes one gene.
type Gene struct {
	Name, Help        string
	Min, Max, Default float64
	Whole             bool
	Choices           []string
}

// Genes holds a valid value for every gene of a kind.
type Genes map[string]float64

// Int returns a whole gene, or the index of a choice.
func (g Genes) Int(name string) int { return int(g[name]) }

// On returns a switch.
func (g Genes) On(name string) bool { return g[name] != 0 }

// Hundredths returns a gene as the integer that bids are made of.
func (g Genes) Hundredths(name string) int { return int(math.Round(g[name] * 100)) }

// A Table is a named matrix of weights, row after row.
type Table struct {
	Name    string
	Columns int
	Values  []int16
}

// Radius describes the gene that every kind has.
func Radius(standard float64) Gene {
	return Gene{Name: "radius", Help: "how far it sees, in king's steps", Max: swarm.MaxRadius, Default: standard, Whole: true}
}

// Choice describes a gene that is one of some words, the first by default.
func Choice(name, help string, choices ...string) Gene {
	return Gene{Name: name, Help: help, Max: float64(len(choices) - 1), Whole: true, Choices: choices}
}

// Switch describes a gene that is true or false.
func Switch(name, help string, on bool) Gene {
	gene := Choice(name, help, "false", "true")
	if on {
		gene.Default = 1
	}
	return gene
}

// Weightless is the Load of a kind whose minds are made of genes alone.
func Weightless(newMind func(Genes) swarm.Mind) func([]Table) (Breed, error) {
	return func(weights []Table) (Breed, error) {
		if len(weights) > 0 {
			return nil, errors.New("this kind of mind takes no weights")
		}
		return func() func(Genes) swarm.Mind { return newMind }, nil
	}
}

// Unconsulted is embedded by minds that answer no proposals.
type Unconsulted struct{}

// Answer says nothing.
func (Unconsulted) Answer(*swarm.View, swarm.Proposal, []int16) bool { return false }
