package ledger

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/job"
)

// An echo answers a job with its payload, and remembers which it was given.
type echo struct {
	job.Runner
	asked string
}

func (e *echo) Do(_ context.Context, j job.Job) ([]byte, error) {
	e.asked += string(j.Payload)
	return j.Payload, nil
}

// ask does a job for each digit, and returns those that the ledger did not know.
func ask(t *testing.T, path string, resume bool, digits string) string {
	t.Helper()
	runner := &echo{}
	l, err := Open(path, runner, resume)
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	for _, digit := range []byte(digits) {
		if digit == '-' {
			err = l.Forget()
		} else if result, fault := l.Do(t.Context(), job.Job{Kind: "echo", Payload: []byte{digit}}); fault != nil || string(result) != string(digit) {
			t.Fatalf("job %c gave %q, %v", digit, result, fault)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return runner.asked
}

func saved(t *testing.T, text []byte) string {
	path := filepath.Join(t.TempDir(), "games.jsonl")
	if err := os.WriteFile(path, text, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func frozen(t testing.TB) []byte {
	text, err := os.ReadFile("testdata/v1.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestAJobIsDoneOnceUntilItIsForgotten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "games.jsonl")
	for _, step := range []struct {
		resume     bool
		jobs, want string
	}{{true, "121", "12"}, {true, "123", "3"}, {true, "1-2", "2"}, {true, "12", "1"}, {false, "12", "12"}} {
		if got := ask(t, path, step.resume, step.jobs); got != step.want {
			t.Fatalf("of the jobs %s it ran %s, want %s", step.jobs, got, step.want)
		}
	}
}

func TestVersion1ReadsHoweverItWasSaved(t *testing.T) {
	text := frozen(t)
	for _, variant := range [][]byte{text, slices.Concat([]byte("\ufeff\n"), bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n\r\n")))} {
		if got := ask(t, saved(t, variant), true, "123"); got != "3" {
			t.Errorf("with %q it ran %s, want 3", variant, got)
		}
	}
}

func TestALineCutShortCostsOnlyItsOwnJob(t *testing.T) {
	text := frozen(t)
	for _, cut := range []int{2, 3, 20, 50} {
		path := saved(t, text[:len(text)-cut])
		if first, second := ask(t, path, true, "312"), ask(t, path, true, "312"); first != "32" || second != "" {
			t.Errorf("%d bytes short, it ran %q and then %q, want 32 and none", cut, first, second)
		}
	}
}

func TestAnotherFileIsRefusedAndKept(t *testing.T) {
	for text, want := range map[string]string{`{"format":"ledger","version":2}`: "newer", "my notes": "not a ledger"} {
		path := saved(t, []byte(text))
		_, err := Open(path, nil, true)
		if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || string(after) != text {
			t.Errorf("%q gives %v and becomes %q, want %q", text, err, after, want)
		}
	}
}

func FuzzWhatIsReadCanBeWrittenAndReadAgain(f *testing.F) {
	f.Add(frozen(f))
	f.Fuzz(func(t *testing.T, text []byte) {
		entries, _ := parse(text)
		clean := bytes.Clone(header)
		for _, e := range entries {
			clean = append(clean, e.line()...)
		}
		if again, err := parse(clean); err != nil || len(again) != len(entries) {
			t.Errorf("%d entries became %d (%v)", len(entries), len(again), err)
		}
	})
}
