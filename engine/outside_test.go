package engine_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Go refuses another module our internal packages, so the program compiles only if it needs none.
func TestThePublicPackagesServeAnotherModule(t *testing.T) {
	const module = "github.com/swarmchess/swarmchess"
	root, rootErr := filepath.Abs("..")
	requirements, modErr := os.ReadFile("../go.mod")
	sums, sumErr := os.ReadFile("../go.sum")
	// With our own requirements and sums, it needs no module that we do not.
	mod := strings.Replace(string(requirements), "module "+module, "module example.org/outside", 1) +
		fmt.Sprintf("\nrequire %s v0.0.0\nreplace %[1]s => %q\n", module, root)
	dir := t.TempDir()
	if err := errors.Join(rootErr, modErr, sumErr, os.CopyFS(dir, os.DirFS("testdata/outside")),
		os.WriteFile(filepath.Join(dir, "go.mod"), []byte(mod), 0o600), os.WriteFile(filepath.Join(dir, "go.sum"), sums, 0o600)); err != nil {
		t.Fatal(err)
	}
	run := exec.CommandContext(t.Context(), "go", "run", ".")
	run.Dir, run.Env = dir, append(os.Environ(), "GOWORK=off")
	var log strings.Builder
	run.Stderr = &log
	output, err := run.Output()
	if want := "e4d5 e-pawn pawn\nd5 white 1\n"; err != nil || string(output) != want {
		t.Errorf("it prints %q, want %q: %v\n%s", output, want, err, &log)
	}
}
