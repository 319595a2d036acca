package nearest_test

import (
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/nearest"
)

func TestName(t *testing.T) {
	known := []string{"radius", "hunger", "Turn", "burn", "capture", "favorable_capture"}
	for given, want := range map[string]string{
		"raduis": "radius", "hungry": "hunger", "TURN": "Turn", "urn": "Turn", "captures": "capture",
		"favourable-capture": "favorable_capture", "": "Turn", strings.Repeat("hunger", 1e6): "hunger",
	} {
		if got := nearest.Name(given, known); got != want {
			t.Errorf("the nearest to %.20q is %q, want %q", given, got, want)
		}
	}
	if got := nearest.Name("any", nil); got != "" {
		t.Errorf("the nearest of none is %q", got)
	}
}
