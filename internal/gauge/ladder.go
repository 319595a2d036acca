// Package gauge measures one player: its rating on the ladder of Stockfish's skill
// levels, and its scores on test suites, puzzles and the basic endings.
package gauge

import (
	"context"
	"slices"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/lot"
	"github.com/swarmchess/swarmchess/internal/player"
	"github.com/swarmchess/swarmchess/internal/rating"
)

const (
	// LadderEngine is the `id name` of the Stockfish that the ladder is made of.
	LadderEngine = "Stockfish 15.1"
	// climbScore is the least that earns the next rung. It is under a half, so that the rungs bracket the rating.
	climbScore = 0.4
)

// A Ladder is a player's matches against rungs.
type Ladder struct {
	// Match is each of those matches, but for B.
	Match arena.Match
	// Rungs are the rungs to play. With none, the player climbs from rung From until it scores under 40%.
	Rungs []int
	From  int
}

// A Rung is the match against one rung.
type Rung struct {
	Rung   int     `json:"rung"`
	Anchor float64 `json:"anchor"`
	// Rating is what this rung alone shows.
	Rating rating.Estimate `json:"rating"`
	Match  arena.Summary   `json:"match"`
}

// A Rating is one fit to all the rungs that were played.
type Rating struct {
	rating.Estimate
	Scale string `json:"scale"`
	Games int    `json:"games"`
	Rungs []Rung `json:"rungs"`
}

// Play plays the rungs, telling begin of each. After an error or an interrupt,
// the rating rests on the games that had finished.
func (l Ladder) Play(ctx context.Context, runner job.Runner, begin func(rung int), watch arena.Watcher) (r Rating, err error) {
	rungs, climbing := l.Rungs, len(l.Rungs) == 0
	for rung := l.From; climbing && rung <= rating.TopRung; rung++ {
		rungs = append(rungs, rung)
	}
	r.Scale = rating.Scale
	var results []rating.Anchored
	for _, rung := range rungs {
		begin(rung)
		var summary arena.Summary
		if summary, err = l.match(rung).Play(ctx, runner, watch); summary.Games > 0 {
			result := rating.Anchored{Anchor: rating.RungElo(rung), Sample: summary.Sample()}
			results, r.Games = append(results, result), r.Games+summary.Games
			r.Rungs = append(r.Rungs, Rung{rung, result.Anchor, result.Estimate(), summary})
		}
		if err != nil || climbing && summary.Score < climbScore {
			break
		}
	}
	r.Estimate = rating.Fit(results...)
	return r, err
}

// match gives each rung its own lots and its own stretch of the openings, since the fit takes rungs as independent.
func (l Ladder) match(rung int) arena.Match {
	m := l.Match
	m.B, m.Seed = player.Rung(rung), lot.Mix(m.Seed, uint64(rung))>>33
	if len(m.Openings) > 0 {
		first := rung * ((m.Games + 1) / 2) % len(m.Openings)
		m.Openings = slices.Concat(m.Openings[first:], m.Openings[:first])
	}
	return m
}
