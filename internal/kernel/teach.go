package kernel

import "math"

// A Vector is a Signal in floats.
type Vector = [Lanes]float32

// A Unit is one value for each hidden unit.
type Unit = [Hidden]float32

// SumRows sets sum to the sum of some rows of a table. With rectify, the upper half is rectified.
func SumRows(sum *Vector, table []Vector, rows []uint16, rectify bool) {
	if checkRows(rows, len(table)); vectorised {
		sumRowsVector(sum, &table[0], rows, rectify)
		return
	}
	*sum = Vector{}
	for _, row := range rows {
		for i, weight := range &table[row] {
			sum[i] += weight
		}
	}
	for i := Lanes / 2; rectify && i < Lanes; i++ {
		sum[i] = max(sum[i], 0)
	}
}

// AddToRows adds a slope to some rows of a table. If gate is not nil, lanes of
// the upper half where it is not positive are left out.
func AddToRows(table []Vector, rows []uint16, slope, gate *Vector) {
	if checkRows(rows, len(table)); vectorised {
		addToRowsVector(&table[0], rows, slope, gate)
		return
	}
	for _, row := range rows {
		for i, value := range slope {
			if gate == nil || i < Lanes/2 || gate[i] > 0 {
				table[row][i] += value
			}
		}
	}
}

// Forward adds to hidden the given lanes of total times their rows of the layer.
func Forward(hidden *Unit, total *Vector, layer *[Lanes]Unit, lanes []uint16) {
	if checkRows(lanes, Lanes); vectorised {
		forwardVector(hidden, total, layer, lanes)
		return
	}
	for _, lane := range lanes {
		for i, weight := range &layer[lane] {
			hidden[i] += total[lane] * weight
		}
	}
}

// Backward undoes Forward: from the slope at hidden, it sets the slope of the
// given lanes of total, and adds to the slope of their rows of the layer.
func Backward(hiddenSlope *Unit, total, totalSlope *Vector, layer, layerSlope *[Lanes]Unit, lanes []uint16) {
	if checkRows(lanes, Lanes); vectorised {
		backwardVector(hiddenSlope, total, totalSlope, layer, layerSlope, lanes)
		return
	}
	for _, lane := range lanes {
		totalSlope[lane] = 0
		for i, slope := range hiddenSlope {
			totalSlope[lane] += slope * layer[lane][i]
			layerSlope[lane][i] += slope * total[lane]
		}
	}
}

// An AdamStep holds the constants of one step of AdamW. The assembly reads them in this order.
type AdamStep struct {
	Rate, Shrink, Beta1, Beta2, Epsilon, Limit float32
}

// Adam moves a row of weights against its slope, keeps them within the limit, and clears the slope.
func Adam(weights, slope, mean, variance *Vector, step *AdamStep) {
	if vectorised {
		adamVector(weights, slope, mean, variance, step)
		return
	}
	for i, g := range slope {
		mean[i] = g + step.Beta1*(mean[i]-g)
		variance[i] = g*g + step.Beta2*(variance[i]-g*g) + tiny
		moved := weights[i]*step.Shrink - step.Rate*mean[i]/(float32(math.Sqrt(float64(variance[i])))+step.Epsilon)
		weights[i], mean[i] = min(max(moved, -step.Limit), step.Limit), mean[i]+tiny
	}
	*slope = Vector{}
}

// tiny keeps idle averages from fading into subnormal numbers, which are slow.
const tiny = 1e-20
