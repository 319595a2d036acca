package farm

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/nats-io/nats.go"

	"github.com/swarmchess/swarmchess/internal/job"
)

// An upload is one sending of a result.
type upload struct {
	worker string
	number uint64
}

func (c *Coordinator) answerBeat(m *nats.Msg) {
	var b beat
	if json.Unmarshal(m.Data, &b) != nil {
		return
	}
	reply := beatReply{Refusal: c.roster.note(b), Queue: c.queue.Load().name}
	reply.Unwanted = slices.DeleteFunc(b.Running, func(id uint64) bool { return c.find(id) != nil })
	_ = m.Respond(encode(reply))
}

func (c *Coordinator) answerFetch(m *nats.Msg) {
	wanted, ok := chunkOf(m)
	if !ok {
		return
	}
	reply, body := chunk{Closed: true}, []byte(nil)
	if open := c.find(wanted.Job); open != nil {
		at := slices.IndexFunc(open.blobs, func(a *job.Attachment) bool { return a.Hash() == wanted.Hash })
		if at >= 0 && wanted.Offset <= len(open.blobs[at].Data()) {
			data := open.blobs[at].Data()
			reply, body = chunk{Offset: wanted.Offset, Total: len(data)}, data[wanted.Offset:min(wanted.Offset+chunkBytes(c.conn), len(data))]
		}
	}
	_ = m.RespondMsg(reply.message("", body))
}

// answerResult is the only user of a job's uploads, and NATS calls it for one message at a time.
func (c *Coordinator) answerResult(m *nats.Msg) {
	part, ok := chunkOf(m)
	if !ok {
		return
	}
	var reply chunk
	open, key := c.find(part.Job), upload{part.Worker, part.Upload}
	switch name, admitted := c.roster.nameOf(part.Worker); {
	case open == nil:
		reply.Closed = true
	case !admitted || len(open.uploads[key]) != part.Offset:
		reply.Rejected = true
	case part.Offset+len(m.Data) < part.Total:
		open.uploads[key] = append(open.uploads[key], m.Data...)
	case part.Failed:
		reply.Closed = true
		c.settle(part.Job, nil, fmt.Errorf("worker %s: %s", name, printable(string(append(open.uploads[key], m.Data...)), 4000)))
	default:
		reply.Closed = true
		c.settle(part.Job, append(open.uploads[key], m.Data...), nil)
	}
	_ = m.RespondMsg(reply.message("", nil))
}
