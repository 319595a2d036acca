package play

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/swarmchess/swarmchess/internal/lichess"
)

const (
	// greetingWait is how long a new connection has to bring its gameFull.
	greetingWait = 5 * time.Second
	// lastWord is how long the game's stream has to agree with the event stream that the game is over.
	lastWord = time.Second
	// lastLooks is how often the stream of a game that is over is opened for its last moves.
	lastLooks = 3
	// longestAbsence bounds a wait to reopen a real-time game's stream: while it is shut we count as gone.
	longestAbsence = 10 * time.Second
	// leastPatience is the shortest wait for the opponent after which a stream is opened afresh.
	leastPatience = 2 * time.Second
	// A game is given up when its stream has been refused this long: by the API itself, or by something in between.
	refusedByAPI, refusedByOthers = 10 * time.Second, time.Minute
)

var (
	errDoubt   = errors.New("the stream did not show what was expected")
	errResting = errors.New("nothing is happening")
	errOverdue = errors.New("a move may have been missed")
)

// follow keeps the stream open, and returns when the game is over or beyond our reach.
// It reports whether the game may yet come back within reach.
func (g *Game) follow(ctx context.Context) (mayGoOn bool) {
	retry := backoff.ExponentialBackOff{InitialInterval: 50 * time.Millisecond, RandomizationFactor: 0.2, Multiplier: 2, MaxInterval: time.Minute}
	var refusedSince time.Time
	for looksLeft := lastLooks; ; {
		knewVerdict, opened := g.verdict != nil, time.Now()
		err := g.watch(ctx)
		reply := lichess.Reply(err)
		if !lichess.Refused(err) {
			refusedSince = time.Now()
		} else if refusedSince.IsZero() {
			refusedSince = opened
		}
		switch refused := time.Since(refusedSince); {
		case err == nil || ctx.Err() != nil || (knewVerdict && g.synced) || looksLeft == 0:
			return ctx.Err() != nil
		case g.verdict != nil:
			looksLeft--
			g.rest(ctx, time.Duration(lastLooks-looksLeft-1)*lastWord, nil)
			continue
		case errors.Is(err, errUnplayable):
			g.log.Error().Err(err).AnErr("abort", g.Client.Abort(ctx, g.id)).Msg("leaving the game")
			return false
		case refused >= refusedByOthers || (refused >= refusedByAPI && reply.Message != ""):
			g.log.Error().Err(err).Msg("leaving the game, since the site will not stream it")
			return reply.Message == "" && g.table != nil
		case errors.Is(err, errOverdue):
			continue
		case errors.Is(err, errResting):
			retry.Reset()
			g.rest(ctx, time.Duration(g.Settings.Correspondence.CheckinPeriod)*time.Second, g.nudges)
			continue
		}
		if g.turn.began.After(opened) || (g.synced && time.Since(opened) > longestAbsence) {
			retry.Reset()
		}
		g.fault("game stream", err, "reopening the game's stream")
		g.rest(ctx, g.absence(retry.NextBackOff(), reply), nil)
	}
}

// absence returns how long the stream stays shut after a fault.
func (g *Game) absence(wait time.Duration, reply lichess.Error) time.Duration {
	switch {
	case g.standing.Correspondence:
		return max(wait, reply.Wait)
	case reply.Status == http.StatusTooManyRequests:
		return g.clock.afford(min(reply.Wait, longestAbsence), 5)
	}
	return g.clock.afford(min(wait, longestAbsence/2), 10)
}

func (g *Game) rest(ctx context.Context, d time.Duration, nudges <-chan struct{}) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	case <-nudges:
	case verdict := <-g.verdicts:
		g.verdict = &verdict
	}
}

// watch serves one connection. It returns nil when the stream says that the game is over.
func (g *Game) watch(ctx context.Context) error {
	g.synced = false
	if g.turn.reply == nil {
		// No move is in flight, so what this connection says of ours is final.
		g.turn.sent = false
	}
	stream, err := g.Client.Game(ctx, g.id)
	if err != nil {
		return err
	}
	defer stream.Close()
	g.opened, g.doubt = time.Now(), alarm{time.Now().Add(greetingWait)}
	timer := time.NewTimer(greetingWait)
	defer timer.Stop()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case event, open := <-stream.Lines:
			if !open {
				return stream.Err()
			}
			if err := g.hear(event); g.state.Status.Over() {
				return nil
			} else if err != nil {
				return err
			}
		case err := <-g.turn.reply:
			g.answered(err)
		case verdict := <-g.verdicts:
			g.verdict = &verdict
			g.doubt.within(lastWord)
		case <-g.nudges:
			if g.synced && !g.table.ourTurn() && !g.lastMoved.After(time.Now().Add(-greetingWait)) {
				g.doubt.within(time.Second)
			}
		case <-timer.C:
		}
		if len(stream.Lines) > 0 {
			continue // never act on what is already old
		}
		next, err := g.step(ctx)
		if err != nil {
			return err
		}
		if timer.Stop(); next.set() {
			timer.Reset(time.Until(next.at))
		}
	}
}

// step does what is due, and returns when to look again if nothing happens.
func (g *Game) step(ctx context.Context) (next alarm, err error) {
	if g.doubt.due() || (g.synced && g.verdict != nil && !g.doubt.set()) {
		return next, errDoubt
	}
	if g.synced && g.verdict == nil {
		if g.overdue(&next) {
			return next, errOverdue
		}
		g.act(ctx, &next)
		idle := g.standing.Correspondence && !g.table.ourTurn() && !g.doubt.set() && !next.set()
		if idle && next.reached(g.lastActive.Add(time.Duration(g.Settings.Correspondence.DisconnectTime)*time.Second)) {
			return next, errResting
		}
	}
	next.by(g.doubt.at)
	return next, nil
}

// overdue reports whether it is time for a fresh look at an opponent who seems to be thinking.
// If its move was lost on the way, our clock is running, and this saves half of it.
// One who seems never to have come gets a look before the abort.
func (g *Game) overdue(next *alarm) bool {
	if g.standing.Correspondence || g.table.ourTurn() {
		return false
	}
	if deadline := g.noShowDeadline(); len(g.table.plies) < 2 && g.opened.Before(deadline) && next.reached(deadline) {
		return true
	}
	patience := max(g.clock.remaining()/2, leastPatience)
	return next.reached(g.opened.Add(patience)) && next.reached(g.turn.began.Add(patience))
}
