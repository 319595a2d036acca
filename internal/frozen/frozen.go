// Package frozen holds tests to the files in their testdata: samples of a
// released format, which are never edited, and golden texts, which -update rewrites.
package frozen

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the golden texts")

// Golden fails unless the text is what the file holds.
func Golden(t *testing.T, path, text string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if want := strings.ReplaceAll(string(read(t, path)), "\r\n", "\n"); text != want {
		t.Errorf("%s is now\n%s", path, text)
	}
}

// Check reads a JSON sample into a value, and fails unless writing the value
// gives all of the sample again. So a format may gain a field, but not lose or rename one.
func Check(t *testing.T, path string, value any) {
	t.Helper()
	sample := read(t, path)
	if err := json.Unmarshal(sample, value); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
	written, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	now := leaves(t, written)
	for place, want := range leaves(t, sample) {
		if got, kept := now[place]; !kept || got != want {
			t.Errorf("%s: %s was %v, and is now %v", path, place, want, got)
		}
	}
}

func read(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// leaves returns the plain values of a JSON text, by their places in it.
func leaves(t *testing.T, text []byte) map[string]any {
	var root any
	if err := json.Unmarshal(text, &root); err != nil {
		t.Fatal(err)
	}
	found := map[string]any{}
	var walk func(place string, value any)
	walk = func(place string, value any) {
		switch v := value.(type) {
		case map[string]any:
			for key, child := range v {
				walk(place+"."+key, child)
			}
		case []any:
			for i, child := range v {
				walk(fmt.Sprintf("%s[%d]", place, i), child)
			}
		default:
			found[place] = v
		}
	}
	walk("", root)
	return found
}
