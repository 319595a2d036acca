package kernel

import "golang.org/x/sys/cpu"

const vectorName = "AVX2"

var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasFMA

//go:noescape
func addSignalVector(total, table *Signal, rows []uint16)

//go:noescape
func addVector(total, signal *Signal)

//go:noescape
func projectVector(hidden *[Hidden]int32, total *Signal, layer *Layer)

//go:noescape
func sumRowsVector(sum, table *Vector, rows []uint16, rectify bool)

//go:noescape
func addToRowsVector(table *Vector, rows []uint16, slope, gate *Vector)

//go:noescape
func forwardVector(hidden *Unit, total *Vector, layer *[Lanes]Unit, lanes []uint16)

//go:noescape
func backwardVector(hiddenSlope *Unit, total, totalSlope *Vector, layer, layerSlope *[Lanes]Unit, lanes []uint16)

//go:noescape
func adamVector(weights, slope, mean, variance *Vector, step *AdamStep)
