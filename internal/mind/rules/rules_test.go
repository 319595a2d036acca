package rules_test

import (
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/mind"
	"github.com/swarmchess/swarmchess/internal/mind/mindtest"
	"github.com/swarmchess/swarmchess/internal/mind/rules"
)

const (
	cautious, courageous      = 1, 2
	byHunger, byTurn, byNone  = 1, 2, 3
	loneKnight, guardedKnight = "7k/8/8/2p5/3N4/8/7P/K7 w - - 0 1", "7k/8/8/2p5/3N4/4P3/7P/K7 w - - 0 1"
	// The knight may go to b5, where a pawn attacks it and another guards it.
	guardedSquare = "7k/8/p7/8/2P5/2N5/8/K7 w - - 0 1"
	// By the end of the moves the rook has eaten last, and the knight has moved last.
	needs, needsMoves = "7k/8/8/8/8/p7/7P/R3K1N1 w - - 0 1", "h2h3 h8g8 a1a3 g8h8 g1f3 h8g8"
	// Only the pawn sees the enemy king at radius 2.
	scout = "7k/8/7P/8/3N4/8/8/K7 w - - 0 1"
)

func TestEverySchemeRanksMovesAsThePaperSays(t *testing.T) {
	for _, c := range []struct {
		name       string
		genes      mind.Genes
		fen, moves string
		order      string
	}{
		{"a capture comes first, though it loses the queen", nil, "6k1/2p5/3p4/8/3Q4/1p6/2N5/K7 w - - 0 1", "", "d4d6 > c2e1 > a1b1"},
		{"the dearer victim breaks a tie", nil, "7k/8/8/1p1r1b2/2P3P1/8/8/K7 w - - 0 1", "", "c4d5 > g4f5 > c4b5"},
		{"need outranks the victim", nil, "7k/8/8/3q1p2/6P1/2P5/8/K7 w - - 0 1", "c3c4 h8h7", "g4f5 > c4d5"},
		{"en passant is a capture", nil, "7k/3p4/8/4P3/8/8/8/K7 b - - 0 1", "d7d5", "e5d6 > a1b1"},
		{"a pawn becomes a queen", nil, "8/2P5/8/7k/8/8/8/K7 w - - 0 1", "", "c7c8q > c7c8r = c7c8n"},
		{"a piece in danger moves first", nil, loneKnight, "", "d4f3 > h2h3"},
		{"danger outranks need", nil, "7k/8/2p5/8/8/5N2/7P/K7 w - - 0 1", "f3d4 c6c5", "d4f3 > h2h3"},
		{"a guarded piece is not in danger", nil, guardedKnight, "", "d4f3 = h2h3"},
		{"a move into danger comes last, guarded or not", mind.Genes{"radius": 7}, guardedSquare, "", "c3d5 = a1b1 > c3b5"},
		{"even for a piece in danger", nil, "7k/8/2p5/2p5/3N4/8/7P/K7 w - - 0 1", "", "d4f3 > h2h3 > d4b5"},

		{"the cautious flee though guarded", mind.Genes{"nerve": cautious}, guardedKnight, "", "d4f3 > h2h3"},
		{"the cautious shun a guarded square", mind.Genes{"nerve": cautious, "radius": 7}, guardedSquare, "", "c3d5 > c3b5"},
		{"the courageous stay when guarded", mind.Genes{"nerve": courageous}, guardedKnight, "", "d4f3 = h2h3"},
		{"the courageous flee when alone", mind.Genes{"nerve": courageous}, loneKnight, "", "d4f3 > h2h3"},
		{"the courageous take a guarded square", mind.Genes{"nerve": courageous, "radius": 7}, guardedSquare, "", "c3d5 = c3b5"},
		{"the courageous shun an unguarded one", mind.Genes{"nerve": courageous, "radius": 7}, "7k/8/p7/8/8/2N5/8/K7 w - - 0 1", "", "c3d5 > c3b5"},

		{"hunger and turn add up", nil, needs, needsMoves, "e1d1 > h3h4 > f3d4 > a3a4"},
		{"hunger alone", mind.Genes{"ordering": byHunger}, needs, needsMoves, "e1d1 = h3h4 = f3d4 > a3a4"},
		{"turn alone", mind.Genes{"ordering": byTurn}, needs, needsMoves, "e1d1 > h3h4 > a3a4 > f3d4"},
		{"neither", mind.Genes{"ordering": byNone}, needs, needsMoves, "e1d1 = h3h4 = a3a4 = f3d4"},

		{"with no signals a far king is unknown", nil, scout, "", "d4e6 = d4b3"},
		{"a signalled king is not fled", mind.Genes{"long_range": 1}, scout, "", "d4e6 = d4f5 = a1b2 > d4b3"},
		{"a king that nobody sees is not signalled", mind.Genes{"long_range": 1, "radius": 1}, scout, "", "d4e6 = d4b3"},
		{"retreat is better than danger", mind.Genes{"long_range": 1}, "7k/8/4p2P/8/3N4/8/8/K7 w - - 0 1", "", "a1b2 > d4b3 > d4f5"},

		{"threats need the drive", mind.Genes{"radius": 7}, "7k/8/8/8/8/8/8/KR6 w - - 0 1", "", "b1b8 = b1b2"},
		{"a check is a threat", mind.Genes{"radius": 7, "threatening": 1}, "7k/8/8/8/8/8/8/KR6 w - - 0 1", "", "b1b8 = b1h1 > b1b2"},
		{"an unseen enemy is not threatened", mind.Genes{"threatening": 1}, "7k/8/8/8/8/8/8/KR6 w - - 0 1", "", "b1b8 = b1b2"},
		{"a threat outranks flight, and safety both", mind.Genes{"radius": 7, "threatening": 1}, "7k/8/8/2p5/3N4/8/8/KR6 w - - 0 1", "", "b1b8 > d4f3 > b1b2 > b1b4"},
		{"the indifferent want nothing", mind.Genes{"indifferent": 1}, "7k/8/8/1p1r4/2P5/8/8/K7 w - - 0 1", "", "c4d5 = c4c5 = a1b1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			bids := mindtest.Bids(t, mindtest.Swarm(t, rules.Kind, c.genes), mindtest.Game(t, c.fen, c.moves), 1)
			words := strings.Fields(c.order)
			for i := 0; i+2 < len(words); i += 2 {
				left, leftLegal := bids[words[i]]
				right, rightLegal := bids[words[i+2]]
				if !leftLegal || !rightLegal || left < right || (left == right) != (words[i+1] == "=") {
					t.Errorf("want %v, but the bids are %v", words[i:i+3], bids)
				}
			}
		})
	}
}

