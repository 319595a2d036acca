package farm

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	// queueLifetime is how long the server keeps a queue that nobody pulls from, as a killed coordinator leaves.
	queueLifetime = 10 * time.Minute
	pullTimeout   = 3 * time.Second
	maxPullers    = 1 << 16
)

// A queue is a consumer of the stream, with a subject of its own. Each has a
// new name, so that a late acknowledgement cannot strike a ticket of the next.
type queue struct {
	name string
	lost chan struct{} // closed when it is replaced
}

func newQueue(ctx context.Context, js jetstream.JetStream, lease time.Duration) (*queue, error) {
	ctx, cancel := context.WithTimeout(ctx, chunkTimeout)
	defer cancel()
	// Under this retention a queue's tickets go when it does. A stream that is there already is kept as it is.
	_, err := js.CreateStream(ctx, jetstream.StreamConfig{
		Name: streamName, Subjects: []string{jobSubjects + "*"}, Retention: jetstream.InterestPolicy, Storage: jetstream.MemoryStorage,
	})
	q := &queue{name: rand.Text(), lost: make(chan struct{})}
	if err == nil || errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
		_, err = js.CreateConsumer(ctx, streamName, jetstream.ConsumerConfig{
			Durable: q.name, FilterSubject: jobSubjects + q.name, AckPolicy: jetstream.AckExplicitPolicy, AckWait: lease,
			MaxAckPending: -1, MaxWaiting: maxPullers, InactiveThreshold: queueLifetime,
		})
	}
	if err != nil {
		return nil, fmt.Errorf("making the queue of jobs, which needs JetStream (nats-server -js): %w", err)
	}
	return q, nil
}

// isGone is true only when the server says so: one that is out of reach may still have the queue.
func (q *queue) isGone(ctx context.Context, js jetstream.JetStream) bool {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	_, err := js.Consumer(ctx, streamName, q.name)
	return errors.Is(err, jetstream.ErrConsumerNotFound) || errors.Is(err, jetstream.ErrStreamNotFound)
}

// pull takes one ticket at a time from the current queue until the context ends.
// A ticket for which do is false goes back for another worker.
func pull(ctx context.Context, js jetstream.JetStream, current func() string, do func(ticket) bool) {
	var consumer jetstream.Consumer
	next := func() (m jetstream.Msg, err error) {
		ctx, cancel := context.WithTimeout(ctx, pullTimeout)
		defer cancel()
		if name := current(); consumer == nil || consumer.CachedInfo().Name != name {
			if consumer, err = js.Consumer(ctx, streamName, name); err != nil {
				return nil, err
			}
		}
		return consumer.Next(jetstream.FetchContext(ctx))
	}
	for ctx.Err() == nil {
		m, err := next()
		if err != nil {
			pause(ctx)
			continue
		}
		var t ticket
		if json.Unmarshal(m.Data(), &t) != nil {
			_ = m.Term()
			continue
		}
		// An acknowledgement that is lost costs a second run, whose result is dropped.
		if withLease(m, consumer.CachedInfo().Config.AckWait, func() bool { return do(t) }) {
			_ = m.Ack()
		} else {
			_ = m.Nak()
		}
	}
}

// withLease keeps renewing the ticket's lease while work runs.
func withLease(m jetstream.Msg, lease time.Duration, work func() bool) bool {
	done := make(chan struct{})
	defer close(done)
	go func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(lease / 4):
				_ = m.InProgress()
			}
		}
	}()
	return work()
}
