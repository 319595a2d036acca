package kernel

import (
	"math"
	"math/rand/v2"
	"testing"
)

// bothWays runs the same seeded work on the kernels in use and on the portable ones.
func bothWays[T any](t *testing.T, seed uint64, work func(*rand.Rand) T) (vector, portable T) {
	t.Helper()
	if !hasVectors {
		t.Skip("this CPU has only the portable kernels")
	}
	vector = work(rand.New(rand.NewPCG(seed, 0)))
	defer UsePortable()()
	return vector, work(rand.New(rand.NewPCG(seed, 0)))
}

func someRows(r *rand.Rand, among int) (rows []uint16) {
	for _, row := range r.Perm(among)[:r.IntN(among)] {
		rows = append(rows, uint16(row))
	}
	return rows
}

func TestIntegerKernelsAgreeToTheBitEvenWhenSumsWrap(t *testing.T) {
	for seed := range uint64(50) {
		vector, portable := bothWays(t, seed, func(r *rand.Rand) (hidden [Hidden]int32) {
			var total Signal
			var layer Layer
			table := make([]Signal, 20)
			for i := range Lanes {
				for row := range table {
					table[row][i] = int16(r.Uint32()) >> (seed % 8)
				}
				for unit := range Hidden {
					layer[i/2][unit][i%2] = int16(r.Uint32())
				}
			}
			AddSignal(&total, table, someRows(r, len(table)))
			Add(&total, &table[0])
			AddSignal(&total, table, someRows(r, len(table)))
			Project(&hidden, &total, &layer)
			return hidden
		})
		if vector != portable {
			t.Fatalf("seed %d: vector %v, portable %v", seed, vector, portable)
		}
	}
}

func TestFloatKernelsAgree(t *testing.T) {
	for seed := range uint64(20) {
		vector, portable := bothWays(t, seed, func(r *rand.Rand) (all []float32) {
			table, layer := make([]Vector, 12), new([Lanes]Unit)
			for i := range Lanes {
				for row := range table {
					table[row][i] = float32(r.NormFloat64())
				}
				for unit := range Hidden {
					layer[i][unit] = float32(r.NormFloat64() / 10)
				}
			}
			var sum, slope, variance Vector
			var hidden Unit
			var layerSlope [Lanes]Unit
			lanes := someRows(r, Lanes)
			SumRows(&sum, table, someRows(r, len(table)), seed%2 == 0)
			Forward(&hidden, &sum, layer, lanes)
			Backward(&hidden, &sum, &slope, layer, &layerSlope, lanes)
			AddToRows(table, someRows(r, len(table)), &slope, nil)
			AddToRows(table, someRows(r, len(table)), &slope, &sum)
			Adam(&table[0], &table[1], &table[2], &variance, &AdamStep{0.01, 0.99, 0.9, 0.99, 1e-3, 3})
			for i := range table {
				all = append(append(all, table[i][:]...), layerSlope[i][:]...)
			}
			return append(all, variance[:]...)
		})
		for i, want := range portable {
			if !(math.Abs(float64(vector[i]-want)) <= 1e-3*(1+math.Abs(float64(want)))) {
				t.Fatalf("seed %d, value %d: vector %v, portable %v", seed, i, vector[i], want)
			}
		}
	}
}
