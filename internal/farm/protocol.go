// Package farm spreads jobs over machines through NATS JetStream.
//
// A [Coordinator] is a job.Runner. It puts tickets in a queue, from which each
// [Worker] pulls as it has room; a ticket that its worker stops renewing goes to
// another. The coordinator alone knows which jobs are open, so it takes the first
// result of each and drops any later one, and it fills a new queue when the
// server has lost the old. Attachments and results go between worker and
// coordinator in chunks, so they may be larger than the server's messages.
package farm

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/nats-io/nats.go"
)

const (
	protocolVersion = 1

	streamName  = "SWARMCHESS"
	jobSubjects = "swarmchess.jobs."
	callSubject = "swarmchess.call"

	// DefaultLease is how long a silent worker keeps its jobs.
	DefaultLease = 10 * time.Second

	beatInterval   = 250 * time.Millisecond
	requestTimeout = 5 * time.Second
	chunkTimeout   = 30 * time.Second
	maxChunkBytes  = 256 << 10
	maxBlobBytes   = 1 << 30
)

// The requests that a coordinator answers, each on a subject of its session.
const (
	beatRequest   = "beat"
	fetchRequest  = "fetch"
	resultRequest = "result"
)

func subjectOf(session, request string) string {
	return "swarmchess.session." + session + "." + request
}

// A call is a coordinator's broadcast that it has work, or has ended.
type call struct {
	Session string `json:"session"`
	Ended   bool   `json:"ended,omitempty"`
}

// A beat is a worker's request to join, which it repeats for as long as it works.
type beat struct {
	Protocol int      `json:"protocol"`
	Worker   string   `json:"worker"`
	Name     string   `json:"name"`
	Identity Identity `json:"identity"`
	Slots    int      `json:"slots"`
	Running  []uint64 `json:"running,omitempty"`
	// Leaving says why the worker leaves, if it does.
	Leaving string `json:"leaving,omitempty"`
}

type beatReply struct {
	Refusal string `json:"refusal,omitempty"`
	Queue   string `json:"queue"`
	// Unwanted lists the running jobs that are done or abandoned.
	Unwanted []uint64 `json:"unwanted,omitempty"`
}

// A ticket is a job in the queue. A payload too large for it is fetched by its hash.
type ticket struct {
	ID          uint64          `json:"id"`
	Kind        string          `json:"kind"`
	Payload     json.RawMessage `json:"payload,omitempty"`
	PayloadHash string          `json:"payload_hash,omitempty"`
	Attachments []string        `json:"attachments,omitempty"`
}

// A chunk heads a part of an attachment or a result, whose bytes are the message's body.
type chunk struct {
	Job    uint64 `json:"job"`
	Hash   string `json:"hash,omitempty"`
	Worker string `json:"worker,omitempty"`
	// Upload tells apart the times that a result is sent.
	Upload uint64 `json:"upload,omitempty"`
	Offset int    `json:"offset"`
	Total  int    `json:"total"`
	// Failed says that the result is the text of an error.
	Failed bool `json:"failed,omitempty"`
	// Closed, in a reply, says that the job needs nothing more.
	Closed bool `json:"closed,omitempty"`
	// Rejected, in a reply, says that the chunk was not taken, and the result must start again.
	Rejected bool `json:"rejected,omitempty"`
}

const chunkHeader = "Swarmchess-Chunk"

func (c chunk) message(subject string, body []byte) *nats.Msg {
	return &nats.Msg{Subject: subject, Header: nats.Header{chunkHeader: {string(encode(c))}}, Data: body}
}

func chunkOf(m *nats.Msg) (c chunk, ok bool) {
	err := json.Unmarshal([]byte(m.Header.Get(chunkHeader)), &c)
	return c, err == nil && c.Offset >= 0 && c.Offset <= c.Total && c.Total <= maxBlobBytes
}

// exchange sends a chunk and returns the one that answers it.
func exchange(ctx context.Context, conn *nats.Conn, subject string, c chunk, body []byte) (chunk, []byte, error) {
	ctx, cancel := context.WithTimeout(ctx, chunkTimeout)
	defer cancel()
	m, err := conn.RequestMsgWithContext(ctx, c.message(subject, body))
	if err != nil {
		return chunk{}, nil, err
	}
	reply, ok := chunkOf(m)
	if !ok {
		return chunk{}, nil, fmt.Errorf("a damaged reply on %s", subject)
	}
	return reply, m.Data, nil
}

// chunkBytes leaves room for headers within the server's limit on a message.
func chunkBytes(conn *nats.Conn) int { return int(max(min(conn.MaxPayload()/2, maxChunkBytes), 512)) }

// encode is for our own messages, which are plain data.
func encode(message any) []byte {
	data, _ := json.Marshal(message)
	return data
}

// pause waits for one beat, and reports whether the context lasted.
func pause(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(beatInterval):
		return true
	}
}
