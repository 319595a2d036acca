package uci

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/swarmchess/swarmchess/engine"
	"github.com/swarmchess/swarmchess/internal/board"
)

const (
	noMove   = "(none)"
	nullMove = "0000"
)

// A heldMove is the answer to a `go`, from when it is chosen until it may be said.
type heldMove struct {
	move             string // empty if no `go` is open
	ponder, infinite bool
	due              <-chan time.Time // the end of a pause
}

func (s *server) play(args string) {
	began := time.Now()
	s.release()
	l := parseLimits(args)
	if depth, ok := l.numbers["perft"]; ok || slices.ContainsFunc(l.unreadable, func(word string) bool { return strings.EqualFold(word, "perft") }) {
		s.perft(depth, ok, args)
		return
	}
	if l.unreadable != nil {
		s.tell("go: ignoring %s", quote(strings.Join(l.unreadable, " ")))
	}
	s.held = heldMove{move: noMove, ponder: l.ponder, infinite: l.infinite}
	var pause time.Duration
	if e, p := s.current(); e != nil {
		if ranked := s.choose(e, p, l.searchMoves, began); ranked != nil {
			s.held.move = ranked[0].Move
			pause = l.pause(&s.options, p.Turn(), len(ranked) == 1) - time.Since(began)
		}
	}
	switch {
	case l.ponder || l.infinite:
	case pause > 0:
		s.held.due = time.After(pause)
	default:
		s.release()
	}
}

// release says the move that is held, if there is one.
func (s *server) release() {
	if s.held.move != "" {
		s.say("bestmove %s", s.held.move)
	}
	s.held = heldMove{}
}

func (s *server) ponderHit(string) {
	if s.held.ponder && !s.held.infinite {
		s.release()
	}
}

// choose plays the turn and prints its info lines. It returns the moves, the chosen one first, or nil if there is none.
func (s *server) choose(e *engine.Engine, p *board.Position, searchMoves []string, began time.Time) []engine.Choice {
	if !p.CanMove() {
		if p.InCheck() {
			s.say("info depth 0 score mate 0")
		} else {
			s.say("info depth 0 score cp 0")
		}
		return nil
	}
	drawn, isNew := s.seeds.at(s.position)
	seed := cmp.Or(s.options.seed, drawn)
	if isNew && (s.debug || s.options.explain) {
		s.tell("playing %s with Seed %d", s.player.genome.Name, seed)
	}
	e.SetSeed(uint64(seed))
	only := s.legalAmong(p, searchMoves)
	ranked, err := e.Rank(only...)
	if err != nil {
		s.tell("searchmoves allows no move")
		return nil
	}
	if s.options.explain {
		if trace, err := e.Explain(only...); err == nil {
			s.explain(trace)
		}
	}
	elapsed := time.Since(began).Milliseconds()
	for i, c := range ranked[:min(len(ranked), s.options.multiPV)] {
		s.say("info depth 1 multipv %d score %s nodes %d time %d pv %s", i+1, score(c), len(ranked), elapsed, c.Move)
	}
	return ranked
}

// legalAmong drops illegal moves. The null move stays, and alone allows nothing: python-chess spells an empty list so.
func (s *server) legalAmong(p *board.Position, moves []string) []string {
	var kept, dropped []string
	for _, move := range moves {
		if _, err := p.ParseMove(move); err == nil || move == nullMove {
			kept = append(kept, move)
		} else {
			dropped = append(dropped, move)
		}
	}
	if dropped != nil {
		s.tell("searchmoves: ignoring %s, which is not legal here", quote(strings.Join(dropped, " ")))
	}
	slices.Sort(kept)
	return slices.Compact(kept)
}

func score(c engine.Choice) string {
	if c.Mates {
		return "mate 1"
	}
	return fmt.Sprintf("cp %d", c.Score)
}
