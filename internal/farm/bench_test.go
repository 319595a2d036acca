//go:build unix

package farm

import (
	"syscall"
	"testing"
	"time"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/job"
)

// newFarm returns a coordinator with an embedded server, once its workers' processes have joined.
func newFarm(b *testing.B, processes, slots int, manner string) *Coordinator {
	s := listen(b, "0", Security{})
	c := coordinate(b, must(s.Connect()), testOptions(0, arena.GameKind))
	for range processes {
		spawn(b, s, manner, slots)
	}
	waitFor(b, "the workers", func() bool { return c.roster.slots() == processes*slots })
	return c
}

func timeMatch(b *testing.B, r job.Runner, m arena.Match) time.Duration {
	began := time.Now()
	must(m.Play(b.Context(), r, nil))
	return time.Since(began)
}

// BenchmarkTwoWorkers plays the same games against Stockfish with one worker's process and with two.
func BenchmarkTwoWorkers(b *testing.B) {
	farms := []*Coordinator{newFarm(b, 1, 1, plain), newFarm(b, 2, 1, plain)}
	const opponent, games = "stockfish:depth=4,pick=2-3", 80
	for _, c := range farms {
		timeMatch(b, c, testMatch(opponent, 4)) // starts each Stockfish
	}
	var spent [2]time.Duration
	for b.Loop() {
		for i, c := range farms {
			spent[i] += timeMatch(b, c, testMatch(opponent, games))
		}
	}
	b.ReportMetric(float64(games*b.N)/spent[0].Seconds(), "games/s-one-worker")
	b.ReportMetric(spent[0].Seconds()/spent[1].Seconds(), "x-two-workers")
}

// BenchmarkCoordinator hands out real games' jobs to 64 slots that answer at once with a real record.
// The processor time is that of the coordinator, its server and the match's tally together.
// The cores that it can feed are its jobs a second times the seconds that such a game takes on one.
func BenchmarkCoordinator(b *testing.B) {
	const games = 10_000
	c, match := newFarm(b, 1, 64, parrot), testMatch("paper-base", games)
	timeMatch(b, c, testMatch("paper-base", 500))
	before := processorTime(b)
	for b.Loop() {
		timeMatch(b, c, match)
	}
	rate := float64(games*b.N) / b.Elapsed().Seconds()
	b.ReportMetric(rate, "jobs/s")
	b.ReportMetric(float64((processorTime(b)-before).Microseconds())/float64(games*b.N), "cpu-µs/job")

	local := job.NewLocal(1, job.Host{}, arena.GameKind)
	defer local.Close()
	for unit, m := range map[string]arena.Match{
		"cores-fed-genomes": testMatch("paper-base", 200), "cores-fed-stockfish": testMatch("stockfish:depth=8,pick=2-3", 4),
	} {
		timeMatch(b, local, testMatch(m.B.Name, 1)) // starts Stockfish
		b.ReportMetric(rate*timeMatch(b, local, m).Seconds()/float64(m.Games), unit)
	}
}

func processorTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
