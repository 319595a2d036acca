package uci

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/swarmchess/swarmchess/engine"
	"github.com/swarmchess/swarmchess/internal/board"
)

func TestAnyLimitsGetAMoveAtOnce(t *testing.T) {
	withGUI(t, func(t *testing.T, g *gui) {
		for _, limits := range []string{
			"", "wtime 100", "btime 100", "btime 9 wtime 9 binc 1 winc 1 movestogo 3", "movetime 10000", "movetime 50 depth 4",
			"nodes 1 depth 99 movetime 1 wtime -5", "mate 2", "depth", "wtime soon", "wtime 99999999999999999999", "searchmoves",
		} {
			got := g.send("go " + limits)
			if checkProtocol(t, got); len(got.moves()) != 1 || got.moves()[0] == noMove {
				t.Errorf("go %s gives %q", limits, got)
			}
		}
		wantLines(t, g.send("stop", "ponderhit", "position startpos moves e2e4", "ucinewgame"))
	})
}

func TestAHeldMoveWaitsForItsWord(t *testing.T) {
	for _, c := range []struct{ limits, idle, release string }{
		{"infinite", "ponderhit", "stop"},
		{"ponder wtime 1 btime 1", "position startpos", "ponderhit"},
		{"wtime 1 btime 1 ponder", "", "stop"},
		{"ponder infinite", "ponderhit", "stop"},
		{"searchmoves e2e4 ponder", "", "ponderhit"},
	} {
		withGUI(t, func(t *testing.T, g *gui) {
			got := g.send("go " + c.limits)
			if len(got) != 1 {
				t.Fatalf("go %s gives %q, want one info line", c.limits, got)
			}
			time.Sleep(time.Hour)
			wantLines(t, g.send(c.idle, "isready"), "readyok")
			_, move, _ := strings.Cut(got[0], " pv ")
			wantLines(t, g.send(c.release, "stop", "ponderhit"), "bestmove "+move)
		})
	}
}

func TestEachGoIsAnsweredForItsOwnBoard(t *testing.T) {
	withGUI(t, func(t *testing.T, g *gui) {
		g.send("go infinite searchmoves e2e4")
		wantLines(t, g.send("stop", "position fen "+onlyMove, "go infinite").moves(), "e2e4")
		wantLines(t, g.send("position startpos", "go searchmoves d2d4").moves(), "h1g2", "d2d4")
	})
}

func TestScores(t *testing.T) {
	for position, want := range map[string]string{
		"fen " + mateInOne + "\ngo searchmoves a1a8":             "1 multipv 1 score mate 1 ",
		"fen " + mateInOne + "\ngo searchmoves a1a7":             "1 multipv 1 score cp 200 ",
		"fen " + mateInOne + " moves a1a7\ngo":                   "1 multipv 1 score cp -200 ",
		"fen " + onlyMove + "\ngo":                               "1 multipv 1 score cp 0 nodes 1 ",
		"fen " + mateInOne + " moves a1a8\ngo":                   "0 score mate 0",
		"fen 7k/5Q2/6K1/8/8/8/8/8 b - - 0 1\ngo wtime 9 btime 9": "0 score cp 0",
	} {
		got := talk(t, "position "+position)
		if checkProtocol(t, got); len(got) != 2 || !strings.HasPrefix(got[0], "info depth "+want) {
			t.Errorf("%q gives %q, want depth %s", position, got, want)
		}
	}
}

func TestMultiPVRanksDifferentLegalMoves(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		p, played := board.Start(), ""
		for range rapid.IntRange(0, 60).Draw(r, "plies") {
			if p.CanMove() {
				m := rapid.SampledFrom(p.Moves()).Draw(r, "move")
				p.Play(m)
				played += " " + m.String()
			}
		}
		k := rapid.IntRange(1, maxMultiPV).Draw(r, "k")
		got := talk(t, "position startpos moves"+played, "go", fmt.Sprint("setoption name MultiPV value ", k), "go")
		checkProtocol(r, got)
		lines, seen := got[2:].after("info depth 1 multipv "), map[board.Move]bool{}
		for i, line := range lines {
			_, text, _ := strings.Cut(line, " pv ")
			m, err := p.ParseMove(text)
			if err != nil || seen[m] || !strings.HasPrefix(line, fmt.Sprint(i+1, " ")) {
				r.Fatalf("line %d is %q: %v", i+1, line, err)
			}
			seen[m] = true
		}
		if len(lines) != min(k, len(p.Moves())) || got.moves()[0] != got.moves()[1] {
			r.Fatalf("got %q", got)
		}
	})
}

