// Package kernel is the vector arithmetic of learned minds: integers for play,
// floats for teaching. Each kernel has a portable body and, chosen at run time,
// a vector twin. The integer twins agree to the bit, so moves do not depend on the CPU.
package kernel

// The network's shape.
const (
	// Lanes is the length of a signal. The upper half of each piece's is rectified.
	Lanes = 128
	// Hidden is the width of the layer between the signals and the bid.
	Hidden = 64
)

var vectorised = hasVectors

// Name tells which kernels are in use.
func Name() string {
	if vectorised {
		return vectorName
	}
	return "portable"
}

// UsePortable turns the vector kernels off until restore is called. It is for
// benchmarks and tests, while nothing else plays.
func UsePortable() (restore func()) {
	was := vectorised
	vectorised = false
	return func() { vectorised = was }
}

// checkRows guards the assembly, which does not check bounds.
func checkRows(rows []uint16, count int) {
	for _, row := range rows {
		if int(row) >= count {
			panic("kernel: row out of range")
		}
	}
}
