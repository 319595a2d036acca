package study

import (
	"math"
	"math/bits"
)

// pairAll splits an even number of things into pairs so that the sum of their likenesses
// is highest, and returns each one's partner. It is exact, and meant for two dozen at most.
func pairAll(likeness [][]float64) []int {
	type plan struct {
		sum     float64
		partner int // of the first thing left
	}
	plans := map[uint64]plan{0: {}}
	first := func(left uint64) int { return bits.TrailingZeros64(left) }
	var solve func(left uint64) float64
	solve = func(left uint64) float64 {
		best, solved := plans[left]
		if solved {
			return best.sum
		}
		best.sum = math.Inf(-1)
		for others := left & (left - 1); others != 0; others &= others - 1 {
			i, j := first(left), first(others)
			if sum := likeness[i][j] + solve(left&^(1<<i|1<<j)); sum > best.sum {
				best = plan{sum, j}
			}
		}
		plans[left] = best
		return best.sum
	}
	partners, left := make([]int, len(likeness)), uint64(1)<<len(likeness)-1
	for solve(left); left != 0; {
		i, j := first(left), plans[left].partner
		partners[i], partners[j] = j, i
		left &^= 1<<i | 1<<j
	}
	return partners
}
