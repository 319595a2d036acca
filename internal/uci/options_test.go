package uci

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/swarmchess/swarmchess/genomes"
)

func saveGenome(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

const mine = "version: 1\nname: mine\nmind: rules\n"

func TestEveryOptionTakesItsOwnDefaultAndBounds(t *testing.T) {
	var names, script []string
	for _, line := range talk(t, "uci").after("option name ") {
		name, rest, _ := strings.Cut(line, " type ")
		words := strings.Fields(rest)
		for i := len(words) - 1; i > 1; i -= 2 { // the default comes last
			script = append(script, "setoption name "+strings.ToUpper(name)+" value "+words[i])
		}
		names = append(names, name)
	}
	wantLines(t, names, "Genome", "GenomeFile", "Seed", "MultiPV", "Explain", "Pace", "Move Overhead", "UCI_Chess960",
		"UCI_LimitStrength", "UCI_Elo", "Hash", "Threads", "Ponder", "SyzygyPath", "UCI_ShowWDL")
	wantLines(t, talk(t, append(script, "setoption name GenomeFile", "setoption name SyzygyPath value", "uci")...), talk(t, "uci")...)
}

func TestTheDeclaredDefaultsAreTheSettings(t *testing.T) {
	settings := cheapSettings()
	settings.Genome, settings.Seed, settings.Pace, settings.Explain, settings.Elo = "Random", 7, time.Second, true, 0
	got := talkWith(t, settings, "uci")
	for _, want := range []string{
		"Genome type combo default random ", "Seed type spin default 7 ", "Pace type spin default 1000 ", "Explain type check default true",
		fmt.Sprintf("UCI_Elo type spin default %d min %[1]d ", genomes.Levels()[0].Elo),
	} {
		if got.after("option name "+want) == nil {
			t.Errorf("no %q in %q", want, got)
		}
	}
}

func TestABadOptionIsQuotedAndChangesNothing(t *testing.T) {
	want := talk(t, "d", "uci")
	for option, culprit := range map[string]string{
		"MultiPW value 2":                        `"MultiPW": the nearest known one is MultiPV`,
		"MultiPV value 0":                        `"0": want a whole number from 1 to 256`,
		"Seed value 2147483648":                  `"2147483648"`,
		"Move  Overhead value soon":              `Move Overhead is not set to "soon"`,
		"Explain value perhaps":                  `"perhaps"`,
		"UCI_Elo value high":                     `"high"`,
		"Genome value nobody":                    `"nobody"`,
		`GenomeFile value C:\My Files\a  b.yaml`: `"C:\My Files\a  b.yaml"`,
		"GenomeFile value " + t.TempDir():        "is not a file",
		"GenomeFile value " + saveGenome(t, "bad.yaml", mine+"genes: {radius: 99}"): "radius",
	} {
		got := talk(t, "setoption name "+option, "d", "uci")
		if wantLines(t, got[1:], want...); !strings.Contains(got.told(), culprit) {
			t.Errorf("%s gives %q, want %s in it", option, got.told(), culprit)
		}
	}
}

func TestStrengthOutranksTheFileWhichOutranksTheName(t *testing.T) {
	levels := genomes.Levels()
	got := talk(t,
		"setoption name GenomeFile value "+saveGenome(t, "a value  b.yaml", mine), "setoption name Genome value Random", "d",
		"setoption name UCI_LimitStrength value true", "d",
		"setoption name UCI_Elo value -5", "d",
		"setoption name UCI_LimitStrength value false", "d",
		"setoption name GenomeFile value <empty>", "d")
	wantLines(t, got.after("Genome: "), "mine", levels[len(levels)-1].Name, levels[0].Name, "mine", "random")
}

func TestAGenomeFileFromTheSettings(t *testing.T) {
	settings := cheapSettings()
	settings.Genome = saveGenome(t, "my default type.yaml", mine)
	declared := talkWith(t, settings, "uci").after("option name GenomeFile type string default ")[0]
	if strings.Contains(declared, " default ") {
		t.Errorf("a client would cut %q", declared)
	}
	const choose = "setoption name Genome value random"
	wantLines(t, talkWith(t, settings, "d", choose, "d").after("Genome: "), "mine", "random")
	wantLines(t, talkWith(t, settings, choose, "setoption name GenomeFile value "+declared, "d").after("Genome: "), "mine")

	settings.Genome = "absent.yaml"
	if got := talkWith(t, settings, "isready", "go"); !strings.Contains(got.told(), "absent.yaml") || len(got.after("info string")) != 1 || got.moves()[0] == noMove {
		t.Errorf("a missing file gives %q", got)
	}
}
