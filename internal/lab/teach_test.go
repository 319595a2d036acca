package lab

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/teach"
)

func TestTeachLeavesAGenomeAndGoesOnWithItsOwnSettings(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "pupil")
	var first, second teach.Result
	runLabJSON(t, &first, "teach", "--out", dir, "--rounds", "1", "--lessons", "100", "--endings", "0", "--examples", "300",
		"--depth", "2", "--without", "King, pawns", "--radius", "3", "--seed", "4")
	if _, stderr, code := runLab(t, "teach", "--out", dir); code != 2 || !strings.Contains(stderr, "--resume") {
		t.Errorf("a second run in the directory exits with %d: %s", code, stderr)
	}
	runLabJSON(t, &second, "teach", "--out", dir, "--resume", "--rounds", "2")
	g, err := genomes.ReadFile(second.Genome)
	if err != nil {
		t.Fatal(err)
	}
	lacking := !slices.ContainsFunc(g.Weights(), func(t genomes.Table) bool { return strings.HasPrefix(t.Name, "king.") })
	if second.ResumedFrom != 1 || second.Examples <= first.Examples || g.Name != "pupil" || g.Genes["radius"] != 3 || !lacking || !strings.Contains(g.Origin.Command, "--lessons=100") {
		t.Errorf("the result is %+v, with genes %v from %q", second, g.Genes, g.Origin.Command)
	}
	if _, err := os.Stat(filepath.Join(dir, "curve.svg")); err != nil {
		t.Error(err)
	}
}

func TestTeachNamesWhatIsWrong(t *testing.T) {
	for cause, args := range map[string][]string{
		"the groups of senses are": {"--without", "smell"},
		"--deep-share":             {"--deep-share", "NaN"},
		"--rate":                   {"--rate", "0"},
		"goes with --pgn":          {"--player", "Me"},
		"only a learned one":       {"--from", "paper-base"},
		"absent.pgn":               {"--pgn", "absent.pgn"},
		"holds no lessons":         {"--library", "absent"},
	} {
		dir := filepath.Join(t.TempDir(), "run")
		if _, stderr, code := runLab(t, append([]string{"teach", "--out", dir}, args...)...); code == 0 || !strings.Contains(stderr, cause) {
			t.Errorf("%v exits with %d: %s", args, code, stderr)
		}
		if _, err := os.Stat(dir); err == nil {
			t.Errorf("%v leaves a directory that the next try would refuse", args)
		}
	}
}
