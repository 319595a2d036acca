package player

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/uciclient"
)

func parse(t *testing.T, text string) Spec {
	t.Helper()
	s, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestParseEngines(t *testing.T) {
	for text, want := range map[string]struct {
		engine     Engine
		repeatable bool
	}{
		"stockfish":                       {Engine{}, true},
		"stockfish:skill=0,depth=8":       {Engine{Skill: new(0), Depth: 8}, false},
		"Stockfish: Depth=8, pick=3,":     {Engine{Depth: 8, Pick: [2]int{3, 3}}, true},
		"stockfish:skill=3,pick=2-3":      {Engine{Skill: new(3), Pick: [2]int{2, 3}}, true},
		"stockfish:option.Threads=2":      {Engine{Options: []Option{{"Threads", "2"}}}, false},
		`uci:C:\My, own\e.exe,movetime=5`: {Engine{Path: `C:\My, own\e.exe`, MoveTime: 5 * time.Millisecond}, false},
		"uci:py,arg=a,arg=--b=c,option.Move Overhead=1,2": {
			Engine{Path: "py", Args: []string{"a", "--b=c"}, Options: []Option{{"Move Overhead", "1,2"}}}, false,
		},
	} {
		if s := parse(t, text); !reflect.DeepEqual(*s.Engine, want.engine) || s.Repeatable() != want.repeatable {
			t.Errorf("%q = %+v, repeatable %t; want %+v", text, *s.Engine, s.Repeatable(), want)
		}
	}
	if got, want := Rung(9), parse(t, "stockfish:skill=9,depth=10"); !reflect.DeepEqual(got, want) {
		t.Errorf("rung 9 = %+v, want %+v", got, want)
	}
}

func TestOnlyTheLaddersOwnSettingsMakeARung(t *testing.T) {
	for text, want := range map[string]int{
		"stockfish:skill=0": 0, "stockfish:depth=8,skill=3,name=three": 3, "stockfish:skill=19,depth=20": 19,
		"random": -1, "stockfish": -1, "uci:stockfish,depth=8": -1, "stockfish:skill=9,depth=8": -1,
		"stockfish:skill=3,movetime=5": -1, "stockfish:skill=3,pick=2": -1, "stockfish:skill=3,option.Threads=2": -1,
	} {
		if rung, ok := parse(t, text).AsRung(); ok != (want >= 0) || ok && rung != want {
			t.Errorf("%s is rung %d: %t, want %d", text, rung, ok, want)
		}
	}
}

func TestParseNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "empty",
		"paper-bass":                        "paper-base",
		"uci:":                              "path is missing",
		"stockfish:8":                       "KEY=VALUE",
		"stockfish:skill=21":                "0 to 20",
		"stockfish:dept=8":                  "nearest: depth",
		"stockfish:depth=8,depth=9":         "twice",
		"stockfish:pick=3-2":                "pick is",
		"stockfish:pick=0":                  "pick is",
		"stockfish:pick=2,option.MultiPV=9": "MultiPV",
		"uci:e,skill=3":                     `unknown key "skill"`,
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want an error with %q", text, err, want)
		}
	}
}

func FuzzParseEngine(f *testing.F) {
	f.Add("e,depth=8,pick=2-3,option.Hash=16,name=x")
	f.Fuzz(func(t *testing.T, settings string) {
		for _, scheme := range []string{"uci:", "stockfish:"} {
			s, err := Parse(scheme + settings)
			if err != nil {
				continue
			}
			if e := s.Engine; s.Name == "" || (e.Path == "") != (scheme == "stockfish:") || e.Pick[0] > e.Pick[1] || e.Depth < 0 || e.skill() > fullSkill {
				t.Fatalf("%q = %+v", settings, *e)
			}
		}
	})
}

