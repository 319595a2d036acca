package paper

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/swarmchess/swarmchess/internal/atomicfile"
	"github.com/swarmchess/swarmchess/internal/textfile"
)

const (
	planFile     = "study.json"
	planVersion  = 1
	maxPlanBytes = 1 << 16
)

// A Plan decides a study. It is saved beside the games, so that the study can be resumed.
type Plan struct {
	Seed uint64 `json:"seed"`
	Size Size   `json:"size"`
}

type savedPlan struct {
	Version int `json:"version"`
	Plan
}

// Saved returns the plan of the study in a directory. If there is none, the error wraps fs.ErrNotExist.
func Saved(dir string) (Plan, error) {
	path := filepath.Join(dir, planFile)
	text, err := textfile.Read(path, maxPlanBytes)
	if err != nil {
		return Plan{}, err
	}
	var saved savedPlan
	switch err = json.Unmarshal(text, &saved); {
	case saved.Version > planVersion:
		err = textfile.NewerVersion(saved.Version, planVersion)
	case err == nil && (saved.Version < 1 || saved.Size.Games < 1 || saved.Size.Games > MaxGames):
		err = errors.New("not the plan of a study")
	}
	if err != nil {
		return Plan{}, fmt.Errorf("%s: %w", path, err)
	}
	return saved.Plan, nil
}

func (p Plan) save(dir string) error {
	text, err := json.Marshal(savedPlan{planVersion, p})
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, planFile), append(text, '\n'))
}
