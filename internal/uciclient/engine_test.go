package uciclient

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
)

const mockFlag = "-as-engine"

// TestMain lets the test binary be an engine with a fault.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == mockFlag {
		mockEngine(os.Args[2])
		os.Exit(0)
	}
	goleak.VerifyTestMain(m)
}

func mockEngine(fault string) {
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		switch word, _ := cutWord(lines.Text()); {
		case fault == "mute":
		case word == "uci":
			fmt.Print("A banner\r\n\r\nid name  Mock 1.0 \r\noption name Play Style type combo default Solid var Solid var All In\r\noption junk\r\nuciok\r\n")
		case word == "isready":
			fmt.Print("readyok\r\n")
		case word == "go" && fault == "crash":
			return
		case word == "go" && fault == "flood":
			fmt.Print(strings.Repeat("x", 2*maxLineBytes))
		case word == "go" && fault == "":
			fmt.Print("info string bestmove a2a3\r\ninfo\tscore cp 5 pv e2e4\r\n  bestmove e2e4 ponder e7e5\r\n")
		case word == "quit" && fault == "deaf":
			time.Sleep(time.Hour)
		}
	}
}

func start(t *testing.T, path string, args ...string) *Engine {
	t.Helper()
	e, err := Start(t.Context(), path, args...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(e.Close)
	return e
}

func startStockfish(t *testing.T) *Engine {
	t.Helper()
	path, err := FindStockfish("")
	if err != nil {
		t.Fatal(err)
	}
	return start(t, path)
}

func TestStockfishSearchesAndCounts(t *testing.T) {
	e, ctx := startStockfish(t), t.Context()
	if err := errors.Join(e.SetOption("multipv", "3"), e.SetOption("Clear Hash", ""), e.NewGame(ctx), e.Ready(ctx)); err != nil || !strings.HasPrefix(e.Name(), "Stockfish") {
		t.Fatalf("%s: %v", e.Name(), err)
	}
	fool := strings.Fields("f2f3 e7e5 g2g4 d8h4")
	if r, err := e.Go(ctx, Search{Moves: fool[:3], Depth: 4}); err != nil || r.BestMove != "d8h4" || len(r.Lines) != 3 || r.Lines[0] != (Line{Move: "d8h4", Depth: 4, Mate: 1}) {
		t.Errorf("a mate in one gives %+v, %v", r, err)
	}
	if r, err := e.Go(ctx, Search{Moves: fool[:3], Nodes: 500, Only: []string{"a7a6"}}); err != nil || r.BestMove != "a7a6" || len(r.Lines) != 1 {
		t.Errorf("one move to search gives %+v, %v", r, err)
	}
	if r, err := e.Go(ctx, Search{Moves: fool, Depth: 4}); err != nil || r.BestMove != "" || r.Lines != nil {
		t.Errorf("a finished game gives %+v, %v", r, err)
	}
	if nodes, err := e.Perft(ctx, "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 3); err != nil || nodes != 2812 {
		t.Errorf("perft gives %d, %v, want 2812", nodes, err)
	}
}

func TestAnOptionIsCheckedAgainstItsDeclaration(t *testing.T) {
	stockfish, mock := startStockfish(t), start(t, os.Args[0], mockFlag, "")
	for want, err := range map[string]error{
		`no option "Skil"`:          stockfish.SetOption("Skil", "1"),
		"whole number from 0 to 20": stockfish.SetOption("Skill Level", "21"),
		"true or false":             stockfish.SetOption("Ponder", "yes"),
		"a single line":             stockfish.SetOption("SyzygyPath", "a\nquit"),
		"one of Solid, All In":      mock.SetOption("play style", "All"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := mock.SetOption("Play Style", "all in"); err != nil || !stockfish.HasOption("HASH") || mock.HasOption("Hash") ||
		!stockfish.TakesText("SyzygyPath") || stockfish.TakesText("Hash") || mock.TakesText("Play Style") {
		t.Errorf("the options are misread, or a good choice gives %v", err)
	}
}

func TestAnUntidyEngineIsUnderstood(t *testing.T) {
	e := start(t, os.Args[0], mockFlag, "")
	got, err := e.Go(t.Context(), Search{Depth: 1})
	if want := (Result{"e2e4", []Line{{Move: "e2e4", Centipawns: 5}}}); err != nil || !reflect.DeepEqual(got, want) || e.Name() != "Mock 1.0" {
		t.Errorf("%q gives %+v, %v, want %+v", e.Name(), got, err, want)
	}
}

func TestAFaultIsAnErrorAndLeavesNoProcess(t *testing.T) {
	for fault, want := range map[string]error{"crash": ErrExited, "flood": bufio.ErrTooLong, "hang": context.DeadlineExceeded} {
		e, patience := start(t, os.Args[0], mockFlag, fault), time.Minute
		if fault == "hang" {
			patience = 20 * time.Millisecond
		}
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		_, err := e.Go(ctx, Search{Depth: 1})
		cancel()
		if e.Close(); !errors.Is(err, want) || !strings.Contains(err.Error(), "Mock 1.0") || e.process.ProcessState == nil {
			t.Errorf("%s gives %v and the process %v, want %v", fault, err, e.process.ProcessState, want)
		}
		if err := e.Ready(t.Context()); !errors.Is(err, ErrExited) {
			t.Errorf("after a %s it is ready with %v", fault, err)
		}
	}
}

func TestCloseEndsAnEngineThatWillNotQuit(t *testing.T) {
	e := start(t, os.Args[0], mockFlag, "deaf")
	if e.Close(); e.process.ProcessState == nil || e.process.ProcessState.Success() {
		t.Errorf("the process is %v, want it killed", e.process.ProcessState)
	}
}

func TestStartNamesWhatIsNoEngine(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing")
	if _, err := Start(t.Context(), missing); err == nil || !strings.Contains(err.Error(), missing) {
		t.Errorf("a missing program gives %v", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := Start(ctx, os.Args[0], mockFlag, "mute"); err == nil || !strings.Contains(err.Error(), `did not answer "uci"`) {
		t.Errorf("a mute program gives %v", err)
	}
}

func TestTheSettingOutranksTheEnvironmentAndABadOneSaysHowToInstall(t *testing.T) {
	t.Setenv("SWARMCHESS_STOCKFISH", filepath.Join(t.TempDir(), "missing"))
	if path, err := FindStockfish(os.Args[0]); err != nil || path != os.Args[0] {
		t.Errorf("the setting gives %q, %v", path, err)
	}
	if _, err := FindStockfish(""); err == nil || !strings.Contains(err.Error(), "apt install stockfish") {
		t.Errorf("the environment gives %v", err)
	}
}
