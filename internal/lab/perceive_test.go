package lab

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	positionSix = "8/8/7k/4pPp1/3pP1P1/2pP3K/2P5/7B w - -"
	familiesEPD = "../likeness/testdata/families.epd"
)

func positionsFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "positions.epd")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestPerceiveShowsRolesAMoveAndAttention(t *testing.T) {
	stdout, stderr, code := runLab(t, append([]string{"perceive", "--seed", "1"}, strings.Fields(positionSix)...)...)
	for _, want := range []string{"the black king on h6 is overloaded", "Move: K", "Seed 1.", " 1 to 20", "█"} {
		if code != 0 || !strings.Contains(stdout, want) {
			t.Errorf("exit %d with %q, and no %q in\n%s", code, stderr, want, stdout)
		}
	}
}

// hasKeysOf reports whether a JSON value has every key of a sample, at every depth.
func hasKeysOf(value, sample any) bool {
	switch sample := sample.(type) {
	case map[string]any:
		object, _ := value.(map[string]any)
		for key, inner := range sample {
			if got, found := object[key]; !found || !hasKeysOf(got, inner) {
				return false
			}
		}
	case []any:
		list, _ := value.([]any)
		return len(list) > 0 && hasKeysOf(list[0], sample[0])
	}
	return true
}

func TestPerceiveKeepsTheKeysOfVersion1(t *testing.T) {
	text, err := os.ReadFile("testdata/perceive-v1.json")
	var samples map[string]any
	if err != nil || json.Unmarshal(text, &samples) != nil {
		t.Fatal("cannot read the sample:", err)
	}
	for name, args := range map[string][]string{"one": {"--fen", positionSix}, "like": {"--like", positionSix, "--in", familiesEPD}} {
		var got any
		if runLabJSON(t, &got, append([]string{"perceive", "--seed", "1"}, args...)...); samples[name] == nil || !hasKeysOf(got, samples[name]) {
			t.Errorf("%v lacks a key of %v", got, samples[name])
		}
	}
}

func TestPerceiveLikeListsTheBestTenInOrder(t *testing.T) {
	var result likeResult
	runLabJSON(t, &result, "perceive", "--seed", "1", "--like", "5k2/8/8/3n4/8/8/Q3K3/8 b - -", "--in", familiesEPD)
	if len(result.Matches) != 10 || !strings.HasPrefix(result.Matches[0].ID, "fork-") || len(result.Matches[0].Mapping) < 3 {
		t.Fatalf("got %+v", result)
	}
	for i, match := range result.Matches[1:] {
		if match.Likeness > result.Matches[i].Likeness {
			t.Errorf("%s comes after %s", match.ID, result.Matches[i].ID)
		}
	}
}

func TestPerceiveLikeNamesABadLineAndGoesOn(t *testing.T) {
	path := positionsFile(t, "\ufeff8/1k6/1Pp1K3/2Pp4/3P4/8/8/8 w - - id \"ten\";\r\n\r\n8/8/8/8 w - -\r\n")
	stdout, stderr, code := runLab(t, "perceive", "--like", positionSix, "--in", path)
	if code != 0 || !strings.Contains(stderr, "line 3") || !strings.Contains(stdout, "1. ten") || !strings.Contains(stdout, "skipped: 1") {
		t.Errorf("exit %d with %q and\n%s", code, stderr, stdout)
	}
}

func TestCapyblancaRefusesBadInput(t *testing.T) {
	reproduce := []string{"reproduce", "capyblanca", "--out", t.TempDir(), "--families"}
	for _, c := range []struct {
		args []string
		code int
		want string
	}{
		{[]string{"perceive"}, 2, "give a position"},
		{[]string{"perceive", "8/8/8/8/8/8/8/K7 w - -"}, 2, "black has 0 kings"},
		{[]string{"perceive", positionSix, "--fen", positionSix}, 2, "one position too many"},
		{[]string{"perceive", "--like", positionSix}, 2, "--in"},
		{[]string{"perceive", positionSix, "--in", familiesEPD}, 2, "--like"},
		{[]string{"perceive", "--like", positionSix, "--in", "missing.epd"}, 1, "missing.epd"},
		{[]string{"perceive", "--like", positionSix, "--in", "-"}, 1, "standard input: it holds no position"},
		{[]string{"perceive", "--like", positionSix, "--in", positionsFile(t, "a letter\n")}, 1, "line 1"},
		{append(reproduce, positionsFile(t, positionSix)), 1, "has no family"},
		{append(reproduce, positionsFile(t, positionSix+` c0 "six";`)), 1, "alone in the family"},
	} {
		if stdout, stderr, code := runLab(t, c.args...); code != c.code || stdout != "" || !strings.Contains(stderr, c.want) {
			t.Errorf("%q: exit %d with %q, want %d and %q", c.args, code, stderr, c.code, c.want)
		}
	}
}

func TestReproduceCapyblancaReportsEveryFigure(t *testing.T) {
	var result reproductionResult
	runLabJSON(t, &result, "reproduce", "capyblanca", "--runs", "10", "--seed", "1", "--out", t.TempDir(), "--families", familiesEPD)
	page, err := os.ReadFile(result.Report)
	if err != nil || result.Results == nil {
		t.Fatalf("got %+v, %v", result, err)
	}
	for _, want := range []string{
		`aria-label="Pieces found against squares seen`, `aria-label="Codelets until the position is understood`,
		`aria-label="Pairs made`, "strong players 9.32", "inside c5-h8", "protected-passer",
	} {
		if !strings.Contains(string(page), want) {
			t.Errorf("the report lacks %q", want)
		}
	}
}
