// Package optimise searches the unit cube for the point of highest fitness,
// where fitness is noisy. An optimiser is plain data that survives a round trip
// through JSON, and takes all its chance from the caller.
package optimise

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// A Point has coordinates from 0 to 1. One that lies beyond stands for the nearer of those.
type Point []float64

// An Optimiser proposes a generation of points and learns from their fitness.
type Optimiser interface {
	// Ask returns the next generation. It does not change the optimiser.
	Ask(lots *rand.Rand) []Candidate
	// Tell takes the generation that Ask returned, with every fitness filled in.
	Tell(generation []Candidate)
	// Favourite returns its best guess so far.
	Favourite() Point
	// Check reports whether the state, read from a file, suits a space of that many dimensions.
	Check(dimensions int) error
}

// A Candidate is a point and how it fared.
type Candidate struct {
	Point   Point   `json:"point"`
	Fitness float64 `json:"fitness"`
	// Known says that the fitness is carried over, and is not to be measured again.
	Known bool `json:"-"`
}

// Ranked returns the candidates by falling fitness; equals keep their order.
func Ranked(generation []Candidate) []Candidate {
	ranked := slices.Clone(generation)
	slices.SortStableFunc(ranked, func(a, b Candidate) int { return cmp.Compare(b.Fitness, a.Fitness) })
	return ranked
}
