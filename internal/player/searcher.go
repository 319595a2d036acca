package player

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/lot"
	"github.com/swarmchess/swarmchess/internal/uciclient"
)

// ErrNoChess960 is wrapped by NewGame's error when an engine cannot play from that start.
var ErrNoChess960 = errors.New("cannot play Chess960")

// A searcher is a UCI engine at play.
type searcher struct {
	pool     *Pool
	spec     *Engine
	process  *process
	search   uciclient.Search
	seed     uint64
	chess960 bool
}

func (s *searcher) ID() string { return s.process.Name() }

// configure sets the options in which players that share a process may differ.
func (s *searcher) configure() error {
	var options []Option
	if s.spec.Path == "" {
		options = append(options, Option{"Skill Level", strconv.Itoa(s.spec.skill())})
	}
	if s.spec.Path == "" || s.spec.Pick[1] > 0 {
		options = append(options, Option{"MultiPV", strconv.Itoa(max(s.spec.Pick[1], 1))})
	}
	for _, o := range options {
		if s.spec.sets(o.Name) {
			continue
		}
		if err := s.process.SetOption(o.Name, o.Value); err != nil {
			return err
		}
	}
	return nil
}

func (e *Engine) sets(option string) bool {
	return slices.ContainsFunc(e.Options, func(o Option) bool { return strings.EqualFold(o.Name, option) })
}

func (s *searcher) NewGame(ctx context.Context, start board.Position, seed uint64) error {
	s.seed, s.chess960 = seed, start.NeedsChess960()
	s.search = uciclient.Search{Depth: s.spec.Depth, Nodes: s.spec.Nodes, MoveTime: s.spec.MoveTime}
	if fen := start.FEN(); fen != board.StartFEN {
		s.search.FEN = fen
	}
	// Castling is spelt as the engine expects it, also where the user set the option.
	s.chess960 = s.chess960 || slices.ContainsFunc(s.spec.Options, func(o Option) bool {
		return strings.EqualFold(o.Name, "UCI_Chess960") && o.Value == "true"
	})
	if s.process.HasOption("UCI_Chess960") {
		if err := s.process.SetOption("UCI_Chess960", strconv.FormatBool(s.chess960)); err != nil {
			return err
		}
	} else if s.chess960 {
		return fmt.Errorf("%s %w: it has no option UCI_Chess960", s.ID(), ErrNoChess960)
	}
	return s.process.NewGame(ctx)
}

func (s *searcher) Move(ctx context.Context, game *board.Game, clock *uciclient.Clock) (string, error) {
	for _, m := range game.Moves()[len(s.search.Moves):] {
		s.search.Moves = append(s.search.Moves, m.UCI(s.chess960))
	}
	search := s.search
	search.Clock = clock
	if clock == nil && search.Depth == 0 && search.Nodes == 0 && search.MoveTime == 0 {
		if s.spec.Path == "" {
			search.Depth = depthOfSkill(s.spec.skill())
		} else {
			search.MoveTime = defaultMoveTime
		}
	}
	result, err := s.process.Go(ctx, search)
	first, last := s.spec.Pick[0], s.spec.Pick[1]
	if err != nil || first < 1 || last < first || len(result.Lines) == 0 {
		return result.BestMove, err
	}
	line := first + int(lot.Mix(s.seed, uint64(len(search.Moves)))%uint64(last-first+1))
	return result.Lines[min(line, len(result.Lines))-1].Move, nil
}

func (s *searcher) Release(behaved bool) {
	if behaved {
		s.pool.keep(s.process)
	} else {
		s.process.Close()
	}
}
