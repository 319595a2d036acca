package swarm_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/board/boardtest"
	"github.com/swarmchess/swarmchess/internal/mind/mindtest"
	"github.com/swarmchess/swarmchess/swarm"
)

func TestPiecesKeepTheirIdentities(t *testing.T) {
	for name, c := range map[string]struct{ fen, moves, want string }{
		"the start":             {"", "", "a1=queen-rook h8=king-rook c8=queen-bishop g1=king-knight d1=queen e7=e-pawn e4="},
		"crossing over":         {"", "g1f3 g8f6 f3d4 f6g8 d4b5 g8f6 b1c3 f6g8 c3e4", "b5=king-knight e4=queen-knight"},
		"castling":              {"r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "e1g1 e8c8", "g1=king f1=king-rook h1= e1= c8=king d8=queen-rook a8="},
		"960, a swap":           {"4k3/8/8/8/8/8/8/3R1KR1 w GD - 0 1", "f1g1", "g1=king f1=king-rook d1=queen-rook"},
		"960, king stays":       {"4k3/8/8/8/8/8/8/1R4KR w HB - 0 1", "g1h1", "g1=king f1=king-rook h1="},
		"960, rook stays":       {"4k3/8/8/8/8/8/8/3R1KR1 w GD - 0 1", "f1d1", "c1=king d1=queen-rook f1="},
		"en passant":            {"", "e2e4 a7a6 e4e5 d7d5 e5d6", "d6=e-pawn d5= e5="},
		"promotion":             {"", "h2h4 g7g5 h4g5 a7a6 g5g6 a6a5 g6h7 a5a4 h7g8n h8h7", "g8=h-pawn h7=king-rook"},
		"file order":            {"4k3/8/8/N7/8/1P4P1/1P6/4K2N w - - 0 1", "", "a5=queen-knight h1=king-knight b2=a-pawn b3=b-pawn g3=c-pawn"},
		"surplus queens":        {"4k3/8/8/8/8/8/P7/QQQ1K3 w - - 0 1", "", "a1=queen b1=h-pawn c1=g-pawn a2=a-pawn"},
		"Black's doubled pawns": {"4k3/1p6/1p6/8/8/8/8/4K3 w - - 0 1", "", "b7=a-pawn b6=b-pawn"},
	} {
		game := mindtest.Game(t, c.fen, c.moves)
		for pair := range strings.FieldsSeq(c.want) {
			at, want, _ := strings.Cut(pair, "=")
			if id, there := game.IdentityOn(square(at)); there != (want != "") || there && id.String() != want {
				t.Errorf("%s: on %s stands %v (%v), want %q", name, at, id, there, want)
			}
		}
	}
}

func TestEveryPieceIsOneAgentAndOnlyAPawnChangesKind(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		record := boardtest.Games(200).Draw(t, "game")
		game, p := replay(record), record.Position()
		start, born := record.PositionAt(0), [2][swarm.TeamSize]swarm.Kind{}
		afresh := replay(board.NewGame(start))
		for s := range start.Occupied().Squares() {
			id, _ := afresh.IdentityOn(s)
			born[start.At(s).Color()][id] = start.At(s).Kind()
		}
		for s := range board.NoSquare + 1 {
			id, there := game.IdentityOn(s)
			if there != p.Occupied().Has(s) {
				t.Fatalf("an agent on %v in %s: %v", s, p.FEN(), there)
			}
			if piece := p.At(s); there {
				if kind := born[piece.Color()][id]; kind != piece.Kind() && kind != swarm.Pawn {
					t.Fatalf("%v on %v in %s is %v, which is taken or of another kind", piece, s, p.FEN(), id)
				}
				born[piece.Color()][id] = 0
			}
		}
	})
}

func TestAPromotedPawnThinksAsWhatItHasBecome(t *testing.T) {
	team := must(swarm.New(swarm.Team{Mind: func(id swarm.Identity, k swarm.Kind) swarm.Mind {
		if id.String() == "a-pawn" && k == swarm.Rook {
			return bidding(map[string]int32{"a8a1": 9})
		}
		return puppet{}
	}}))
	if choice, _ := team.Choose(mindtest.Game(t, "8/P7/7k/8/8/8/8/7K w - - 0 1", "a7a8r h6h5"), 1); choice.Bid != 9 || choice.Piece.String() != "a-pawn" {
		t.Errorf("the choice is %+v, want the a-pawn's bid as a rook", choice)
	}
}

func TestStateFollowsTheHistory(t *testing.T) {
	const underFire = "r6k/8/8/8/N7/8/8/7K w - - 0 1"
	for name, c := range map[string]struct {
		fen, moves, at string
		radius         int
		want           [3]int // hunger, waited, stress
	}{
		"afresh":                    {"4k3/8/8/8/8/8/8/4K3 w - - 30 50", "", "e1", 7, [3]int{0, 0, 0}},
		"a bystander":               {"", "e2e4 d7d5 e4d5 g8f6", "a2", 7, [3]int{2, 2, 0}},
		"a meal":                    {"", "e2e4 d7d5 e4d5 a7a6 a2a3 a6a5", "d5", 0, [3]int{1, 1, 0}},
		"a meal en passant":         {"", "e2e4 a7a6 e4e5 d7d5 e5d6 a6a5", "d6", 0, [3]int{0, 0, 0}},
		"castling is a rook's turn": {"4k3/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1 e8d8", "f1", 7, [3]int{1, 0, 0}},
		"an attack":                 {underFire, "", "a4", 4, [3]int{0, 0, 40}},
		"an attack out of sight":    {underFire, "", "a4", 3, [3]int{0, 0, 0}},
		"stress mounts":             {underFire, "h1g1 h8g8", "a4", 7, [3]int{1, 1, 64}},
		"stress fades":              {underFire, "a4c3 h8g8 h1g1 g8h8", "c3", 7, [3]int{2, 1, 14}},
		"stress is at most 100":     {underFire, strings.Repeat("h1g1 h8g8 g1h1 g8h8 ", 6), "a4", 7, [3]int{12, 12, 100}},
	} {
		got := [3]int{-1}
		for _, piece := range (puppet{traits: swarm.Traits{Radius: c.radius}}).team(swarm.Team{}).Explain(mindtest.Game(t, c.fen, c.moves), 1).Pieces {
			if piece.Square == c.at {
				got = [3]int{piece.Hunger, piece.Waited, piece.Stress}
			}
		}
		if got != c.want {
			t.Errorf("%s: hunger, waited and stress are %v, want %v", name, got, c.want)
		}
	}
}

func TestAGameRefusesWhatIsNotChess(t *testing.T) {
	if _, err := swarm.NewGame("8/8/8/8/8/8/8/8 w - - 0 1", false); err == nil || !strings.Contains(err.Error(), "0 kings") {
		t.Errorf("an empty board gives %v", err)
	}
	game := mindtest.Game(t, "", "")
	e4 := must(game.ParseMove("e2e4"))
	if first, again := game.Play(e4), game.Play(e4); first != nil || again == nil || game.Play(0) == nil || game.Plies() != 1 {
		t.Errorf("e4 gives %v and then %v, and leaves %d plies", first, again, game.Plies())
	}
	game.Rewind(5)
	if game.Rewind(-1); game.FEN() != board.StartFEN {
		t.Errorf("taking all back leaves %s", game.FEN())
	}
}
