package perception

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/roles"
)

func TestEachRoleIsSeenAndSaid(t *testing.T) {
	for _, c := range []struct{ fen, sentence, move string }{
		{"6k1/pp3pp1/7p/2b5/8/7P/PP3PP1/2R3K1 w", "the white rook on c1 threatens to win the bishop on c5", "Rxc5"},
		{"1k6/ppp5/8/6n1/8/1P6/P1P5/1K2R3 w", "the white rook on e1 threatens mate on e8 (back rank)", "Re8#"},
		{"4r2k/p5pp/1p5N/3Q4/8/7P/1q3PP1/6K1 w", "the white queen on d5 threatens mate on g8 (smothered)", "Qg8+"},
		{"k1r5/p1p2pp1/N1P5/8/8/8/6PP/1R4K1 w", "the white rook on b1 threatens mate on b8 (smothered)", "Rb8+"},
		{"4r1k1/pp3Npp/8/8/2Q5/7P/1q3PP1/6K1 w", "the black king on g8 is short of flights (smothered)", ""},
		{"r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4K2R w", "the white knight on d5 can fork the rook on a8 and the king on e8 from c7", "Nc7+"},
		{"6k1/5pp1/3b4/8/8/2K4P/6P1/Q7 b", "the black bishop on d6 can skewer the queen on a1 and the king on c3 from e5", "Be5+"},
		{"4k3/pp3ppp/3p4/4n3/8/8/PP3PPP/4R1K1 w", "the black knight on e5 is pinned to the king on e8 by the rook on e1", "f4"},
		{"3q2k1/pp3pp1/8/8/8/3B4/PP3PPP/3R2K1 w", "the white bishop on d3 can unmask the rook on d1 by going to h7", "Bh7+"},
		{"r5k1/5ppp/8/n7/8/2B4P/5PP1/4R1K1 w", "the black rook on a8 is overloaded: it alone holds the knight on a5 and e8", "Bxa5"},
		{"r5k1/5ppp/8/n7/8/2B4P/5PP1/4R1K1 w", "the black rook on a8 alone guards e8 against mate", ""},
		{"6k1/pp3ppp/5p2/7n/5P2/4P2P/PP4PK/2B5 w", "the black knight on h5 has nowhere safe to go", "g4"},
		{"8/6k1/6p1/1P5p/7P/6P1/6K1/8 w", "the white pawn on b5 is passed, 3 moves from promoting on b8, and nothing stops it", "b6"},
		{"8/8/8/p2k2p1/6Pp/2K4P/8/8 b", "the white king on c3 is overloaded: it alone holds a1 and the pawn on h3", ""},
		{"R7/P4k2/8/8/8/8/r7/6K1 w", "the black rook on a2 is tethered: it must stay in reach to stop the pawn on a7", ""},
		{"8/3P1B2/1p1r3k/p7/5p2/5P2/3b4/4K3 w", "the black rook on d6 alone can stop the pawn on d7", ""},
		{"8/4k3/8/p1p1p1p1/P1P1P1P1/8/3K4/8 w", "the white king on d2 is idle", ""},
		{positionSix, "the black king on h6 alone can stop the pawn on f5", ""},
		{positionSix, "the black king on h6 is tethered: it must stay inside c5-h8", ""},
		{positionSix, "the white bishop on h1 is idle", ""},
		{positionSix, "the white pawn on c2 is locked with the pawn on c3", ""},
	} {
		for seed := range uint64(5) {
			result := Perceive(parse(t, c.fen), seed)
			if !slices.ContainsFunc(result.Roles, func(r NamedRole) bool { return strings.HasPrefix(r.Text, c.sentence) }) {
				t.Errorf("%s, seed %d: no role says %q", c.fen, seed, c.sentence)
			}
			if c.move != "" && result.SAN != c.move {
				t.Errorf("%s, seed %d: the move is %s, want %s", c.fen, seed, result.SAN, c.move)
			}
		}
	}
}

func TestAKingWithFewerThanTwoDutiesIsNotOverloaded(t *testing.T) {
	for _, fen := range []string{"8/8/5p1k/4pPp1/3pP1P1/2pP3K/2P5/7B w", "8/8/4k3/4P3/4K3/8/8/8 w"} {
		for _, role := range Roles(parse(t, fen), 1) {
			if role.Concept == Overloaded && role.Intensity > 1 {
				t.Errorf("%s: %s", fen, role.Sentence(&parse(t, fen).Layout))
			}
		}
	}
}

func TestTheKingWalksInPositionSixAndThePawnWaits(t *testing.T) {
	for seed := range uint64(20) {
		if move := Perceive(parse(t, positionSix), seed).SAN; move != "Kg2" && move != "Kg3" && move != "Kh2" {
			t.Fatalf("seed %d: the move is %s", seed, move)
		}
	}
}

// turned returns a position mirrored, or with its colours swapped, or both, and with no right to castle.
func turned(t *rapid.T, position *board.Position, f frame) *board.Position {
	layout, ranks := f.layout(&position.Layout), make([]string, 8)
	for at := range board.Everywhere.Squares() {
		ranks[7-at.Rank()] += strings.Replace(layout.At(at).String(), ".", "1", 1)
	}
	pieces := strings.Join(ranks, "/")
	for run := 8; run > 1; run-- {
		pieces = strings.ReplaceAll(pieces, strings.Repeat("1", run), string(rune('0'+run)))
	}
	turn := position.Turn()
	if f.swapped {
		turn = turn.Other()
	}
	twin, err := board.ParseFEN(pieces + " " + turn.String()[:1] + " - -")
	if err != nil {
		t.Fatal(err)
	}
	return &twin
}

func TestMirroringAndSwappingColoursKeepTheRolesAndTheMove(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		position, seed := turned(t, reachable(t), frame{}), rapid.Uint64().Draw(t, "seed")
		f := rapid.SampledFrom([]frame{{mirrored: true}, {swapped: true}, {true, true}}).Draw(t, "frame")
		twin := turned(t, position, f)
		if !slices.EqualFunc(Roles(position, seed), Roles(twin, seed), func(a, b Role) bool { return a == f.role(b) }) {
			t.Fatalf("%s and %s have different roles", position.FEN(), twin.FEN())
		}
		if position.CanMove() {
			a, _ := position.ParseMove(Perceive(position, seed).Move)
			b, _ := twin.ParseMove(Perceive(twin, seed).Move)
			if a.From() != f.square(b.From()) || a.To() != f.square(b.To()) {
				t.Fatalf("%v in %s, but %v in %s", a, position.FEN(), b, twin.FEN())
			}
		}
	})
}

func TestRolesThatTheSwarmSensesAgreeWithItsReading(t *testing.T) {
	shared := map[Concept]roles.Role{Promoter: roles.Promoter, Blocker: roles.Blocker, Forking: roles.Forking, Skewering: roles.Skewering}
	rapid.Check(t, func(t *rapid.T) {
		position := reachable(t)
		_, layout := standardForm(position)
		r := newRun(&layout, rapid.Uint64().Draw(t, "seed"))
		r.finish()
		var scene roles.Scene
		scene.Read(&layout, mover)
		for _, role := range r.roles(frame{}) {
			if sense, isShared := shared[role.Concept]; isShared && scene.Targets(sense, role.Actor) == 0 {
				t.Fatalf("only perception holds that %s in %s", role.Sentence(&layout), position.FEN())
			}
		}
		for at := range scene.Holders(roles.Pinned).Squares() {
			if !r.holders[Pinned].Has(at) {
				t.Fatalf("perception misses a pin in %s", position.FEN())
			}
		}
	})
}
