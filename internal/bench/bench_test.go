package bench

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/swarmchess/swarmchess/internal/frozen"
)

func TestAResultKeepsItsJSONForm(t *testing.T) { frozen.Check(t, "testdata/result-v1.json", &Result{}) }

func TestRatiosComeFromEachTasksBestTime(t *testing.T) {
	times := func(microseconds ...time.Duration) bestTimes {
		best := make(bestTimes, 2)
		for i, took := range microseconds {
			best.note(i%2, took*time.Microsecond)
		}
		return best
	}
	portable := &entrant{row: PlayerRow{Name: "net", Mind: "learned", Kernel: portableKernel}, best: times(400, 400)}
	vector := &entrant{row: PlayerRow{Name: "net", Mind: "learned", Kernel: "AVX2"}, best: times(150, 90, 110, 900), allocations: 2, portable: portable}
	race := moveRace{positions: 4, peerBest: times(9000, 1000, 1000, 9000), entrants: []*entrant{vector, portable}}
	perft := perftRace{{name: "ours", nodes: 900, best: times(5, 5)}, {name: "stockfish", nodes: 900, best: times(3, 3)}}
	text := strings.Join(strings.Fields((&Result{Perft: perft.rows(), Players: race.rows()}).Text()), " ")
	for _, want := range []string{
		"ours 900 90.0 0.6x", "stockfish:depth=8 500.0 1x", "net learned (AVX2) 50.0 0.5 10x", "net learned (portable) 200.0 0 2.5x", "net plays 4x as fast with AVX2",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("%q lacks %q", text, want)
		}
	}
}

func TestAWrongCountIsNotTimed(t *testing.T) {
	race := newPerftRace(nil, true)[:2]
	race[1].count = func(context.Context, string, int) (uint64, error) { return 7, nil }
	if err := race.runRound(t.Context()); err == nil || !strings.Contains(err.Error(), "is 7 for stockfish and 197281 for us") {
		t.Errorf("got %v", err)
	}
}
