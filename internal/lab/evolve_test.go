//go:build unix

package lab

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/evolve"
)

func evolveIn(dir string, more ...string) []string {
	return slices.Concat([]string{"evolve", "--out", dir},
		strings.Fields("--opponent paper-threat --genes capture,turn --generations 2 --population 4 --confirm 2 --seed 5"), more)
}

func wantSameWinner(t *testing.T, got, want evolve.Result) {
	t.Helper()
	for _, name := range []string{"best.yaml", "genes.csv"} {
		a, err := os.ReadFile(filepath.Join(filepath.Dir(got.Best), name))
		if b, _ := os.ReadFile(filepath.Join(filepath.Dir(want.Best), name)); err != nil || !bytes.Equal(a, b) {
			t.Errorf("%s is\n%.2000s\nwant\n%.2000s (%v)", name, a, b, err)
		}
	}
}

func TestAKilledEvolutionGoesOnToTheSameWinner(t *testing.T) {
	dir := t.TempDir()
	p := startLabProcess(t, evolveIn(dir, "--generations", "100000", "--workers", "2")...)
	done := func() int {
		curve, _ := os.ReadFile(filepath.Join(dir, "curve.csv"))
		return bytes.Count(curve, []byte("\n")) - 1
	}
	for deadline := time.Now().Add(2 * time.Minute); done() < 2 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	_ = p.Process.Kill()
	_ = p.Wait()

	// The checkpoint may be a generation ahead of the curve.
	found, generations := done(), strconv.Itoa(done()+3)
	var resumed, straight evolve.Result
	runLabJSON(t, &resumed, "evolve", "--out", dir, "--resume", "--generations", generations)
	runLabJSON(t, &straight, evolveIn(t.TempDir(), "--generations", generations, "--workers", "1")...)
	if wantSameWinner(t, resumed, straight); found < 2 || resumed.ResumedFrom < found || resumed.ResumedFrom > found+1 || straight.ResumedFrom != 0 {
		t.Errorf("with %d generations in the curve, it resumed from %d, and a new run from %d", found, resumed.ResumedFrom, straight.ResumedFrom)
	}
}

func TestAnEvolutionOnAFarmIsTheOneRunHere(t *testing.T) {
	var there, here evolve.Result
	jobs := runOnAFarm(t, &there, evolveIn(t.TempDir())...)
	runLabJSON(t, &here, evolveIn(t.TempDir())...)
	if wantSameWinner(t, there, here); jobs < here.Games {
		t.Errorf("the worker did %d jobs, want %d", jobs, here.Games)
	}
}

func TestTheRecordedCommandMakesTheGenomeAgain(t *testing.T) {
	t.Chdir(t.TempDir())
	var first, again evolve.Result
	runLabJSON(t, &first, evolveIn("first", "--preset", "Paper", "--games", "1", "--scope", "kinds", "--warmup", "1:random", "--opponent", "stockfish:depth=1,pick=2")...)
	g, err := genomes.Load(first.Best)
	if err != nil {
		t.Fatal(err)
	}
	runLabJSON(t, &again, strings.Fields(g.Origin.Command)[1:]...)
	wantSameWinner(t, again, first)
}

func TestALearnedGenomeKeepsItsWeightsAsItEvolves(t *testing.T) {
	var result evolve.Result
	runLabJSON(t, &result, append(strings.Fields("evolve --from champion --opponent random --generations 1 --population 2 --games 1 --confirm 1 --out"), t.TempDir())...)
	parent, _ := genomes.Load("champion")
	child, err := genomes.Load(result.Best)
	if err != nil || !reflect.DeepEqual(child.Weights(), parent.Weights()) || !slices.Equal(child.Origin.Parents, []string{"champion"}) {
		t.Fatalf("the child has other weights or parents (%v)", err)
	}
	if !slices.ContainsFunc(result.Finalists, func(f evolve.Finalist) bool { return f.Name == "the parent" && f.Games > 0 }) {
		t.Errorf("the parent did not race: %+v", result.Finalists)
	}
}

func TestEvolveOverwritesNothingUnasked(t *testing.T) {
	dir := t.TempDir()
	refused := func(want string, more ...string) {
		t.Helper()
		if _, stderr, code := runLab(t, evolveIn(dir, more...)...); code != 2 || !strings.Contains(stderr, want) {
			t.Errorf("%q: exit %d with %q, want 2 and %q", more, code, stderr, want)
		}
	}
	if err := os.WriteFile(filepath.Join(dir, "best.yaml"), []byte("mine"), 0o600); err != nil {
		t.Fatal(err)
	}
	refused("best.yaml exists")
	refused("best.yaml exists", "--resume")
	runLabJSON(t, new(any), evolveIn(dir, "--force")...)
	refused("holds a run")
	refused("--seed", "--resume", "--seed", "6")
	refused("would overwrite", "--force", "--from", filepath.Join(dir, "best.yaml"))
}
