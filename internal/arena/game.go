// Package arena referees games, as jobs, and sums them up as matches and tournaments.
//
// [Match.Play] is the usual way in. To mix many pairings in one stream of jobs,
// as evolution does, take games from [Match.Game] and give them to [PlayAll].
package arena

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/player"
)

// Defaults of the rules.
const (
	DefaultMoveTimeout = time.Minute
	DefaultPlayOnPlies = 1000
)

// Rules are how a game is refereed. The zero value is chess without clocks.
type Rules struct {
	// PlayOn ignores repetition and the fifty-move rule, as Kofman et al. do.
	PlayOn bool `json:"play_on,omitempty"`
	// MaxPlies makes a draw of a game that long, opening included. Zero is no cap, or DefaultPlayOnPlies under PlayOn.
	MaxPlies int `json:"max_plies,omitempty"`
	// Clock is the time control, if it has any time.
	Clock TimeControl `json:"clock,omitzero"`
	// MoveTimeout is how long an engine may take over a move, beyond its
	// movetime, in a game without clocks. Zero is DefaultMoveTimeout.
	MoveTimeout time.Duration `json:"move_timeout,omitempty"`
}

// A Game is a game yet to be played.
type Game struct {
	White   player.Spec `json:"white"`
	Black   player.Spec `json:"black"`
	Opening Opening     `json:"opening,omitzero"`
	Rules   Rules       `json:"rules,omitzero"`
	// Seed is the seed of both players' lots.
	Seed uint64 `json:"seed"`
}

// An Ending is the way in which a game ended.
type Ending string

// The endings. The last four are faults, for which a player forfeits.
const (
	Checkmate    Ending = "checkmate"
	Stalemate    Ending = "stalemate"
	DeadMaterial Ending = "insufficient_material"
	FiftyMoves   Ending = "fifty_moves"
	Repetition   Ending = "repetition"
	PlyCap       Ending = "ply_cap"
	OutOfTime    Ending = "out_of_time"
	IllegalMove  Ending = "illegal_move"
	Crash        Ending = "crash"
	Hang         Ending = "hang"
)

// The results, as PGN spells them.
const (
	WhiteWins = "1-0"
	BlackWins = "0-1"
	Draw      = "1/2-1/2"
)

// A Record is what happened in a game.
type Record struct {
	Result string `json:"result"`
	Ending Ending `json:"ending"`
	// Moves are all the moves from the opening's FEN, the opening's own included, in UCI notation.
	Moves []string `json:"moves"`
	// Engines holds the `id name` of each side that is an engine, White's first.
	Engines [2]string `json:"engines,omitzero"`
	// Fault says who forfeited and why.
	Fault string `json:"fault,omitempty"`
}

// HalfPoints returns what a side earned: 2 for a win, 1 for a draw and 0 for a loss.
func (r Record) HalfPoints(side board.Color) int {
	switch {
	case r.Result == Draw:
		return 1
	case (r.Result == WhiteWins) == (side == board.White):
		return 2
	default:
		return 0
	}
}

const gameKind = "game"

// GameKind is the kind of job that plays a Game and returns its Record as JSON.
var GameKind = job.Kind{Name: gameKind, NewHandler: func(host job.Host) job.Handler { return gameHandler{player.NewPool(host)} }}

// Job returns the game as a job.
func (g Game) Job() (job.Job, error) {
	return job.New(gameKind, g, g.White.Attachment(), g.Black.Attachment())
}

type gameHandler struct{ *player.Pool }

func (h gameHandler) Handle(ctx context.Context, j job.Job) ([]byte, error) {
	var g Game
	if err := j.Decode(&g); err != nil {
		return nil, err
	}
	if err := errors.Join(g.White.Receive(j), g.Black.Receive(j)); err != nil {
		return nil, err
	}
	record, err := g.Play(ctx, h.Pool)
	if err != nil {
		return nil, err
	}
	return json.Marshal(record)
}

// PlayAll plays games 0 to count-1 as job.Each runs jobs: next and done are
// called on the caller's goroutine, done in the order of finishing, and either may return job.ErrStop.
func PlayAll(ctx context.Context, runner job.Runner, count int, next func(i int) (Game, error), done func(i int, r Record) error) error {
	return job.Each(ctx, runner, count, func(i int) (job.Job, error) {
		g, err := next(i)
		if err != nil {
			return job.Job{}, err
		}
		return g.Job()
	}, func(i int, result []byte) error {
		var r Record
		if err := json.Unmarshal(result, &r); err != nil {
			return fmt.Errorf("reading the record of game %d: %w", i+1, err)
		}
		return done(i, r)
	})
}

// PlayInOrder hands records to done in the order of the games, so that nothing
// depends on the number of workers and a test that stops early does not favour
// short games. After a failure or an interrupt it hands over the rest that had finished.
func PlayInOrder(ctx context.Context, runner job.Runner, count int, game func(i int) Game, done func(i int, r Record) error) error {
	waiting, due, refused := map[int]Record{}, 0, false
	deliver := func() error {
		r := waiting[due]
		delete(waiting, due)
		err := done(due, r)
		refused = err != nil
		return err
	}
	err := PlayAll(ctx, runner, count, func(i int) (Game, error) { return game(i), nil }, func(i int, r Record) error {
		for waiting[i] = r; waiting[due].Result != ""; due++ {
			if err := deliver(); err != nil {
				return err
			}
		}
		return nil
	})
	for ; !refused && len(waiting) > 0 && due < count; due++ {
		if _, finished := waiting[due]; finished {
			_ = deliver() // the first error is the one to tell
		}
	}
	return err
}
