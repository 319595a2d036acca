package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// binary is the engine as users build it.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "swarmchess")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "swarmchess.exe") // Windows needs the suffix, and the others do not mind
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("building the engine: %v\n%s", err, output))
	}
	m.Run()
}

// engineIn returns the command of an engine that has no settings but those in dir.
func engineIn(t testing.TB, dir string, args ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), binary, args...)
	command.Dir, command.Env = dir, []string{"HOME=" + dir, "AppData=" + dir}
	return command
}

func run(t *testing.T, command *exec.Cmd, input string) (stdout, stderr string, code int) {
	t.Helper()
	var out, log bytes.Buffer
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(input), &out, &log
	if err := command.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return out.String(), log.String(), command.ProcessState.ExitCode()
}

func TestTheCommandLine(t *testing.T) {
	for _, c := range []struct {
		args, input, settings, want string
		code                        int
	}{
		{input: "uci\nisready\ngo infinite", want: "\nbestmove "},
		{args: "--version", want: "Swarmchess "},
		{args: "--help", want: "--config FILE"},
		{args: "--genome random bench", settings: "genome: paper-base", want: "Genome: random\nFingerprint: "},
		{args: "go perft 2", want: "Nodes searched: 400\n"},
		{input: "d", settings: "genome: paper-base\nlichess: {token: abc}", want: "Genome: paper-base\n"},
		{input: "uci", settings: "genom: random", want: `nearest known one is "genome"`, code: 1},
		{args: "--config absent.yaml", want: "absent.yaml", code: 1},
		{args: "--nonsense", want: "nonsense", code: 2},
		{args: "nonsense", want: "nonsense", code: 2},
	} {
		dir := t.TempDir()
		if c.settings != "" {
			if err := os.WriteFile(filepath.Join(dir, "swarmchess.yaml"), []byte(c.settings), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		stdout, stderr, code := run(t, engineIn(t, dir, strings.Fields(c.args)...), c.input)
		if said := map[bool]string{true: stdout, false: stderr}[code == 0]; code != c.code || !strings.Contains(said, c.want) || code == 0 && stderr != "" {
			t.Errorf("%+v: exit %d with %q and %q", c, code, stdout, stderr)
		}
	}
}

func TestQuitEndsTheEngineWhileItsInputIsOpen(t *testing.T) {
	command := engineIn(t, t.TempDir())
	stdin, err := command.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	fmt.Fprint(stdin, "go infinite\nquit\n")
	if output, err := command.Output(); err != nil || !bytes.Contains(output, []byte("bestmove ")) {
		t.Errorf("got %q, %v", output, err)
	}
}

func TestThePlayingProgramsLinkNothingOfTheLaboratory(t *testing.T) {
	const module = "github.com/swarmchess/swarmchess/"
	programs, err := os.ReadDir("..")
	if err != nil {
		t.Fatal(err)
	}
	for _, program := range programs {
		if !program.IsDir() || program.Name() == "swarmlab" {
			continue
		}
		t.Run(program.Name(), func(t *testing.T) {
			output, err := exec.Command("go", "list", "-deps", "../"+program.Name()).CombinedOutput()
			if err != nil || !bytes.Contains(output, []byte(module+"swarm\n")) {
				t.Fatalf("go list: %v\n%s", err, output)
			}
			for _, heavy := range []string{"github.com/nats-io/", "gonum.org/v1/plot", module + "internal/web", module + "internal/report", module + "internal/lab\n"} {
				if bytes.Contains(output, []byte(heavy)) {
					t.Errorf("it links %s", heavy)
				}
			}
		})
	}
}
