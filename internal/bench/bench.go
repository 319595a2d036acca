// Package bench times the board and the minds beside their peers. The peers
// take turns round after round and each task keeps its best time, so a noisy
// machine treats them alike.
package bench

import (
	"context"
	"runtime"
	"time"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/uciclient"
)

const resultVersion = 1

// Options say what to measure.
type Options struct {
	// Stockfish is the path of the program.
	Stockfish string
	// Genomes are measured after the shipped ones.
	Genomes []*genomes.Genome
	Rounds  int
	// Quick takes a small sample: enough to see that all works, too little for figures.
	Quick bool
	// Progress, if set, hears of each finished round.
	Progress func(rounds int)
}

// A Result is the figures of one run.
type Result struct {
	Version   int    `json:"version"`
	Platform  string `json:"platform"`
	Stockfish string `json:"stockfish"`
	Rounds    int    `json:"rounds"`
	// Positions is how many each player moved in, each round.
	Positions int         `json:"positions"`
	Perft     []PerftRow  `json:"perft"`
	Players   []PlayerRow `json:"players"`
}

// Run measures everything. No other goroutine should work meanwhile, since allocations are counted for the process.
func Run(ctx context.Context, options Options) (*Result, error) {
	stockfish, err := uciclient.Start(ctx, options.Stockfish)
	if err != nil {
		return nil, err
	}
	defer stockfish.Close()
	perft := newPerftRace(stockfish, options.Quick)
	moves, err := newMoveRace(ctx, stockfish, options)
	if err != nil {
		return nil, err
	}
	for round := range options.Rounds {
		if err := perft.runRound(ctx); err != nil {
			return nil, err
		}
		if err := moves.runRound(ctx); err != nil {
			return nil, err
		}
		if options.Progress != nil {
			options.Progress(round + 1)
		}
	}
	return &Result{
		Version: resultVersion, Platform: runtime.GOOS + "/" + runtime.GOARCH, Stockfish: stockfish.Name(),
		Rounds: options.Rounds, Positions: moves.positions, Perft: perft.rows(), Players: moves.rows(),
	}, nil
}

// bestTimes holds the shortest time of each of some tasks.
type bestTimes []time.Duration

func (b bestTimes) note(task int, took time.Duration) {
	if took = max(took, 1); b[task] == 0 || took < b[task] {
		b[task] = took
	}
}

func (b bestTimes) seconds() float64 {
	var total time.Duration
	for _, took := range b {
		total += took
	}
	return total.Seconds()
}
