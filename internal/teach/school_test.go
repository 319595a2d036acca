package teach

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestDeepLabelsGoToDisputedPositions(t *testing.T) {
	const trials = 10_000
	s := school{batch: Batch{DeepShare: 0.2}, random: rand.New(rand.NewPCG(1, 1))}
	quick := []opinion{{1, 1}, {2, 0.75}}
	for _, c := range []struct {
		name string
		own  []opinion
		want float64
	}{
		{"agreed", quick, 0.1},
		{"a little disputed", []opinion{{2, 1}, {1, 0.75}}, 0.2},
		{"much disputed", []opinion{{2, 1}, {1, -5}}, 0.5},
		{"unscored by the teacher", []opinion{{3, 1}, {1, 1}}, 0.5},
	} {
		deep := 0.0
		for range trials {
			if s.deservesDepth(20, quick, c.own) {
				deep++
			}
		}
		if math.Abs(deep/trials-c.want) > 0.02 {
			t.Errorf("%s: a share of %.2f gets deep labels, want %.2f", c.name, deep/trials, c.want)
		}
	}
}