func TestClonesShareOneAttachmentOfWeights(t *testing.T) {
	parent := &genomes.Genome{Name: "parent", Mind: "any", Genes: genomes.Genes{"a": 1}}
	parent.SetWeights([]genomes.Table{{Name: "w", Columns: 2, Values: make([]int16, 50_000)}})
	child := parent.Clone()
	child.Pieces["king"] = genomes.Genes{"a": 0.1}
	if OfGenome(parent).Attachment() != OfGenome(child).Attachment() {
		t.Fatal("a clone has an attachment of its own")
	}
	var received [2]Spec
	for i, g := range []*genomes.Genome{parent, child} {
		sent := OfGenome(g)
		j, _ := job.New("any", sent, sent.Attachment())
		if err := errors.Join(j.Decode(&received[i]), received[i].Receive(j)); err != nil || len(j.Payload) > 1000 {
			t.Fatalf("a payload of %d bytes: %v", len(j.Payload), err)
		}
	}
	for i, g := range []*genomes.Genome{parent, child} {
		got, _ := json.Marshal(received[i].Genome)
		want, _ := json.Marshal(g)
		if string(got) != string(want) || !reflect.DeepEqual(received[i].Genome.Weights(), g.Weights()) {
			t.Errorf("received %s, want %s with its weights", got, want)
		}
	}
	if &received[0].Genome.Weights()[0] != &received[1].Genome.Weights()[0] {
		t.Error("the weights were parsed twice")
	}
}

func TestPickDrawsAmongTheLines(t *testing.T) {
	pool := NewPool(job.Host{})
	defer pool.Close()
	// The best move mates, and the second takes a rook.
	start, _ := board.ParseFEN("6k1/5ppp/8/8/8/1r6/2P5/R5K1 w - -")
	lone, _ := board.ParseFEN("7k/8/8/8/8/8/6q1/7K w - -")
	moves := func(text string, start board.Position) map[string]bool {
		seen := map[string]bool{}
		for seed := range uint64(8) {
			p, err := pool.Start(t.Context(), parse(t, text))
			if err == nil {
				err = p.NewGame(t.Context(), start, seed)
			}
			if err != nil {
				t.Fatal(err)
			}
			move, _ := p.Move(t.Context(), board.NewGame(start), nil)
			seen[move] = true
			p.Release(true)
		}
		return seen
	}
	for _, c := range []struct {
		player string
		start  board.Position
		want   map[string]bool
	}{
		{"stockfish:depth=4,pick=2", start, map[string]bool{"c2b3": true}},
		{"stockfish:depth=4,pick=1-2", start, map[string]bool{"a1a8": true, "c2b3": true}},
		{"stockfish:depth=4", start, map[string]bool{"a1a8": true}},
		{"stockfish:depth=4,pick=3", lone, map[string]bool{"h1g2": true}},
	} {
		if got := moves(c.player, c.start); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s played %v, want %v", c.player, got, c.want)
		}
	}
	if len(pool.idle) != 1 {
		t.Errorf("%d processes, want one for them all", len(pool.idle))
	}
}

func TestARemoteJobNamesNoFile(t *testing.T) {
	stockfish, err := uciclient.FindStockfish("")
	if err != nil {
		t.Fatal(err)
	}
	pool := NewPool(job.Host{Remote: true, Engines: map[string]string{"offered": stockfish}})
	defer pool.Close()
	log := filepath.Join(t.TempDir(), "log")
	for _, text := range []string{"uci:" + stockfish, "uci:offered,arg=bench", "stockfish:option.debug log file=" + log} {
		if _, err := pool.Start(t.Context(), parse(t, text)); !errors.Is(err, job.ErrUnfit) {
			t.Errorf("%s gave %v, want a refusal", text, err)
		}
	}
	if _, err := os.Stat(log); err == nil {
		t.Error("the engine wrote the job's file")
	}
	p, err := pool.Start(t.Context(), parse(t, `uci:D:\elsewhere\offered.exe,option.Hash=1`))
	if err != nil {
		t.Fatalf("an engine that the worker offers: %v", err)
	}
	p.Release(true)
}
