package job

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"sync"
)

// An Attachment is large data that many jobs share, such as a learned genome.
// It travels to a machine once and is parsed there once, so make one and give
// the same to every job. Many goroutines may use it.
type Attachment struct {
	hash string
	data []byte

	parsing sync.Once
	parsed  any
	err     error
}

// Attach returns an attachment of data, which must not change afterwards.
func Attach(data []byte) *Attachment {
	sum := sha256.Sum256(data)
	return &Attachment{hash: hex.EncodeToString(sum[:]), data: data}
}

// Hash names the attachment by its content, for a payload to refer to.
func (a *Attachment) Hash() string { return a.hash }

// Data returns the content. Do not change it.
func (a *Attachment) Data() []byte { return a.data }

// Attached returns what parse makes of the job's attachment with that hash.
// All the workers of a process share the value, so none may change it.
func Attached[T any](j Job, hash string, parse func([]byte) (T, error)) (value T, err error) {
	for _, a := range j.Attachments {
		if a.hash != hash {
			continue
		}
		a.parsing.Do(func() { a.parsed, a.err = parse(a.data) })
		value, ok := a.parsed.(T)
		if a.err == nil && !ok {
			return value, fmt.Errorf("attachment %.12s is a %T, not a %T", hash, a.parsed, value)
		}
		return value, a.err
	}
	return value, fmt.Errorf("the %s job lacks attachment %.12s", j.Kind, hash)
}
