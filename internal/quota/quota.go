// Package quota keeps count against a limit of so many uses in any span of time.
package quota

import (
	"slices"
	"time"
)

// A Quota allows Limit uses in any Span. The times of its uses are kept apart
// from it, so that they can be stored and outlast a change of limit.
type Quota struct {
	Limit int
	Span  time.Duration
}

// Uses are the times of past uses, oldest first.
type Uses []time.Time

// Recent returns the uses that still count.
func (q Quota) Recent(uses Uses, now time.Time) Uses {
	first, _ := slices.BinarySearchFunc(uses, now.Add(-q.Span+1), time.Time.Compare)
	return uses[first:]
}

// Add records a use, and forgets those that no longer count.
func (q Quota) Add(uses Uses, now time.Time) Uses { return append(q.Recent(uses, now), now) }

// Wait returns how long it is until another use keeps within the limit.
func (q Quota) Wait(uses Uses, now time.Time) time.Duration {
	if q.Limit <= 0 {
		return q.Span
	}
	if uses = q.Recent(uses, now); len(uses) < q.Limit {
		return 0
	}
	return uses[len(uses)-q.Limit].Add(q.Span).Sub(now)
}

// Pace is Wait without its one long stall: half the limit is free, and the
// rest is spread over the time until the oldest use lapses.
func (q Quota) Pace(uses Uses, now time.Time) time.Duration {
	if uses = q.Recent(uses, now); len(uses) <= q.Limit/2 || len(uses) >= q.Limit {
		return q.Wait(uses, now)
	}
	last := uses[len(uses)-1]
	gap := uses[0].Add(q.Span).Sub(last) / time.Duration(q.Limit-len(uses)+1)
	return max(last.Add(gap).Sub(now), 0)
}
