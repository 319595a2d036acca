package roles

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/board"
)

func read(t testing.TB, fen string) *Scene {
	t.Helper()
	p, err := board.ParseFEN(fen + " - -")
	if err != nil {
		t.Fatal(err)
	}
	var s Scene
	s.Read(&p.Layout, p.Turn())
	return &s
}

func set(names string) (all squares) {
	for name := range strings.FieldsSeq(names) {
		at, _ := board.ParseSquare(name)
		all |= board.Bit(at)
	}
	return all
}

func TestEachRoleHasItsTargets(t *testing.T) {
	for _, c := range []struct {
		role             Role
		fen, piece, want string
	}{
		{Attacker, "4k3/8/8/3p1p2/4B3/8/8/4K3 w", "e4", "d5 f5"},
		{Guardian, "3r2k1/5ppp/8/8/8/8/8/4R1K1 w", "d8", "e8"},
		{Blocker, "4k3/8/8/3p4/3N4/8/8/3RK3 w", "d4", "d1 d5"},
		{Promoter, "4k3/7p/8/1P6/8/8/6P1/4K3 w", "b5", "b8"},
		{Promoter, "4k3/7p/8/1P6/8/8/6P1/4K3 w", "g2", ""},
		{Overloaded, "3r2k1/5ppp/8/3n4/8/1B6/8/4R1K1 w", "d8", "d5 e8"},
		{Pinned, "4k3/8/2n5/1B6/8/8/8/4K3 b", "c6", "e8"},
		{Pinned, "3qk3/8/5n2/6B1/8/8/8/4K3 b", "f6", "d8"},
		{Skewering, "7r/8/8/4k3/8/8/8/2B1K3 w", "c1", "h8"},
		{Forking, "r3k3/8/8/3N4/8/8/8/4K3 w", "d5", "a8 e8"},
		{Forking, "r2bk3/8/8/3N4/8/8/8/4K3 w", "d5", ""},
		{Forking, "r3k3/2N5/8/8/8/8/8/4K3 b", "c7", "a8 e8"},
		{Discovering, "3q2k1/8/8/8/8/3B4/8/3RK3 w", "d3", "d8"},
		{Confined, "2k5/B1p5/1p6/8/8/8/8/4K3 w", "a7", "a7"},
		{Confined, "4k3/8/8/8/3B4/8/8/4K3 w", "d4", ""},
		{Mating, "3r2k1/5ppp/8/8/8/8/8/4R1K1 w", "e1", "e8"},
		{Mating, "3r2k1/5pp1/7p/8/8/8/8/4R1K1 w", "e1", ""},
	} {
		s := read(t, c.fen)
		if got := s.Targets(c.role, set(c.piece).First()); got != set(c.want) {
			t.Errorf("%s in %s is %v toward %q, want %q", c.piece, c.fen, c.role, s.Name(got), c.want)
		}
		if got := s.Holders(c.role)&set(c.piece) != 0; got != (c.want != "") {
			t.Errorf("%s in %s holds %v: %v", c.piece, c.fen, c.role, got)
		}
	}
}

func TestExchanges(t *testing.T) {
	for _, c := range []struct {
		why, fen, from, to string
		want               int
	}{
		{"a loose pawn", "4k3/8/8/3p4/8/8/8/3RK3 w", "d1", "d5", 1},
		{"a guarded pawn", "4k3/8/4p3/3p4/8/8/8/3RK3 w", "d1", "d5", -4},
		{"a battery", "3rk3/8/8/3p4/8/8/3R4/3RK3 w", "d2", "d5", 1},
		{"a pinned guard", "4k3/8/4p3/3n4/8/8/8/3RR1K1 w", "d1", "d5", 3},
		{"a king that cannot take back", "8/8/4k3/3p4/8/1B6/8/3RK3 w", "d1", "d5", 1},
		{"a promotion", "1n2k3/P7/8/8/8/8/8/4K3 w", "a7", "b8", 11},
	} {
		if got := read(t, c.fen).Exchange(set(c.from).First(), set(c.to).First()); got != c.want {
			t.Errorf("%s: %s to %s gains %d, want %d", c.why, c.from, c.to, got, c.want)
		}
	}
}

