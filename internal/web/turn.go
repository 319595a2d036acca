package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"

	"github.com/swarmchess/swarmchess/engine"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/notation"
	"github.com/swarmchess/swarmchess/internal/player"
	"github.com/swarmchess/swarmchess/swarm"
)

// A turn asks a player about the last position of a line.
type turn struct {
	line
	mind
}

func (s *Server) engineAt(t turn) (*engine.Engine, error) {
	g, err := s.genomeOf(t.mind)
	if err != nil {
		return nil, err
	}
	e, err := engine.New(g, t.Seed)
	if err != nil {
		return nil, err
	}
	return e, e.SetPosition(engine.Position{FEN: t.FEN, Moves: t.Moves, Chess960: t.Chess960})
}

type chosenMove struct {
	Move string `json:"move"`
}

func (s *Server) move(ctx context.Context, t turn) (chosenMove, error) {
	game, err := t.replay()
	if err != nil {
		return chosenMove{}, err
	}
	if ending := game.Ending(); ending != board.Ongoing {
		return chosenMove{}, fmt.Errorf("the game is over: %v", ending)
	}
	if e, err := s.players.find(t.Player); err == nil && e.genome == nil {
		m, err := s.stockfish.move(ctx, e.rung, game)
		if err != nil {
			return chosenMove{}, refusef(http.StatusBadGateway, "no move from Stockfish: %w", err)
		}
		return chosenMove{m.UCI(t.Chess960)}, nil
	}
	e, err := s.engineAt(t)
	if err != nil {
		return chosenMove{}, err
	}
	choice, err := e.Choose()
	return chosenMove{choice.Move}, err
}

type explanation struct {
	Trace *swarm.Trace `json:"trace"`
	Why   string       `json:"why"`
	// SAN respells the trace's moves.
	SAN map[string]string `json:"san"`
}

func (s *Server) explain(_ context.Context, t turn) (explanation, error) {
	game, err := t.replay()
	if err != nil {
		return explanation{}, err
	}
	e, err := s.engineAt(t)
	if err != nil {
		return explanation{}, err
	}
	trace, err := e.Explain()
	if err != nil && !errors.Is(err, engine.ErrNoMove) {
		return explanation{}, err
	}
	sans := map[string]string{}
	for _, bid := range trace.Bids {
		sans[bid.Move] = notation.FromUCI(game.Position(), bid.Move)
	}
	return explanation{trace, trace.Why(), sans}, nil
}

// stockfish runs one search at a time, however many pages ask.
type stockfish struct {
	mutex sync.Mutex
	pool  *player.Pool
}

func newStockfish(path string) *stockfish {
	return &stockfish{pool: player.NewPool(job.Host{Stockfish: func() (string, error) { return path, nil }})}
}

func (s *stockfish) move(ctx context.Context, rung int, game *board.Game) (m board.Move, err error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if err := ctx.Err(); err != nil {
		return m, err
	}
	p, err := s.pool.Start(ctx, player.Rung(rung))
	if err != nil {
		return m, err
	}
	defer func() { p.Release(err == nil) }()
	if err := p.NewGame(ctx, game.PositionAt(0), 0); err != nil {
		return m, err
	}
	text, err := p.Move(ctx, game, nil)
	if err != nil {
		return m, err
	}
	return game.Position().ParseMove(text)
}

func (s *stockfish) close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.pool.Close()
}
