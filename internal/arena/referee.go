package arena

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/player"
)

// flagGrace is how long past its time an engine may take before it counts as hung and is restarted.
const flagGrace = time.Second

var drawsByRule = map[board.Ending]Ending{
	board.Stalemate: Stalemate, board.DeadMaterial: DeadMaterial, board.FiftyMoves: FiftyMoves, board.Repetition: Repetition,
}

type seat struct {
	player.Player
	spec   player.Spec
	broken bool
}

type referee struct {
	rules  Rules
	game   *board.Game
	seats  [2]seat
	clock  *clock // nil without a time control
	record Record
}

// Play plays the game here and now. A player that crashes, hangs, oversteps its
// time or moves illegally forfeits; one that cannot be started is an error.
func (g Game) Play(ctx context.Context, pool *player.Pool) (Record, error) {
	game, err := g.Opening.Game()
	if err != nil {
		return Record{}, err
	}
	r := &referee{rules: g.Rules, game: game, clock: g.Rules.Clock.start()}
	if r.rules.PlayOn {
		r.rules.MaxPlies = cmp.Or(r.rules.MaxPlies, DefaultPlayOnPlies)
	}
	for side, spec := range []player.Spec{g.White, g.Black} {
		s := &r.seats[side]
		if s.Player, err = pool.Start(ctx, spec); err != nil {
			return Record{}, err
		}
		defer func() { s.Release(!s.broken && ctx.Err() == nil) }()
		s.spec, r.record.Engines[side] = spec, s.ID()
	}
	start := game.PositionAt(0)
	for side, s := range r.seats {
		if err := s.NewGame(ctx, start, g.Seed); errors.Is(err, player.ErrNoChess960) {
			return Record{}, err
		} else if err != nil {
			r.breakDown(board.Color(side), err)
			break
		}
	}
	for r.record.Result == "" && ctx.Err() == nil && !r.endByRule() {
		r.playTurn(ctx)
	}
	if err := ctx.Err(); err != nil { // an engine that was killed for it is not at fault
		return Record{}, err
	}
	for _, m := range game.Moves() {
		r.record.Moves = append(r.record.Moves, m.UCI(start.NeedsChess960()))
	}
	return r.record, nil
}

func (r *referee) endByRule() bool {
	ending := r.game.Ending()
	if r.rules.PlayOn && (ending == board.FiftyMoves || ending == board.Repetition) {
		ending = board.Ongoing
	}
	switch {
	case ending == board.Checkmate:
		r.record.Result, r.record.Ending = lossFor(r.game.Position().Turn()), Checkmate
	case ending != board.Ongoing:
		r.record.Result, r.record.Ending = Draw, drawsByRule[ending]
	case r.rules.MaxPlies > 0 && len(r.game.Moves()) >= r.rules.MaxPlies:
		r.record.Result, r.record.Ending = Draw, PlyCap
	}
	return r.record.Result != ""
}

func (r *referee) playTurn(ctx context.Context) {
	p := r.game.Position()
	side := p.Turn()
	s := &r.seats[side]
	if s.spec.Engine != nil {
		patience := cmp.Or(r.rules.MoveTimeout, DefaultMoveTimeout) + s.spec.Engine.MoveTime
		if r.clock != nil {
			patience = r.clock.allowance(side) + flagGrace
		}
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, patience)
		defer cancel()
	}
	began := time.Now()
	text, err := s.Move(ctx, r.game, r.clock.show(side))
	spent := time.Since(began)
	if err != nil {
		r.breakDown(side, err)
		return
	}
	if r.clock != nil && !r.clock.charge(side, spent) {
		r.forfeit(side, OutOfTime, fmt.Sprintf("ran out of time, taking %v over a move", spent.Round(time.Millisecond)))
		if !p.CanWin(side.Other()) {
			r.record.Result = Draw
		}
		return
	}
	m, err := p.ParseMove(text)
	if err != nil {
		s.broken = true
		r.forfeit(side, IllegalMove, fmt.Sprintf("played the illegal move %.20q in %s", cmp.Or(text, "(none)"), p.FEN()))
		return
	}
	r.game.Play(m)
}

func (r *referee) breakDown(side board.Color, err error) {
	r.seats[side].broken = true
	if errors.Is(err, context.DeadlineExceeded) {
		r.forfeit(side, Hang, "hung and was killed")
	} else {
		r.forfeit(side, Crash, fmt.Sprintf("crashed (%.200q)", err))
	}
}

func (r *referee) forfeit(side board.Color, ending Ending, why string) {
	r.record.Result, r.record.Ending = lossFor(side), ending
	r.record.Fault = fmt.Sprintf("%s, as %s, %s", r.seats[side].spec.Name, side, why)
}

func lossFor(side board.Color) string {
	if side == board.White {
		return BlackWins
	}
	return WhiteWins
}
