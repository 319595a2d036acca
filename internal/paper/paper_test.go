package paper

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/report"
)

var errPowerCut = errors.New("power cut")

// A hurried runner cuts every game short and shallow, and fails after its limit.
type hurried struct {
	job.Runner
	limit  int64
	played atomic.Int64
	t      *testing.T
}

func (h *hurried) Capacity() int { return 1 }

func (h *hurried) Do(ctx context.Context, j job.Job) ([]byte, error) {
	if h.played.Load() == h.limit {
		return nil, errPowerCut
	}
	h.played.Add(1)
	var g arena.Game
	if err := j.Decode(&g); err != nil {
		return nil, err
	}
	if !g.Rules.PlayOn || g.Black.Genome == nil || g.White.Engine.Pick[1] != 3 || !reflect.DeepEqual(g.Opening, arena.Opening{}) {
		h.t.Errorf("a game is not under the paper's rules: %s", j.Payload)
	}
	g.White.Engine.Depth, g.Rules.MaxPlies = 1, 12
	j, err := g.Job()
	if err != nil {
		return nil, err
	}
	return h.Runner.Do(ctx, j)
}

func TestAStoppedStudyPlaysEveryExperimentOnce(t *testing.T) {
	runner := &hurried{Runner: job.NewLocal(1, job.Host{}, arena.GameKind), limit: 20, t: t}
	defer runner.Close()
	size, told := Size{Games: 3, Generations: 1, Population: 2, TrialGames: 1, Opponent: standIn}, 0
	options := Options{Plan: Plan{1, size}, Dir: t.TempDir(), Resume: true, Runner: runner, Progress: func(games int, _ string) { told = games }}
	if _, _, err := Run(t.Context(), options); !errors.Is(err, errPowerCut) {
		t.Fatal(err)
	}
	runner.limit = -1
	page, results, err := Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	games := 0
	for _, e := range results.Experiments {
		games += e.Games
	}
	for _, e := range results.Evolutions {
		games += e.Games
	}
	if played := int(runner.played.Load()); played != games || told != size.TotalGames() || len(results.Experiments) != 29 {
		t.Errorf("%d experiments of %d games took %d, and progress ended at %d of %d", len(results.Experiments), games, played, told, size.TotalGames())
	}
	if plan, err := Saved(options.Dir); err != nil || plan != options.Plan {
		t.Errorf("the saved plan is %+v (%v)", plan, err)
	}
	html, err := page.HTML()
	if _, fault := json.Marshal(results); err != nil || fault != nil || strings.Contains(string(html), "NaN") {
		t.Errorf("the page gives %v and the JSON %v, or there is a NaN", err, fault)
	}
	for _, section := range page.Sections[:6] {
		if len(section.Comparisons()) < 3 {
			t.Errorf("%s has %d comparisons", section.Title, len(section.Comparisons()))
		}
	}
}

func TestNoTwoSchemesAreTheSame(t *testing.T) {
	seen := map[string]string{}
	for _, scheme := range schemes() {
		g, err := scheme.genome()
		if err != nil {
			t.Fatal(err)
		}
		genes := g.GenesOf(0, board.King)
		if want, ok := shippedRadius[scheme.name]; ok && genes["radius"] != float64(want) {
			t.Errorf("%s has radius %v, want %d", scheme.name, genes["radius"], want)
		}
		key, _ := json.Marshal(genes)
		if twin := seen[string(key)]; twin != "" {
			t.Errorf("%s is %s again", scheme.name, twin)
		}
		seen[string(key)] = scheme.name
	}
}

func TestCareersFollowPiecesThroughEveryKindOfMove(t *testing.T) {
	for _, c := range []struct {
		moves  string
		ending arena.Ending
		side   board.Color
		want   []Career
	}{
		{"f2f3 e7e5 g2g4 d8h4", arena.Checkmate, board.Black, []Career{{"queen", 1, 0, 0, 1}, {"e-pawn", 1, 0, 0, 0}}},
		{"f2f3 e7e5 g2g4 d8h4", arena.Checkmate, board.White, []Career{{"f-pawn", 1, 0, 0, 0}, {"g-pawn", 1, 0, 0, 0}}},
		{"e2e4 g8f6 e4e5 d7d5 e5d6 g7g6 d6c7 f8g7 c7b8q e8g8 b8a8", arena.PlyCap, board.White, []Career{{"e-pawn", 6, 4, 0, 0}}},
		{"e2e4 g8f6 e4e5 d7d5 e5d6 g7g6 d6c7 f8g7 c7b8q e8g8 b8a8", arena.PlyCap, board.Black, []Career{
			{"king", 1, 0, 0, 0}, {"queen-rook", 0, 0, 1, 0}, {"king-bishop", 1, 0, 0, 0}, {"queen-knight", 0, 0, 1, 0},
			{"king-knight", 1, 0, 0, 0}, {"c-pawn", 0, 0, 1, 0}, {"d-pawn", 1, 0, 1, 0}, {"g-pawn", 1, 0, 0, 0},
		}},
	} {
		careers := newCareers()
		err := follow(careers, arena.Record{Moves: strings.Fields(c.moves), Ending: c.ending}, c.side)
		careers = slices.DeleteFunc(careers, func(c Career) bool { return c == Career{Piece: c.Piece} })
		if err != nil || !slices.Equal(careers, c.want) {
			t.Errorf("%v in %s: %v (%v), want %v", c.side, c.moves, careers, err, c.want)
		}
	}
}

func TestVerdictsWeighTheEvidence(t *testing.T) {
	paper, claim := rate(20, 6), geneClaim{holds: positive}
	for i, c := range []struct{ got, want report.Verdict }{
		{paper.compare("", share{66, 300}).Verdict, report.Agrees},
		{paper.compare("", share{87, 300}).Verdict, report.Roughly},
		{paper.compare("", share{120, 300}).Verdict, report.Disagrees},
		{paper.compare("", share{2, 8}).Verdict, report.Inconclusive},
		{above(share{40, 100}, share{20, 100}), report.Agrees},
		{above(share{25, 100}, share{20, 100}), report.Inconclusive},
		{above(share{20, 100}, share{40, 100}), report.Disagrees},
		{above(share{2, 2}, share{0, 2}), report.Inconclusive},
		{often(share{50, 100}), report.Agrees}, {often(share{1, 100}), report.Disagrees},
		{claim.judge([]float64{1, 2, 3, 4}, true), report.Agrees},
		{claim.judge([]float64{1, 2, 3, 4}, false), report.Inconclusive},
		{claim.judge([]float64{1, 2, 3, -4}, true), report.Inconclusive},
		{claim.judge([]float64{-1, -2, -3, -4}, true), report.Disagrees},
	} {
		if c.got != c.want {
			t.Errorf("case %d: %q, want %q", i, c.got, c.want)
		}
	}
}

func TestAPlanOfVersion1IsReadAndANewerOneRefused(t *testing.T) {
	want := Plan{Seed: 9, Size: Size{Games: 24, Generations: 5, Population: 20, TrialGames: 3, Opponent: "stockfish:depth=2,pick=2-3"}}
	if got, err := Saved("testdata/v1"); err != nil || got != want {
		t.Errorf("got %+v (%v), want %+v", got, err, want)
	}
	dir := t.TempDir()
	for text, want := range map[string]string{`{"version":2,"size":"new"}`: "newer", `{}`: "not the plan", `{"version":`: "JSON"} {
		if err := os.WriteFile(filepath.Join(dir, planFile), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Saved(dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}
