package lab

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/gauge"
	"github.com/swarmchess/swarmchess/internal/rating"
)

func countGames(t *testing.T, pgnPath string) int {
	t.Helper()
	text, err := os.ReadFile(pgnPath)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Count(string(text), "[Event ")
}

func TestMatchPrintsTheResultAndKeepsThePGN(t *testing.T) {
	path := filepath.Join(t.TempDir(), "games.pgn")
	var result struct {
		Wins, Draws, Losses int
		Score               float64
	}
	runLabJSON(t, &result, "match", "paper-threat", "random", "--games", "9", "--seed", "1", "--pgn", path, "--tc", "600+1")
	if result.Wins+result.Draws+result.Losses != 9 || result.Score != (float64(result.Wins)+float64(result.Draws)/2)/9 || countGames(t, path) != 9 {
		t.Errorf("result = %+v, with %d games in the PGN", result, countGames(t, path))
	}
	again := []string{"match", "random", "random", "--games", "1", "--openings", "startpos", "--colour", "black", "--pgn", path}
	if _, stderr, code := runLab(t, again...); code != 2 || !strings.Contains(stderr, "--force") || countGames(t, path) != 9 {
		t.Errorf("over an old file: exit %d with %q", code, stderr)
	}
	if stdout, _, _ := runLab(t, append(again, "--force")...); !strings.Contains(stdout, "random against random #2") || countGames(t, path) != 1 {
		t.Errorf("with --force: %q", stdout)
	}
}

func TestTournamentPlaysAGauntlet(t *testing.T) {
	var standings arena.Standings
	runLabJSON(t, &standings, "tournament", "paper-base", "random", "paper-threat", "--gauntlet", "--games", "2")
	if standings.Games != 4 || len(standings.Crosstable) != 3 {
		t.Errorf("the standings are\n%s", standings)
	}
}

func TestTournamentRatesAChainFromAnAnchor(t *testing.T) {
	var s arena.Standings
	runLabJSON(t, &s, "tournament", "random", "random", "random", "--neighbours", "1", "--games", "2", "--max-plies", "10", "--anchor", "Random #3 = 700")
	for _, p := range s.Players { // every game is drawn at the cap
		if s.Games != 4 || p.Rating == nil || p.Rating.Elo != 700 || p.Anchor != (p.Name == "random #3") {
			t.Fatalf("the standings are\n%s", s)
		}
	}
}

func FuzzGameFlags(f *testing.F) {
	for _, text := range []string{"0,10,0.05,0.1", "0,2-4 19", "stockfish:skill=3=1742.5"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if test, err := parseSPRT(text); err == nil {
			if lower, upper := test.Bounds(); !(lower < 0 && upper > 0 && test.Elo0 < test.Elo1) || math.IsInf(upper-lower, 0) {
				t.Errorf("--sprt %q = %+v", text, *test)
			}
		}
		if rungs, err := parseRungs(text); err == nil && (!slices.IsSorted(rungs) || len(rungs) > 0 && (rungs[0] < 0 || slices.Max(rungs) > rating.TopRung)) {
			t.Errorf("--rungs %q = %v", text, rungs)
		}
		anchors, err := parseAnchors([]string{text}, []string{"stockfish:skill=3"}, nil)
		if elo, named := anchors[0]; err == nil && !(named && elo >= minAnchor && elo <= maxAnchor) {
			t.Errorf("--anchor %q = %v", text, anchors)
		}
	})
}

func TestRatePlaysARungAndTheEndings(t *testing.T) {
	plot := filepath.Join(t.TempDir(), "rating.svg")
	var result gauge.Result
	runLabJSON(t, &result, "rate", "random", "--games", "2", "--from", "3", "--endings", "1", "--endings-depth", "1", "--plot", plot)
	if r := result.Rating; r == nil || len(r.Rungs) != 1 || r.Rungs[0].Anchor != 1742 || len(result.Endings) != 3 || !result.Complete {
		t.Errorf("the result is\n%s", result)
	}
	if picture, err := os.ReadFile(plot); !strings.Contains(string(picture), "<svg") {
		t.Errorf("the plot is %.40q, %v", picture, err)
	}
}

func TestGamesRefuseBadInput(t *testing.T) {
	for line, want := range map[string]struct {
		code  int
		words string
	}{
		"match random":                                     {2, "2 arg"},
		"match random stockfish:skil=3":                    {2, "nearest: skill"},
		"match random random --games 0":                    {2, "--games"},
		"match random random --workers 0":                  {2, "--listen"},
		"match random random --colour red":                 {2, "white, black or both"},
		"match random random --tc fast":                    {2, "10+0.1"},
		"match random random --sprt 5,0":                   {2, "elo0 below elo1"},
		"match random missing.yaml":                        {1, "missing.yaml"},
		"match random uci:./missing":                       {1, "./missing"},
		"match random stockfish --stockfish ./missing":     {1, "install"},
		"match random random --openings missing.epd":       {1, "missing.epd"},
		"match random random --pgn missing/games.pgn":      {1, "--pgn"},
		"tournament random random --anchor randon=0":       {2, "nearest: random"},
		"tournament random random --anchor random":         {2, "PLAYER=ELO"},
		"rate random --rungs ,":                            {2, "no rung"},
		"match random random --listen 0 --tls-ca ca.pem":   {2, "tls-ca"},
		"rate random --rungs 3-20":                         {2, "0 to 19"},
		"rate random --plot rating.png":                    {2, ".svg or .html"},
		"rate random --puzzles missing.csv":                {1, "missing.csv"},
		"match random random --listen 0 --token-file none": {1, "--token-file"},
	} {
		if stdout, stderr, code := runLab(t, strings.Fields(line)...); code != want.code || !strings.Contains(stderr, want.words) || stdout != "" {
			t.Errorf("%s: exit %d with %q, want %+v", line, code, stdout+stderr, want)
		}
	}
}
