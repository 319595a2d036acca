package lab

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/report"
)

func TestReproduceConnect4ReportsEveryFigure(t *testing.T) {
	out := filepath.Join(t.TempDir(), "new")
	var result reproductionResult
	runLabJSON(t, &result, "reproduce", "connect4", "--games", "100", "--seed", "1", "--out", out)
	page, err := os.ReadFile(filepath.Join(out, "connect4-report.html"))
	if err != nil || result.Version != 1 || result.Results == nil {
		t.Fatalf("got %+v, %v", result, err)
	}
	wanted := []string{"swarmlab reproduce connect4 --seed=1 --games=100", "does not follow from those rules"}
	for figure := 2; figure <= 7; figure++ {
		wanted = append(wanted, fmt.Sprintf(`role="img" aria-label="Figure %d`, figure))
	}
	for _, want := range wanted {
		if !strings.Contains(string(page), want) {
			t.Errorf("the report lacks %q", want)
		}
	}
	for _, what := range []string{"[D1, E1] on 5x6", "[E1, D1] on 5x6", "Random play: first wins"} {
		if !slices.ContainsFunc(result.Comparisons, func(c report.Comparison) bool {
			return strings.HasPrefix(c.What, what) && c.Verdict == report.Disagrees
		}) {
			t.Errorf("%q is not shown to disagree: %+v", what, result.Comparisons)
		}
	}
}

func TestReproduceOverwritesOnlyWhenForced(t *testing.T) {
	out := filepath.Join(t.TempDir(), "mine.html")
	if err := os.WriteFile(out, []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	args := []string{"reproduce", "connect4", "--games", "100", "--out", out}
	_, stderr, code := runLab(t, args...)
	if kept, _ := os.ReadFile(out); code != 2 || !strings.Contains(stderr, "--force") || string(kept) != "mine" {
		t.Errorf("exit %d with %q, leaving %.20q", code, stderr, kept)
	}
	stdout, _, code := runLab(t, append(args, "--force")...)
	if page, _ := os.ReadFile(out); code != 0 || !strings.Contains(stdout, out) || !strings.HasPrefix(string(page), "<!DOCTYPE html>") {
		t.Errorf("with --force: exit %d, leaving %.20q", code, page)
	}
	if _, stderr, code := runLab(t, "reproduce", "connect4", "--out", filepath.Join(out, "under-a-file.html")); code != 1 || !strings.Contains(stderr, "cannot save") {
		t.Errorf("an impossible path: exit %d with %q", code, stderr)
	}
}
