//go:build unix

package lab

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/uciclient"
)

// TestLabProcess is swarmlab itself, when startLabProcess runs it.
func TestLabProcess(*testing.T) {
	if flag.Arg(0) == "swarmlab" {
		ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt)
		os.Exit(Main(ctx, flag.Args()[1:], os.Stdin, os.Stdout, os.Stderr))
	}
}

type labProcess struct {
	*exec.Cmd
	stdout bytes.Buffer
	stderr *bufio.Reader
}

func startLabProcess(t *testing.T, args ...string) *labProcess {
	p := &labProcess{Cmd: exec.CommandContext(t.Context(), os.Args[0], append([]string{"-test.run=^TestLabProcess$", "swarmlab"}, args...)...)}
	p.Stdout = &p.stdout
	stderr, err := p.StderrPipe()
	if err == nil {
		err = p.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	p.stderr = bufio.NewReader(stderr)
	return p
}

// finish waits for the exit code, and reads the result.
func (p *labProcess) finish(t *testing.T, code int, result any) {
	t.Helper()
	log, _ := io.ReadAll(p.stderr)
	_ = p.Wait()
	if err := json.Unmarshal(p.stdout.Bytes(), result); err != nil || p.ProcessState.ExitCode() != code {
		t.Fatalf("%q exited with %d, and printed %q and %s", p.Args[3:], p.ProcessState.ExitCode(), p.stdout.String(), log)
	}
}

// runOnAFarm leaves all the jobs of a command to a worker's process, and returns how many that did.
func runOnAFarm(t *testing.T, result any, args ...string) int {
	t.Setenv(tokenVariable, "secret")
	coordinator := startLabProcess(t, append(args, "--listen", "0", "--workers", "0", "--json")...)
	line, _ := coordinator.stderr.ReadString('\n')
	_, url, found := strings.Cut(strings.TrimSpace(line), "--nats ")
	if !found || !strings.HasPrefix(url, "nats://127.0.0.1:") {
		t.Fatalf("the coordinator said %q", line)
	}
	var work struct{ Jobs int }
	startLabProcess(t, "worker", "--nats", url, "--workers", "1", "--once", "--json").finish(t, 0, &work)
	coordinator.finish(t, 0, result)
	return work.Jobs
}

func TestAMatchOnAFarmIsTheMatchPlayedHere(t *testing.T) {
	match := []string{"match", "champion", "stockfish:depth=1,pick=2-3", "--games", "4", "--max-plies", "24", "--seed", "9"}
	var there, here arena.Summary
	jobs := runOnAFarm(t, &there, match...)
	if runLabJSON(t, &here, match...); !reflect.DeepEqual(there, here) || jobs < 4 {
		t.Errorf("a worker did %d jobs:\n%s\nand here:\n%s", jobs, there, here)
	}
}

func TestLessonsFromAFarmAreThoseLabelledHere(t *testing.T) {
	teach := []string{"teach", "--from", "champion", "--rounds", "1", "--lessons", "60", "--endings", "0", "--examples", "1", "--depth", "1", "--seed", "3"}
	there, here := t.TempDir(), t.TempDir()
	jobs := runOnAFarm(t, new(any), append(teach, "--out", there)...)
	runLabJSON(t, new(any), append(teach, "--out", here)...)
	paths, _ := filepath.Glob(filepath.Join(here, "lessons", "*"))
	if jobs == 0 || len(paths) == 0 {
		t.Fatalf("a worker did %d jobs, and there are %d files of lessons", jobs, len(paths))
	}
	for _, path := range paths {
		want, _ := os.ReadFile(path)
		if got, err := os.ReadFile(filepath.Join(there, "lessons", filepath.Base(path))); err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s differs on the farm (%v)", filepath.Base(path), err)
		}
	}
}

func TestAnInterruptKeepsTheGamesAndEndsTheEngines(t *testing.T) {
	stockfish, err := uciclient.FindStockfish("")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	engine, pids, games := filepath.Join(dir, "engine"), filepath.Join(dir, "pids"), filepath.Join(dir, "games.pgn")
	if err := os.WriteFile(engine, fmt.Appendf(nil, "#!/bin/sh\necho $$ >>%q\nexec %q\n", pids, stockfish), 0o700); err != nil {
		t.Fatal(err)
	}
	p := startLabProcess(t, "match", "random", "uci:"+engine+",depth=1", "--games", "100000", "--workers", "2", "--pgn", games, "--json")
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if info, err := os.Stat(games); err == nil && info.Size() > 0 {
			break
		}
	}
	_ = p.Process.Signal(os.Interrupt)
	var summary arena.Summary
	if p.finish(t, 1, &summary); summary.Complete || summary.Games != countGames(t, games) || len(summary.Faults) > 0 {
		t.Errorf("with %d games in the PGN:\n%s", countGames(t, games), summary)
	}
	started, _ := os.ReadFile(pids)
	for line := range bytes.Lines(started) {
		var pid int
		if _, err := fmt.Sscan(string(line), &pid); err != nil || syscall.Kill(pid, 0) == nil {
			t.Errorf("engine %q is still running (%v)", line, err)
		}
	}
}
