package farm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/swarmchess/swarmchess/internal/job"
)

// maxSilence is how long a worker holds on to its results for a coordinator that does not answer.
const maxSilence = time.Minute

var (
	errEnded  = errors.New("its work is done")
	errSilent = errors.New("it has gone silent")
)

// A session is a worker's time with one coordinator.
type session struct {
	worker *Worker
	name   string
	ctx    context.Context
	end    context.CancelCauseFunc

	mutex   sync.Mutex
	queue   string
	running map[uint64]context.CancelFunc
}

func newSession(ctx context.Context, w *Worker, name string) *session {
	s := &session{worker: w, name: name, running: map[uint64]context.CancelFunc{}}
	s.ctx, s.end = context.WithCancelCause(ctx)
	return s
}

// serve works for the coordinator once it is admitted, and returns why it stopped.
func (s *session) serve() error {
	w := s.worker
	var pullers sync.WaitGroup
	joined := false
	for heard := time.Now(); s.ctx.Err() == nil; pause(s.ctx) {
		switch reply, err := s.beat(); {
		case err != nil && time.Since(heard) > maxSilence:
			s.end(errSilent)
		case err != nil:
		case reply.Refusal != "":
			s.end(refused(reply.Refusal))
		case joined:
			heard = time.Now()
		default:
			heard, joined = time.Now(), true
			w.Logf("joined a coordinator")
			for range w.Slots {
				pullers.Go(func() { pull(s.ctx, w.js, s.currentQueue, s.do) })
			}
		}
	}
	pullers.Wait()
	cause := context.Cause(s.ctx)
	if joined {
		farewell := s.greeting()
		if farewell.Leaving = "it was stopped"; errors.Is(cause, job.ErrUnfit) {
			farewell.Leaving = cause.Error()
		}
		if !errors.Is(cause, errEnded) {
			_ = w.conn.Publish(subjectOf(s.name, beatRequest), encode(farewell))
		}
	}
	return cause
}

func (s *session) greeting() beat {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	w := s.worker
	return beat{Protocol: protocolVersion, Worker: w.id, Name: w.Name, Identity: w.Identity, Slots: w.Slots, Running: slices.Collect(maps.Keys(s.running))}
}

func (s *session) beat() (reply beatReply, err error) {
	ctx, cancel := context.WithTimeout(s.ctx, requestTimeout)
	defer cancel()
	m, err := s.worker.conn.RequestWithContext(ctx, subjectOf(s.name, beatRequest), encode(s.greeting()))
	if err == nil {
		err = json.Unmarshal(m.Data, &reply)
	}
	if err != nil {
		return reply, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.queue = reply.Queue
	for _, id := range reply.Unwanted {
		if abandon := s.running[id]; abandon != nil {
			abandon()
		}
	}
	return reply, nil
}

func (s *session) currentQueue() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.queue
}

// do reports whether the ticket needs no other worker.
func (s *session) do(t ticket) bool {
	ctx, cancel := context.WithCancel(s.ctx)
	s.mutex.Lock()
	s.running[t.ID] = cancel
	s.mutex.Unlock()
	defer func() {
		cancel()
		s.mutex.Lock()
		defer s.mutex.Unlock()
		delete(s.running, t.ID)
	}()
	j, err := s.assemble(ctx, t)
	var result []byte
	if err == nil {
		result, err = s.worker.local.Do(ctx, j)
	}
	if err == nil && len(result) > maxBlobBytes {
		err = fmt.Errorf("the result of a %s job is larger than the limit of %d bytes", t.Kind, maxBlobBytes)
	}
	switch {
	case errors.Is(err, job.ErrUnfit):
		s.end(err)
	case errors.Is(err, errClosed) || ctx.Err() != nil:
	case err != nil:
		s.send(ctx, chunk{Job: t.ID, Failed: true}, []byte(err.Error()))
	default:
		s.worker.done.Add(1)
		s.send(ctx, chunk{Job: t.ID}, result)
	}
	return s.ctx.Err() == nil
}

// send tries until the coordinator has the result or no longer wants it.
func (s *session) send(ctx context.Context, head chunk, data []byte) {
	w := s.worker
	head.Worker, head.Total, head.Upload = w.id, len(data), w.uploads.Add(1)
	for {
		end := min(head.Offset+chunkBytes(w.conn), len(data))
		switch reply, _, err := exchange(ctx, w.conn, subjectOf(s.name, resultRequest), head, data[head.Offset:end]); {
		case reply.Closed:
			return
		case err == nil && !reply.Rejected:
			head.Offset = end
		case pause(ctx):
			head.Offset, head.Upload = 0, w.uploads.Add(1)
		default:
			return
		}
	}
}
