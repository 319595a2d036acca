package teach

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/swarmchess/swarmchess/internal/atomicfile"
	"github.com/swarmchess/swarmchess/internal/kernel"
	"github.com/swarmchess/swarmchess/internal/textfile"
)

const (
	checkpointVersion = 1
	checkpointName    = "checkpoint"
)

// A checkpoint is how far a run has come. On disk it is a line of JSON and
// then, during a round's training, the floats of the tables that it names.
type checkpoint struct {
	Version int `json:"version"`
	// Settings are the caller's record of the recipe.
	Settings map[string]string `json:"settings"`
	// Rounds are done, and so are Chunks of the next one's training.
	Rounds   int     `json:"rounds"`
	Chunks   int     `json:"chunks"`
	Examples int     `json:"examples"`
	Curve    []Point `json:"curve"`
	// Tables name the floats, so that a checkpoint outlives the adding of a sense.
	Tables []storedSpan `json:"tables,omitempty"`

	floats []byte
}

type storedSpan struct {
	Name string `json:"name"`
	Rows int    `json:"rows"`
}

// Settings returns the settings that the run in a directory was started with.
// The error wraps fs.ErrNotExist if there is no run.
func Settings(dir string) (map[string]string, error) {
	c, err := readCheckpoint(dir)
	return c.Settings, err
}

func readCheckpoint(dir string) (checkpoint, error) {
	path := filepath.Join(dir, checkpointName)
	data, err := os.ReadFile(path)
	if err != nil {
		return checkpoint{}, err
	}
	c, err := parseCheckpoint(data)
	if err != nil {
		return checkpoint{}, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

func parseCheckpoint(data []byte) (c checkpoint, err error) {
	header, floats, _ := bytes.Cut(data, []byte("\n"))
	err = json.Unmarshal(header, &c)
	switch {
	case c.Version > checkpointVersion:
		return c, textfile.NewerVersion(c.Version, checkpointVersion)
	case err != nil || c.Version < 1 || c.Rounds < 0 || c.Chunks < 0:
		return c, errors.New("not a checkpoint of `swarmlab teach`")
	}
	const rowBytes = 3 * 4 * kernel.Lanes
	rows := len(floats) / rowBytes
	for _, table := range c.Tables {
		if rows -= table.Rows; table.Rows < 0 || rows < 0 {
			break
		}
	}
	if rows != 0 || len(floats)%rowBytes != 0 {
		return c, errors.New("the checkpoint is damaged: its length is wrong")
	}
	c.floats = floats
	return c, nil
}

// save writes the checkpoint, with the state of a trainer if there is one.
func (c *checkpoint) save(dir string, t *trainer) error {
	c.Version, c.Tables, c.floats = checkpointVersion, nil, nil
	var floats []byte
	if t != nil {
		for _, s := range termSpans() {
			c.Tables = append(c.Tables, storedSpan{s.name, s.rows})
			t.eachFloat(s, func(value *float32) { floats = binary.LittleEndian.AppendUint32(floats, math.Float32bits(*value)) })
		}
	}
	header, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return atomicfile.Write(filepath.Join(dir, checkpointName), append(append(header, '\n'), floats...))
}

// restore puts the stored state, if there is any, into a trainer.
func (c *checkpoint) restore(t *trainer) error {
	known := map[storedSpan]span{}
	for _, s := range termSpans() {
		known[storedSpan{s.name, s.rows}] = s
	}
	floats := c.floats
	for _, table := range c.Tables {
		s, ok := known[table]
		if !ok {
			return fmt.Errorf("the checkpoint holds the sense %.40q, which this Swarmchess lacks", table.Name)
		}
		t.eachFloat(s, func(value *float32) {
			*value, floats = math.Float32frombits(binary.LittleEndian.Uint32(floats)), floats[4:]
		})
	}
	t.sumAll()
	return nil
}

func termSpans() []span {
	teaching := []span{{name: "head.quick", first: quickRow, rows: 1}, {name: "head.centre", first: centreRow, rows: 1}, {name: "head.drift", first: driftRow, rows: 1}}
	return slices.Concat(spans(nil), teaching, families().spans)
}

func (o *optimiser) eachFloat(s span, each func(*float32)) {
	for _, w := range []weights{o.terms, o.mean, o.variance} {
		for row := range s.rows {
			for lane := range kernel.Lanes {
				each(&w[s.first+row][lane])
			}
		}
	}
}
