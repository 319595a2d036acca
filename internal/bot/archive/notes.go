package archive

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/swarmchess/swarmchess/internal/lichess"
	"github.com/swarmchess/swarmchess/internal/textfile"
)

const (
	noteVersion   = 1
	notesDir      = ".running"
	maxStateBytes = 16 << 20
)

// A Note is what a restart needs to know of a running game and the site cannot tell.
// While it exists the game is still to be saved, even if it ends when the bot is away.
type Note struct {
	Version int `json:"version"`
	// Account is the bot's name, so that play can resume before the site has told it.
	Account string `json:"account"`
	// Genome is the shipped name or the path of the genome that began the game.
	Genome    string `json:"genome"`
	Takebacks int    `json:"takebacks"`
}

func (a *Archive) notePath(id string) string { return filepath.Join(a.dir, notesDir, id+".json") }

// Note queues the note on a running game.
func (a *Archive) Note(id string, note Note) {
	note.Version = noteVersion
	data, _ := json.Marshal(note) // plain fields cannot fail
	a.Keep(a.notePath(id), data)
}

// Forget drops the note on a game that will never be saved.
func (a *Archive) Forget(id string) {
	path := a.notePath(id)
	a.queue(&chore{key: path, do: func() error { return remove(path) }})
}

// Notes returns the notes on disk by game id. A note that cannot be read is logged, and is empty.
func (a *Archive) Notes() map[string]Note {
	notes := map[string]Note{}
	files, _ := os.ReadDir(filepath.Join(a.dir, notesDir)) // the first write reports a bad directory
	for _, file := range files {
		if id, ok := strings.CutSuffix(file.Name(), ".json"); ok && lichess.ValidID(id) {
			var note Note
			if err := ReadState(a.notePath(id), noteVersion, &note); err != nil {
				a.log.Warn().Err(err).Str("game", id).Msg("the game goes on without its note")
				note = Note{}
			}
			notes[id] = note
		}
	}
	return notes
}

// ReadState reads a JSON file that Keep wrote, and refuses a newer version. A missing or empty file leaves state as it is.
func ReadState(path string, version int, state any) error {
	data, err := textfile.Read(path, maxStateBytes)
	if errors.Is(err, fs.ErrNotExist) || (err == nil && len(data) == 0) {
		return nil
	} else if err != nil {
		return err
	}
	var head struct{ Version int }
	switch err := json.Unmarshal(data, &head); {
	case err != nil || head.Version < 1:
		return fmt.Errorf("%s is not a file that lichessbot wrote", path)
	case head.Version > version:
		return fmt.Errorf("%s: %w", path, textfile.NewerVersion(head.Version, version))
	}
	if err := json.Unmarshal(data, state); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
