package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/uciclient"
)

// runPython runs a script on the engine, outside the checkout, under a Python that has python-chess.
func runPython(t *testing.T, script string, args ...string) string {
	t.Helper()
	script, err := filepath.Abs(script)
	if err != nil {
		t.Fatal(err)
	}
	pythons := []string{os.Getenv("PYTHON"), "python3", "/usr/bin/python3"}
	if home, err := os.UserHomeDir(); err == nil {
		pythons = append(pythons, filepath.Join(home, ".cache/swarmchess/python-chess/bin/python"))
	}
	for _, python := range pythons {
		if exec.Command(python, "-c", "import chess.engine").Run() != nil {
			continue
		}
		command := exec.CommandContext(t.Context(), python, append([]string{script, binary}, args...)...)
		command.Dir = t.TempDir()
		command.Env = append(os.Environ(), "SWARMCHESS_CONFIG="+os.DevNull)
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", script, err, output)
		}
		return string(output)
	}
	t.Fatal("cannot find python-chess: run scripts/test.sh, or `pip install chess` and name that Python in PYTHON")
	return ""
}

func TestPythonChessHasNoComplaint(t *testing.T) { runPython(t, "testdata/python_chess.py") }

func TestWholeGamesUnderPythonChessAndPolyglot(t *testing.T) {
	stockfish, err := uciclient.FindStockfish("")
	if err != nil {
		t.Fatal(err)
	}
	output := runPython(t, "../../scripts/play_games.py", "--stockfish", stockfish, "--games", "2", "--clock", "600")
	for _, want := range []string{"python-chess: 2 games", "polyglot: 1 games"} {
		if !strings.Contains(output, want) {
			t.Errorf("no %q in %s", want, output)
		}
	}
}
