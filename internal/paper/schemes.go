package paper

import (
	"fmt"
	"maps"
	"slices"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/evolve"
	"github.com/swarmchess/swarmchess/swarm"
)

// handMadeOpponent is the player against which the paper tried its hand-made schemes.
const handMadeOpponent = "stockfish:depth=8,pick=3"

// The shipped genomes.
const (
	random  = "random"
	base    = "paper-base"
	threat  = "paper-threat"
	evolved = "paper-evolved"
	drives  = "paper-drives"
)

// The schemes that differ from base in one thing.
const (
	longRange  = "long range"
	cautious   = "cautious"
	courageous = "courageous"
	byHunger   = "ordered by hunger"
	byTurn     = "ordered by turn"
	unordered  = "unordered"
)

var shippedRadius = map[string]int{base: 2, threat: swarm.MaxRadius}

// A scheme is a shipped genome, with some of its genes changed.
type scheme struct {
	name, parent string
	changes      genomes.Genes
}

func schemes() []scheme {
	all := []scheme{
		{random, random, nil}, {base, base, nil}, {threat, threat, nil}, {evolved, evolved, nil}, {drives, drives, nil},
		{longRange, base, genomes.Genes{"long_range": 1}},
		{cautious, base, choice("nerve", "cautious")}, {courageous, base, choice("nerve", "courageous")},
		{byHunger, base, choice("ordering", "hunger")}, {byTurn, base, choice("ordering", "turn")}, {unordered, base, choice("ordering", "none")},
	}
	for _, parent := range []string{base, threat} {
		for radius := range swarm.MaxRadius + 1 {
			if name := atRadius(parent, radius); name != parent {
				all = append(all, scheme{name, parent, genomes.Genes{"radius": float64(radius)}})
			}
		}
	}
	return all
}

// choice returns the gene of the rules mind that is set to a word. A word that it lacks gives an invalid genome.
func choice(name, word string) genomes.Genes {
	genes, _ := genomes.GenesOfMind("rules") // the mind is built in
	at := slices.IndexFunc(genes, func(g genomes.Gene) bool { return g.Name == name })
	return genomes.Genes{name: float64(slices.Index(genes[at].Choices, word))}
}

// atRadius names the scheme that is base or threat with that radius.
func atRadius(parent string, radius int) string {
	if radius == shippedRadius[parent] {
		return parent
	}
	return fmt.Sprintf("%s, radius %d", parent, radius)
}

func (s scheme) games(size Size) int {
	if s.name == random || s.name == base || s.name == threat {
		return size.Games
	}
	return size.schemeGames()
}

func (s scheme) opponent() string {
	if s.name == evolved || s.name == drives {
		return evolve.PaperOpponent
	}
	return handMadeOpponent
}

func (s scheme) genome() (*genomes.Genome, error) {
	g, err := genomes.Shipped(s.parent)
	if err != nil {
		return nil, err
	}
	g.Name, g.Description, g.Origin = s.name, "", genomes.Origin{}
	maps.Copy(g.Genes, s.changes)
	return g, g.Validate()
}
