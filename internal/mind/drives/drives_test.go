package drives_test

import (
	"math"
	"testing"

	"github.com/swarmchess/swarmchess/internal/mind"
	"github.com/swarmchess/swarmchess/internal/mind/drives"
	"github.com/swarmchess/swarmchess/internal/mind/mindtest"
)

const (
	// The knight on d4 is attacked by c5, f5 and d8, and defended by c3, e3 and d1.
	crowded  = "3r3k/8/p3p3/2p2n2/P2N4/2P1P3/8/K2R4 w - - 0 1"
	freePrey = "7k/8/2p1n3/1r6/3N4/8/7p/K7 w - - 0 1"
	// At radius 2 only the pawn sees the enemy king and queen.
	scout = "5q1k/8/7P/8/3N4/p7/8/K7 w - - 0 1"
)

// Each case sets one gene to 1, so a bid in hundredths counts how often the gene applies.
func TestEachGeneAddsWhatThePapersTablesSay(t *testing.T) {
	type counts map[string]int
	tested := map[string]bool{"radius": true}
	for _, c := range []struct {
		gene       string
		radius     float64
		fen, moves string
		want       counts
	}{
		{"imminent_danger", 7, crowded, "", counts{"d4b3": 3, "d4f3": 3, "e3e4": 1, "a1b1": 0}},
		{"imminent_danger", 2, crowded, "", counts{"d4b3": 2}},
		{"imminent_danger", 0, crowded, "", counts{"d4b3": 0}},
		{"protection", 7, crowded, "", counts{"d4b3": 3, "a4a5": 0}},
		{"protection", 1, crowded, "", counts{"d4b3": 2}},
		{"hunger", 7, "7k/8/8/8/8/p7/8/R3K3 w - - 0 1", "a1a3 h8g8 a3a4 g8h8 e1e2 h8g8", counts{"a4a5": 2}},
		{"turn", 7, "", "g1f3 g8f6 b1c3 b8c6 e2e4 e7e5", counts{"a2a3": 3, "f3g5": 2, "c3b5": 1}},
		{"capture", 7, freePrey, "", counts{"d4c6": 1, "d4b5": 1, "d4f3": 0}},
		{"capture", 1, freePrey, "", counts{"d4c6": 0, "d4b5": 0}},
		{"favorable_capture", 7, freePrey, "", counts{"d4c6": 0, "d4e6": 1, "d4b5": 1, "d4f3": 0}},
		{"favorable_capture", 7, "7k/8/8/8/8/8/p7/K7 w - - 0 1", "", counts{"a1a2": 1, "a1b2": 0}},
		{"unfavorable_capture", 7, freePrey, "", counts{"d4c6": 1, "d4e6": 0, "d4b5": 0, "d4f3": 0}},
		{"dangerous_move", 7, "1r5k/8/p7/8/3N4/8/8/K7 w - - 0 1", "", counts{"d4b5": 2, "d4b3": 1, "d4f3": 0}},
		{"dangerous_move", 3, "1r5k/8/p7/8/3N4/8/8/K7 w - - 0 1", "", counts{"d4b5": 1, "d4b3": 0}},
		{"dangerous_move", 7, "3r3k/8/8/8/3R4/8/8/K7 w - - 0 1", "", counts{"d4d2": 1, "d4d8": 0}},
		{"defended_move", 7, "7k/8/8/8/P2N4/8/8/KR6 w - - 0 1", "", counts{"d4b5": 2, "d4b3": 1, "d4f3": 0, "b1b4": 0}},
		{"defended_move", 7, "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "", counts{"e1h1": 1, "h1f1": 1, "h1g1": 0}},
		{"approach_enemy_king", 2, scout, "", counts{"d4e6": 1, "d4b3": 0, "d4c6": 0}},
		{"approach_enemy_king", 1, scout, "", counts{"d4e6": 0}},
		{"approach_own_king", 2, scout, "", counts{"d4b3": 1, "d4e6": 0}},
		{"approach_own_king", 1, scout, "", counts{"d4b3": 0}},
		{"approach_dearest_enemy", 2, scout, "", counts{"d4e6": 1, "d4b3": 0}},
		{"approach_dearest_enemy", 3, "1q5k/8/8/8/8/1p2N3/8/7K w - - 0 1", "", counts{"e3c2": 1, "e3f5": 0}},
	} {
		tested[c.gene] = true
		team := mindtest.Swarm(t, drives.Kind, mind.Genes{c.gene: 1, "radius": c.radius})
		bids := mindtest.Bids(t, team, mindtest.Game(t, c.fen, c.moves), 1)
		for move, count := range c.want {
			if bid, legal := bids[move]; !legal || bid != 100*count {
				t.Errorf("%s at radius %v in %q: %s bids %d (legal: %v), want %d", c.gene, c.radius, c.fen, move, bid, legal, 100*count)
			}
		}
	}
	if len(tested) != 13 || len(drives.Kind.Genes) != 13 {
		t.Errorf("%d of %d genes are tested, want the paper's 13", len(tested), len(drives.Kind.Genes))
	}
}

func TestGenesAddUpWithTheirSigns(t *testing.T) {
	team := mindtest.Swarm(t, drives.Kind, mind.Genes{"radius": 7, "capture": 12.5, "favorable_capture": 30, "dangerous_move": -50.25, "imminent_danger": 2})
	if bid := mindtest.Bids(t, team, mindtest.Game(t, freePrey, ""), 1)["d4b5"]; bid != 1250+3000-5025+200 {
		t.Errorf("Nxb5 bids %d, want -575", bid)
	}
}

func TestPiecesAreBornAsHungryAsInThePaper(t *testing.T) {
	const seeds = 2000
	team, game := mindtest.Swarm(t, drives.Kind, mind.Genes{"hunger": 1}), mindtest.Game(t, "", "")
	var sum, squares, alike float64
	for seed := range uint64(seeds) {
		bids := map[string]int{}
		for _, choice := range team.Rank(game, seed) {
			bids[choice.Move.String()] = choice.Bid
		}
		hunger := float64(bids["e2e4"]) / 100
		sum, squares = sum+hunger, squares+hunger*hunger
		if bids["e2e4"] == bids["d2d4"] {
			alike++
		}
	}
	mean := sum / seeds
	if deviation := math.Sqrt(squares/seeds - mean*mean); math.Abs(mean-7.5) > 0.2 || math.Abs(deviation-3) > 0.2 || alike > seeds/5 {
		t.Errorf("mean %.2f and deviation %.2f, with two pawns alike %v times; want 7.5, 3 and a lot for each piece", mean, deviation, alike)
	}
}
