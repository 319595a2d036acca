package teach

import "github.com/swarmchess/swarmchess/internal/kernel"

// A step moves hundreds of rows of one sum the same way, and so can push a lane or a
// hidden unit below zero for good. Left alone, that silences a third of the network.
// So the balance holds the mean of each unrectified lane at zero, and the hidden
// layer is taught on its input less that input's mean, the centre. A slope that would only
// shift a balanced lane, its drift, is left out: the balance would undo it at every step,
// and the lane would grow ever wider.

const (
	// The means are followed this many times as fast as the weights learn.
	followRate = 250
	driftShare = 0.1
	// These keep the rows within what a genome's integers hold.
	balanceLimit, biasLimit = 120, 31
)

// observe adds a sum of signals to the slopes of the balance and the centre, which follow means and not the loss.
func (l *learner) observe(total *kernel.Vector) {
	addTo(&l.slope[balanceRow], total)
	for lane, value := range total {
		l.slope[centreRow][lane] += value * active(value)
	}
}

// removeDrift takes the drift out of the slope of a sum, and observes it as one of some sums of an example.
func (l *learner) removeDrift(totalSlope *kernel.Vector, sums int) {
	observed, drift, weight := &l.slope[driftRow], &l.weights[driftRow], 1/float32(sums)
	for lane := 1; lane < kernel.Lanes/2; lane++ {
		observed[lane] += weight * totalSlope[lane]
		totalSlope[lane] -= drift[lane]
	}
}

// followMeans moves the balance, the centre and the drift toward what was observed in some examples, and clears that.
func (o *optimiser) followMeans(observed weights, rate float64, examples int) {
	share, count := float32(min(followRate*rate, 0.5)), float32(examples)
	balance, centre, drift := &o.terms[balanceRow], &o.terms[centreRow], &o.terms[driftRow]
	for lane := range kernel.Lanes {
		centre[lane] += share * (observed[centreRow][lane]/count - centre[lane])
		// Lane 0 goes straight to the bid, and the upper half is a sum of rectified parts. A parent keeps its balance.
		if o.anchor == nil && lane > 0 && lane < kernel.Lanes/2 {
			balance[lane] = min(max(balance[lane]-share*observed[balanceRow][lane]/count, -balanceLimit), balanceLimit)
			drift[lane] += driftShare * (observed[driftRow][lane]/count - drift[lane])
		}
	}
	observed[balanceRow], observed[centreRow], observed[driftRow] = kernel.Vector{}, kernel.Vector{}, kernel.Vector{}
}

// centreSlopes makes the hidden layer's slopes those that it would have with a centred input.
func (o *optimiser) centreSlopes(slopes weights) {
	var biasSlope kernel.Vector
	for kind := range heads {
		addTo(&biasSlope, &slopes[headsRow+kind])
	}
	layer := slopes.layer()
	for lane, centre := range &o.terms[centreRow] {
		for unit := range kernel.Hidden {
			layer[lane][unit] -= centre * biasSlope[unit]
		}
	}
}

// uncentreBiases moves the centre into the network's biases, so that play need not know of it.
func (o *optimiser) uncentreBiases() {
	var shift kernel.Unit
	for lane, centre := range &o.terms[centreRow] {
		for unit, weight := range &o.terms.layer()[lane] {
			shift[unit] += centre * weight
		}
	}
	for kind := range heads {
		bias, _ := halves(&o.network[headsRow+kind])
		for unit := range bias {
			bias[unit] = min(max(bias[unit]-shift[unit], -biasLimit), biasLimit)
		}
	}
}
