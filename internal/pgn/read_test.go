package pgn_test

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/swarmchess/swarmchess/internal/pgn"
)

// sketchOf gives each game as its moves and result, with | between games.
func sketchOf(games []*pgn.Game) string {
	var sketches []string
	for _, game := range games {
		sketches = append(sketches, fmt.Sprint(game.Moves, game.Result))
	}
	return strings.Join(sketches, "|")
}

var oddFiles = []struct{ why, text, want string }{
	{"nothing", "\n \n", ""},
	{"only a comment", "{hello}\n", ""},
	{"no tags", "1. e4 e5 1-0", "[e2e4 e7e5]1-0"},
	{"tight and loose numbers", "1.e4 1...e5 2 . Nf3 2. ... Nc6 3…Bb5*", "[e2e4 e7e5 g1f3 b8c6 f1b5]*"},
	{"a comment first", "{text} 1. e4 *", "[e2e4]*"},
	{"a comment over lines", "1. e4 {a\n\n[%clk 0:01] 1-0 (\n} e5 *", "[e2e4 e7e5]*"},
	{"comments to the line's end", "% 1. d4\n1. e4 ; not d4 {\ne5 *", "[e2e4 e7e5]*"},
	{"a comment after the result", "1. e4 1-0 {resigns}\n\n1. d4 0-1 {too}", "[e2e4]1-0|[d2d4]0-1"},
	{"variations", "1. e4 (1. d4 {)} Z0 (1... f5 1-0)) 1... e5(c5) *", "[e2e4 e7e5]*"},
	{"glyphs", "1. e4! $1 e5$2 ?! 2. Nf3 N +- ± = ½-½", "[e2e4 e7e5 g1f3]1/2-1/2"},
	{"en passant", "1. e4 a6 2. e5 d5 3. exd6 e.p. *", "[e2e4 a7a6 e4e5 d7d5 e5d6]*"},
	{"zeros", `[FEN "r3k3/8/8/8/8/8/8/4K2R w Kq -"] 1.0-0 0-0-0 0-1`, "[e1g1 e8c8]0-1"},
	{"the result only in a tag", "[result \"0-1\"]\n1. e4", "[e2e4]0-1"},
	{"no result and no blank line", "[Event \"a\"]\n1. e4\n[Event \"b\"]\n1. d4", "[e2e4]*|[d2d4]*"},
	{"no result and no tags", "1. e4 e5\n\n1. d4 d5\n\n2. c4", "[e2e4 e7e5]*|[d2d4 d7d5 c2c4]*"},
	{"no moves and no result", "[White \"a\"]\n\n[White \"b\"]\n\n1. e4 *", "[]*|[e2e4]*"},
	{"a blank line among tags", "[Event \"a\"]\n\n[White \"b\"]\n\n1. e4 *", "[e2e4]*"},
	{"a heading", "My best games\n\n[Event \"a\"]\n\n1. e4 *", "[e2e4]*"},
	{"joined files", "\ufeff[Event \"a\"]\n1. e4 *\n\x1a\ufeff[Event \"b\"]\n1. d4 *", "[e2e4]*|[d2d4]*"},
	{"Chess960 with no variant", `[FEN "4k3/8/8/8/8/8/8/6KR w H -"] 1. O-O *`, "[g1h1]*"},
}

func TestOddFilesAreRead(t *testing.T) {
	for _, c := range oddFiles {
		if games, errs := readAll(c.text); errs != nil || sketchOf(games) != c.want {
			t.Errorf("%s: got %q and %v, want %q", c.why, sketchOf(games), errs, c.want)
		}
	}
}

func TestALineMayBeOfAnyLength(t *testing.T) {
	games, errs := readAll("1. e4 {" + strings.Repeat("long ", 20_000) + "} e5 *")
	if errs != nil || sketchOf(games) != "[e2e4 e7e5]*" {
		t.Errorf("got %q and %v", sketchOf(games), errs)
	}
}

