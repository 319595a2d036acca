package farm

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/swarmchess/swarmchess/internal/job"
)

// Options describe a machine's part in a farm, as coordinator or as worker.
type Options struct {
	Identity Identity
	// Slots is how many jobs run here at once. A coordinator may have none.
	Slots int
	Host  job.Host
	Kinds []job.Kind
	// Lease is for a coordinator; zero is DefaultLease.
	Lease time.Duration
	Logf  Logf
}

// A Coordinator is the job.Runner whose workers are on any machine.
type Coordinator struct {
	Options
	conn    *nats.Conn
	js      jetstream.JetStream
	session string
	local   *job.Local
	roster  *roster
	queue   atomic.Pointer[queue]
	lastID  atomic.Uint64

	mutex sync.Mutex
	open  map[uint64]*openJob

	ctx        context.Context // ends when the coordinator does, with the reason
	stop       context.CancelCauseFunc
	goroutines sync.WaitGroup
	closing    sync.Once
}

// An openJob waits for its first result.
type openJob struct {
	job     job.Job
	blobs   []*job.Attachment // what a worker may fetch for it
	uploads map[upload][]byte
	// ctx ends when the job is settled or abandoned.
	ctx    context.Context
	cancel context.CancelFunc
	result []byte
	err    error
}

var errStopped = errors.New("the coordinator has stopped")

// NewCoordinator starts calling for workers. It takes the connection over, and closes it in the end.
func NewCoordinator(ctx context.Context, conn *nats.Conn, options Options) (_ *Coordinator, err error) {
	defer func() {
		if err != nil {
			conn.Close()
		}
	}()
	options.Lease = cmp.Or(options.Lease, DefaultLease)
	c := &Coordinator{Options: options, conn: conn, session: rand.Text(), roster: newRoster(options), open: map[uint64]*openJob{}}
	if c.js, err = jetstream.New(conn); err != nil {
		return nil, err
	}
	q, err := newQueue(ctx, c.js, c.Lease)
	if err != nil {
		return nil, err
	}
	c.queue.Store(q)
	for request, answer := range map[string]nats.MsgHandler{beatRequest: c.answerBeat, fetchRequest: c.answerFetch, resultRequest: c.answerResult} {
		if _, err := conn.Subscribe(subjectOf(c.session, request), answer); err != nil {
			return nil, err
		}
	}
	c.local = job.NewLocal(c.Slots, c.Host, c.Kinds...)
	c.ctx, c.stop = context.WithCancelCause(context.Background())
	c.goroutines.Go(c.keepCalling)
	for range c.Slots {
		c.goroutines.Go(func() { pull(c.ctx, c.js, func() string { return c.queue.Load().name }, c.doHere) })
	}
	return c, nil
}

func (c *Coordinator) keepCalling() {
	for {
		_ = c.conn.Publish(callSubject, encode(call{Session: c.session}))
		if !pause(c.ctx) {
			return
		}
		if c.conn.IsClosed() {
			c.stop(closedError(c.conn))
		}
		c.roster.dropSilent()
		if old := c.queue.Load(); old.isGone(c.ctx, c.js) {
			if q, err := newQueue(c.ctx, c.js, c.Lease); err == nil {
				c.queue.Store(q)
				close(old.lost)
				c.Logf("the server no longer has the queue; the open jobs are sent again")
			}
		}
	}
}

// Do queues the job and waits for its first result, through lost workers and lost servers.
func (c *Coordinator) Do(ctx context.Context, j job.Job) ([]byte, error) {
	if !slices.ContainsFunc(c.Kinds, func(k job.Kind) bool { return k.Name == j.Kind }) {
		return nil, fmt.Errorf("no worker knows a job of kind %.40q", j.Kind)
	}
	open := &openJob{job: j, blobs: slices.Clone(j.Attachments), uploads: map[upload][]byte{}}
	open.ctx, open.cancel = context.WithCancel(ctx)
	t := ticket{ID: c.lastID.Add(1), Kind: j.Kind, Payload: j.Payload}
	for _, a := range j.Attachments {
		t.Attachments = append(t.Attachments, a.Hash())
	}
	text := encode(t)
	if len(text) > chunkBytes(c.conn) {
		payload := job.Attach(j.Payload)
		t.Payload, t.PayloadHash, open.blobs = nil, payload.Hash(), append(open.blobs, payload)
		text = encode(t)
	}
	c.mutex.Lock()
	c.open[t.ID] = open
	c.mutex.Unlock()
	for open.ctx.Err() == nil {
		q := c.queue.Load()
		var retry <-chan time.Time
		if err := c.enqueue(open.ctx, q, text); err != nil {
			retry = time.After(beatInterval)
		}
		select {
		case <-open.ctx.Done():
		case <-c.ctx.Done():
			c.settle(t.ID, nil, context.Cause(c.ctx))
		case <-q.lost:
		case <-retry:
		}
	}
	c.settle(t.ID, nil, ctx.Err())
	return open.result, open.err
}

func (c *Coordinator) enqueue(ctx context.Context, q *queue, ticket []byte) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	_, err := c.js.Publish(ctx, jobSubjects+q.name, ticket)
	return err
}

// settle ends a job, unless it has ended already. This is what makes each job count once.
func (c *Coordinator) settle(id uint64, result []byte, err error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if open := c.open[id]; open != nil {
		delete(c.open, id)
		open.result, open.err = result, err
		open.cancel()
	}
}

func (c *Coordinator) find(id uint64) *openJob {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.open[id]
}

// doHere takes only the number from a ticket, so this machine runs nothing that came over the wire.
func (c *Coordinator) doHere(t ticket) bool {
	if open := c.find(t.ID); open != nil {
		if result, err := c.local.Do(open.ctx, open.job); open.ctx.Err() == nil {
			c.settle(t.ID, result, err)
		}
	}
	return true
}

// Capacity keeps a ticket in the queue for each slot of the farm.
func (c *Coordinator) Capacity() int { return max(2*(c.Slots+c.roster.slots()), 1) }

// Close tells the workers that the work has ended, and removes the queue.
func (c *Coordinator) Close() {
	c.closing.Do(func() {
		c.stop(errStopped)
		c.goroutines.Wait()
		c.local.Close()
		ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
		defer cancel()
		_ = c.conn.Publish(callSubject, encode(call{Session: c.session, Ended: true}))
		_ = c.js.DeleteConsumer(ctx, streamName, c.queue.Load().name) // or else it expires
		c.conn.Close()
	})
}
