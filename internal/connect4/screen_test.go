package connect4

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestALineAcrossTheSeamIsShown(t *testing.T) {
	rules := Standard(ConnectFour)
	rules.Rows, rules.First = 2, mustParse(t, "D1:f00=0,f10=0,f11=0")
	g := setUp(rules, "x", "", "oo", "o", "x", "x")
	g.playTurn()
	const want = `x Turn 1, first: column 2
    █        
┊ · · o · · · ┊
┊ X X o o X X ┊
└─────────────┘
  1 2 3 4 5 6
The first team wins with 4 in a line.
`
	if got := (Screen{}).Draw(g.frame()); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestEveryFrameFitsTheScreen(t *testing.T) {
	screen, largest, tall := Screen{Width: 80, Height: 24}, Standard(ConnectFour), Standard(Pathogen)
	largest.Rows, largest.Cols, largest.Scale = MaxSize, MaxSize, 20
	tall.Rows, tall.Cols, tall.Line = 40, 6, 6
	for _, rules := range []Rules{Standard(ConnectFour), Standard(TicTacToe), largest, tall} {
		_, err := Series{rules, 2, 1}.Watch(func(f Frame) error {
			text := screen.Draw(f)
			lines := strings.Split(text, "\n")
			for _, line := range lines {
				if len(lines) > screen.Height || utf8.RuneCountInString(line) > screen.Width {
					t.Fatalf("%v overflows:\n%s", rules, text)
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
