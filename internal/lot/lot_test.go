package lot_test

import (
	"testing"

	"github.com/swarmchess/swarmchess/internal/lot"
)

func TestMixIsSplitMix64AndMindsTheOrder(t *testing.T) {
	if got := lot.Mix(0); got != 0xe220a8397b1dcdaf {
		t.Errorf("seed 0 gives %#x, want SplitMix64's first number", got)
	}
	seen := map[uint64]bool{}
	for i := range uint64(1000) {
		seen[lot.Mix(i/100, i/10%10, i%10)] = true
	}
	if len(seen) != 1000 {
		t.Errorf("1,000 triples give %d numbers", len(seen))
	}
}
