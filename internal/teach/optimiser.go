package teach

import (
	"slices"

	"github.com/swarmchess/swarmchess/internal/kernel"
	"github.com/swarmchess/swarmchess/internal/mind/learned"
)

// ownRate is a row's own share of the learning rate. Its families get all of it.
const ownRate = 0.25

// An optimiser is AdamW over the terms whose sums are the network.
type optimiser struct {
	network weights
	// anchor is the parent's network, if there is one. It is a term that never changes, so the others fade toward it.
	anchor weights
	// These have the rows of the network, and then those of the families.
	terms, mean, variance, familySlope weights
	// decay is what a weight loses in a step, for each unit of the learning rate.
	decay float64
}

func newOptimiser(anchor, start weights) *optimiser {
	rows := families().rows
	o := &optimiser{
		network: newWeights(), anchor: anchor,
		terms: make(weights, rows), mean: make(weights, rows), variance: make(weights, rows), familySlope: make(weights, rows),
	}
	copy(o.terms, start)
	o.sumAll()
	// Starting the variance above zero keeps a rare row's first steps small.
	variance := kernel.Vector(slices.Repeat([]float32{0.05}, kernel.Lanes))
	for row := range o.variance {
		o.variance[row] = variance
	}
	return o
}

func (o *optimiser) stepAt(rate, share float64) *kernel.AdamStep {
	return &kernel.AdamStep{Rate: float32(rate * share), Shrink: float32(1 - rate*o.decay), Beta1: 0.9, Beta2: 0.998, Epsilon: 1e-3, Limit: weightLimit}
}

// stepSense moves the rows of the nth sense that have a slope, and its families.
// Senses share no rows, so several may be stepped at once.
func (o *optimiser) stepSense(n int, rate float64, slopeOf func(row int) *kernel.Vector) {
	sense, kin, moved := learned.Senses()[n], families(), false
	own, shared := o.stepAt(rate, ownRate), o.stepAt(rate, 1)
	// The lessons of the basic mates are exact, so their rows may learn them by heart.
	if kin.spans[n].rows == 0 || sense.Group() == "endings" {
		own = shared
	}
	for row := sense.First; row < sense.First+sense.Rows; row++ {
		if slope := slopeOf(row); slope != nil {
			kernel.AddToRows(o.familySlope, kin.terms[row][1:], slope, nil)
			kernel.Adam(&o.terms[row], slope, &o.mean[row], &o.variance[row], own)
			moved = true
		}
	}
	if !moved {
		return
	}
	for row := kin.spans[n].first; row < kin.spans[n].first+kin.spans[n].rows; row++ {
		kernel.Adam(&o.terms[row], &o.familySlope[row], &o.mean[row], &o.variance[row], shared)
	}
	o.sumSenses(sense.First, sense.Rows)
}

// stepHead moves the rows that follow the senses, by the slopes of some examples.
func (o *optimiser) stepHead(rate float64, examples int, slopes weights) {
	first, step := learned.RowCount(), o.stepAt(rate, 1)
	o.centreSlopes(slopes)
	o.followMeans(slopes, rate, examples)
	for row := first; row < centreRow; row++ {
		if row != balanceRow {
			kernel.Adam(&o.terms[row], &slopes[row], &o.mean[row], &o.variance[row], step)
		}
	}
	o.sumHead()
}

// sumAll sets the network from its terms.
func (o *optimiser) sumAll() {
	o.sumSenses(0, learned.RowCount())
	o.sumHead()
}

func (o *optimiser) sumSenses(first, rows int) {
	terms := families().terms
	for row := first; row < first+rows; row++ {
		kernel.SumRows(&o.network[row], o.terms, terms[row], false)
		if o.anchor != nil {
			addTo(&o.network[row], &o.anchor[row])
		}
	}
}

func (o *optimiser) sumHead() {
	for row := learned.RowCount(); row < len(o.network); row++ {
		if o.network[row] = o.terms[row]; o.anchor != nil {
			addTo(&o.network[row], &o.anchor[row])
		}
	}
	o.uncentreBiases()
}
