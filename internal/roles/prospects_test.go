package roles

import (
	"slices"
	"testing"

	"github.com/swarmchess/swarmchess/internal/board"
)

func prospectsOf(s *Scene) []Prospect { return s.AppendProspects(make([]Prospect, 0, board.MaxMoves)) }

func (p *Prospect) name() string { return p.From.String() + p.To.String() }

func TestEachProspectIsWeighed(t *testing.T) {
	const absent = -100
	net := func(p Prospect) int { return int(p.Net) }
	for _, c := range []struct {
		name, fen, move string
		got             func(Prospect) int
		want            int
	}{
		{"a free knight", "4k3/8/8/3n4/8/8/8/3R2K1 w", "d1d5", net, 3},
		{"a free knight, while the other rook hangs", "4k3/8/8/3n4/8/2p5/1R6/3R2K1 w", "d1d5", net, -2},
		{"a check that forks the rook", "r3k3/8/8/3N4/8/8/8/4K3 w", "d5c7", net, 5},
		{"a fork by a pawn that the bishop would take", "7k/8/2r1b3/8/3P4/8/8/K7 w", "d4d5", net, absent},
		{"a guarded pawn's fork wins the lesser piece", "7k/8/2r1n3/8/3PP3/8/8/K7 w", "d4d5", net, 2},
		{"the bishop has no way out", "4k3/8/p7/1pp5/8/1B6/P1P5/4K3 b", "c5c4", net, 2},
		{"a skewer through the king", "8/8/8/2k4q/8/8/8/R3K3 w", "a1a5", net, 9},
		{"a pin of the queen", "4k3/3q4/8/8/P7/8/8/5BK1 w", "f1b5", func(p Prospect) int { return int(p.Back) }, int(set("e8").First())},
		{"taking the bishop's guard", "6k1/6p1/5n2/3b2B1/8/8/8/3R2K1 w", "g5f6", net, 3},
		{"a threat of mate on h7", "5rk1/5ppp/8/6N1/8/8/8/3Q2K1 w", "d1h5", func(p Prospect) int { return int(p.Entry) }, int(MatingEntry)},
		{"the knight holds h7", "5rk1/5ppp/5n2/6N1/8/8/8/3Q2K1 w", "d1d3", net, absent},
		{"a check that drives the king from its knight", "8/8/8/3k4/4n3/8/R7/B3R1K1 w", "a2a5", func(p Prospect) int { return int(p.Deserts) }, 3},
		{"a block that attacks the checker", "4k3/6pp/8/7Q/8/8/8/4K3 b", "g7g6", func(p Prospect) int { return int(p.Prize) }, 9},
		{"a promotion", "7k/P7/8/8/8/8/8/4K3 w", "a7a8", net, promotionGain},
	} {
		prospects, got := prospectsOf(read(t, c.fen)), absent
		at := slices.IndexFunc(prospects, func(p Prospect) bool { return p.name() == c.move })
		if at >= 0 {
			got = c.got(prospects[at])
		}
		if got != c.want {
			t.Errorf("%s: %d, want %d, among %+v", c.name, got, c.want, prospects)
		}
	}
}

func TestProspectsAreLegalAndKnowTheirChecks(t *testing.T) {
	var s Scene
	for _, p := range randomPositions(4000) {
		legal := map[string]bool{} // whether each gives check
		for _, m := range p.Moves() {
			if !m.IsEnPassant() && !m.IsCastling() && (m.Promotion() == board.NoKind || m.Promotion() == board.Queen) {
				game := board.NewGame(p)
				game.Play(m)
				legal[m.From().String()+m.To().String()] = game.Position().InCheck()
			}
		}
		s.Read(&p.Layout, p.Turn())
		prospects := prospectsOf(&s)
		for _, prospect := range prospects {
			if checks, ok := legal[prospect.name()]; !ok || checks != prospect.Checks {
				t.Fatalf("in %s, %s checks: %v; it is legal: %v, and checks: %v", p.FEN(), prospect.name(), prospect.Checks, ok, checks)
			}
		}
		if p.InCheck() && len(prospects) != len(legal) {
			t.Fatalf("in %s, %d ways out, want %d", p.FEN(), len(prospects), len(legal))
		}
	}
}

func TestProspectsStopAtTheRoomGiven(t *testing.T) {
	s := read(t, "4k3/8/8/8/8/8/8/Q3K2Q w")
	if all, few := prospectsOf(s), s.AppendProspects(make([]Prospect, 0, 2)); len(all) <= 2 || !slices.Equal(few, all[:2]) {
		t.Errorf("room for two holds %d of %d", len(few), len(all))
	}
}

func TestARunnerIsFreeOrStopped(t *testing.T) {
	for fen, want := range map[string]int{"7k/8/P7/8/8/8/8/4K3 w": 2, "5r1k/8/P7/8/8/8/8/4K3 w": 1, "7k/8/8/P7/8/8/8/4K3 w": 0} {
		if got := read(t, fen).Runner(); got != want {
			t.Errorf("%s: %d, want %d", fen, got, want)
		}
	}
}
