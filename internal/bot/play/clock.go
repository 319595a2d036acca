package play

import (
	"sync"
	"time"

	"github.com/swarmchess/swarmchess/internal/quota"
)

// An alarm is a time at which something is due. The zero value is not set.
type alarm struct{ at time.Time }

// within sets the alarm, unless it is set to ring sooner.
func (a *alarm) within(d time.Duration) { a.by(time.Now().Add(d)) }

func (a *alarm) by(t time.Time) {
	if !t.IsZero() && (!a.set() || t.Before(a.at)) {
		a.at = t
	}
}

func (a *alarm) set() bool { return !a.at.IsZero() }

func (a *alarm) due() bool { return a.set() && !time.Now().Before(a.at) }

// reached reports whether t has come, and if not sets the alarm for it.
func (a *alarm) reached(t time.Time) bool {
	if time.Now().Before(t) {
		a.by(t)
		return false
	}
	return true
}

// A clock is our own, as last reported.
type clock struct {
	left    time.Duration
	since   time.Time
	running bool
}

// set takes a reading; 0 means that the site sent none.
func (c *clock) set(left time.Duration, running bool) {
	if left <= 0 {
		left = c.remaining()
	}
	*c = clock{left, time.Now(), running}
}

func (c *clock) remaining() time.Duration {
	if c.running {
		return c.left - time.Since(c.since)
	}
	return c.left
}

// afford cuts a wait down to a share of the clock, so that waiting alone never loses a game.
func (c *clock) afford(wait time.Duration, share int) time.Duration {
	const least = 200 * time.Millisecond
	left := c.remaining()
	if left < -time.Second {
		return wait // the flag has fallen, or the clock never ran: there is no hurry
	}
	return min(wait, max(left/time.Duration(share), least))
}

// A pacer keeps the moves of all games within the site's limit, since a 429 costs far more than a short wait.
type pacer struct {
	mu    sync.Mutex
	moves quota.Uses
}

// take counts a move and returns 0, or says how long to wait before asking again.
// A game that has waited its share of its clock goes ahead of the others.
func (p *pacer) take(perMinute int, waited, left time.Duration) time.Duration {
	const share, reserve = 30, 2 * time.Second
	if perMinute == 0 {
		return 0
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	limit, now := quota.Quota{Limit: perMinute, Span: time.Minute}, time.Now()
	patience := (left+waited)/share - waited
	if wait := min(limit.Pace(p.moves, now), max(limit.Wait(p.moves, now), patience), left-reserve); wait > 0 {
		return wait
	}
	p.moves = limit.Add(p.moves, now)
	return 0
}
