package config

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

// isolateSettings hides the user's own settings, and returns an empty working directory.
func isolateSettings(t *testing.T) string {
	t.Helper()
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, envPrefix) || strings.HasPrefix(name, "LICHESS_") {
			t.Setenv(name, "")
		}
	}
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	dir := t.TempDir()
	t.Chdir(dir)
	return dir
}

func saveSettings(t testing.TB, dir, text string) string {
	t.Helper()
	path := filepath.Join(dir, fileName)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func mustLoadSettings(t *testing.T, path string) *Settings {
	t.Helper()
	s, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestNoFileAndAnEmptyOneGiveTheDefaults(t *testing.T) {
	isolateSettings(t)
	if got := mustLoadSettings(t, ""); !reflect.DeepEqual(got, Default()) {
		t.Errorf("got %+v, want %+v", got, Default())
	}
	for _, text := range []string{"", "# nothing\n", "---\n", "genome:\nlichess:\n", "{}"} {
		if got := mustLoadSettings(t, saveSettings(t, t.TempDir(), text)); got.Genome != Default().Genome {
			t.Errorf("%q gives the genome %q", text, got.Genome)
		}
	}
}

func TestTheFrozenSampleReadsHoweverItIsSaved(t *testing.T) {
	data, err := os.ReadFile("testdata/v1.yaml")
	if err != nil {
		t.Fatal(err)
	}
	isolateSettings(t)
	clean := string(data)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for name, text := range map[string]string{
		"clean": clean, "BOM": "\ufeff" + clean, "CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "UTF-16": wide,
		"case":   strings.NewReplacer("multipv", "MultiPV", "true", "Yes", "lichess:", "LICHESS:", "0ms", "0 MS").Replace(clean),
		"dotted": strings.Replace(clean, "lichess:\n  url", "lichess.url", 1),
	} {
		dir := t.TempDir()
		got := mustLoadSettings(t, saveSettings(t, dir, text))
		want := &Settings{
			File: filepath.Join(dir, fileName), Genome: filepath.Join(dir, "genomes/mine.yaml"), Stockfish: filepath.Join(dir, "bin/stockfish"),
			Seed: 42, MultiPV: 3, Explain: true, Pace: 1500 * time.Millisecond, MoveOverhead: 250 * time.Millisecond,
			Chess960: true, LimitStrength: true, Elo: 900, Lichess: got.Lichess,
		}
		if !reflect.DeepEqual(got, want) || got.Lichess.URL != "https://lichess.example" {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestTheStrongestSourceWins(t *testing.T) {
	dir := isolateSettings(t)
	userDir, _ := os.UserConfigDir()
	for i, set := range []func(){
		func() { saveSettings(t, userDir, "seed: 1") },
		func() { saveSettings(t, filepath.Join(userDir, "swarmchess"), "seed: 2") },
		func() { saveSettings(t, dir, "seed: 3") },
		func() { t.Setenv("SWARMCHESS_CONFIG", saveSettings(t, t.TempDir(), "seed: 4")) },
		func() { t.Setenv("SWARMCHESS_SEED", "5") },
	} {
		set()
		if got := mustLoadSettings(t, "").Seed; got != i+1 {
			t.Errorf("seed is %d, want %d", got, i+1)
		}
	}
	t.Setenv("LICHESS_URL", "https://a.example")
	if got := mustLoadSettings(t, "").Lichess.URL; got != "https://a.example" {
		t.Errorf("LICHESS_URL gives %q", got)
	}
	t.Setenv("SWARMCHESS_LICHESS_URL", "https://b.example")
	if got := mustLoadSettings(t, "").Lichess.URL; got != "https://b.example" {
		t.Errorf("SWARMCHESS_LICHESS_URL gives %q", got)
	}
}

func TestNamesAreNotTakenForPaths(t *testing.T) {
	isolateSettings(t)
	path := saveSettings(t, t.TempDir(), "genome: Paper-Base\nstockfish: stockfish-17")
	if s := mustLoadSettings(t, path); s.Genome != "paper-base" || s.Stockfish != "stockfish-17" {
		t.Errorf("got %q and %q", s.Genome, s.Stockfish)
	}
	t.Setenv("SWARMCHESS_GENOME", "mine.yaml")
	if s := mustLoadSettings(t, path); s.Genome != "mine.yaml" {
		t.Errorf("a variable's path became %q", s.Genome)
	}
}

func TestErrorsNameTheirCause(t *testing.T) {
	dir := isolateSettings(t)
	for text, want := range map[string]string{
		"seed: 1\ngenom: random":     `line 2: unknown key "genom": the nearest known one is "genome"`,
		"lichess:\n  tokn: x":        `"lichess.token"`,
		"lichss:\n  token: x":        `is "lichess"`,
		"token: x":                   `"lichess.token"`,
		"novelty: 1\nversion: 2":     "version 2 is newer",
		"version: one":               `version is "one"`,
		"seed: 1\nSeed: 2":           "line 2: seed is set twice",
		"seed: 1.5":                  "want a whole number",
		"multipv: 257":               "want 1 to 256",
		"pace: 500":                  "with its unit",
		"pace: -1s":                  "want 0s to 1m",
		"explain: maybe":             "want true or false",
		"genome: [a, b]":             "takes one value",
		"lichess: secret":            "want keys with values",
		"- genome":                   "want keys with values",
		"lichess:\n\turl: x":         "line 2 is indented with a tab",
		"seed:\u00a01\nelo: 2":       "line 1 has a no-break space",
		"```yaml\nseed: 1":           "line 1 is a Markdown fence",
		"seed: [":                    "not YAML",
		"seed: 1\n---\nseed: 2":      "second document",
		strings.Repeat("#", 1<<20+1): "larger than the limit",
	} {
		_, err := Load(saveSettings(t, dir, text))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), fileName) || strings.Contains(err.Error(), "secret") {
			t.Errorf("%.40q: got %v, want the file's name and %q", text, err, want)
		}
	}
	if _, err := Load("absent.yaml"); err == nil || !strings.Contains(err.Error(), "absent.yaml") {
		t.Errorf("a missing file gives %v", err)
	}
	t.Setenv("SWARMCHESS_ELO", "high")
	if _, err := Load(saveSettings(t, dir, "")); err == nil || !strings.Contains(err.Error(), `SWARMCHESS_ELO: elo is "high"`) {
		t.Errorf("a bad variable gives %v", err)
	}
}

func TestListsRecordsAndMaps(t *testing.T) {
	type band struct {
		Below  int    `mapstructure:"below"`
		Genome string `mapstructure:"genome" config:"genome"`
	}
	type sample struct {
		Names  []string                 `mapstructure:"names"`
		Speeds []string                 `mapstructure:"speeds"`
		Bands  []band                   `mapstructure:"bands"`
		Waits  map[string]time.Duration `mapstructure:"waits"`
		Share  *float64                 `mapstructure:"share"`
	}
	got := sample{Names: []string{"a", "b", "c"}}
	root := setting{key: "x", value: reflect.ValueOf(&got).Elem()}
	for i, text := range []string{"[007, 1e3]", "blitz, rapid", "[{below: 9, Genome: RANDOM}]", "{Blitz: 2d}", "0.5"} {
		if err := settingsOf(root.value, "")[i].readVariable(text); err != nil {
			t.Fatal(err)
		}
	}
	want := sample{[]string{"007", "1e3"}, []string{"blitz", "rapid"}, []band{{9, "random"}}, map[string]time.Duration{"blitz": 48 * time.Hour}, new(0.5)}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if err := settingsOf(root.value, "")[2].readVariable("[{belo: 9}]"); err == nil || !strings.Contains(err.Error(), `"bands.below"`) {
		t.Errorf("a mistyped key in a list gives %v", err)
	}
}

func FuzzLoad(f *testing.F) {
	for _, text := range []string{"seed: 1", "lichess: &a {url: *a}", "{\"pace\": \"1s\"}", "? [a]\n: b", "lichess.url: x"} {
		f.Add(text)
	}
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := Load(saveSettings(t, dir, text)); err == nil && (s.MultiPV < 1 || s.MultiPV > 256 || s.Seed < 0 || s.Pace < 0) {
			t.Errorf("%q gives %+v", text, s)
		}
	})
}