func TestSearchMoves(t *testing.T) {
	for list, want := range map[string]string{"h2h3 depth 3 a2a3": "h2h3", "e2e5 junk h2h3 h2h3": "h2h3", "0000": noMove, "e2e5": talk(t, "go").moves()[0]} {
		got := talk(t, "go searchmoves "+list)
		wantLines(t, got.moves(), want)
	}
	if got := talk(t, "setoption name MultiPV value 5", "go searchmoves a2a3 b2b3"); len(got.after("info depth")) != 2 {
		t.Errorf("got %q, want two lines", got)
	}
}

func TestExplainGivesReasonsAndChangesNoMove(t *testing.T) {
	const position = "position startpos moves e2e4 d7d5"
	got := talk(t, "setoption name Explain value true", position, "go")
	checkProtocol(t, got)
	if wantLines(t, got.moves(), talk(t, position, "go").moves()...); !strings.Contains(got.told(), "The pawn on e4 goes to d5: it captures a pawn") {
		t.Errorf("got %q", got)
	}
}

func TestPaceKeepsToTheClock(t *testing.T) {
	const ms = time.Millisecond
	for limits, bounds := range map[string][2]time.Duration{
		"wtime 600000 btime 1":          {1000 * ms, 3000 * ms},
		"movetime 300":                  {200 * ms, 200 * ms},
		"wtime 8000 btime 600000":       {100 * ms, 100 * ms},
		"wtime 2000 movestogo 1":        {400 * ms, 400 * ms},
		"wtime 300 winc 10000":          {0, 0},
		"wtime -20":                     {0, 0},
		"btime 600000":                  {0, 0},
		"wtime 600000 searchmoves e2e4": {250 * ms, 750 * ms},
	} {
		withGUI(t, func(t *testing.T, g *gui) {
			began := time.Now()
			for got := g.send("setoption name Pace value 2000", "go "+limits); got.moves() == nil; got = g.send("isready") {
				time.Sleep(10 * ms)
			}
			if took := time.Since(began); took < bounds[0] || took > bounds[1] {
				t.Errorf("go %s took %v, want %v", limits, took, bounds)
			}
		})
	}
	withGUI(t, func(t *testing.T, g *gui) {
		wantLines(t, g.send("setoption name Pace value 2000", "go searchmoves e2e4").moves())
		wantLines(t, g.send("stop"), "bestmove e2e4")
		time.Sleep(time.Hour)
		wantLines(t, g.send(""))
	})
}

func TestASeedPlaysAsTheEnginePackageDoes(t *testing.T) {
	p := loadPlayer("random")
	if err := p.wait(); err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(5) {
		p.engine.SetSeed(seed + 1)
		want, _ := p.engine.Choose()
		wantLines(t, talk(t, "setoption name Genome value random", fmt.Sprint("setoption name Seed value ", seed+1), "ucinewgame", "go").moves(), want.Move)
	}
}

func TestSeedZeroIsANewSeedEachGame(t *testing.T) {
	const start = "setoption name Genome value random\nsetoption name Seed value 0\n"
	for game, varies := range map[string]bool{
		"ucinewgame\ngo\n": true,
		"position startpos moves e2e4 e7e5\ngo searchmoves 0000\nposition startpos\ngo\n": true,
		"go\n": false,
	} {
		moves := slices.DeleteFunc(talk(t, start+strings.Repeat(game, 20)).moves(), func(m string) bool { return m == noMove })
		if got := len(slices.Compact(moves)) > 1; got != varies {
			t.Errorf("%q gives %q", game, moves)
		}
	}
	got := talk(t, start+"debug on", "go")
	_, seed, _ := strings.Cut(got.told(), "Seed ")
	wantLines(t, talk(t, start+"setoption name Seed value "+seed, "go").moves(), got.moves()...)
}

func TestNewGamesAreToldFromTakeBacks(t *testing.T) {
	var s seeds
	for i, c := range []struct {
		fen, moves string
		isNew      bool
	}{
		{"", "a b", true}, {"", "a b c d", false}, {"", "a b c d e f g h", false}, {"", "a b c d e f", false},
		{"", "a b c d x y", false}, {"", "a b c", true}, {"", "a b c d e", false}, {"", "q r s t u v", true}, {"other", "", true},
	} {
		if _, isNew := s.at(engine.Position{FEN: c.fen, Moves: strings.Fields(c.moves)}); isNew != c.isNew {
			t.Errorf("step %d: new is %t", i, isNew)
		}
	}
}
