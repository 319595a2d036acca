// Command makeopenings writes the built-in openings. Each is a seeded walk among
// Stockfish's good moves that ends level, and no two end in the same position.
// Stockfish 15.1 gives the same file every time.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/swarmchess/swarmchess/internal/atomicfile"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/uciclient"
)

const (
	count, plies         = 800, 8
	walkDepth, walkLines = 6, 4
	maxConcession        = 30 // centipawns that a move may give away
	firstDepth           = 16 // the first moves are few, and shallow search judges them worst
	checkDepth           = 9
	maxImbalance         = 50 // centipawns
)

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	path, err := uciclient.FindStockfish("")
	if err != nil {
		return err
	}
	engine, err := uciclient.Start(ctx, path)
	if err != nil {
		return err
	}
	defer engine.Close()
	w := walker{engine, rand.New(rand.NewPCG(1, 1)), map[uint64][]uciclient.Line{}}
	var openings []string
	for seen := map[uint64]bool{}; len(openings) < count; {
		moves, end, err := w.walk(ctx)
		if err != nil {
			return err
		}
		if seen[end.Key()] || end.InCheck() || board.Material(&end.Layout, board.White) != 0 {
			continue
		}
		seen[end.Key()] = true
		lines, err := w.search(ctx, moves, checkDepth, 1)
		if err != nil {
			return err
		}
		if best := lines[0]; best.Mate == 0 && max(best.Centipawns, -best.Centipawns) <= maxImbalance {
			openings = append(openings, strings.Join(moves, " "))
		}
	}
	slices.Sort(openings)
	return atomicfile.Write("openings.txt", []byte(strings.Join(openings, "\n")+"\n"))
}

type walker struct {
	engine *uciclient.Engine
	random *rand.Rand
	good   map[uint64][]uciclient.Line // by position
}

func (w walker) walk(ctx context.Context) (moves []string, p board.Position, err error) {
	p = board.Start()
	for range plies {
		if w.good[p.Key()] == nil {
			lines, err := w.search(ctx, moves, max(walkDepth, firstDepth-2*len(moves)), walkLines)
			if err != nil {
				return nil, p, err
			}
			best := lines[0].Centipawns
			w.good[p.Key()] = slices.DeleteFunc(lines, func(l uciclient.Line) bool { return l.Centipawns < best-maxConcession })
		}
		good := w.good[p.Key()]
		m, err := p.ParseMove(good[w.random.IntN(len(good))].Move)
		if err != nil {
			return nil, p, err
		}
		moves = append(moves, m.String())
		p.Play(m)
	}
	return moves, p, nil
}

func (w walker) search(ctx context.Context, moves []string, depth, lines int) ([]uciclient.Line, error) {
	if err := w.engine.SetOption("MultiPV", fmt.Sprint(lines)); err != nil {
		return nil, err
	}
	result, err := w.engine.Go(ctx, uciclient.Search{Moves: moves, Depth: depth})
	if err == nil && len(result.Lines) == 0 {
		err = errors.New("no move after " + strings.Join(moves, " "))
	}
	return result.Lines, err
}
