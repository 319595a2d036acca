package farm

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/swarmchess/swarmchess/internal/job"
)

const maxShelved = 32

// errClosed says that the coordinator no longer wants the job.
var errClosed = errors.New("the job is closed")

// A shelf holds the attachments that a worker has used lately, with what was parsed of them.
type shelf struct {
	mutex sync.Mutex
	items []*shelved // the latest used last
}

type shelved struct {
	hash       string
	fetching   sync.Mutex
	attachment *job.Attachment
}

// get returns an attachment. Of the slots that want it at once, one fetches it.
func (s *shelf) get(hash string, fetch func() (*job.Attachment, error)) (_ *job.Attachment, err error) {
	s.mutex.Lock()
	item := &shelved{hash: hash}
	if at := slices.IndexFunc(s.items, func(i *shelved) bool { return i.hash == hash }); at >= 0 {
		item = s.items[at]
		s.items = slices.Delete(s.items, at, at+1)
	} else if len(s.items) == maxShelved {
		s.items = slices.Delete(s.items, 0, 1)
	}
	s.items = append(s.items, item)
	s.mutex.Unlock()

	item.fetching.Lock()
	defer item.fetching.Unlock()
	if item.attachment == nil {
		item.attachment, err = fetch()
	}
	return item.attachment, err
}

// assemble makes a job of a ticket, fetching what the worker lacks.
func (s *session) assemble(ctx context.Context, t ticket) (job.Job, error) {
	j := job.Job{Kind: t.Kind, Payload: t.Payload}
	if t.PayloadHash != "" {
		payload, err := s.fetch(ctx, t.ID, t.PayloadHash)
		if err != nil {
			return j, err
		}
		j.Payload = payload.Data()
	}
	for _, hash := range t.Attachments {
		a, err := s.worker.shelf.get(hash, func() (*job.Attachment, error) { return s.fetch(ctx, t.ID, hash) })
		if err != nil {
			return j, err
		}
		j.Attachments = append(j.Attachments, a)
	}
	return j, nil
}

func (s *session) fetch(ctx context.Context, id uint64, hash string) (*job.Attachment, error) {
	var data []byte
	for {
		wanted := chunk{Job: id, Hash: hash, Offset: len(data), Total: len(data)}
		reply, body, err := exchange(ctx, s.worker.conn, subjectOf(s.name, fetchRequest), wanted, nil)
		switch {
		case reply.Closed:
			return nil, errClosed
		case err != nil && pause(ctx):
			continue
		case err != nil:
			return nil, ctx.Err()
		}
		if data = append(data, body...); len(data) < reply.Total {
			continue
		}
		if a := job.Attach(data); a.Hash() == hash {
			return a, nil
		}
		return nil, fmt.Errorf("attachment %.12s arrived damaged", hash)
	}
}
