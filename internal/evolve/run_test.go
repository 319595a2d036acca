package evolve

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/job"
)

var errPowerCut = errors.New("power cut")

// A meter counts the games that are played, and fails once it has played its limit.
type meter struct {
	job.Runner
	limit  int64
	played atomic.Int64
	// watch, unless nil, is shown each game.
	watch func(arena.Game)
}

func newMeter(t *testing.T, workers int) *meter {
	m := &meter{Runner: job.NewLocal(workers, job.Host{}, arena.GameKind), limit: -1}
	t.Cleanup(m.Close)
	return m
}

func (m *meter) Do(ctx context.Context, j job.Job) ([]byte, error) {
	if m.played.Load() == m.limit {
		return nil, errPowerCut
	}
	if g := new(arena.Game); m.watch != nil && j.Decode(g) == nil {
		m.watch(*g)
	}
	m.played.Add(1)
	return m.Runner.Do(ctx, j)
}

// Capacity is one game at a time for a meter that must see them in order.
func (m *meter) Capacity() int {
	if m.limit >= 0 || m.watch != nil {
		return 1
	}
	return m.Runner.Capacity()
}

func small(preset string) Settings {
	s := Defaults(preset)
	s.Opponent, s.Rules, s.Margin = "paper-threat", Standard, 0.1
	s.Generations, s.Population, s.Games, s.Confirm, s.Seed = 4, 4, 2, 4, 7
	return s
}

func evolveIn(t *testing.T, dir string, s Settings, runner job.Runner) (Result, error) {
	t.Helper()
	run, err := Prepare(dir, s, true)
	if err != nil {
		t.Fatal(err)
	}
	return run.Evolve(t.Context(), runner, func(Progress) {})
}

