package notation_test

import (
	"strings"
	"testing"

	"github.com/notnil/chess"
	"pgregory.net/rapid"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/board/boardtest"
	"github.com/swarmchess/swarmchess/internal/notation"
)

const (
	busy        = "r3k2r/1P6/8/3pP3/2n5/1P6/8/RN2KB1R w KQkq d6 0 1"
	threeQueens = "8/8/8/7k/8/Q7/8/Q1Q4K w - - 0 1"
)

func TestSAN(t *testing.T) {
	for _, c := range [][3]string{
		{busy, "e1g1", "e1g1"}, // not legal, so it comes back as it is
		{busy, "e5d6", "exd6"},
		{busy, "b7a8n", "bxa8=N"},
		{busy, "b7b8q", "b8=Q+"},
		{threeQueens, "a1b2", "Qa1b2"},
		{threeQueens, "a3b2", "Q3b2"},
		{threeQueens, "c1b2", "Qcb2"},
		{"k3r3/8/8/8/8/8/4N3/1N2K3 w - - 0 1", "b1c3", "Nc3"}, // the other knight is pinned
		{"k7/8/1K6/8/8/8/8/7R w - - 0 1", "h1h8", "Rh8#"},
		{"5k2/8/8/8/8/8/8/6KR w H - 0 1", "g1h1", "O-O+"},
		{"7k/8/8/8/8/8/8/RK6 w A - 0 1", "b1a1", "O-O-O"},
		{"7k/8/8/8/8/8/8/RK6 w A - 0 1", "b1c1", "Kc1"},
	} {
		if p := boardtest.Position(t, c[0]); notation.FromUCI(&p, c[1]) != c[2] {
			t.Errorf("%s in %s is %s, want %s", c[1], c[0], notation.FromUCI(&p, c[1]), c[2])
		}
	}
}

func TestSANEqualsNotnilsOnTheWholeBoard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p, oracle := boardtest.Games(60, boardtest.Starts...).Draw(t, "game").Position(), &chess.Position{}
		if err := oracle.UnmarshalText([]byte(p.FEN())); err != nil {
			t.Fatal(err)
		}
		for _, m := range oracle.ValidMoves() {
			if got, want := notation.FromUCI(p, m.String()), (chess.AlgebraicNotation{}).Encode(oracle, m); got != want {
				t.Fatalf("%v in %s is %s, want %s", m, p.FEN(), got, want)
			}
		}
	})
}

func TestEverySpellingReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := boardtest.Games(60).Draw(t, "game").Position()
		for _, m := range p.Moves() {
			for _, text := range []string{notation.SAN(p, m), m.UCI(false), m.UCI(true)} {
				if got, err := notation.Parse(p, text); got != m {
					t.Fatalf("%s in %s reads as %v, %v, want %v", text, p.FEN(), got, err, m)
				}
			}
		}
	})
}

func TestParseTakesWhatPeopleWrite(t *testing.T) {
	for fen, spellings := range map[string]map[string]string{
		"r3k2r/8/8/8/8/8/8/R3K2R b KQkq -": {
			"e8g8": "O-O 0-0 o-o OO O–O 0-0+!? e8h8 e8-g8",
			"e8c8": "O-O-O 0-0-0 ooo",
		},
		busy: {
			"b1c3":  "Nc3 Nc3+ Nc3#!! Nbc3 N1c3 Nb1c3 Nb1-c3 Nxc3 nc3 NC3 ♘c3 b1c3 b1-c3 B1C3",
			"e5d6":  "exd6 ed6 exd6e.p. e5xd6 e:d6 Pexd6",
			"b7b8q": "b8=Q b8Q b8q b8(Q) b8/Q b8=Q+ b7b8q b7b8Q",
			"b7a8b": "bxa8=B ba8b",
			"b3c4":  "bxc4 b3c4",
			"f1c4":  "Bxc4 Bc4",
			"f1e2":  "be2",
			"e5e6":  "e6 E6 Pe6",
		},
	} {
		p := boardtest.Position(t, fen)
		for want, texts := range spellings {
			for text := range strings.FieldsSeq(texts) {
				if got, err := notation.Parse(&p, text); got.String() != want {
					t.Errorf("%s reads as %v, %v, want %s", text, got, err, want)
				}
			}
		}
	}
}

func TestParseNamesWhatIsWrong(t *testing.T) {
	for _, c := range [][3]string{
		{busy, "", "not a legal move"},
		{busy, "Qd4", `"Qd4" is not a legal move in r3k2r/`},
		{busy, "O-O", "not a legal move"},
		{busy, "Bxa8=Q", "not a legal move"},
		{busy, "Bb4", "not a legal move"},
		{busy, "d6", "not a legal move"},
		{busy, "b8", `"b8" could be b8=Q+ or b8=R+`},
		{busy, "b8=K", "not a legal move"},
		{busy, "Z0", "null move"},
		{busy, "--", "null move"},
		{threeQueens, "Qab2", "could be Qa1b2 or Q3b2"},
	} {
		p := boardtest.Position(t, c[0])
		if m, err := notation.Parse(&p, c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q gives %v, %v, want %q", c[1], m, err, c[2])
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"Nc3", "exd6e.p.", "b8(Q)+", "0-0-0", "♘b1×c3", "b7a8n"} {
		f.Add(text)
	}
	p := boardtest.Position(f, busy)
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := notation.Parse(&p, text); err == nil {
			if again, err := p.ParseMove(m.String()); again != m {
				t.Fatalf("%q reads as %v: %v", text, m, err)
			}
		}
	})
}

func BenchmarkSAN(b *testing.B) {
	game := boardtest.RandomGame(board.Start(), 1, 100)
	for ply := 0; b.Loop(); ply = (ply + 1) % len(game.Moves()) {
		p := game.PositionAt(ply)
		notation.SAN(&p, game.Moves()[ply])
	}
}
