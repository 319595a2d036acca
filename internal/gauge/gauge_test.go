package gauge

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/epd"
	"github.com/swarmchess/swarmchess/internal/frozen"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/player"
	"github.com/swarmchess/swarmchess/internal/rating"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newRunner(t *testing.T, kinds ...job.Kind) job.Runner {
	r := job.NewLocal(1, job.Host{}, kinds...)
	t.Cleanup(r.Close)
	return r
}

func save(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "file")
	return must(path, os.WriteFile(path, []byte(text), 0o666))
}

// A dicePlayer stands in for games: it has a known rating, and wins as often as that predicts.
type dicePlayer float64

func (d dicePlayer) Handle(_ context.Context, j job.Job) ([]byte, error) {
	var g arena.Game
	if err := j.Decode(&g); err != nil {
		return nil, err
	}
	rung, isWhite := g.White.Engine, g.White.Engine == nil
	if isWhite {
		rung = g.Black.Engine
	}
	r := arena.Record{Result: arena.BlackWins, Ending: arena.Checkmate, Engines: [2]string{"Stockfish 99", "Stockfish 99"}}
	if wins := rand.New(rand.NewPCG(g.Seed, 0)).Float64() < rating.Expected(float64(d)-rating.RungElo(*rung.Skill)); wins == isWhite {
		r.Result = arena.WhiteWins
	}
	return json.Marshal(r)
}

func (dicePlayer) Close() {}

func TestTheLadderFindsAKnownRating(t *testing.T) {
	const truth = 1800
	runner := newRunner(t, job.Kind{Name: arena.GameKind.Name, NewHandler: func(job.Host) job.Handler { return dicePlayer(truth) }})
	ladder := Ladder{Match: arena.Match{Games: 400, Seed: 1}, From: 1}
	var played []int
	r := must(ladder.Play(t.Context(), runner, func(rung int) { played = append(played, rung) }, nil))
	if !reflect.DeepEqual(played, []int{1, 2, 3, 4}) || r.Games != 1600 || *r.Low > truth || *r.High < truth || math.Abs(*r.High-r.Elo-19) > 2 {
		t.Errorf("rungs %v gave %s from %d games", played, r.Estimate, r.Games)
	}
	result := Result{Player: "<b>", Rating: &r}
	if text := result.String(); !strings.Contains(text, rating.Scale) || !strings.Contains(text, `"Stockfish 99", but`) {
		t.Errorf("the scale and the strange engine should be named in\n%s", text)
	}
	if page := string(must(result.HTML())) + result.SVG(); strings.Contains(page, "<b>") || strings.Count(page, "<svg") != 2 {
		t.Error("the page should have a plot, and the player's name as text")
	}
	ladder.Rungs, ladder.Match.Games = []int{9, 12}, 2
	if r := must(ladder.Play(t.Context(), runner, func(int) {}, nil)); len(r.Rungs) != 2 || r.Low != nil || r.High == nil {
		t.Errorf("two lost rungs gave %+v", r)
	}
}

const (
	backRank   = "6k1/5ppp/8/8/8/8/8/R3K3 w - -"
	puzzleFile = `PuzzleId,FEN,Moves,Rating,Themes
line,2r3k1/p4ppp/8/8/8/8/4R3/4R1K1 b - - 0 1,a7a6 e2e8 c8e8 e1e8,1250,mate mateIn2
other-mate,7k/p5pp/8/8/8/8/8/1R2R1K1 b - - 0 1,a7a6 e1e8,600,mate
another-mate,7k/p5pp/8/8/8/8/8/1R2R1K1 b - - 0 1,a7a6 b1b8,799,mate
half-right,6k1/p4ppp/8/3q4/4P3/8/5PPP/r2R2K1 b - - 0 1,a7a6 d1a1 d5c4 g1h1,1399,odd
`
)

