package learned_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/board/boardtest"
	"github.com/swarmchess/swarmchess/internal/kernel"
	"github.com/swarmchess/swarmchess/internal/mind/learned"
	"github.com/swarmchess/swarmchess/swarm"
)

func check(t rapid.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// champion returns the champion's network with only the given genes set.
func champion(t *testing.T, genes genomes.Genes) *genomes.Genome {
	t.Helper()
	g, err := genomes.Shipped(genomes.Default)
	check(t, err)
	g.Genes, g.Kinds, g.Pieces = genes, nil, nil
	return g
}

func explain(t *testing.T, genes genomes.Genes, fen, move string) swarm.BidTrace {
	t.Helper()
	team, err := champion(t, genes).Swarm()
	check(t, err)
	game, err := swarm.NewGame(fen, false)
	check(t, err)
	m, err := game.ParseMove(move)
	check(t, err)
	return team.Explain(game, 1, m).Bids[0]
}

func TestThePortablePathBidsTheSame(t *testing.T) {
	team, err := champion(t, nil).Swarm()
	check(t, err)
	rapid.Check(t, func(t *rapid.T) {
		played := boardtest.Games(60).Draw(t, "game")
		game, err := swarm.NewGame(played.Position().FEN(), true)
		check(t, err)
		want := team.Rank(game, 1)
		defer kernel.UsePortable()()
		if got := team.Rank(game, 1); !slices.Equal(got, want) {
			t.Fatalf("the portable path bids %v, and the vector path %v", got, want)
		}
	})
}

func TestEachTasteMovesTheBidsThatItNames(t *testing.T) {
	const (
		open   = "3qk3/1p3ppp/2n5/7r/8/5B2/PP3PPP/R2Q1RK1 w - - 0 1"
		forked = "4k3/8/8/8/1n6/8/8/R1R1K3 w - - 0 1"
	)
	for _, c := range []struct {
		gene, fen, appealing, other string
		want                        int
	}{
		{"boldness", open, "f1e1", "a2a3", 60},
		{"trading", open, "f3c6", "f3h5", 60},
		{"menace", "4k3/8/8/8/1n6/8/P7/4K3 w - - 0 1", "a2a3", "a2a4", 60},
		{"simplicity", "3qk3/7p/8/8/8/8/PPP5/RR1QK3 w - - 0 1", "d1d8", "d1e2", 60},
		{"wariness", forked, "c1d1", "e1f1", -30},
		{"wariness", forked, "c1d1", "a1a8", -30},
		{"caution", open, "d1d7", "d1e2", -60},
		{"advance", open, "a2a3", "a1b1", 60},
		{"contempt", "7k/8/5K2/8/8/8/8/6Q1 w - - 0 1", "g1g6", "g1g2", -60},
	} {
		for move, want := range map[string]int{c.appealing: c.want, c.other: 0} {
			if got := explain(t, genomes.Genes{c.gene: 60}, c.fen, move).Bid - explain(t, nil, c.fen, move).Bid; got != want {
				t.Errorf("%s of 60 adds %d to %s, want %d", c.gene, got, move, want)
			}
		}
	}
}

func TestReasonsAndVotesAreInChessWords(t *testing.T) {
	const fen = "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/4P3/8/PPPP1PPP/RNB1KBNR"
	if best := explain(t, nil, fen+" b KQkq - 0 1", "f6h5").Reasons[0]; best.Text != "captures the queen" {
		t.Errorf("the best reason to take the queen is %v", best)
	}
	bid := explain(t, nil, "rnbqkb1r/pppp1ppp/5n2/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 1", "d1h5")
	if worst := bid.Reasons[len(bid.Reasons)-1]; worst.Text != "can be taken on h5" {
		t.Errorf("the worst reason to hang the queen is %v", worst)
	}
	bid = explain(t, nil, "3r2k1/5ppp/8/8/3B4/5N2/5PPP/6K1 w - - 0 1", "f3h4")
	if !slices.ContainsFunc(bid.Votes, func(v swarm.Vote) bool { return v.Value < 0 }) {
		t.Errorf("no mate objects to leaving the bishop: %v", bid.Votes)
	}
}

func TestBadWeightsAreRefusedByCause(t *testing.T) {
	good := champion(t, nil).Weights()
	short := genomes.Table{Name: good[0].Name, Columns: good[0].Columns, Values: good[0].Values[1:]}
	for cause, tables := range map[string][]genomes.Table{
		"comes twice":                            append(slices.Clone(good), good[0]),
		"a newer Swarmchess may have it":         append(slices.Clone(good), genomes.Table{Name: "smell.fear", Columns: 1, Values: []int16{1}}),
		good[0].Name:                             append([]genomes.Table{short}, good[1:]...),
		"needs the table " + learned.HiddenTable: good[:3],
	} {
		g := champion(t, nil)
		g.SetWeights(tables)
		if _, err := g.Swarm(); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}
