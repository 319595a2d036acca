package epd_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/epd"
)

const (
	start   = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -"
	afterE4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1"
	rich    = start + ` bm e4 Nf3; AM f3, g4; id "a; \"b\""; c8 "10 2"; c9 "e2e4 g1f3"; noop; hmvc 3; fmvn 9`
)

func readText(t *testing.T, text string) ([]epd.Record, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "positions.txt")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return epd.ReadFile(path)
}

func TestOperations(t *testing.T) {
	r, err := epd.Parse(rich)
	if err != nil {
		t.Fatal(err)
	}
	if r.Position.FEN() != start+" 3 9" || r.ID() != `a; "b"` || r.Text("c8") != "10 2" || r.Operations["noop"] == nil {
		t.Errorf("got %s with %q", r.Position.FEN(), r.Operations)
	}
	for opcode, want := range map[string]string{"bm": "[e2e4 g1f3]", "am": "[f2f3 g2g4]", "c9": "[e2e4 g1f3]", "pm": "[]"} {
		if moves, err := r.Moves(opcode); err != nil || fmt.Sprint(moves) != want {
			t.Errorf("%s is %v, %v, want %s", opcode, moves, err, want)
		}
	}
	if _, err := r.Moves("c8"); err == nil || !strings.Contains(err.Error(), `c8: "10" is not a legal move`) {
		t.Errorf("points read as moves give %v", err)
	}
}

func TestAFileIsKnownByItsText(t *testing.T) {
	for text, wantIDs := range map[string][]string{
		start + "\n" + afterE4: {"line 1", "line 2"},
		"\ufeff# [a]\r\n\r\n" + start + " 0 1 ;D1 20\r\n" + afterE4 + " id x;": {"line 3", "x"},
		"% a/b/c/d\n[Event \"a\"]\n*\n[Event \"b\"]\n1. e4 *":                  {"game 1", "game 2"},
	} {
		records, err := readText(t, text)
		var got []string
		for _, r := range records {
			got = append(got, r.Position.FEN(), r.ID())
		}
		if want := []string{board.StartFEN, wantIDs[0], afterE4, wantIDs[1]}; err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %q, %v, want %q", text, got, err, want)
		}
	}
}

func TestABadFileNamesItselfAndTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"# nothing\n":                    " holds no position",
		start + "\n8/8/8/8 w - -":        ": line 2: bad FEN",
		"hello":                          ": line 1: bad FEN",
		start + ` id "open`:              `: line 1: "id" has a quote that is never closed`,
		"1. e4 e4 *":                     ": game 1, line 1: black's move 1",
		start + strings.Repeat(" ", 7e4): ": line 1 is longer than the limit",
	} {
		if _, err := readText(t, text); err == nil || !strings.Contains(err.Error(), "positions.txt"+want) {
			t.Errorf("%.80q gives %v, want %q", text, err, want)
		}
	}
}

// The suites are other people's files, so they live beside the checkout.
func TestPublishedSuitesAreRead(t *testing.T) {
	const directory = "../../../shared/data/"
	if _, err := os.Stat(directory); err != nil {
		t.Skip(err)
	}
	ends := map[string][]uint64{}
	for name, want := range map[string]int{"wac.epd": 300, "sts.epd": 1500, "perft960.epd": 965, "openings.epd": 1000, "openings.pgn": 1000} {
		records, err := epd.ReadFile(directory + name)
		if err != nil || len(records) != want {
			t.Fatalf("%s has %d records, %v, want %d", name, len(records), err, want)
		}
		for _, r := range records {
			ends[name] = append(ends[name], r.Position.Key())
			if _, err := r.Moves("bm"); err != nil {
				t.Error(err)
			}
		}
	}
	if !slices.Equal(ends["openings.pgn"], ends["openings.epd"]) {
		t.Error("the openings as games do not end in the openings as positions")
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{rich, afterE4 + ";D1 20\n# x", "[Event \"a\"]\n1. e4 *"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for r, err := range epd.Read(strings.NewReader(text)) {
			if err != nil || max(r.Position.MoveNumber(), r.Position.Halfmoves()) > 1e6 {
				continue
			}
			if again, err := epd.Parse(r.Position.FEN()); err != nil || again.Position != r.Position || r.ID() == "" {
				t.Fatalf("%s (%q) reads back as %s, %v", r.Position.FEN(), r.ID(), again.Position.FEN(), err)
			}
		}
	})
}
