// Package job is the one way in which the laboratory hands out work. A job is a
// kind and a JSON payload, and its result is bytes, so it can run in this
// process or on another machine. Most callers use [Each].
package job

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
)

// ErrUnfit is wrapped by the error of a worker that lacks what a job needs, or
// may not use it. A farm gives such a job to another worker.
var ErrUnfit = errors.New("this worker cannot take the job")

// A Job is one piece of work. After a worker is lost it may run again, so it
// should have no effect but its result.
type Job struct {
	Kind    string
	Payload json.RawMessage
	// Attachments are the large things that it shares with other jobs. The payload names them by hash.
	Attachments []*Attachment
}

// New returns a job whose payload is the JSON of a value. Nil attachments are left out.
func New(kind string, payload any, attachments ...*Attachment) (Job, error) {
	text, err := json.Marshal(payload)
	if err != nil {
		return Job{}, fmt.Errorf("making a %s job: %w", kind, err)
	}
	j := Job{Kind: kind, Payload: text}
	for _, a := range attachments {
		if a != nil {
			j.Attachments = append(j.Attachments, a)
		}
	}
	return j, nil
}

// Decode reads the payload into a value. A field that the value lacks makes
// the worker unfit, since the job may be a newer release's, with a rule that would be ignored.
func (j Job) Decode(payload any) error {
	decoder := json.NewDecoder(bytes.NewReader(j.Payload))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(payload); err != nil {
		return fmt.Errorf("%w: it cannot read this %s job, which may be of a newer release: %w", ErrUnfit, j.Kind, err)
	}
	return nil
}

// A Runner has jobs done. Many goroutines may use one.
type Runner interface {
	// Do returns the result of one run of the job, or its handler's error. It
	// waits for a free worker, and abandons the job when the context ends.
	Do(ctx context.Context, j Job) ([]byte, error)
	// Capacity is how many calls of Do at once keep every worker busy. It is at
	// least 1, and changes as workers come and go.
	Capacity() int
	// Close ends the runner's own workers and their engines, after the calls of Do have returned.
	Close()
}

// A Kind is a kind of job, and how a worker does it.
type Kind struct {
	Name string
	// NewHandler is called when a worker meets its first job of the kind.
	NewHandler func(Host) Handler
}

// A Handler does one worker's jobs of one kind, one at a time, and may keep
// state between them, such as a live Stockfish. After an error it is closed and
// replaced, so it need not repair itself.
type Handler interface {
	Handle(ctx context.Context, j Job) ([]byte, error)
	Close()
}

// A Host is what a worker's machine offers to handlers.
type Host struct {
	// Stockfish returns the path of this machine's Stockfish.
	Stockfish func() (string, error)
	// Remote says that jobs come from another process, so no path in one may be used.
	Remote bool
	// Engines holds the paths, by name, of the other engines that remote jobs may ask for.
	Engines map[string]string
}
