package evolve

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/swarmchess/swarmchess/internal/atomicfile"
	"github.com/swarmchess/swarmchess/internal/optimise"
	"github.com/swarmchess/swarmchess/internal/textfile"
)

const (
	formatVersion      = 1
	maxCheckpointBytes = 1 << 30
)

// A checkpoint is a run between two generations. The games of the generation
// under way are in the ledger beside it.
type checkpoint struct {
	Version  int      `json:"version"`
	Settings Settings `json:"settings"`
	Digest   string   `json:"digest"`
	Columns  []string `json:"columns"`

	CMA     *optimise.CMA     `json:"cma,omitempty"`
	Genetic *optimise.Genetic `json:"genetic,omitempty"`
	Story
}

// A Story is what happened in a run.
type Story struct {
	History []Generation `json:"history"`
	// First and Last are the candidates of those generations, best first.
	First []optimise.Candidate `json:"first"`
	Last  []optimise.Candidate `json:"last"`
}

// A Generation is how one generation fared.
type Generation struct {
	Opponent string `json:"opponent"`
	Games    int    `json:"games"`
	Forfeits int    `json:"forfeits,omitempty"`
	// Score and WinRate are over all its games.
	Score   float64 `json:"score"`
	WinRate float64 `json:"win_rate"`
	// Luckiest is the best result of one candidate, by the run's aim. Luck flatters it.
	Luckiest float64 `json:"luckiest"`
	// Diversity is the mean deviation of a gene among the candidates, as a share of its range.
	Diversity float64 `json:"diversity"`
	// Favourite is the optimiser's best guess afterwards.
	Favourite optimise.Point `json:"favourite"`
}

// Saved returns the settings of the run in a directory. If there is none, the error wraps fs.ErrNotExist.
func Saved(dir string) (Settings, error) {
	c, err := readCheckpoint(dir)
	if err != nil {
		return Settings{}, err
	}
	return c.Settings, nil
}

func readCheckpoint(dir string) (*checkpoint, error) {
	path := filepath.Join(dir, checkpointFile)
	text, err := textfile.Read(path, maxCheckpointBytes)
	if err != nil {
		return nil, err
	}
	c, err := parseCheckpoint(text)
	if err != nil {
		return nil, fmt.Errorf("checkpoint %s: %w", path, err)
	}
	return c, nil
}

func parseCheckpoint(text []byte) (*checkpoint, error) {
	c := &checkpoint{}
	// A field of the wrong type does not stop the reading, so a newer file still tells its version.
	err := json.Unmarshal(text, c)
	if c.Version > formatVersion {
		return nil, textfile.NewerVersion(c.Version, formatVersion)
	}
	if err == nil {
		err = c.check()
	}
	if err != nil {
		return nil, fmt.Errorf("damaged: %w", err)
	}
	return c, nil
}

func (c *checkpoint) check() error {
	size := len(c.Columns)
	misfit := func(c optimise.Candidate) bool { return len(c.Point) != size }
	switch {
	case c.Version != formatVersion:
		return errors.New("it has no format version")
	case size == 0 || (c.CMA == nil) == (c.Genetic == nil):
		return errors.New("it has no optimiser")
	case c.CMA != nil && c.CMA.Population != c.Settings.Population, c.Genetic != nil && c.Genetic.Population != c.Settings.Population:
		return errors.New("its optimiser does not fit its population")
	case slices.ContainsFunc(c.History, func(g Generation) bool { return len(g.Favourite) != size }),
		slices.ContainsFunc(c.First, misfit), slices.ContainsFunc(c.Last, misfit), len(c.History) > 0 && len(c.Last) == 0:
		return errors.New("its history does not fit its genes")
	}
	return errors.Join(c.Settings.validate(), c.optimiser().Check(size))
}

func (c *checkpoint) optimiser() optimise.Optimiser {
	if c.CMA != nil {
		return c.CMA
	}
	return c.Genetic
}

func (c *checkpoint) save(dir string) error {
	text, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, checkpointFile), append(text, '\n'))
}
