package lab

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
)

// runLab runs swarmlab in this process.
func runLab(t *testing.T, args ...string) (stdout, stderr string, code int) {
	t.Helper()
	var out, log bytes.Buffer
	code = Main(t.Context(), args, strings.NewReader(""), &out, &log)
	return out.String(), log.String(), code
}

// runLabJSON runs a command that must succeed, and reads what it prints under --json.
func runLabJSON(t *testing.T, result any, args ...string) {
	t.Helper()
	stdout, stderr, code := runLab(t, append(args, "--json")...)
	if code != 0 {
		t.Fatalf("swarmlab %q exited with %d: %s", args, code, stderr)
	}
	if err := json.Unmarshal([]byte(stdout), result); err != nil {
		t.Fatalf("swarmlab %q printed %q: %v", args, stdout, err)
	}
}

func TestAnUnknownFlagIsBadUsage(t *testing.T) {
	if _, stderr, code := runLab(t, "--nonsense"); code != 2 || !strings.Contains(stderr, "nonsense") {
		t.Errorf("exit %d with %q, want 2 and the flag's name", code, stderr)
	}
}
