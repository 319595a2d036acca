package lab

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestConnect4KeepsItsJSON(t *testing.T) {
	want, err := os.ReadFile(filepath.Join("testdata", "connect4-v1.json"))
	if err != nil {
		t.Fatal(err)
	}
	var got, frozen connect4Result
	runLabJSON(t, &got, strings.Fields("connect4 --first E1 --second D1 --rows 5 --cols 6 --games 1000 --seed 1")...)
	decoder := json.NewDecoder(strings.NewReader(string(want)))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&frozen); err != nil || got.Outcomes != frozen.Outcomes || got.text() != frozen.text() {
		t.Errorf("got %+v, want %+v (%v)", got, frozen, err)
	}
}

func TestConnect4PlaysEachGame(t *testing.T) {
	for args, want := range map[string]string{
		"--first d1:s=2,sl=20 --scale 1.2 --games 10":                     "first (D1:s=2,sL=20)",
		"--rows 100 --cols 100 --games 3":                                 "100x100 cylinder, 4 in a line",
		"--game pathogen --games 2":                                       "20x20 cylinder, 14 in a line (directions: horizontal, kill: lone)",
		"--game Pathogen --cols 8 --kill ANY --directions all --games 2":  "20x8 cylinder, 8 in a line (directions: all, kill: any)",
		"--game tic-tac-toe --games 10":                                   "737, 363 and 160 of 1260",
		"--game tictactoe --watch":                                        "Turn 5, first",
		"--game pathogen --rows 4 --cols 4 --watch --games 20 --delay 0s": "(kills 1)",
	} {
		stdout, stderr, code := runLab(t, strings.Fields("connect4 --seed 1 "+args)...)
		if code != 0 || !strings.Contains(stdout, want) || strings.Contains(stdout, "\x1b") {
			t.Errorf("%s: exit %d with %q %q, want %q in plain text", args, code, stdout, stderr, want)
		}
	}
}

func TestWatchingConnect4LeavesTheJSONAlone(t *testing.T) {
	var watched, played connect4Result
	runLabJSON(t, &watched, "connect4", "--seed", "5", "--watch")
	runLabJSON(t, &played, "connect4", "--seed", "5", "--games", "1")
	if watched != played {
		t.Errorf("watched %+v, but played %+v", watched, played)
	}
}

func TestConnect4RefusesBadUsage(t *testing.T) {
	for args, want := range map[string]string{
		"--cols 3": "at least 4 columns", "--rows 101": "from 1 to 100", "--games 0": "from 1 to", "--second E2": `--second "E2"`,
		"--scale 0": "scale is 0", "--scale NaN": "scale is NaN", "--game chess": `game is "chess"`, "--kill any": "pathogen game",
		"--game pathogen --kill all": "want lone or any", "--game pathogen --directions up": "want horizontal or all",
		"--game tictactoe --rows 4": "no settings", "--delay 1s": "needs --watch",
	} {
		if _, stderr, code := runLab(t, strings.Fields("connect4 "+args)...); code != 2 || !strings.Contains(stderr, want) {
			t.Errorf("%s: exit %d with %q, want 2 and %q", args, code, stderr, want)
		}
	}
}
