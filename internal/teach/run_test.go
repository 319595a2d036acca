package teach

import (
	"bytes"
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/board/boardtest"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/lesson"
	"github.com/swarmchess/swarmchess/internal/mind/learned"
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

1. d4 h5 2. c4 Rh6 *
`), 0o600))
	run := newRun(t, Recipe{Rounds: 1, Examples: 2500, Rate: 0.002, PGN: pgn, Player: "Edge Runner"})
	result, err := run.Follow(t.Context())
	check(t, err)
	g, err := genomes.ReadFile(result.Genome)
	check(t, err)
	player, err := g.Swarm()
	check(t, err)
	game, err := swarm.NewGame("", false)
	check(t, err)
	if choice, _ := player.Choose(game, 1); choice.Move.UCI(false) != "h2h4" || max(choice.Bid, -choice.Bid) > 300 || result.Lessons["examples"] != 5 {
		t.Errorf("it opens with %v after %v, want h2h4 at a level bid after 5 examples", choice, result.Lessons)
	}
	if _, err := exampleLessons(pgn, "Nobody", run.Warn); err == nil || !strings.Contains(err.Error(), `no move by "Nobody"`) {
		t.Errorf("an absent player gives %v", err)
	}
}

func TestAnImitatorStillKnowsWhoIsAhead(t *testing.T) {
	champion, err := genomes.Shipped(genomes.Default)
	check(t, err)
	trainer, err := newTrainer(champion, Recipe{}, 1)
	check(t, err)
	game, err := swarm.NewGame("4k3/pp6/8/8/8/8/PP6/3QK3 w - - 0 1", false)
	check(t, err)
	choice := &lesson.Lesson{Source: lesson.Example}
	for _, text := range []string{"a2a3", "d1d4", "d1d5", "d1a4", "e1e2"} {
		m, err := game.ParseMove(text)
		check(t, err)
		choice.Labels = append(choice.Labels, lesson.Label{Move: m})
	}
	w := trainer.workers[0]
	w.keep(game, choice, nil)
	e := &w.examples[0]
	for step := range 60 {
		w.learn(e)
		trainer.update(0.002*(1-float64(step)/60), 1)
	}
	opinion := w.bestOutput(e)
	if judged, _, _ := w.judge(e); judged.agreed != 1 || e.level < worth(500) || math.Abs(opinion-e.level) > 0.3 {
		t.Errorf("it agrees: %v, and a queen's lead reads as %.1f; its parent says %.1f", judged.agreed, opinion, e.level)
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
	for lessons, want := range map[int][4]int{
		2_400_000: {150_000, 600_000, 2_400_000, 7}, 40_000: {lessonsPerBatch, 10_000, 40_000, 7}, 100: {100, 100, 100, 7}, 0: {3: 7},
	} {
		r := Recipe{Rounds: 3, Lessons: lessons, DeepShare: 0.1, DeepLessons: 7}
		var got [4]int
		var shares [4]float64
		for i := range r.AllRounds() {
			got[i], shares[i] = r.lessonsOf(i + 1)
		}
		if got != want || shares != [4]float64{0.1, 0.1, 0.1, deepRoundShare} {
			t.Errorf("%d lessons give rounds of %v with deep shares %v, want %v", lessons, got, shares, want)
		}
	}
}

func TestADeepRoundRefinesAFinishedRunOnNewLessonsAlone(t *testing.T) {
	run := newRun(t, Recipe{Rounds: 1, Lessons: 100, Depth: 2, Examples: 100, Rate: 0.002, Seed: 5})
	plain, err := run.Follow(t.Context())
	check(t, err)
	longer, trainedOn := newRun(t, run.Recipe), 0
	// At this rate nothing moves, so the genome shows where the round began.
	longer.Dir, longer.DeepLessons, longer.Rate = run.Dir, 100, 1e-9
	longer.Stage = func(string, int) func(int, string) {
		trainedOn = longer.library.size()
		return func(int, string) {}
	}
	got, err := longer.Follow(t.Context())
	check(t, err)
	if plain.Lessons["deep"] != 0 || got.ResumedFrom != 1 || got.Rounds != 2 || got.Lessons["deep"] == 0 {
		t.Errorf("the run made %+v, and with a deep round %+v", plain, got)
	}
	if want := longer.library.size() - run.library.size(); trainedOn != want {
		t.Errorf("the deep round trained on %d lessons, want its own %d", trainedOn, want)
	}
	var hidden [2]weights
	for i := range hidden {
		g, err := genomes.ReadFile(run.roundPath(i + 1))
		check(t, err)
		hidden[i] = weightsOf(g, nil)[learned.RowCount():headsRow]
	}
	if !slices.Equal(hidden[0], hidden[1]) {
		t.Error("the deep round did not begin from the genome of the round before")
	}
}

func TestAParentLearnsTheSensesThatItLacks(t *testing.T) {
	parent := plainGenome(nil)
	parent.SetWeights(newborn(1, nil).tables([]string{"prospects"}))
	trainer, err := newTrainer(parent, Recipe{Seed: 2}, 1)
	check(t, err)
	for _, s := range learned.Senses() {
		// A part that is all zeros passes no slope through its rectified lanes.
		if woken := trainer.network[s.First] != trainer.anchor[s.First]; woken != (s.Name == learned.ProspectSense) {
			t.Errorf("%s begins unlike the parent's: %v", s.Name, woken)
		}
	}
}

func TestADeepLessonComesUpMoreOftenThanAQuickOne(t *testing.T) {
	shares := (&library{counts: [shelves]int{quickShelf: 2800, deepShelf: 1000, endingShelf: 9}}).shares()
	if math.Abs(shares[quickShelf]-0.475) > 1e-9 || math.Abs(shares[deepShelf]-0.475) > 1e-9 || shares[hardDeepShelf] != 0 {
		t.Errorf("the shares are %v, want 0.475 for each of the two", shares)
	}
}
