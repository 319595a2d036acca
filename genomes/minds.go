package genomes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/swarmchess/swarmchess/internal/mind"
	"github.com/swarmchess/swarmchess/internal/mind/drives"
	"github.com/swarmchess/swarmchess/internal/mind/learned"
	"github.com/swarmchess/swarmchess/internal/mind/rules"
)

// mindKinds is where a kind of mind is registered.
var mindKinds = []mind.Kind{rules.Kind, drives.Kind, learned.Kind}

// A Gene describes one gene of a kind of mind.
type Gene struct {
	Name    string  `json:"name"`
	Help    string  `json:"help"`
	Min     float64 `json:"min"`
	Max     float64 `json:"max"`
	Default float64 `json:"default"`
	// Whole genes take no fractions.
	Whole bool `json:"whole"`
	// Choices, if any, are the words that a file uses for the values 0, 1 and so on.
	Choices []string `json:"choices,omitempty"`
}

// Minds returns the kinds of mind.
func Minds() []string {
	var names []string
	for _, kind := range mindKinds {
		names = append(names, kind.Name)
	}
	return names
}

// GenesOfMind describes the genes of a kind of mind, in the order of its chromosome.
func GenesOfMind(name string) ([]Gene, error) {
	kind, err := mindKind(name)
	var genes []Gene
	for _, gene := range kind.Genes {
		gene.Choices = slices.Clone(gene.Choices)
		genes = append(genes, Gene(gene))
	}
	return genes, err
}

func mindKind(name string) (mind.Kind, error) {
	for _, kind := range mindKinds {
		if kind.Name == name {
			return kind, nil
		}
	}
	return mind.Kind{}, fmt.Errorf("mind is %.40q, want one of %s", name, strings.Join(Minds(), ", "))
}
