package web

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmchess/swarmchess/engine"
	"github.com/swarmchess/swarmchess/genomes"
)

// In any game, a drop on a square spells one move or the four promotions, and PGN keeps the game.
func TestRandomGames(t *testing.T) {
	starts := []string{"", "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R w KQkq - 0 1", "rk4r1/pp4p1/8/8/8/8/PP4P1/RK4R1 w GAga - 0 1"}
	rapid.Check(t, func(t *rapid.T) {
		l := line{FEN: rapid.SampledFrom(starts).Draw(t, "start")}
		for range rapid.IntRange(1, 12).Draw(t, "plies") {
			view, err := referee(t.Context(), l)
			if err != nil {
				t.Fatal(err)
			}
			drops := map[string]bool{}
			for _, m := range view.Legal {
				for _, target := range m.Targets {
					if drops[m.From+target+m.Promotion] {
						t.Fatalf("in %v, %s to %s spells two moves", l, m.From, target)
					}
					drops[m.From+target+m.Promotion] = true
				}
			}
			if l = view.line; view.Ending == "" {
				l.Moves = append(l.Moves, rapid.SampledFrom(view.Legal).Draw(t, "move").UCI)
			}
		}
		written, err := writePGN(t.Context(), taggedLine{line: l})
		if err != nil {
			t.Fatal(err)
		}
		if read, err := readPGN([]byte(written["pgn"])); err != nil || !reflect.DeepEqual(read.Games[0].line, l) {
			t.Fatalf("%v came back as %v (%v)", l, read, err)
		}
	})
}

func TestTheTraceIsTheEnginesOwn(t *testing.T) {
	const seed = 1<<63 + 1
	g, err := genomes.Shipped("random")
	if err != nil {
		t.Fatal(err)
	}
	e, err := engine.New(g, seed)
	if err != nil || e.Play("e2e4") != nil {
		t.Fatal(err)
	}
	want, _ := e.Explain()
	s, request := startServer(t, Options{}), fmt.Sprintf(`{"moves": ["e2e4"], "player": "random", "seed": "%d"}`, uint64(seed))
	var got explanation
	var chosen chosenMove
	s.mustPost("/api/explain", request, &got)
	s.mustPost("/api/move", request, &chosen)
	if !reflect.DeepEqual(got.Trace, want) || chosen.Move != want.Move || got.SAN["g8f6"] != "Nf6" {
		t.Errorf("the server plays %s and explains %+v, want %+v", chosen.Move, got, want)
	}
}

func TestEditsLeaveTheGenomeAlone(t *testing.T) {
	s := startServer(t, Options{})
	var edited, plain map[string]string
	s.mustPost("/api/genomes/write", `{"player": "paper-base", "edits": {"genes": {"radius": 6}, "silent": true}}`, &edited)
	s.mustPost("/api/genomes/write", `{"player": "paper-base"}`, &plain)
	if !strings.Contains(edited["yaml"], "radius: 6") || !strings.Contains(edited["yaml"], "silent: true") || !strings.Contains(plain["yaml"], "radius: 2") {
		t.Errorf("with edits the file is %v, and then without them %v", edited, plain)
	}
}

func TestUploadsAreFewAndReplaceNoPlayer(t *testing.T) {
	r, err := newRoster(nil, false)
	if err != nil {
		t.Fatal(err)
	}
	for i := range 2 * (maxUploads + 1) {
		if _, err := r.upload(fmt.Appendf(nil, "{version: 1, name: random, mind: drives, genes: {capture: %d}}", i/2)); err != nil {
			t.Fatal(err)
		}
	}
	names := map[string]bool{}
	for _, e := range r.all() {
		names[e.Name] = true
	}
	if oldest := r.uploads[0].genome.Genes["capture"]; oldest != 1 || len(names) != len(r.fixed)+maxUploads {
		t.Errorf("the oldest upload is number %v and the names are %v; want number 1, and %d uploads with names of their own", oldest, names, maxUploads)
	}
}

func TestABadGameCostsNoOther(t *testing.T) {
	read, err := readPGN([]byte("[Event \"a\"]\n\n1. e5 *\n\n" + strings.Repeat("[Event \"b\"]\n\n1. d4 0-1\n\n", maxGamesRead)))
	if err != nil || len(read.Games) != maxGamesRead || !read.More {
		t.Fatalf("read %d games and more is %t (%v), want %d and more", len(read.Games), read.More, err, maxGamesRead)
	}
	if read.Games[0].Error == "" || !slices.Contains(read.Games[1].Tags, tag{"Result", "0-1"}) {
		t.Errorf("the first games are %+v, want a bad one and Black's win", read.Games[:2])
	}
}

func TestCurvesAsPeopleSaveThem(t *testing.T) {
	want := curve{"step", []series{{Name: "loss", Points: [][2]float64{{1, 0.5}, {2, 0.25}}}, {Name: "score", Points: [][2]float64{{2, 3}}}}}
	for _, text := range []string{
		"step,loss,score\n1,0.5,\n2,0.25,3\n",
		"\ufeff\r\nstep, loss, score\r\n1,0.5,NaN\r\n,,\r\n2,\"0.25\",3,\r\n3",
		"step,note,loss,score,\n1,slow start,0.5,,\n2,,0.25,3,\n",
		"step;loss;score\n1;0,5\n2;0,25;3\n",
		"step\tloss\tscore\n1\t.5\t\n2\t2.5e-1\t3\n",
	} {
		if got, err := parseCurve([]byte(text)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q reads as %v (%v), want %v", text, got, err, want)
		}
	}
}

func TestALongCurveKeepsItsEnds(t *testing.T) {
	c, err := parseCurve([]byte("x,y\n0,1\n" + strings.Repeat("1,2\n", 3*maxPoints) + "2,3\n"))
	if err != nil {
		t.Fatal(err)
	}
	if p := c.Series[0].Points; len(p) != maxPoints || p[0][1] != 1 || p[len(p)-1][1] != 3 {
		t.Errorf("%d points from %v to %v, want %d from 1 to 3", len(p), p[0], p[len(p)-1], maxPoints)
	}
}

func FuzzParseCurve(f *testing.F) {
	f.Add("step,loss\n1,0.5\n2,\nInf,3\n")
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := parseCurve([]byte(text)); err == nil {
			if _, err := json.Marshal(c); err != nil {
				t.Errorf("%q gives a curve that cannot be sent: %v", text, err)
			}
		}
	})
}