func TestSuitesAndPuzzles(t *testing.T) {
	exam, runner := Exam{Player: player.FullStrength(4)}, newRunner(t, QuizKind)
	suite := must(ReadSuite(save(t, strings.ReplaceAll(`@ bm Rb1 Ra8#; id "T(1) Mates.1";
@ am Ra8; id "T(1) mates.2";
@ am Rb1; c0 "no = points"; id "T(2) Points.1";
@ bm Rb1; c8 "10 3"; c9 "a1b1 a1a8"; id "T(2) Points.2";
@ c0 "Ra8#=7, Rb1=2"; id "T(2) Points.3";
`, "@", backRank))))
	s := must(exam.TakeSuite(t.Context(), runner, suite))
	if got := fmt.Sprintln(s.Solved, s.Total, s.Points, s.MaxPoints, len(s.Themes), s.Missed); got != "3 5 10 17 2 [T(1) mates.2 T(2) Points.2]\n" {
		t.Errorf("the suite's score is %s", got)
	}
	for text, want := range map[string]string{backRank + ` id "x";`: "no bm", backRank + " bm Qa8;": "Qa8"} {
		if _, err := ReadSuite(save(t, text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", text, err)
		}
	}

	p := must(exam.TakePuzzles(t.Context(), runner, must(ReadPuzzles(t.Context(), save(t, puzzleFile), 10, 1))))
	got := fmt.Sprint(p.Missed)
	for _, m := range append([]*Mark{&p.Bands[0].Mark, &p.Bands[1].Mark}, p.Themes...) {
		got += fmt.Sprintf(" %s:%d/%d", m.Name, m.Solved, m.Total)
	}
	if want := "[half-right] 600-799:2/2 1200-1399:1/2 mate:3/3 mateIn2:1/1 odd:0/1"; got != want {
		t.Errorf("the puzzles' score is %s, want %s", got, want)
	}
}

func TestPuzzleFilesAsPeopleSaveThem(t *testing.T) {
	read := func(text string, most int) (*Puzzles, error) {
		return readPuzzles(t.Context(), strings.NewReader(text), most, 1)
	}
	want := must(read(puzzleFile, 10))
	_, rows, _ := strings.Cut(puzzleFile, "\n")
	for name, text := range map[string]string{
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(puzzleFile, "\n", "\r\n\r\n"),
		"spreadsheet":  "sep=;\nMy puzzles\n" + strings.NewReplacer(",", ";", "1250", "1.250", "600", "600,0", "FEN", "fen").Replace(puzzleFile) + ";;;;\n",
		"pasted":       "```csv\n" + puzzleFile + "```\n",
		"no header":    strings.NewReplacer(",mate", ",0,0,0,mate", ",odd", ",0,0,0,odd").Replace(rows),
	} {
		if got, err := read(text, 10); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
	if p := must(read(puzzleFile, 2)); p.Len() != 2 || p.inFile != 4 {
		t.Errorf("a sample of 2 has %d of %d", p.Len(), p.inFile)
	}
	for text, want := range map[string]string{
		"": "no puzzles", strings.Repeat("x", maxPuzzleLine+1): "longer than",
		strings.Replace(puzzleFile, "c8e8", "c8e7", 1): "line 2", strings.Replace(puzzleFile, "799", "hard", 1): `line 4: the rating is "hard"`,
	} {
		if _, err := read(text, 10); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func FuzzReadPuzzles(f *testing.F) {
	f.Add(puzzleFile)
	f.Fuzz(func(t *testing.T, text string) {
		p, err := readPuzzles(t.Context(), strings.NewReader(text), 10, 1)
		if err != nil {
			return
		}
		for _, one := range p.puzzles {
			if _, err := one.Game(); err != nil || len(one.Line)%2 != 1 || one.rating < 0 || one.rating > maxPuzzleRating {
				t.Fatalf("accepted %+v (%v)", one, err)
			}
		}
	})
}

func FuzzProblems(f *testing.F) {
	for _, operations := range []string{"bm Ra8#; am Rb1;", `c8 "10 3"; c9 "a1b1 a1a8";`, `c0 "Ra8#=7, Rb1=2";`} {
		f.Add(backRank + " " + operations)
	}
	f.Fuzz(func(t *testing.T, line string) {
		record, err := epd.Parse(line)
		if err != nil {
			return
		}
		p, err := problemOf(&record)
		if err != nil {
			return
		}
		for _, m := range slices.Concat(p.best, p.avoid, slices.Collect(maps.Keys(p.points))) {
			if _, most := p.judge(m); !slices.Contains(p.position.Moves(), m) || p.points[m] < 0 || p.points[m] > most {
				t.Fatalf("%q gives %s, for %d points of %d", line, m, p.points[m], most)
			}
		}
	})
}

func TestTheFormOfAResult(t *testing.T) {
	var r Result
	frozen.Check(t, "testdata/result-v1.json", &r)
	frozen.Golden(t, "testdata/result.txt", r.String())
	if plots := strings.Count(string(must(r.HTML())), "<svg"); plots != 4 {
		t.Errorf("the page has %d plots, want one for each of the four parts", plots)
	}
}

func TestEndingsGiveThePlayerThePiecesAndTheMove(t *testing.T) {
	e := Endings{arena.Match{A: player.Spec{Name: "a"}, Games: 200, Seed: 1}}
	starts := map[string]bool{}
	for i := range e.Games() {
		g := e.game(i)
		game := must(g.Opening.Game())
		p := game.Position()
		starts[g.Opening.FEN] = true
		if (g.White.Name == "a") != (p.Turn() == board.White) || p.Turn() != board.Color(i/3%2) || game.Ending() != board.Ongoing ||
			board.Material(&p.Layout, p.Turn()) != []int{9, 10, 5}[i%3] || p.Side(p.Turn().Other()).Count() != 1 {
			t.Fatalf("game %d = %+v", i, g)
		}
	}
	if len(starts) < e.Games()-5 {
		t.Errorf("only %d distinct positions", len(starts))
	}
}

func TestEndingsCountMates(t *testing.T) {
	e := Endings{arena.Match{A: player.FullStrength(8), B: must(player.Parse("random")), Games: 2, Seed: 1, Rules: arena.Rules{MaxPlies: 20}}}
	mates := map[int]int{}
	scores := must(e.Play(t.Context(), newRunner(t, arena.GameKind), func(p arena.Played) error {
		if p.Record.Result != arena.Draw {
			mates[(p.Number-1)%3]++
		}
		return nil
	}))
	for i, s := range scores {
		if s.Total != 2 || s.Solved != mates[i] || len(s.Missed) != 2-s.Solved || s.MeanMoves > float64(s.MostMoves) || s.Defender.Engine != "" {
			t.Errorf("score = %+v, with %d mates", s, mates[i])
		}
	}
	if len(scores) != 3 || len(mates) == 0 {
		t.Errorf("%d endings, with the mates %v", len(scores), mates)
	}
}
