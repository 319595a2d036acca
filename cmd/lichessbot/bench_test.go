//go:build linux

package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/standin"
)

var (
	benchGames  = flag.Int("games", 1000, "how many games BenchmarkGames plays")
	benchGenome = flag.String("genome", genomes.Default, "the shipped genome that plays them")
)

const (
	gamesAtOnce = 50
	// faultShare of all requests and lines are spoilt.
	faultShare = 0.01
	// Memory is flat if the last quarter of the games adds no more than mostGrowth to the peak of the first half.
	mostMegabytes, mostGrowth = 100, 1.25
)

// BenchmarkGames has the binary play through faults, and fails if it loses a game to one, leaks or grows.
func BenchmarkGames(b *testing.B) {
	for b.Loop() {
		playThroughFaults(b)
	}
}

func playThroughFaults(b *testing.B) {
	genome, err := genomes.Load(*benchGenome)
	if err != nil {
		b.Fatal(err)
	}
	ended := make(chan standin.Game, *benchGames)
	s := newStage(b, standin.Options{Unlimited: true, Ended: func(g standin.Game) { ended <- g }})
	s.write("swarmchess.yaml", fmt.Sprintf("lichess: {moves_per_minute: 0, challenge: {concurrency: %d, max_queue: 1000}}", gamesAtOnce))
	s.start("--genome", *benchGenome, "--monitor", "0")
	s.until("the event stream", func() bool { return s.metric("lichessbot_connected") == 1 })
	idleGoroutines := s.metric("go_goroutines")
	faults := injectFaults(s.site)

	var megabytes, running []float64
	var pings []time.Duration
	sent, tick := 0, time.Tick(time.Second/2)
	for finished, last := 0, time.Now(); finished < *benchGames; {
		for ; sent < min(finished+2*gamesAtOnce, *benchGames); sent++ { // a queue keeps the slots full
			s.site.Challenge(benchTerms(b, genome, sent))
		}
		select {
		case game := <-ended:
			if game.Status == "aborted" || (game.Lost() && game.Status != "mate") {
				b.Errorf("%s ended as %s after %d plies", game.ID, game.Status, len(game.Moves))
			}
			finished, last = finished+1, time.Now()
			if finished%10 == 0 {
				megabytes = append(megabytes, s.metric("process_resident_memory_bytes")/1e6)
			}
		case <-tick:
			begin := time.Now()
			s.monitor("/healthz")
			pings = append(pings, time.Since(begin))
			if sent < *benchGames {
				running = append(running, s.metric("lichessbot_games_running"))
			}
			if time.Since(last) > 5*time.Minute {
				b.Fatalf("stuck after %d games", finished)
			}
		}
	}
	s.site.Chaos(nil)
	s.until("every game to be saved", func() bool {
		saved, _ := filepath.Glob(filepath.Join(s.dir, "lichess-games", "*.pgn"))
		return len(saved) == *benchGames
	})
	s.until("the goroutines of the games to end", func() bool {
		time.Sleep(time.Second)                              // idle connections last a while
		return s.metric("go_goroutines") <= idleGoroutines+2 // the cross-check keeps a connection open
	})
	b.ReportMetric(idleGoroutines, "goroutines-before")
	b.ReportMetric(s.metric("go_goroutines"), "goroutines-after")
	b.ReportMetric(float64(faults.Load()), "faults")
	b.ReportMetric(percentile(running, 50), "games-at-once-p50")
	b.ReportMetric(percentile(running, 100), "games-at-once-peak")
	s.reportMemory(b, megabytes)
	reportLatencies(b, s.site.Latencies(), pings)
	s.signal(os.Interrupt)
	s.wantExit(0)
}

// injectFaults spares the lines of the event stream the faults that would leave a challenge unheard for good.
func injectFaults(site *standin.Site) (count *atomic.Int64) {
	count = new(atomic.Int64)
	draw := standin.AtRandom(rand.New(rand.NewPCG(1, 1)), faultShare)
	site.Chaos(func(route string) standin.Fault {
		fault := draw(route)
		if route == standin.EventLine && slices.Contains([]standin.Fault{standin.Nulls, standin.Garbled, standin.Shed}, fault) {
			return standin.None
		}
		if fault != standin.None {
			count.Add(1)
		}
		return fault
	})
	return count
}

// benchTerms are 3+2 against the bot's own genome, which makes long games, in turn with each colour and variant.
func benchTerms(b *testing.B, genome *genomes.Genome, game int) standin.Terms {
	brain, err := standin.Collective(genome, uint64(game))
	if err != nil {
		b.Fatal(err)
	}
	return standin.Terms{
		Opponent: standin.Player{Name: fmt.Sprint("Visitor", game), Rating: 1500, Style: standin.Style{Brain: brain, Think: time.Second / 3, ResignAt: 120}},
		Limit:    180, Increment: 2, Black: game%2 == 0, Variant: []string{"standard", "standard", "chess960"}[game%3],
	}
}

func (s *stage) metric(name string) float64 {
	_, rest, _ := strings.Cut(s.monitor("/metrics"), "\n"+name+" ")
	text, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		s.Fatalf("the metric %s: %v", name, err)
	}
	return value
}

func (s *stage) reportMemory(b *testing.B, megabytes []float64) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.bot.Process.Pid))
	if err != nil {
		b.Fatal(err)
	}
	kibibytes, _ := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
	peak, early, late := kibibytes*1024/1e6, percentile(megabytes[:len(megabytes)/2], 100), percentile(megabytes[len(megabytes)*3/4:], 100)
	if peak > mostMegabytes || late > early*mostGrowth {
		b.Errorf("memory: %.0f MB in the first half, %.0f MB in the last quarter, %.0f MB at the peak", early, late, peak)
	}
	b.ReportMetric(early, "MB-first-half")
	b.ReportMetric(late, "MB-last-quarter")
	b.ReportMetric(peak, "MB-peak")
}

// reportLatencies gives the time from event to move, beside that of a request which asks nothing of the bot.
func reportLatencies(b *testing.B, latencies []standin.Latency, pings []time.Duration) {
	var all, clean []time.Duration
	for _, l := range latencies {
		if all = append(all, l.Duration); !l.Faulted {
			clean = append(clean, l.Duration)
		}
	}
	b.ReportMetric(float64(len(all)), "moves")
	for name, times := range map[string][]time.Duration{"move": all, "faultless-move": clean, "ping": pings} {
		for _, p := range []int{50, 99} {
			b.ReportMetric(percentile(times, p).Seconds()*1000, fmt.Sprintf("ms-%s-p%d", name, p))
		}
	}
	b.ReportMetric(float64(percentile(all, 50))/float64(percentile(pings, 50)), "pings/move")
}

func percentile[T float64 | time.Duration](values []T, p int) T {
	if len(values) == 0 {
		return 0
	}
	return slices.Sorted(slices.Values(values))[(len(values)-1)*p/100]
}
