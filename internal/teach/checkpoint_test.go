package teach

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/mind/learned"
)

// The sample is from the middle of a round, cut down to one sense and its families.
const frozenCheckpoint = "testdata/checkpoint-v1"

func TestTheFrozenCheckpointOpensWhole(t *testing.T) {
	c, err := parseCheckpoint(readFile(t, frozenCheckpoint))
	check(t, err)
	trainer, err := newTrainer(plainGenome(nil), Recipe{}, 1)
	check(t, err)
	check(t, c.restore(trainer))
	curve := []Point{{Round: 1, Examples: 700, TrainingLoss: 2.5, HeldOut: 40, Loss: 2.75, Regret: 61, Agreement: 0.25}}
	if c.Rounds != 1 || c.Chunks != 2 || c.Examples != 900 || c.Settings["seed"] != "7" || !reflect.DeepEqual(c.Curve, curve) {
		t.Errorf("it reads as %d rounds, %d chunks, %d examples, %v and %v", c.Rounds, c.Chunks, c.Examples, c.Settings, c.Curve)
	}
	// Each term holds its place in its table, each mean 0.5 and each variance 2.
	sense := learned.Senses()[slices.IndexFunc(learned.Senses(), func(s learned.Sense) bool { return s.Name == "pawns.runner" })]
	for row, want := range map[int]float32{0: 1, 7: 7 + 6 + 3} {
		if at := sense.First + row; trainer.network[at][5] != want || trainer.mean[at][5] != 0.5 || trainer.variance[at][5] != 2 {
			t.Errorf("row %d has %v, %v and %v, want %v, 0.5 and 2", row, trainer.network[at][5], trainer.mean[at][5], trainer.variance[at][5], want)
		}
	}
}

func TestABadCheckpointIsRefusedByCause(t *testing.T) {
	good := readFile(t, frozenCheckpoint)
	for cause, data := range map[string][]byte{
		"newer than this":  bytes.Replace(good, []byte(`"version":1`), []byte(`"version":2`), 1),
		"not a checkpoint": []byte("name: champion\n"),
		"length is wrong":  good[:len(good)-4],
	} {
		if _, err := parseCheckpoint(data); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func FuzzCheckpoint(f *testing.F) {
	f.Add([]byte(`{"version":1,"rounds":2}`))
	f.Add(append([]byte(`{"version":1,"tables":[{"name":"head.kinds","rows":6}]}`+"\n"), make([]byte, 6*3*512)...))
	trainer, err := newTrainer(plainGenome(nil), Recipe{}, 1)
	check(f, err)
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := parseCheckpoint(data)
		if err != nil {
			return
		}
		if err := c.restore(trainer); err != nil && !strings.Contains(err.Error(), "lacks") {
			t.Errorf("a checkpoint that was read fails with %v", err)
		}
	})
}