func TestPreyAndDangerCountOnlyWithinTheRadius(t *testing.T) {
	for distance, rank := range map[int]string{1: "Rr6", 2: "R1r5", 3: "R2r4", 4: "R3r3", 5: "R4r2", 6: "R5r1", 7: "R6r"} {
		game, capture := mindtest.Game(t, "k7/p7/8/8/"+rank+"/8/PPPPPPPP/K7 w - - 0 1", ""), "a4"+string(rune('a'+distance))+"4"
		for radius := range 8 {
			bids := mindtest.Bids(t, mindtest.Swarm(t, rules.Kind, mind.Genes{"radius": float64(radius)}), game, 1)
			if sees := distance <= radius; (bids[capture] > bids["a4a3"]) != sees || (bids["a4a3"] > bids["a1b1"]) != sees {
				t.Errorf("at radius %d with a rook %d off, the bids are %v", radius, distance, bids)
			}
		}
	}
}

func TestNoWaitOutweighsDanger(t *testing.T) {
	game := mindtest.Game(t, "7k/8/2p5/8/3N4/8/7P/K7 w - - 0 1", strings.Repeat("d4f3 h8g8 f3d4 g8h8 ", 1500)+"a1b1 c6c5")
	if bids := mindtest.Bids(t, mindtest.Swarm(t, rules.Kind, nil), game, 1); bids["d4f3"] <= bids["h2h3"] {
		t.Errorf("after 3,000 turns the bids are %v, want the knight to flee", bids)
	}
}
