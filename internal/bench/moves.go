package bench

import (
	"context"
	"math"
	"runtime"
	"strings"
	"time"

	"github.com/swarmchess/swarmchess/engine"
	"github.com/swarmchess/swarmchess/internal/kernel"
	"github.com/swarmchess/swarmchess/internal/uciclient"
)

const (
	peerDepth  = 8
	peerName   = "stockfish:depth=8"
	gamePlies  = 80
	quickPlies = 12
)

var openings = []string{"e2e4 e7e5", "d2d4 d7d5", "e2e4 c7c5", "c2c4 g8f6"}

// A PlayerRow is what a move costs one player.
type PlayerRow struct {
	Name string `json:"name"`
	// Mind is empty for Stockfish.
	Mind string `json:"mind,omitempty"`
	// Kernel names the arithmetic of a learned mind.
	Kernel       string  `json:"kernel,omitempty"`
	Microseconds float64 `json:"microseconds"`
	// Allocations is nil for Stockfish.
	Allocations *float64 `json:"allocations,omitempty"`
	// Ratio is how many times faster than Stockfish it moves.
	Ratio float64 `json:"ratio"`
	// OverPortable is how many times faster vector kernels make it than the portable path.
	OverPortable float64 `json:"over_portable,omitempty"`
}

// A sitting is one side's turns in one game, each as the moves that led to it.
type sitting [][]string

type moveRace struct {
	sittings  []sitting
	positions int
	stockfish *uciclient.Engine
	peerBest  bestTimes
	entrants  []*entrant
}

func newMoveRace(ctx context.Context, stockfish *uciclient.Engine, options Options) (*moveRace, error) {
	r := &moveRace{stockfish: stockfish}
	starts, plies := openings, gamePlies
	if options.Quick {
		starts, plies = openings[:2], quickPlies
	}
	for i, opening := range starts {
		game, err := selfPlay(ctx, stockfish, strings.Fields(opening), plies)
		if err != nil {
			return nil, err
		}
		var turns sitting
		for ply := i % 2; ply < len(game); ply += 2 {
			turns = append(turns, game[:ply])
		}
		r.sittings, r.positions = append(r.sittings, turns), r.positions+len(turns)
	}
	r.peerBest = make(bestTimes, r.positions)
	var err error
	r.entrants, err = newEntrants(options.Genomes)
	for _, e := range r.entrants {
		e.best, e.allocations = make(bestTimes, len(r.sittings)), math.MaxUint64
	}
	return r, err
}

// selfPlay makes a sound game, the same in every run.
func selfPlay(ctx context.Context, stockfish *uciclient.Engine, moves []string, plies int) ([]string, error) {
	if err := stockfish.NewGame(ctx); err != nil {
		return nil, err
	}
	for len(moves) < plies {
		result, err := stockfish.Go(ctx, uciclient.Search{Moves: moves, Depth: peerDepth})
		if err != nil || result.BestMove == "" {
			return moves, err
		}
		moves = append(moves, result.BestMove)
	}
	return moves, nil
}

// runRound gives Stockfish each game as a match would: its hash is cleared before the game, and kept within it.
func (r *moveRace) runRound(ctx context.Context) error {
	first := 0
	for _, turns := range r.sittings {
		if err := r.stockfish.NewGame(ctx); err != nil {
			return err
		}
		for i, moves := range turns {
			began := time.Now()
			if _, err := r.stockfish.Go(ctx, uciclient.Search{Moves: moves, Depth: peerDepth}); err != nil {
				return err
			}
			r.peerBest.note(first+i, time.Since(began))
		}
		first += len(turns)
	}
	for _, e := range r.entrants {
		if err := e.runRound(r.sittings); err != nil {
			return err
		}
	}
	return nil
}

// An entrant is a genome at play.
type entrant struct {
	row    PlayerRow
	engine *engine.Engine
	// portable is the same genome without vector kernels, if this one has them.
	portable    *entrant
	best        bestTimes
	allocations uint64
	warm        bool
}

func (e *entrant) runRound(sittings []sitting) error {
	if e.row.Kernel == portableKernel {
		defer kernel.UsePortable()()
	}
	if !e.warm { // the record of the game grows to its size once
		e.warm = true
		if err := e.play(sittings); err != nil {
			return err
		}
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := e.play(sittings)
	runtime.ReadMemStats(&after)
	e.allocations = min(e.allocations, after.Mallocs-before.Mallocs)
	return err
}

// play times what Stockfish is timed for: taking in the position, and choosing.
func (e *entrant) play(sittings []sitting) error {
	for game, turns := range sittings {
		began := time.Now() // one move is too short for some clocks
		for _, moves := range turns {
			if err := e.engine.SetPosition(engine.Position{Moves: moves}); err != nil {
				return err
			}
			if _, err := e.engine.Choose(); err != nil {
				return err
			}
		}
		e.best.note(game, time.Since(began))
	}
	return nil
}

func (r *moveRace) rows() []PlayerRow {
	count, peer := float64(r.positions), r.peerBest.seconds()
	rows := []PlayerRow{{Name: peerName, Microseconds: 1e6 * peer / count, Ratio: 1}}
	for _, e := range r.entrants {
		row, seconds := e.row, e.best.seconds()
		row.Microseconds, row.Allocations, row.Ratio = 1e6*seconds/count, new(float64(e.allocations)/count), peer/seconds
		if e.portable != nil {
			row.OverPortable = e.portable.best.seconds() / seconds
		}
		rows = append(rows, row)
	}
	return rows
}
