package perception

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/board"
)

func TestCodeletsAreDrawnByUrgencyAndPostedOnce(t *testing.T) {
	const draws = 10_000
	var rack coderack
	lots, urgent := rand.New(rand.NewPCG(1, 2)), 0
	for range draws {
		rack.post(codelet{square: 0}, 10)
		rack.post(codelet{square: 1}, 5)
		rack.post(codelet{square: 1}, 30)
		rack.post(codelet{square: 1}, 20)
		if len(rack.waiting) != 2 {
			t.Fatalf("%d codelets wait, want 2", len(rack.waiting))
		}
		urgent += int(rack.draw(lots).square)
	}
	if share := float64(urgent) / draws; math.Abs(share-0.75) > 0.02 {
		t.Errorf("an urgency of 30 beside 10 got %.3f of the draws", share)
	}
}

func TestAConceptPrimesItsNeighboursAndFades(t *testing.T) {
	var net slipnet
	net.activate(Promoter)
	fired := map[Concept]int{}
	for !net.atRest() {
		if c, activation := net.fire(); activation > 0 {
			fired[c]++
		}
	}
	if len(fired) != 2 || fired[Promoter] != 3 || fired[Interceptor] != 2 {
		t.Errorf("fired %v, want the promoter 3 times and the interceptor twice", fired)
	}
}

func TestTheWorkspaceKnowsOnlyWhatWasLookedAt(t *testing.T) {
	position := board.Start()
	r := newRun(&position.Layout, 1)
	for !r.isOver() {
		if unseen := r.known.Occupied() &^ r.seen; unseen != 0 {
			t.Fatalf("codelet %d knows %v unseen", r.now, unseen.First())
		}
		r.advance()
	}
	if r.known != position.Layout {
		t.Errorf("the run ends knowing\n%s", board.Diagram(&r.known))
	}
}

func TestAttentionAccountsForEveryCodelet(t *testing.T) {
	result, next := Perceive(parse(t, positionSix), 1), 1
	for _, stretch := range result.Attention {
		count := 0
		for _, level := range Levels {
			count += stretch.Levels[level]
		}
		if stretch.From != next || count != stretch.To-stretch.From+1 {
			t.Fatalf("after codelet %d comes %+v", next-1, stretch)
		}
		next = stretch.To + 1
	}
	if next != result.Codelets+1 {
		t.Errorf("attention ends at %d of %d", next-1, result.Codelets)
	}
}

func FuzzAnyPositionIsPerceived(f *testing.F) {
	for _, fen := range []string{
		positionSix, "k7/8/8/8/8/8/8/7K w", "k7/8/1Q6/8/8/8/8/7K b", "kQ6/8/K7/8/8/8/8/1R6 b",
		"knqqqqqq/pnqqqqqq/8/8/8/8/QQQQQQNP/QQQQQQNK w", "k7/2PPPPPP/8/8/8/8/pppppp2/7K b",
	} {
		f.Add(fen+" - -", uint64(1))
	}
	f.Add("4k3/8/8/2pP4/8/8/8/RK5R w HA c6", uint64(1))
	f.Fuzz(func(t *testing.T, fen string, seed uint64) {
		position, err := board.ParseFEN(fen)
		if err != nil {
			t.Skip()
		}
		result := Perceive(&position, seed)
		if _, err := position.ParseMove(result.Move); (err == nil) != position.CanMove() {
			t.Fatalf("move %q: %v", result.Move, err)
		}
		if text := result.Text(&position.Layout, len(result.Roles)); strings.Contains(text, "%!") || strings.Contains(text, "Inf") || strings.Contains(text, "NaN") {
			t.Fatal(text)
		}
	})
}
