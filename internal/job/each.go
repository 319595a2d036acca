package job

import (
	"context"
	"errors"
	"time"
)

// ErrStop ends [Each] early and without an error.
var ErrStop = errors.New("no more jobs are wanted")

// capacityInterval is how soon a worker that joins is given work while no job finishes.
const capacityInterval = 100 * time.Millisecond

type outcome struct {
	index  int
	result []byte
	err    error
}

// Each runs jobs 0 to count-1, keeping every worker busy. It asks next for each
// job shortly before it is needed, and hands each result to done exactly once,
// in the order of finishing. Both run on the caller's goroutine, so they need no
// locks, and next may depend on what done has seen.
//
// ErrStop from next lets the jobs in flight finish. ErrStop from done abandons
// them, as does any other error or the end of the context, which Each returns.
func Each(ctx context.Context, r Runner, count int, next func(i int) (Job, error), done func(i int, result []byte) error) error {
	ctx, cancel := context.WithCancel(ctx)
	outcomes, inFlight := make(chan outcome), 0
	defer func() {
		cancel()
		for range inFlight {
			<-outcomes
		}
	}()
	ticker := time.NewTicker(capacityInterval)
	defer ticker.Stop()
	for i := 0; i < count || inFlight > 0; {
		if i < count && inFlight < r.Capacity() {
			j, err := next(i)
			if errors.Is(err, ErrStop) {
				count = i
				continue
			} else if err != nil {
				return err
			}
			go func(index int) {
				result, err := r.Do(ctx, j)
				outcomes <- outcome{index, result, err}
			}(i)
			i, inFlight = i+1, inFlight+1
			continue
		}
		select {
		case <-ticker.C:
		case o := <-outcomes:
			inFlight--
			if o.err == nil {
				o.err = done(o.index, o.result)
			} else if ctx.Err() != nil {
				return ctx.Err()
			}
			if errors.Is(o.err, ErrStop) {
				return nil
			} else if o.err != nil {
				return o.err
			}
		}
	}
	return nil
}
