package board_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/board/boardtest"
)

var badFENs = map[string]string{
	"":                                       "0 fields",
	"4k3/8/8/8/8/8/8/4K3 w":                  "2 fields",
	"4k3/8/8/8/8/8/8/4K3 w - - 0 1 x":        "7 fields",
	"4k3/8/8/8/8/8/4K3 w - -":                "7 ranks",
	"4k3/8/8/8/8/8/8/4K4 w - -":              "rank 1 has 9 squares",
	"4k3/7/8/8/8/8/8/4K3 w - -":              "rank 7 has 7 squares",
	"4k3/8/8/8/8/8/8/4K2X w - -":             "'X' on rank 1 is not a piece",
	"4k3/8/8/8/8/8/8/4K2. w - -":             "'.' on rank 1 is not a piece",
	"4k3/8/8/8/8/8/8/4K3 x - -":              `the side to move is "x"`,
	"8/8/8/8/8/8/8/4K3 w - -":                "black has 0 kings",
	"4k3/8/8/8/8/8/8/K3K3 w - -":             "white has 2 kings",
	"4k3/8/8/8/8/NNNNNNNN/NNNNNNNN/K7 w - -": "white has 17 pieces",
	"P3k3/8/8/8/8/8/8/4K3 w - -":             "a pawn stands on a8",
	"4k3/8/8/8/8/8/4R3/4K3 w - -":            "not to move is in check",
	"8/8/8/8/8/8/4k3/4K3 w - -":              "not to move is in check",
	"4k3/8/8/8/8/8/8/4K3 w Z -":              "'Z' is not a castling right",
	"4k3/8/8/8/8/8/8/4K3 w - e9":             `the en passant square is "e9"`,
	"4k3/8/8/8/8/8/8/4K3 w - - -1 1":         `a move counter is "-1"`,
	"4k3/8/8/8/8/8/8/4K3 w - - 0 9999999999": `a move counter is "9999999999"`,
}

func TestABadFENNamesItsFault(t *testing.T) {
	for fen, want := range badFENs {
		if _, err := board.ParseFEN(fen); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), fen) {
			t.Errorf("ParseFEN(%q) gives %v, want it quoted with %q", fen, err, want)
		}
	}
}

func TestAFENIsReadAsTheBoardCanBackIt(t *testing.T) {
	for _, c := range []struct{ why, fen, want string }{
		{"no counters", "4k3/8/8/8/8/8/8/4K3 w - -", "w - - 0 1"},
		{"one counter", "4k3/8/8/8/8/8/8/4K3 b - - 7", "b - - 7 1"},
		{"move 0, tabs and capitals", " 4k3/8/8/8/8/8/8/4K3\tB  - - 0 0\r\n", "b - - 0 1"},
		{"no rooks", "4k3/8/8/8/8/8/8/4K2R w KQkq - 0 1", "w K - 0 1"},
		{"the king has left home", "4k3/8/8/8/8/8/4K3/R6R w KQ - 0 1", "w - - 0 1"},
		{"Shredder", "r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1", "w KQkq - 0 1"},
		{"an inner rook", "4k3/8/8/8/8/8/8/4K1RR w G - 0 1", "w G - 0 1"},
		{"no pawn can take", "4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1", "b - - 0 1"},
		{"no pawn to take", "4k3/8/8/8/3p4/8/8/4K3 b - e3 0 1", "b - - 0 1"},
		{"a pawn can take", "4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1", "b - e3 0 1"},
		{"taking would bare the king", "8/8/8/8/k2pP2R/8/8/4K3 b - e3 0 1", "b - - 0 1"},
	} {
		if p := mustParse(t, c.fen); !strings.HasSuffix(p.FEN(), " "+c.want) {
			t.Errorf("%s: %q reads as %q, want it to end %q", c.why, c.fen, p.FEN(), c.want)
		}
	}
}

func TestAPlayedPositionEqualsItsFENReadAfresh(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		played := *boardtest.Games(80).Draw(t, "game").Position()
		if read, err := board.ParseFEN(played.FEN()); err != nil || read != played {
			t.Fatalf("%s reads back as %s, %v", played.FEN(), read.FEN(), err)
		}
	})
}

func FuzzParseFEN(f *testing.F) {
	for _, fen := range slices.Concat(boardtest.Starts, boardtest.Starts960) {
		f.Add(fen)
	}
	for fen := range badFENs {
		f.Add(fen)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := board.ParseFEN(text)
		if err != nil {
			return
		}
		if again := mustParse(t, p.FEN()); again != p {
			t.Fatalf("%s reads back as %s", p.FEN(), again.FEN())
		}
		if p.CanMove() != (len(p.Moves()) > 0) {
			t.Fatalf("CanMove is %v in %s", p.CanMove(), p.FEN())
		}
		for _, m := range p.Moves() {
			for _, chess960 := range []bool{false, true} {
				if again, err := p.ParseMove(m.UCI(chess960)); again != m {
					t.Fatalf("%s in %s reads back as %v, %v", m.UCI(chess960), p.FEN(), again, err)
				}
			}
			next := p
			if next.Play(m); next.MoveNumber() < 1e6 && next.Halfmoves() < 1e6 && mustParse(t, next.FEN()) != next {
				t.Fatalf("%v in %s leads to a position that its FEN does not hold", m, p.FEN())
			}
		}
	})
}
