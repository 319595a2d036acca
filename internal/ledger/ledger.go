// Package ledger writes down the result of every job as it finishes, so that
// work that is stopped, or killed, is not done again.
//
// The file is JSON lines: a header with the format's version, then one line a
// job with the hash of its kind and payload, and its result.
package ledger

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"github.com/swarmchess/swarmchess/internal/atomicfile"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/textfile"
)

const (
	formatVersion = 1
	maxFileBytes  = 1<<31 - 1
)

var header = fmt.Appendf(nil, "{\"format\":\"ledger\",\"version\":%d}\n", formatVersion)

type entry struct {
	Job    string          `json:"job"`
	Result json.RawMessage `json:"result"`
}

// A Ledger is a job.Runner that answers the jobs it has seen from its file, and
// passes the rest on. Results must be JSON.
type Ledger struct {
	runner job.Runner
	path   string

	mutex   sync.Mutex
	file    *os.File
	results map[string][]byte
}

// Open starts a ledger at path. With resume it keeps what is there, but for a line that a kill cut short.
func Open(path string, runner job.Runner, resume bool) (*Ledger, error) {
	var text []byte
	var err error
	if resume {
		text, err = textfile.Read(path, maxFileBytes)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	entries, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	l := &Ledger{runner: runner, path: path, results: map[string][]byte{}}
	clean := bytes.Clone(header)
	for _, e := range entries {
		l.results[e.Job], clean = e.Result, append(clean, e.line()...)
	}
	if err := atomicfile.Write(path, clean); err != nil {
		return nil, err
	}
	if l.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0); err != nil {
		return nil, err
	}
	return l, nil
}

func parse(text []byte) (entries []entry, err error) {
	first, rest, _ := bytes.Cut(bytes.TrimSpace(text), []byte("\n"))
	var head struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
	}
	switch err := json.Unmarshal(first, &head); {
	case len(first) == 0:
		return nil, nil
	case err != nil || head.Format != "ledger" || head.Version < 1:
		return nil, errors.New("not a ledger of games")
	case head.Version > formatVersion:
		return nil, textfile.NewerVersion(head.Version, formatVersion)
	}
	for line := range bytes.Lines(rest) {
		var e entry
		if json.Unmarshal(line, &e) == nil && e.Job != "" && e.Result != nil {
			entries = append(entries, e)
		}
	}
	return entries, nil
}

func (e entry) line() []byte {
	line, _ := json.Marshal(e) // a result that is not JSON gives a blank line, and is done again
	return append(line, '\n')
}

// Do returns the job's result, which is in the file by then.
func (l *Ledger) Do(ctx context.Context, j job.Job) ([]byte, error) {
	sum := sha256.Sum256(append([]byte(j.Kind+"\n"), j.Payload...))
	key := hex.EncodeToString(sum[:16])
	if result, known := l.recall(key); known {
		return result, ctx.Err()
	}
	result, err := l.runner.Do(ctx, j)
	if err != nil {
		return nil, err
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	_, err = l.file.Write(entry{key, result}.line())
	l.results[key] = result
	return result, err
}

func (l *Ledger) recall(key string) (result []byte, known bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	result, known = l.results[key]
	return result, known
}

// Forget empties the ledger, once what its jobs showed is saved elsewhere.
func (l *Ledger) Forget() error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	clear(l.results)
	return os.Truncate(l.path, int64(len(header)))
}

// Capacity is that of the runner behind the ledger.
func (l *Ledger) Capacity() int { return l.runner.Capacity() }

// Close closes the file, and leaves the runner behind it open.
func (l *Ledger) Close() { _ = l.file.Close() }
