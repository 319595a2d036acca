package uciclient

import (
	"strings"
	"testing"
	"time"
)

func TestCommands(t *testing.T) {
	clock := &Clock{Left: [2]time.Duration{time.Second, -time.Second}, Increment: [2]time.Duration{0, time.Second}, MovesToGo: 9}
	for want, search := range map[string]Search{
		"position startpos\ngo depth 8":                                  {Depth: 8},
		"position fen F moves a b\ngo nodes 5 searchmoves c d":           {FEN: "F", Moves: []string{"a", "b"}, Nodes: 5, Only: []string{"c", "d"}},
		"position startpos\ngo movetime 1":                               {MoveTime: time.Microsecond},
		"position startpos\ngo wtime 1000 btime 1 binc 1000 movestogo 9": {Clock: clock},
	} {
		if got := search.commands(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestParseInfo(t *testing.T) {
	for text, want := range map[string]Line{
		"depth 8 seldepth 9 multipv 2 score cp -31 wdl 1 2 3 nodes 9 pv e2e4 e7e5": {Move: "e2e4", Depth: 8, Centipawns: -31},
		"multipv 2 pv e2e4 e7e5 score mate -3 depth 5":                             {Move: "e2e4", Depth: 5, Mate: -3},
		"depth 8 score cp 31 lowerbound pv e2e4":                                   {},
		"depth 8 currmove e2e4":                                                    {},
		"string score cp 1 pv e2e4":                                                {},
		"multipv 0 score cp 1 pv e2e4":                                             {},
		"score cp 1 pv":                                                            {},
	} {
		if index, got, ok := parseInfo(text); ok != (want != Line{}) || ok && (got != want || index != 1) {
			t.Errorf("%q gives line %d, %+v, %v, want %+v", text, index, got, ok, want)
		}
	}
}

func FuzzEngineOutput(f *testing.F) {
	for _, seed := range []string{"multipv 2 score cp 1 pv e2e4", "name A b type spin default 1 min 0 max 2", "name C type combo var x var y", "name type"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if index, line, ok := parseInfo(text); ok && (index < 0 || index >= maxLines || line.Move == "" || !strings.Contains(text, line.Move)) {
			t.Fatalf("%q gives line %d, %+v", text, index, line)
		}
		if o := parseOption(text); o != nil && (o.name == "" || strings.ContainsAny(o.name, "\r\n") || o.check("1\nquit") == nil) {
			t.Fatalf("%q gives the option %+v", text, o)
		}
	})
}
