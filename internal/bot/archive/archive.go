// Package archive is the bot's memory on disk: finished games as PGN, a note on
// each running game, and the statistics of them all. It writes in the
// background and tries again after a failure, so that no game waits for a disk.
package archive

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/swarmchess/swarmchess/internal/atomicfile"
)

const (
	retryPeriod = 30 * time.Second
	// maxBacklog bounds the memory that a full disk can cost: a game is about 3 kB.
	maxBacklog = 5000
	// tailBytes is how far back a shared file is searched for a game saved just before a crash.
	tailBytes = 256 << 10
)

// An Archive writes to one directory. Many goroutines may use it.
type Archive struct {
	dir  string
	log  zerolog.Logger
	wake chan struct{}

	mu      sync.Mutex
	backlog []*chore
}

// A chore is a write that is still to do. It replaces an earlier one with its key.
type chore struct {
	key string
	// game is the PGN, if the chore saves one.
	game string
	do   func() error
}

// New returns the archive in a directory, which is made when there is something to save.
func New(dir string, log zerolog.Logger) *Archive {
	return &Archive{dir: dir, log: log, wake: make(chan struct{}, 1)}
}

// Dir returns the archive's directory.
func (a *Archive) Dir() string { return a.dir }

// Save queues a finished game. Its note is dropped only once the game is on disk.
func (a *Archive) Save(r *Record, grouping string) {
	id, text, path := r.ID, r.text(), filepath.Join(a.dir, r.fileName(grouping))
	a.queue(&chore{key: a.notePath(id), game: text, do: func() error {
		if err := os.MkdirAll(a.dir, 0o777); err != nil {
			return err
		}
		if grouping != "game" {
			if err := appendGame(path, id, text); err != nil {
				return err
			}
		} else if err := atomicfile.Create(path, []byte(text)); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
		return remove(a.notePath(id))
	}})
}

// Keep queues a file of the bot's own state.
func (a *Archive) Keep(path string, data []byte) {
	a.queue(&chore{key: path, do: func() error {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		return atomicfile.Write(path, data)
	}})
}

func (a *Archive) queue(c *chore) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if slices.ContainsFunc(a.backlog, func(old *chore) bool { return old.key == c.key && old.game != "" }) {
		return // the game is over, and nothing may displace its record
	}
	a.backlog = append(slices.DeleteFunc(a.backlog, func(old *chore) bool { return old.key == c.key }), c)
	if len(a.backlog) > maxBacklog {
		a.abandon(a.backlog[0])
		a.backlog = slices.Delete(a.backlog, 0, 1)
	}
	select {
	case a.wake <- struct{}{}:
	default:
	}
}

// Unsaved returns how many finished games are not on disk yet.
func (a *Archive) Unsaved() (games int) {
	for _, c := range a.pending() {
		if c.game != "" {
			games++
		}
	}
	return games
}

func (a *Archive) pending() []*chore {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.backlog)
}

// Run writes until the context ends, and then once more. A game that still cannot be saved goes to the log.
func (a *Archive) Run(ctx context.Context) {
	wake, failing := a.wake, false
	var retry <-chan time.Time
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-wake:
		case <-retry:
		}
		err := a.flush()
		switch {
		case err != nil && !failing:
			a.log.Error().Err(err).Msg("cannot write to disk: play goes on, and games are kept in memory until they can be saved")
		case err == nil && failing:
			a.log.Info().Msg("the disk works again, and every game is saved")
		}
		if wake, retry, failing = a.wake, nil, err != nil; failing {
			wake, retry = nil, time.After(retryPeriod)
		}
	}
	if err := a.flush(); err != nil {
		a.log.Error().Err(err).Msg("leaving with writes undone")
		for _, c := range a.pending() {
			a.abandon(c)
		}
	}
}

func (a *Archive) flush() (last error) {
	for _, c := range a.pending() {
		if err := c.do(); err != nil {
			last = err
			continue
		}
		a.mu.Lock()
		a.backlog = slices.DeleteFunc(a.backlog, func(other *chore) bool { return other == c })
		a.mu.Unlock()
	}
	return last
}

func (a *Archive) abandon(c *chore) {
	if c.game != "" {
		a.log.Error().Str("pgn", c.game).Msg("this game could not be saved")
	}
}

// appendGame adds a game to a file, once, and leaves no part of it behind on failure.
func appendGame(path, id, text string) (err error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	tail := make([]byte, min(size, tailBytes))
	if _, err := file.ReadAt(tail, size-int64(len(tail))); err != nil {
		return err
	}
	if bytes.Contains(tail, fmt.Appendf(nil, "[GameId %q]", id)) {
		return nil
	}
	if size > 0 && !bytes.HasSuffix(tail, []byte("\n\n")) {
		text = "\n\n" + text
	}
	if _, err = file.WriteString(text); err == nil {
		err = file.Sync()
	}
	if err != nil {
		return errors.Join(err, file.Truncate(size))
	}
	return nil
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