func TestTagsAndCommentsAreKept(t *testing.T) {
	const text = `[Event "a \"b\" [c] \\"] [Site "the "Red" Inn"]
[White "Réti"]
[Path "C:\games\"]

1. e4 e5 {one
two} {three} (1... c5 {no}) *`
	want := []pgn.Tag{
		{Name: "Event", Value: `a "b" [c] \`}, {Name: "Site", Value: `the "Red" Inn`},
		{Name: "White", Value: "Réti"}, {Name: "Path", Value: `C:\games\`},
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, wide, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "é", "\xe9")} {
		games, errs := readAll(saved)
		if errs != nil || len(games) != 1 {
			t.Fatalf("%q gives %v and %v", saved, games, errs)
		}
		if g := games[0]; !slices.Equal(g.Tags, want) || !slices.Equal(g.Comments, []string{"", "one two three"}) || g.Tag("WHITE") != "Réti" {
			t.Errorf("%q has tags %q and comments %q", saved, g.Tags, g.Comments)
		}
	}
}

func TestABadGameIsNamedAndCostsNoOther(t *testing.T) {
	for bad, want := range map[string]string{
		"1. e4 e5\n2. Ke3 Nc6 *":                         `line 5: white's move 2: "Ke3" is not a legal move in rnbqkbnr/`,
		"1. e4 -- 2. d4 *":                               `line 4: black's move 1: "--" is a null move`,
		"1. e4 {oops\ne5 *":                              "line 4: a comment is never closed",
		"1. e4 (1. d4\ne5 *":                             "line 4: a variation is never closed",
		"1. e4 ) e5 *":                                   "line 4: a ) closes no variation",
		"[White Tal]\n1. e4 *":                           `line 4: the tag "[White Tal" is not of the form`,
		"[FEN \"8/8 w - -\"]\n\n1. e4 *":                 "line 4: bad FEN",
		"[Variant \"Crazyhouse\"]\n\n1. e4 *":            `line 4: the variant is "Crazyhouse"`,
		"[Site \"" + strings.Repeat("x", 2e4) + "\"]\n*": "line 4: a tag is longer than the limit",
		strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 5001):         "line 4: more than the limit of 20000 plies",
	} {
		games, errs := readAll("[Event \"a\"]\n1. d4 *\n[Event \"b\"]\n" + bad + "\n[Event \"c\"]\n1. c4 *")
		if sketchOf(games) != "[d2d4]*|[c2c4]*" || games[1].Number != 3 || len(errs) != 1 || !strings.HasPrefix(errs[0].Error(), "game 2, "+want) {
			t.Errorf("%.40q gives %q and %v, want %q", bad, sketchOf(games), errs, want)
		}
	}
}

func TestTextThatIsNotPGNIsAnError(t *testing.T) {
	if games, errs := readAll("Dear reader,\nthis is a letter."); games != nil || len(errs) != 1 {
		t.Errorf("got %v and %v, want one error", games, errs)
	}
}

func TestABrokenStreamYieldsItsWholeGamesAndThenItsError(t *testing.T) {
	broken := errors.New("broken")
	var got []error
	for _, err := range pgn.Read(io.MultiReader(strings.NewReader("1. e4 *\n1. d4 d5"), iotest.ErrReader(broken))) {
		got = append(got, err)
	}
	if len(got) != 2 || got[0] != nil || !errors.Is(got[1], broken) {
		t.Errorf("got %v, want a game and then the error", got)
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range oddFiles {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		games, _ := readAll(text)
		for _, game := range games {
			if len(text) > 5000 {
				return // escaping could take a tag past its limit
			}
			again, errs := readAll(game.String())
			if errs != nil || len(again) != 1 || again[0].String() != game.String() || again[0].End() != game.End() {
				t.Fatalf("%q reads back as %q and %v", game, again, errs)
			}
		}
	})
}
