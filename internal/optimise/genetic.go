package optimise

import (
	"errors"
	"math/rand/v2"
	"slices"
)

const (
	mutationRate = 0.1
	// The paper does not give its number of parents. We take the best fifth.
	parentShare = 5
)

// Genetic is the genetic algorithm of Kofman et al., 2.4, with PyGAD's defaults
// where they are silent: the best few are parents, each child is a single-point
// crossover of two, a tenth of its genes are drawn afresh, and the one elite
// keeps its fitness without being tried again.
type Genetic struct {
	Dimensions int `json:"dimensions"`
	Population int `json:"population"`
	// Parents are the best of the last generation, best first.
	Parents []Candidate `json:"parents,omitempty"`
	// Start, if there is one, is mutated to make the first generation, which is otherwise uniform.
	Start Point `json:"start,omitempty"`
}

// Ask breeds the next generation.
func (g *Genetic) Ask(lots *rand.Rand) []Candidate {
	generation := make([]Candidate, 0, g.Population)
	if len(g.Parents) > 0 {
		generation = append(generation, Candidate{g.Parents[0].Point, g.Parents[0].Fitness, true})
	}
	for k := 0; len(generation) < g.Population; k++ {
		child, rate := slices.Clone(g.Start), mutationRate
		if n := len(g.Parents); n > 0 {
			cut := lots.IntN(g.Dimensions)
			child = slices.Concat(g.Parents[k%n].Point[:cut], g.Parents[(k+1)%n].Point[cut:])
		} else if child == nil {
			child, rate = make(Point, g.Dimensions), 1
		}
		for i := range child {
			if lots.Float64() < rate {
				child[i] = lots.Float64()
			}
		}
		generation = append(generation, Candidate{Point: child})
	}
	return generation
}

// Tell selects the parents.
func (g *Genetic) Tell(generation []Candidate) {
	g.Parents = Ranked(generation)[:max(2, g.Population/parentShare)]
}

// Favourite returns the elite. There is none before the first Tell.
func (g *Genetic) Favourite() Point { return g.Parents[0].Point }

// Check reports whether the state suits the space.
func (g *Genetic) Check(dimensions int) error {
	misfit := func(c Candidate) bool { return len(c.Point) != dimensions }
	if g.Dimensions != dimensions || g.Population < 2 || slices.ContainsFunc(g.Parents, misfit) || g.Start != nil && len(g.Start) != dimensions {
		return errors.New("the population does not fit the genes")
	}
	return nil
}
