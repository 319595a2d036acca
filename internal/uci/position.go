package uci

import (
	"fmt"
	"slices"
	"strings"

	"github.com/swarmchess/swarmchess/engine"
	"github.com/swarmchess/swarmchess/internal/board"
)

func (s *server) setPosition(args string) {
	s.position, s.malformed = parsePosition(args)
	if _, err := s.setUp(); err != nil {
		s.tell("bad position: %v", err)
	}
}

func parsePosition(args string) (engine.Position, error) {
	var p engine.Position
	start := strings.Fields(args)
	if at := slices.IndexFunc(start, func(word string) bool { return strings.EqualFold(word, "moves") }); at >= 0 {
		start, p.Moves = start[:at], start[at+1:]
	}
	switch {
	case len(start) == 1 && strings.EqualFold(start[0], "startpos"):
	case len(start) > 1 && strings.EqualFold(start[0], "fen"):
		p.FEN = strings.Join(start[1:], " ")
	default:
		return p, fmt.Errorf("want startpos or fen FEN, then moves and the moves, not %s", quote(strings.Join(start, " ")))
	}
	return p, nil
}

// setUp returns the engine in the position last given. Options may have changed
// both since, and to give an engine the position that it is in costs next to nothing.
func (s *server) setUp() (*engine.Engine, error) {
	if s.malformed != nil {
		return nil, s.malformed
	}
	e := s.ready().engine
	s.position.Chess960 = s.options.chess960
	return e, e.SetPosition(s.position)
}

// current returns the engine and its board, or says why there is none and returns nil.
func (s *server) current() (*engine.Engine, *board.Position) {
	e, err := s.setUp()
	if err != nil {
		s.tell("no position: %v", err)
		return nil, nil
	}
	// The counters may have run past what a FEN may hold, and play no part here.
	p, err := board.ParseFEN(strings.Join(strings.Fields(e.FEN())[:4], " "))
	if err != nil {
		s.tell("no position: %v", err)
		return nil, nil
	}
	return e, &p
}