func TestChecksInTheAirAreGraded(t *testing.T) {
	for fen, want := range map[string]Check{
		"6k1/5ppp/8/8/8/8/8/4R1K1 w":     Mate,
		"3r2k1/5ppp/8/8/8/8/8/4R1K1 w":   GuardedMate,
		"3r2k1/5ppp/8/8/8/8/4R3/4R1K1 w": LastingMate,
		"6k1/5pp1/7p/8/8/8/8/4R1K1 w":    OneFlight,
		"3r2k1/5pp1/7p/8/8/8/8/4R1K1 w":  CostlyCheck,
	} {
		if got := read(t, fen).Sides[board.White].Check; got != want {
			t.Errorf("White's best check in %s has grade %d, want %d", fen, got, want)
		}
	}
}

func TestDescribeSpeaksChess(t *testing.T) {
	s := read(t, "4r1k1/5p2/7n/6N1/2B5/8/8/6K1 b")
	if got := s.Describe(set("h6").First()); !slices.Contains(got, "guards f7") {
		t.Errorf("the knight's roles are %q, want it to guard f7", got)
	}
}

func randomPositions(count int) (positions []board.Position) {
	random := rand.New(rand.NewPCG(1, 2))
	for len(positions) < count {
		for game := board.NewGame(board.Start()); game.Ending() == board.Ongoing && len(game.Moves()) < 120; {
			moves := game.Position().Moves()
			game.Play(moves[random.IntN(len(moves))])
			positions = append(positions, *game.Position())
		}
	}
	return positions
}

func TestTheWaysOutOfCheckAreTheLegalMoves(t *testing.T) {
	var s Scene
	checks := 0
	for _, p := range randomPositions(8000) {
		if s.Read(&p.Layout, p.Turn()); s.InCheck() != p.InCheck() {
			t.Fatalf("in check is %v in %s", s.InCheck(), p.FEN())
		}
		if !p.InCheck() {
			continue
		}
		checks++
		var flights, helpers squares
		for _, m := range p.Moves() {
			if m.From() == p.King(p.Turn()) {
				flights |= board.Bit(m.To())
			} else if !m.IsEnPassant() { // a picture does not show the right to it
				helpers |= board.Bit(m.From())
			}
		}
		if e := s.Escape; e.Flights != flights || e.Takers|e.Blockers != helpers {
			t.Fatalf("in %s: flights %s and helpers %s, want %s and %s", p.FEN(), s.Name(e.Flights), s.Name(e.Takers|e.Blockers), s.Name(flights), s.Name(helpers))
		}
	}
	if checks < 100 {
		t.Fatalf("only %d checks were met", checks)
	}
}

func TestAReadingDependsOnThePictureAlone(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var used Scene
	for _, p := range randomPositions(3000) {
		var part board.Layout
		var fresh Scene
		board.Restrict(&part, &p.Layout, board.Within(square(random.IntN(64)), random.IntN(8)))
		used.Read(&part, p.Turn())
		fresh.Read(&part, p.Turn())
		for at := range part.Occupied().Squares() {
			if used.Facts[at] != fresh.Facts[at] || used.Duty(at, none) != fresh.Duty(at, none) {
				t.Fatalf("%v reads differently after another picture in\n%s", at, board.Diagram(&part))
			}
		}
		if used.Sides != fresh.Sides || used.InCheck() && used.Escape != fresh.Escape || !slices.Equal(prospectsOf(&used), prospectsOf(&fresh)) {
			t.Fatalf("the sides read differently after another picture in\n%s", board.Diagram(&part))
		}
	}
}

func BenchmarkRead(b *testing.B) {
	positions := randomPositions(1000)
	var s Scene
	for i := 0; b.Loop(); i++ {
		p := &positions[i%len(positions)]
		s.Read(&p.Layout, p.Turn())
	}
}
