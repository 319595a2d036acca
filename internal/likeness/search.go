package likeness

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// A Search looks among candidates for the positions most like one. Its result does not depend on Workers.
type Search struct {
	Seed          uint64
	Best, Workers int
	// Progress, if set, is told how many candidates are done. Many goroutines call it.
	Progress func(done int)
}

// A Match is a candidate that is like the query.
type Match struct {
	ID  string `json:"id"`
	FEN string `json:"fen"`
	// Likeness is in roles, and Surface in squares and material. Both run from 0 to 1.
	Likeness float64 `json:"likeness"`
	Surface  float64 `json:"surface"`
	// Same marks the query itself.
	Same    bool   `json:"same"`
	Essence string `json:"essence"`
	Mapping []Pair `json:"mapping"`
}

// Run returns the best matches, best first, and at most one from a game.
func (s Search) Run(ctx context.Context, query *Portrait, candidates []Candidate) ([]Match, error) {
	scores, order := make([]float64, len(candidates)), make([]int, len(candidates))
	isQuery := func(c *Candidate) bool {
		return c.Position.Layout == query.position.Layout && c.Position.Turn() == query.position.Turn()
	}
	err := Each(ctx, len(candidates), s.Workers, s.Progress, func(i int) {
		order[i], scores[i] = i, Between(query, Portray(&candidates[i].Position, s.Seed))
		if isQuery(&candidates[i]) {
			scores[i] = 2 // before its mirror images, which are just as like
		}
	})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(scores[j], scores[i]) })
	matches, games := []Match{}, map[int]bool{}
	for _, i := range order {
		if len(matches) == s.Best {
			break
		}
		if c := &candidates[i]; c.Game == 0 || !games[c.Game] {
			games[c.Game] = true
			portrait := Portray(&c.Position, s.Seed)
			matches = append(matches, Match{
				ID: c.ID, FEN: c.Position.FEN(), Likeness: min(scores[i], 1), Surface: Surface(&query.position, &c.Position),
				Same: isQuery(c), Essence: portrait.Essence(), Mapping: Map(query, portrait),
			})
		}
	}
	return matches, nil
}

// Each calls do with every number below count, on some goroutines, unless the context ends first.
// Progress may be nil.
func Each(ctx context.Context, count, workers int, progress func(done int), do func(i int)) error {
	var group errgroup.Group
	var next, done atomic.Int64
	for range max(workers, 1) {
		group.Go(func() error {
			for i := int(next.Add(1)) - 1; i < count && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				if do(i); progress != nil {
					progress(int(done.Add(1)))
				}
			}
			return ctx.Err()
		})
	}
	return group.Wait()
}
