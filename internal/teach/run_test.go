package teach

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/board/boardtest"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/lesson"
	"github.com/swarmchess/swarmchess/internal/uciclient"
	"github.com/swarmchess/swarmchess/swarm"
)

func newRun(t *testing.T, recipe Recipe) *Run {
	t.Helper()
	runner := job.NewLocal(1, job.Host{Stockfish: func() (string, error) { return uciclient.FindStockfish("") }}, Labelling)
	t.Cleanup(runner.Close)
	return &Run{
		Recipe: recipe, Dir: t.TempDir(), Runner: runner, Workers: 2, Warn: func(text string) { t.Error(text) },
		Start: func() (*genomes.Genome, error) { return plainGenome(nil), nil },
		Stage: func(string, int) func(int, string) { return func(int, string) {} },
	}
}

func readFile(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return data
}

func TestAStoppedRunEndsAsAWholeOneDoes(t *testing.T) {
	recipe := Recipe{Rounds: 2, Lessons: 200, DeepShare: 0.3, Depth: 2, Examples: 600, Rate: 0.002, Seed: 5}
	whole, stopped := newRun(t, recipe), newRun(t, recipe)
	want, err := whole.Follow(t.Context())
	check(t, err)
	if want.Lessons["quick"] == 0 || want.Lessons["deep"] == 0 || len(want.Curve) < 2 {
		t.Errorf("the run made %+v, want quick and deep lessons and a curve", want)
	}

	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	stopped.Stage = func(name string, _ int) func(int, string) {
		return func(int, string) {
			if name == "round 2 of 2, training" {
				stop()
			}
		}
	}
	if _, err := stopped.Follow(ctx); !errors.Is(err, context.Canceled) {
		t.Fatalf("the stopped run gives %v", err)
	}
	resumed := newRun(t, recipe)
	resumed.Dir = stopped.Dir
	got, err := resumed.Follow(t.Context())
	check(t, err)
	if got.ResumedFrom != 1 || got.Examples != want.Examples || !bytes.Equal(readFile(t, got.Genome), readFile(t, want.Genome)) {
		t.Errorf("the resumed run made %+v, and another genome than the whole one's %+v", got, want)
	}
}

func TestTheTeacherSeesAMateAndItsPunishment(t *testing.T) {
	path, err := uciclient.FindStockfish("")
	check(t, err)
	teacher, err := newTeacher(t.Context(), path)
	check(t, err)
	defer teacher.engine.Close()
	p := boardtest.Position(t, "3r2k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1")
	labels, err := teacher.labelQuickly(t.Context(), &p)
	check(t, err)
	idle, err := p.ParseMove("e1a1")
	check(t, err)
	best, err := teacher.labelDeeply(t.Context(), &p, 7, labels, []swarm.Move{idle})
	check(t, err)
	if len(labels) != len(p.Moves()) || best.UCI(false) != "e2e8" {
		t.Fatalf("%d labels of %d moves, and the best is %v", len(labels), len(p.Moves()), best)
	}
	for _, l := range labels {
		if (l.Move == best) != (l.Deep == lesson.MateIn(2)) || (l.Move == best || l.Move == idle) == (l.Deep == lesson.Unscored) {
			t.Errorf("%v has the deep score %d", l.Move, l.Deep)
		}
	}
}

func TestACollectiveLearnsToOpenLikeAPlayer(t *testing.T) {
	pgn := filepath.Join(t.TempDir(), "games.pgn")
	check(t, os.WriteFile(pgn, []byte(`[White "Edge Runner"]
[Black "Other"]

1. h4 e5 2. Rh3 d5 3. Ra3 *

[White "Other"]
[Black "edge runner"]

1. d4 a5 2. c4 Ra6 *
`), 0o600))
	run := newRun(t, Recipe{Rounds: 1, Examples: 2500, Rate: 0.01, PGN: pgn, Player: "Edge Runner"})
	result, err := run.Follow(t.Context())
	check(t, err)
	g, err := genomes.ReadFile(result.Genome)
	check(t, err)
	player, err := g.Swarm()
	check(t, err)
	game, err := swarm.NewGame("", false)
	check(t, err)
	if choice, _ := player.Choose(game, 1); choice.Move.UCI(false) != "h2h4" || result.Lessons["examples"] != 5 {
		t.Errorf("it opens with %v after %v, want h2h4 after 5 examples", choice.Move, result.Lessons)
	}
	if _, err := exampleLessons(pgn, "Nobody", run.Warn); err == nil || !strings.Contains(err.Error(), `no move by "Nobody"`) {
		t.Errorf("an absent player gives %v", err)
	}
}

func TestADamagedLessonFileIsNamed(t *testing.T) {
	run := newRun(t, Recipe{Rounds: 1, Rate: 0.002})
	check(t, os.Mkdir(run.path(lessonsDir), 0o700))
	check(t, os.WriteFile(run.path(lessonsDir, "torn.lessons"), []byte("swarm"), 0o600))
	if _, err := run.Follow(t.Context()); err == nil || !strings.Contains(err.Error(), "torn.lessons") {
		t.Errorf("got %v, want the file's name", err)
	}
}

func TestEachRoundLabelsAQuarterOfTheNextButAtLeastABatch(t *testing.T) {
	for lessons, want := range map[int][3]int{
		2_400_000: {150_000, 600_000, 2_400_000}, 40_000: {lessonsPerBatch, 10_000, 40_000}, 100: {100, 100, 100}, 0: {},
	} {
		r := Recipe{Rounds: 3, Lessons: lessons}
		if got := [3]int{r.lessonsOf(1), r.lessonsOf(2), r.lessonsOf(3)}; got != want {
			t.Errorf("%d lessons give rounds of %v, want %v", lessons, got, want)
		}
	}
}
