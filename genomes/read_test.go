package genomes_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/fingerprint"
	"github.com/swarmchess/swarmchess/internal/mind/mindtest"
)

func sample(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func parse(t testing.TB, text string) *genomes.Genome {
	t.Helper()
	g, err := genomes.Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func encode(t testing.TB, g *genomes.Genome) string {
	t.Helper()
	text, err := g.Encode()
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestVersion1StillReadsWritesAndPlaysAsItDid(t *testing.T) {
	prints := map[string]string{"rules": "8ca868afc8c5c1c9", "drives": "003644925ad655ec", "learned": "7c68cd11e0d5ac0e"}
	for _, mind := range genomes.Minds() {
		text := sample(t, mind+"-v1.yaml")
		g := parse(t, text)
		if got := encode(t, g); got != text {
			t.Errorf("the %s sample is written back as\n%.2000s", mind, got)
		}
		if got, err := fingerprint.Of(g); err != nil || got.String() != prints[mind] {
			t.Errorf("the fingerprint of the %s sample is %v, %v, want %s", mind, got, err, prints[mind])
		}
	}
}

func TestALearnedGenomePlaysByTheSensesThatItNames(t *testing.T) {
	team, err := parse(t, sample(t, "learned-v1.yaml")).Swarm()
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]int{}
	for _, choice := range team.Rank(mindtest.Game(t, "7k/8/8/3n4/4P3/2N5/p7/K7 w - - 0 1", ""), 1) {
		got[choice.Move.String()] = choice.Bid
	}
	for move, want := range map[string]int{"c3d5": 4 * 75, "e4d5": 2 * 4 * 75, "c3a2": 2 * 75, "a1a2": 2*75 + 5, "e4e5": 2 * 75} {
		if bid, legal := got[move]; !legal || bid != want {
			t.Errorf("%s bids %d, want %d", move, bid, want)
		}
	}
}

func TestAFileReadsTheSameHoweverItIsSaved(t *testing.T) {
	clean := sample(t, "drives-v1.yaml")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	windows, _ := charmap.Windows1252.NewEncoder().String(clean)
	for name, text := range map[string]string{
		"JSON":             sample(t, "drives-v1.json"),
		"BOM and CRLF":     "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":           utf16,
		"Windows-1252":     windows,
		"blank lines":      "\n# mine\n" + strings.ReplaceAll(clean, "\n", "  \n\n"),
		"document markers": "---\n" + clean + "---\n",
		"letter case":      strings.NewReplacer("mind: drives", "Mind: Drives", "radius", "RADIUS", ": proportional", ": Proportional").Replace(clean),
		"quoted numbers":   strings.NewReplacer("version: 1", `version: "1"`, "250", `"250"`, "3.4", "'3.4'").Replace(clean),
		"decimal points":   strings.NewReplacer("version: 1", "version: 1.0", "250", "250.0", "radius: 4", "radius: 4.0").Replace(clean),
		"empty sections":   clean + "kinds:\npieces: {}\nweights:\nsilent: off\n",
	} {
		if g, err := genomes.Parse([]byte(text)); err != nil || encode(t, g) != clean {
			t.Errorf("%s: got %+v, %v", name, g, err)
		}
	}
}

func TestOtherProgramsSpellingsAreRead(t *testing.T) {
	if g := parse(t, `{"version": 1, "mind": "rules", "name": "a\/b \ud83d\udc1d \\ud83d"}`); g.Name != `a/b 🐝 \ud83d` {
		t.Errorf("JSON's escapes give the name %q", g.Name)
	}
	if g := parse(t, "version: 1\nmind: rules\nkinds: {rook: &far {long_range: Yes}, queen: *far}"); g.Kinds["queen"]["long_range"] != 1 {
		t.Errorf("an alias gives %v", g.Kinds)
	}
	clean := sample(t, "learned-v1.yaml")
	if folded := strings.ReplaceAll(clean, strings.Repeat("A", 70), strings.Repeat("A", 70)+"\n      "); encode(t, parse(t, folded)) != clean {
		t.Error("weights on folded lines read differently")
	}
}

func TestABadFileNamesItsFault(t *testing.T) {
	const rules, learned = "version: 1\nmind: rules\n", "version: 1\nmind: learned\nweights:\n"
	for text, want := range map[string]string{
		"# nothing\n":                          "the file is empty",
		"1. e4 e5":                             "line 1: want keys with values",
		rules + "genes:\n\tradius: 1":          "line 4 is indented with a tab",
		"genes: [":                             "not YAML or JSON",
		rules + "---\n" + rules:                "a file holds one",
		"mind: rules":                          "add `version: 1`",
		"version: 2\nmind: new\nshape: 3":      "format version 2 is newer than this Swarmchess",
		"version: one":                         `version is "one", want 1`,
		"version: 1":                           "the mind is missing",
		"version: 1\nmind: minimax":            `mind is "minimax", want one of rules, drives, learned`,
		rules + "gens: {}":                     `line 3: unknown key "gens"; the nearest is "genes"`,
		rules + "Mind: drives":                 `line 3: "mind" is set twice`,
		rules + "genes: {raduis: 2}":           `unknown rules gene "raduis"; the nearest is "radius"`,
		rules + "genes: {radius: 8}":           "radius is 8, want 0 to 7",
		rules + "genes: {radius: 2.5}":         "want a whole number",
		rules + "genes: {radius: nan}":         "radius is NaN",
		rules + "genes:\n  radius: 2,5":        `line 4: radius is "2,5", want a number`,
		rules + "genes:\n  radius:":            `radius is "", want a number`,
		rules + "genes: {nerve: bold}":         "want one of base, cautious, courageous",
		rules + "genes: [radius]":              "genes: line 3: want keys with values",
		rules + "kinds: {knights: {}}":         `the nearest is "knight"`,
		rules + "pieces: {king: {radius: -1}}": "pieces: king: radius is -1",
		rules + "arbitration: vote":            "want highest or proportional",
		rules + "spread: 2.5":                  "want a whole number",
		rules + "spread: -1":                   "spread is -1",
		rules + "silent: maybe":                "want true or false",
		rules + `name: "a\nb"`:                 "want one line",
		rules + "origin: {sead: 1}":            `the nearest is "seed"`,
		rules + "weights: [{name: a, columns: 1, values: AA==}]": "takes no weights",
		learned: "needs the table head.hidden",
		learned + "- {name: a, columns: 1, values: '*'}":           "want plain base64",
		learned + "- {name: a, columns: 1, values: [1, 2]}":        "want plain base64",
		learned + "- {name: a, columns: 1, values: gA==}":          "weight 1 is damaged",
		learned + "- {name: a, columns: 2, values: AA==}":          "do not fill rows of 2",
		learned + "- {name: smell, columns: 1, values: AA==}":      "a newer Swarmchess may have it",
		learned + "- {name: head.kinds, columns: 1, values: AA==}": "table head.kinds has 1 values",
		learned + "- &a {name: a}\n- *a":                           "cannot be an alias",
		strings.Repeat("1,", 600_000):                              "not a genome",
	} {
		if _, err := genomes.Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q gives %v, want %q", text, err, want)
		}
	}
	if _, err := genomes.Parse(make([]byte, 32<<20+1)); err == nil || !strings.Contains(err.Error(), "larger than the limit") {
		t.Errorf("a huge file gives %v", err)
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{"rules-v1.yaml", "drives-v1.yaml", "drives-v1.json"} {
		f.Add([]byte(sample(f, name)))
	}
	f.Add([]byte("version: 1\nmind: learned\nweights: [{name: head.kinds, columns: 2, values: AoAB}]")) // a whole one would slow the fuzzer
	f.Fuzz(func(t *testing.T, text []byte) {
		g, err := genomes.Parse(text)
		if err != nil {
			return
		}
		written := encode(t, g)
		again := parse(t, written)
		if encode(t, again) != written || again.Name != g.Name || again.Description != g.Description || !reflect.DeepEqual(again.Weights(), g.Weights()) {
			t.Fatalf("%+v is written as %q, which reads as %+v", g, written, again)
		}
		team, err := g.Swarm()
		if err != nil {
			t.Fatal(err)
		}
		if _, ok := team.Choose(mindtest.Game(t, "", ""), 1); !ok {
			t.Fatal("it has no first move")
		}
	})
}
