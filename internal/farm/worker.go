package farm

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/swarmchess/swarmchess/internal/job"
)

// ErrRefused is wrapped by the error of a worker that a coordinator would not have.
var ErrRefused = errors.New("the coordinator refused this worker")

// A Worker does the jobs of every coordinator on a server.
type Worker struct {
	Options
	// Name is what coordinators call it in their logs.
	Name string
	// Once has it stop when its first coordinator ends.
	Once bool

	id      string
	conn    *nats.Conn
	js      jetstream.JetStream
	local   *job.Local
	shelf   shelf
	uploads atomic.Uint64
	done    atomic.Int64
}

// Run works until the context ends, and then hands back the jobs that it holds.
// It takes the connection over, and returns how many jobs it finished.
func (w *Worker) Run(ctx context.Context, conn *nats.Conn) (jobs int, err error) {
	defer conn.Close()
	w.id, w.conn = rand.Text(), conn
	if w.js, err = jetstream.New(conn); err != nil {
		return 0, err
	}
	calls := make(chan *nats.Msg, 1024)
	if _, err := conn.ChanSubscribe(callSubject, calls); err != nil {
		return 0, err
	}
	w.local = job.NewLocal(w.Slots, remote(w.Host), w.Kinds...)
	defer w.local.Close()
	err = w.answerCalls(ctx, calls)
	_ = conn.FlushTimeout(requestTimeout)
	return int(w.done.Load()), err
}

// remote returns the host for other machines' jobs. Lacking Stockfish, it leaves a job to others and does not fail it.
func remote(host job.Host) job.Host {
	if find := host.Stockfish; find != nil {
		host.Stockfish = func() (string, error) {
			path, err := find()
			if err != nil {
				return "", fmt.Errorf("%w: %w", job.ErrUnfit, err)
			}
			return path, nil
		}
	}
	host.Remote = true
	return host
}

func (w *Worker) answerCalls(ctx context.Context, calls <-chan *nats.Msg) error {
	type ending struct {
		session string
		cause   error
	}
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	defer running.Wait()
	defer cancel()
	sessions, endings := map[string]context.CancelCauseFunc{}, make(chan ending)
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(beatInterval):
			if w.conn.IsClosed() {
				return closedError(w.conn)
			}
		case e := <-endings:
			if errors.Is(e.cause, ErrRefused) || w.Once && errors.Is(e.cause, job.ErrUnfit) {
				return e.cause
			}
			if w.Logf("left a coordinator: %v", e.cause); w.Once {
				return nil
			}
			if !errors.Is(e.cause, job.ErrUnfit) { // or it would join again, and fail again
				delete(sessions, e.session)
			}
		case m := <-calls:
			var c call
			if json.Unmarshal(m.Data, &c) != nil {
				continue
			}
			if end := sessions[c.Session]; end != nil && c.Ended {
				end(errEnded)
			} else if end == nil && !c.Ended {
				s := newSession(ctx, w, c.Session)
				sessions[c.Session] = s.end
				running.Go(func() {
					select {
					case endings <- ending{c.Session, s.serve()}:
					case <-ctx.Done():
					}
				})
			}
		}
	}
}

func refused(why string) error { return fmt.Errorf("%w: %s", ErrRefused, printable(why, 400)) }
