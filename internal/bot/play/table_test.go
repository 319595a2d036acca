package play

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/bot/roster"
	"github.com/swarmchess/swarmchess/internal/lichess"
)

// A game that outlives an update must keep its seed.
func TestTheSeedOfAGameIsFixed(t *testing.T) {
	if got, want := Seed("a"), uint64(1+0xaf63dc4c8601ec8c%(1<<31-1)); got != want { // FNV-1a's published value
		t.Errorf("got %d, want %d", got, want)
	}
}

func FuzzTable(f *testing.F) {
	genome, err := genomes.Shipped("paper-base")
	if err != nil {
		f.Fatal(err)
	}
	f.Add("startpos", "e2e4 e7e5 g1f3", "e2e4 c7c5")
	f.Add("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "e1h1 e8c8", "e1g1 e8a8 z9z9 a1a2")
	f.Add("4kr2/8/8/8/8/8/8/4KR2 b Ff - 0 1", "e8f8", "")
	f.Fuzz(func(t *testing.T, fen, earlier, later string) {
		after := func(lists ...string) (*table, error) {
			table, err := newTable("id", lichess.GameFull{InitialFEN: fen}, board.White, roster.Entry{Genome: genome})
			if err != nil {
				t.Skip()
			}
			for _, list := range lists {
				err = table.set(strings.Fields(list))
				_, _ = table.choose(0) // the game may be over
				table.why()
			}
			return table, err
		}
		used, usedErr := after(earlier, later)
		fresh, freshErr := after(later)
		usedChoice, _ := used.choose(0)
		freshChoice, err := fresh.choose(0)
		if !slices.Equal(used.position.Moves, fresh.position.Moves) || (usedErr == nil) != (freshErr == nil) || usedChoice != freshChoice {
			t.Fatalf("an earlier list leaves %v and %+v, want %v and %+v", used.position.Moves, usedChoice, fresh.position.Moves, freshChoice)
		}
		if position := fresh.game.Position(); position.CanMove() {
			if _, illegal := position.ParseMove(freshChoice.Move); illegal != nil {
				t.Fatalf("the choice %q (%v): %v", freshChoice.Move, err, illegal)
			}
		}
	})
}

func FuzzFitLine(f *testing.F) {
	for _, text := range []string{"Hi", " a\r\nb\x00 ", strings.Repeat("x", 140), strings.Repeat("x", 141), strings.Repeat("😀", 71)} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		line := fitLine(text)
		if len(utf16.Encode([]rune(line))) > lichess.MaxChatLine || strings.ContainsFunc(line, unicode.IsControl) || fitLine(line) != line {
			t.Errorf("got %q", line)
		}
	})
}