func mustEvolve(t *testing.T, dir string, s Settings, runner job.Runner) Result {
	t.Helper()
	result, err := evolveIn(t, dir, s, runner)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func read(t testing.TB, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func write(t *testing.T, text string, path ...string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(path...), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func wantSameRun(t *testing.T, how, dir, wantDir string) {
	t.Helper()
	for _, name := range []string{bestFile, curveFile, genesFile, checkpointFile} {
		if got, want := read(t, dir, name), read(t, wantDir, name); got != want {
			t.Errorf("%s, %s is\n%s\nwant\n%s", how, name, got, want)
		}
	}
}

func TestNeitherWorkersNorStopsChangeARun(t *testing.T) {
	for _, preset := range []string{CMA, Paper} {
		t.Run(preset, func(t *testing.T) {
			s, straight, whole := small(preset), t.TempDir(), newMeter(t, 1)
			result := mustEvolve(t, straight, s, whole)
			if played := int(whole.played.Load()); played > result.Games || result.Games > s.TotalGames()+s.Confirm {
				t.Errorf("it played %d games, counted %d and announced %d", played, result.Games, s.TotalGames())
			}

			parallel := t.TempDir()
			mustEvolve(t, parallel, s, newMeter(t, 5))
			wantSameRun(t, "with five workers", parallel, straight)

			stopped, broken := t.TempDir(), newMeter(t, 1)
			for _, broken.limit = range []int64{3, 13, whole.played.Load() - 1} {
				if _, err := evolveIn(t, stopped, s, broken); !errors.Is(err, errPowerCut) {
					t.Fatalf("after %d games: %v", broken.limit, err)
				}
			}
			broken.limit = -1
			if result := mustEvolve(t, stopped, s, broken); result.ResumedFrom != s.Generations || broken.played.Load() != whole.played.Load() {
				t.Errorf("it resumed from %d and played %d games in all, want %d and %d", result.ResumedFrom, broken.played.Load(), s.Generations, whole.played.Load())
			}
			wantSameRun(t, "stopped three times", stopped, straight)
		})
	}
}

// The frozen runs are small(preset), stopped after two generations. A change of
// play may change where they end, so only what they hold is pinned.
func TestRunsOfVersion1AreResumed(t *testing.T) {
	for _, preset := range []string{CMA, Paper} {
		dir := t.TempDir()
		write(t, read(t, "testdata", preset+"-v1.json"), dir, checkpointFile)
		s, err := Saved(dir)
		if err != nil {
			t.Fatal(err)
		}
		s.Generations = 3
		if result := mustEvolve(t, dir, s, newMeter(t, 1)); result.ResumedFrom != 2 || result.Generations != 3 || result.Settings.Preset != preset {
			t.Errorf("%s: %+v", preset, result)
		}
		if got, want := read(t, dir, curveFile), read(t, "testdata", preset+"-v1.csv"); !strings.HasPrefix(got, want) {
			t.Errorf("%s: the curve is\n%s\nwant it to begin\n%s", preset, got, want)
		}
	}
}

func TestARunLearnsAndItsWinnerMeetsFreshGames(t *testing.T) {
	s, runner, dir := Defaults(CMA), newMeter(t, 1), t.TempDir()
	s.Opponent, s.Margin, s.Generations, s.Population, s.Confirm, s.Seed = "random", 1, 6, 16, 40, 1
	var seeds []uint64
	runner.watch = func(g arena.Game) { seeds = append(seeds, g.Seed) }
	result := mustEvolve(t, dir, s, runner)
	if c := result.Confirmed; c.Games != 40 || c.Losses > 0 || c.Endings[arena.Checkmate]+c.Endings[arena.Stalemate] < 15 {
		t.Errorf("against random moves the winner did this:\n%s", c)
	}
	choosing, confirming := seeds[:len(seeds)-40], seeds[len(seeds)-40:]
	for _, seed := range confirming {
		if slices.Contains(choosing, seed) {
			t.Fatalf("the game of seed %d both chose and measured the winner", seed)
		}
	}
	best, err := genomes.Load(result.Best)
	if err != nil || !reflect.DeepEqual(best.Genes, result.Genome.Genes) || best.Origin.Command != result.Command {
		t.Errorf("%s holds %+v (%v), want %+v", result.Best, best, err, result.Genome)
	}
	for _, name := range []string{fitnessPlot, genePlotPrefix + "capture.svg", reportFile} {
		if !strings.Contains(read(t, dir, name), "<svg") {
			t.Errorf("%s has no plot", name)
		}
	}
}

func TestARunThatCannotGoOnSaysWhy(t *testing.T) {
	dir, s := t.TempDir(), small(CMA)
	s.From, s.Generations = filepath.Join(dir, "parent.yaml"), 1
	write(t, "version: 1\nmind: drives\ngenes: {capture: 50}", s.From)
	mustEvolve(t, dir, s, newMeter(t, 1))
	good := read(t, dir, checkpointFile)
	refused := func(s Settings, want string) {
		t.Helper()
		if _, err := Prepare(dir, s, true); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	other := s
	other.Population++
	refused(other, `--population "4", not "5"`)
	other.From = filepath.Join(dir, bestFile)
	refused(other, "would overwrite")
	for text, want := range map[string]string{
		good[:len(good)/2]: "damaged", `{"version": 2, "settings": 5}`: "newer",
		strings.Replace(good, `"mean":[`, `"mean":[0,`, 1): "does not fit",
	} {
		write(t, text, dir, checkpointFile)
		refused(s, want)
	}
	write(t, good, dir, checkpointFile)
	write(t, "version: 1\nmind: drives\ngenes: {capture: 51}", s.From)
	refused(s, "has changed")
}

func FuzzACheckpointThatIsAcceptedCanBreed(f *testing.F) {
	f.Add([]byte(read(f, "testdata", "cma-v1.json")))
	f.Add([]byte(read(f, "testdata", "paper-v1.json")))
	f.Fuzz(func(t *testing.T, text []byte) {
		c, err := parseCheckpoint(text)
		if err != nil {
			return
		}
		generation := c.optimiser().Ask(rand.New(rand.NewPCG(1, 1)))
		generation[0].Fitness = 1
		c.optimiser().Tell(generation)
		if len(generation) != c.Settings.Population || len(c.optimiser().Favourite()) != len(c.Columns) {
			t.Errorf("%d candidates of %d genes, want %d of %d", len(generation), len(c.optimiser().Favourite()), c.Settings.Population, len(c.Columns))
		}
	})
}
