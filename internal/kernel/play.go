package kernel

// A Signal is a row of weights, or a sum of rows. Sums wrap around.
type Signal = [Lanes]int16

// A Layer holds the hidden layer's weights, two neighbouring lanes at a time.
type Layer = [Lanes / 2][Hidden][2]int16

// AddSignal adds to total the sum of some rows of a table, with its upper half rectified.
func AddSignal(total *Signal, table []Signal, rows []uint16) {
	if checkRows(rows, len(table)); vectorised {
		addSignalVector(total, &table[0], rows)
		return
	}
	var sum Signal
	for _, row := range rows {
		for i, weight := range &table[row] {
			sum[i] += weight
		}
	}
	for i := range Lanes / 2 {
		total[i] += sum[i]
		total[Lanes/2+i] += max(sum[Lanes/2+i], 0)
	}
}

// Add adds a signal to total.
func Add(total, signal *Signal) {
	if vectorised {
		addVector(total, signal)
		return
	}
	for i, value := range signal {
		total[i] += value
	}
}

// Project adds to hidden the rectified total times the layer.
func Project(hidden *[Hidden]int32, total *Signal, layer *Layer) {
	if vectorised {
		projectVector(hidden, total, layer)
		return
	}
	for pair := range layer {
		even, odd := int32(max(total[2*pair], 0)), int32(max(total[2*pair+1], 0))
		if even|odd == 0 {
			continue
		}
		for i, weights := range &layer[pair] {
			hidden[i] += even*int32(weights[0]) + odd*int32(weights[1])
		}
	}
}
