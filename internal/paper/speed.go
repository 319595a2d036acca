package paper

import (
	"context"
	"slices"
	"time"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/player"
)

const (
	paperDepth = 8
	timedPlies = 60
)

// Speed is the median time of a move over the positions of one game.
type Speed struct {
	Positions  int           `json:"positions"`
	Collective time.Duration `json:"collective_ns"`
	Stockfish  time.Duration `json:"stockfish_ns"`
}

func timeMoves(ctx context.Context, host job.Host, e Experiment) (s Speed, err error) {
	pool, moves := player.NewPool(host), e.sample.Moves[:min(len(e.sample.Moves), timedPlies)]
	defer pool.Close()
	s.Positions = len(moves)
	if s.Collective, err = timePlayer(ctx, pool, player.OfGenome(e.genome), moves); err != nil {
		return s, err
	}
	s.Stockfish, err = timePlayer(ctx, pool, player.FullStrength(paperDepth), moves)
	return s, err
}

func timePlayer(ctx context.Context, pool *player.Pool, spec player.Spec, moves []string) (time.Duration, error) {
	game, err := arena.Opening{}.Game()
	if err != nil || len(moves) == 0 {
		return 0, err
	}
	p, err := pool.Start(ctx, spec)
	if err != nil {
		return 0, err
	}
	defer p.Release(false)
	if err := p.NewGame(ctx, game.PositionAt(0), 1); err != nil {
		return 0, err
	}
	var times []time.Duration
	for _, text := range moves {
		began := time.Now()
		if _, err := p.Move(ctx, game, nil); err != nil {
			return 0, err
		}
		times = append(times, max(time.Since(began), 1))
		m, err := game.Position().ParseMove(text)
		if err != nil {
			return 0, err
		}
		game.Play(m)
	}
	slices.Sort(times)
	return times[len(times)/2], nil
}
