package connect4

import (
	"context"
	"fmt"
	"sync"

	"github.com/swarmchess/swarmchess/internal/rating"
)

// Outcomes counts games by how they ended.
type Outcomes struct {
	Games  int `json:"games"`
	First  int `json:"first"`
	Second int `json:"second"`
	Ties   int `json:"ties"`
}

func (o *Outcomes) count(winner Side, games int) {
	o.Games += games
	switch winner {
	case First:
		o.First += games
	case Second:
		o.Second += games
	default:
		o.Ties += games
	}
}

// Share returns a count over all the games, ties included, with its 95% interval.
func (o Outcomes) Share(count int) rating.Interval { return rating.Wilson(count, o.Games) }

// Fractions gives the three shares, and the counts behind them.
func (o Outcomes) Fractions() string {
	games := float64(o.Games)
	return fmt.Sprintf("%.4f, %.4f, %.4f (%d, %d and %d of %d)",
		float64(o.First)/games, float64(o.Second)/games, float64(o.Ties)/games, o.First, o.Second, o.Ties, o.Games)
}

// A Tally sums up games.
type Tally struct {
	Outcomes
	// OpenerWins counts the games won by whichever team landed the first checker.
	OpenerWins int   `json:"opener_wins"`
	Turns      int64 `json:"turns"` // of all the games, empty turns too
}

func (t *Tally) record(s *gameState) {
	t.count(s.winner, 1)
	t.Turns += int64(s.turns)
	if s.winner == s.opener {
		t.OpenerWins++
	}
}

func (t *Tally) add(other Tally) {
	t.count(First, other.First)
	t.count(Second, other.Second)
	t.count(Nobody, other.Ties)
	t.OpenerWins += other.OpenerWins
	t.Turns += other.Turns
}

// A Series is a number of games under one set of rules.
type Series struct {
	Rules Rules
	Games int
	Seed  uint64
}

// cellsPerBatch sizes a worker's batch of games to a few milliseconds on any board.
const cellsPerBatch = 30_000

// Play plays the series, and tallies the same for any number of workers. Progress,
// unless nil, is told how many games are done, by one worker at a time. If the
// context ends, Play returns the games finished by then, with the cause.
func (s Series) Play(ctx context.Context, workers int, progress func(done int)) (Tally, error) {
	if err := s.Rules.Validate(); err != nil {
		return Tally{}, err
	}
	var (
		mutex     sync.Mutex
		total     Tally
		handedOut int
		group     sync.WaitGroup
	)
	// exchange takes in a worker's last batch, and hands out the numbers of its next games.
	exchange := func(batch Tally) (from, to int) {
		mutex.Lock()
		defer mutex.Unlock()
		if total.add(batch); progress != nil {
			progress(total.Games)
		}
		from = handedOut
		if ctx.Err() == nil {
			handedOut = min(s.Games, from+cellsPerBatch/(s.Rules.Rows*s.Rules.Cols))
		}
		return from, handedOut
	}
	for range max(workers, 1) {
		group.Go(func() {
			g := newGame(s.Rules)
			for from, to := exchange(Tally{}); from < to; {
				from, to = exchange(s.playBatch(g, from, to))
			}
		})
	}
	group.Wait()
	if total.Games < s.Games {
		return total, context.Cause(ctx)
	}
	return total, nil
}

func (s Series) playBatch(g game, from, to int) (batch Tally) {
	state := g.state()
	for number := from; number < to; number++ {
		for g.restart(s.Seed, number); !state.over; {
			g.playTurn()
		}
		batch.record(state)
	}
	return batch
}

// Watch plays the same games as Play, in order, and shows every turn. An error from show stops it.
func (s Series) Watch(show func(Frame) error) (Tally, error) {
	var total Tally
	if err := s.Rules.Validate(); err != nil {
		return total, err
	}
	g := newGame(s.Rules)
	for number := range s.Games {
		for g.restart(s.Seed, number); !g.state().over; {
			g.playTurn()
			if err := show(g.frame()); err != nil {
				return total, err
			}
		}
		total.record(g.state())
	}
	return total, nil
}
