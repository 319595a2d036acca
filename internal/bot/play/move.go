package play

import (
	"context"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/swarmchess/swarmchess/engine"
	"github.com/swarmchess/swarmchess/internal/lichess"
)

const (
	// echoWait is how long the stream has to show a move that the site has taken.
	echoWait = 6 * time.Second
	// refusalsPerMove is how often the site may refuse one move before the next best is tried.
	refusalsPerMove = 3
)

// A turn is the time in which the list of moves stays the same.
type turn struct {
	began  time.Time
	choice *engine.Choice
	// sent says that a move may have reached the site, so that no other may follow it.
	sent bool
	// reply brings the answer to the move in flight, and is nil if there is none.
	reply              chan error
	notBefore          time.Time
	failures, refusals int
}

// think has the swarm choose, once a turn, and reports whether there is a move.
func (g *Game) think() bool {
	if g.turn.choice != nil {
		return true
	}
	choice, err := g.table.choose(g.turn.refusals / refusalsPerMove)
	if err != nil {
		g.doubt.within(echoWait) // with no move left, the end is on its way
		return false
	}
	g.turn.choice = &choice
	if g.turn.failures == 0 {
		delay := time.Until(g.lastMoved.Add(time.Duration(g.Settings.RateLimitingDelay) * time.Millisecond))
		g.turn.notBefore = time.Now().Add(min(max(delay, g.fakeThinking()), g.clock.remaining()/10))
	}
	return true
}

// fakeThinking is a pause that shrinks with the clock, and stops when the clock is short.
func (g *Game) fakeThinking() time.Duration {
	const longest, shortClock = 6 * time.Second, 10 * time.Second
	left := g.clock.remaining()
	if !g.Settings.FakeThinkTime || len(g.table.plies) < 2 || left < shortClock {
		return 0
	}
	most := min(left/40, longest)
	return most/4 + rand.N(most*3/4)
}

// move sends the chosen move when its time has come. It does not wait for the
// answer, which may never come though the game goes on.
func (g *Game) move(ctx context.Context, next *alarm) {
	if !next.reached(g.turn.notBefore) {
		return
	}
	waited := time.Since(g.turn.began)
	if wait := g.pacer.take(g.Settings.MovesPerMinute, waited, g.clock.remaining()); wait > 0 {
		next.within(wait)
		return
	}
	move, offerDraw, reply := g.turn.choice.Move, g.offersDraw(), make(chan error, 1)
	g.turn.sent, g.turn.reply, g.lastMoved = true, reply, time.Now()
	ctx, cancel := g.inTime(ctx)
	g.errands.Go(func() {
		defer cancel()
		reply <- g.Client.Move(ctx, g.id, move, offerDraw)
	})
	if g.turn.failures == 0 {
		g.Monitor.Moves.Observe(waited.Seconds())
	}
	g.log.Debug().Str("move", move).Str("piece", g.turn.choice.Piece).Int("score", g.turn.choice.Score).Msg("moving")
}

// inTime bounds a request by what the clock can spare.
func (g *Game) inTime(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, max(g.clock.afford(10*time.Second, 20), 1500*time.Millisecond))
}

// answered takes in the answer to a move that the stream has not shown yet.
func (g *Game) answered(err error) {
	g.turn.reply = nil
	if err == nil {
		g.doubt.within(max(g.clock.afford(echoWait, 10), time.Second))
		return
	}
	g.fault("move", err, "a move may not have been played")
	g.turn.failures++
	switch lichess.Reply(err).Status {
	case http.StatusTooManyRequests:
		g.turn.sent, g.turn.notBefore = false, time.Now().Add(g.pause(err))
		return
	case http.StatusBadRequest:
		g.turn.refusals++
		g.turn.choice = nil
	}
	g.doubt.within(g.clock.afford(125*time.Millisecond<<min(g.turn.failures, 5), 20))
}

// pause returns how long to wait after a failed request. The site asks for a
// minute after a 429, and gets it from any game whose clock can spare one.
func (g *Game) pause(err error) time.Duration {
	return g.clock.afford(max(lichess.Reply(err).Wait, time.Second), 5)
}
