package job

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
)

// Local is the Runner whose workers are goroutines of this process.
type Local struct {
	host    Host
	kinds   []Kind
	idle    chan map[string]Handler // each is a worker: its handlers, by kind
	closing sync.Once
}

// NewLocal returns a runner of at least one worker, for jobs of the given kinds.
func NewLocal(workers int, host Host, kinds ...Kind) *Local {
	l := &Local{host: host, kinds: kinds, idle: make(chan map[string]Handler, max(workers, 1))}
	for range cap(l.idle) {
		l.idle <- map[string]Handler{}
	}
	return l
}

// Do runs a job on the next free worker.
func (l *Local) Do(ctx context.Context, j Job) ([]byte, error) {
	kind := slices.IndexFunc(l.kinds, func(k Kind) bool { return k.Name == j.Kind })
	if kind < 0 {
		return nil, fmt.Errorf("%w: it knows no kind %.40q", ErrUnfit, j.Kind)
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case handlers, open := <-l.idle:
		if !open {
			return nil, fmt.Errorf("a %s job came after the workers had stopped", j.Kind)
		}
		defer func() { l.idle <- handlers }()
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if handlers[j.Kind] == nil {
			handlers[j.Kind] = l.kinds[kind].NewHandler(l.host)
		}
		result, err := handle(ctx, handlers[j.Kind], j)
		if err != nil {
			handlers[j.Kind].Close()
			delete(handlers, j.Kind)
		}
		return result, err
	}
}

// handle turns a panic into an error, so that one bad job cannot take down a worker.
func handle(ctx context.Context, h Handler, j Job) (result []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a %s job panicked: %v\n%s", j.Kind, cause, debug.Stack())
		}
	}()
	return h.Handle(ctx, j)
}

// Capacity has a job waiting for each worker, so that none idles while a result is saved.
func (l *Local) Capacity() int { return 2 * cap(l.idle) }

// Close waits for the running jobs, and closes every handler.
func (l *Local) Close() {
	l.closing.Do(func() {
		var closers sync.WaitGroup
		for range cap(l.idle) {
			for _, h := range <-l.idle {
				closers.Go(h.Close)
			}
		}
		close(l.idle)
		closers.Wait()
	})
}
