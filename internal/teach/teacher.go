// Package teach makes learned genomes: it has Stockfish label the moves of the
// collective's games, and trains the network on those lessons.
package teach

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/lesson"
	"github.com/swarmchess/swarmchess/internal/uciclient"
)

const searchTimeout = 5 * time.Minute

// A teacher is one Stockfish process that scores moves.
type teacher struct {
	engine *uciclient.Engine
	lines  int
}

// search returns the best lines among the moves, or among all if there are none.
func (t *teacher) search(ctx context.Context, p *board.Position, depth, lines int, among []board.Move) ([]lesson.Label, error) {
	if lines != t.lines {
		if err := t.engine.SetOption("MultiPV", strconv.Itoa(lines)); err != nil {
			return nil, err
		}
		t.lines = lines
	}
	// No sense reads the fifty-move counter, so it must not colour the labels.
	fields := strings.Fields(p.FEN())
	search := uciclient.Search{FEN: strings.Join(fields[:4], " ") + " 0 1", Depth: depth}
	for _, m := range among {
		search.Only = append(search.Only, m.UCI(true))
	}
	ctx, cancel := context.WithTimeout(ctx, searchTimeout)
	defer cancel()
	result, err := t.engine.Go(ctx, search)
	if err != nil {
		return nil, err
	}
	if len(result.Lines) == 0 {
		return nil, fmt.Errorf("%s scored no move of %s", t.engine.Name(), search.FEN)
	}
	legal := p.Moves()
	labels := make([]lesson.Label, len(result.Lines))
	for i, line := range result.Lines {
		at := slices.IndexFunc(legal, func(m board.Move) bool { return m.UCI(true) == line.Move })
		if at < 0 {
			return nil, fmt.Errorf("%s scored the illegal move %q in %s", t.engine.Name(), line.Move, search.FEN)
		}
		labels[i] = lesson.Label{Move: legal[at], Quick: lesson.Centipawns(line.Centipawns), Deep: lesson.Unscored}
		if line.Mate != 0 {
			labels[i].Quick = lesson.MateIn(line.Mate)
		}
	}
	return labels, nil
}

// labelQuickly scores every move at depth 1, best first. Depths 2 to 5 of
// Stockfish 15.1 cost more and teach worse.
func (t *teacher) labelQuickly(ctx context.Context, p *board.Position) ([]lesson.Label, error) {
	return t.search(ctx, p, 1, board.MaxMoves, nil)
}

// labelDeeply adds deep scores for the best move and for the short list, and returns the best move.
func (t *teacher) labelDeeply(ctx context.Context, p *board.Position, depth int, labels []lesson.Label, shortList []board.Move) (board.Move, error) {
	scored, err := t.search(ctx, p, depth, 1, nil)
	if err != nil {
		return board.NoMove, err
	}
	best := scored[0].Move
	if others := slices.DeleteFunc(slices.Clone(shortList), func(m board.Move) bool { return m == best }); len(others) > 0 {
		rest, err := t.search(ctx, p, depth, len(others), others)
		if err != nil {
			return board.NoMove, err
		}
		scored = append(scored, rest...)
	}
	for _, deep := range scored {
		if at := slices.IndexFunc(labels, func(l lesson.Label) bool { return l.Move == deep.Move }); at >= 0 {
			labels[at].Deep = deep.Quick
		}
	}
	return best, nil
}

func newTeacher(ctx context.Context, path string) (*teacher, error) {
	engine, err := uciclient.Start(ctx, path)
	if err != nil {
		return nil, err
	}
	// One spelling of castling serves both variants. A small table stays in the cache.
	if err := errors.Join(engine.SetOption("UCI_Chess960", "true"), engine.SetOption("Hash", "4")); err != nil {
		engine.Close()
		return nil, err
	}
	return &teacher{engine: engine}, nil
}
