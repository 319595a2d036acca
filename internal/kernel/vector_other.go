//go:build !amd64

package kernel

const (
	hasVectors = false
	vectorName = ""
)

// With hasVectors false, nothing calls these.

func addSignalVector(_, _ *Signal, _ []uint16)                            {}
func addVector(_, _ *Signal)                                              {}
func projectVector(*[Hidden]int32, *Signal, *Layer)                       {}
func sumRowsVector(_, _ *Vector, _ []uint16, _ bool)                      {}
func addToRowsVector(_ *Vector, _ []uint16, _, _ *Vector)                 {}
func forwardVector(*Unit, *Vector, *[Lanes]Unit, []uint16)                {}
func backwardVector(_ *Unit, _, _ *Vector, _, _ *[Lanes]Unit, _ []uint16) {}
func adamVector(_, _, _, _ *Vector, _ *AdamStep)                          {}
