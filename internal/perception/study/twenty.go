package study

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/chart"
	"github.com/swarmchess/swarmchess/internal/epd"
	"github.com/swarmchess/swarmchess/internal/likeness"
	"github.com/swarmchess/swarmchess/internal/report"
)

// twenty holds the positions of Linhares and Brum's study, read from its diagrams, each next to its true partner. White moves in all.
var twenty = [...]struct {
	number int
	pieces string
}{
	{6, "8/8/7k/4pPp1/3pP1P1/2pP3K/2P5/7B"}, {10, "8/1k6/1Pp1K3/2Pp4/3P4/8/8/8"},
	{8, "5r1k/5p1p/5P1N/8/8/8/4p3/K5R1"}, {20, "1kr5/ppN5/8/8/5Qp1/1r1p2P1/2b2K2/8"},
	{1, "7k/4NR2/2n3P1/8/8/7b/8/2K5"}, {7, "8/3R4/2k5/p4q2/8/3N4/8/1Q1K4"},
	{2, "R7/1R3Nkq/3p4/6P1/8/8/8/4K3"}, {4, "4b2k/8/5P2/8/qp6/p7/8/BB2K3"},
	{3, "8/8/5p1k/4pPp1/3pP1P1/2pP3K/2P5/7B"}, {16, "8/8/k1p5/2Pp4/3Pp1p1/4PpP1/5P2/3K4"},
	{5, "1b3r2/7p/pk3Np1/3p4/P6P/8/2P2P2/4K1R1"}, {9, "1k6/1p3p2/2p4p/p3rPb1/8/BP3R1P/P4KP1/8"},
	{11, "8/1p6/p7/2p1k3/P1P4P/4K3/8/8"}, {19, "8/p1p5/6k1/P1p3P1/6K1/8/2P5/8"},
	{12, "8/1p6/p7/2p1k3/P1P5/3PK3/8/8"}, {13, "8/p1p5/6k1/P1p5/6K1/2P5/2P5/8"},
	{14, "8/p7/P7/2p1kBp1/3b2Pp/1P3K1P/8/8"}, {17, "8/2k5/3p1p2/pB1K1Pp1/P3P1P1/8/1b6/8"},
	{15, "8/p7/P7/2p1k1p1/3b2Pp/1P3K1P/8/4B3"}, {18, "8/2k1B3/3p1p2/p2K1Pp1/P3P1P1/8/1b6/8"},
}

// essences says what each true pair has in common.
var essences = [len(twenty) / 2]string{
	"overworked king", "smothered mate", "supported mate", "discovered mate", "pawn wall", "fork with check",
	"a passed pawn draws the king off", "no passed pawn", "neither bishop has a target", "only White's bishop has a target",
}

// decoys look alike, being one piece apart, and are not.
var decoys = [][2]int{{3, 6}, {11, 12}, {13, 19}, {14, 15}, {17, 18}}

type score struct{ truePairs, decoyPairs float64 }

// The means of 22 strong players and of 14 novices.
var experts, novices = score{9.32, 0.14}, score{5.00, 1.71}

// numbered returns a position by its number in the study.
func numbered(number int) *board.Position {
	for _, entry := range twenty {
		if entry.number == number {
			if position, err := board.ParseFEN(entry.pieces + " w - -"); err == nil {
				return &position
			}
		}
	}
	panic(fmt.Sprint("the study has no position ", number))
}

// A pairing is what the likeness measure makes of the positions with one seed.
type pairing struct {
	likeness [][]float64
	partners []int
	mapping  []likeness.Pair // of position 6 onto 10
	// nearest is for the families.
	nearest []int
}

func newPairing(seed uint64, families []epd.Record) pairing {
	var portraits []*likeness.Portrait
	for _, entry := range twenty {
		portraits = append(portraits, likeness.Portray(numbered(entry.number), seed))
	}
	table := tabulate(func(i, j int) float64 { return likeness.Between(portraits[i], portraits[j]) })
	return pairing{table, pairAll(table), likeness.Map(portraits[0], portraits[1]), nearestByRoles(families, seed)}
}

func tabulate(alike func(i, j int) float64) [][]float64 {
	table := make([][]float64, len(twenty))
	for i := range table {
		for j := range table {
			table[i] = append(table[i], alike(i, j))
		}
	}
	return table
}

func scoreOf(partners []int) (s score) {
	for i, j := range partners {
		if i%2 == 0 && j == i+1 {
			s.truePairs++
		}
		if slices.Contains(decoys, [2]int{twenty[i].number, twenty[j].number}) {
			s.decoyPairs++
		}
	}
	return s
}

func likePlayers(what string, ours Spread, experts, novices float64) report.Comparison {
	c := report.Comparison{What: what, Paper: fmt.Sprintf("strong players %.2f, novices %.2f", experts, novices), Ours: ours.meanText(), Verdict: report.Disagrees}
	if math.Abs(ours.Mean-experts) < math.Abs(ours.Mean-novices) {
		c.Verdict = report.Agrees
	}
	return c
}

func (s *study) twentyPositions(pairings []pairing) {
	truePairs := s.measure("true_pairs", collect(pairings, func(p *pairing) (float64, bool) { return scoreOf(p.partners).truePairs, true }))
	decoyPairs := s.measure("decoy_pairs", collect(pairings, func(p *pairing) (float64, bool) { return scoreOf(p.partners).decoyPairs, true }))
	surface := scoreOf(pairAll(tabulate(func(i, j int) float64 {
		return likeness.Surface(numbered(twenty[i].number), numbered(twenty[j].number))
	})))
	s.measure("true_pairs_by_surface", []float64{surface.truePairs})
	bars := func(values ...float64) (all []chart.Bar) {
		for _, v := range values {
			all = append(all, chart.Bar{Value: v})
		}
		return all
	}
	s.page.Add("Pairing the twenty positions",
		report.Prose("Players were asked to sort twenty positions into ten pairs by their essence. Five decoy pairs are one piece apart, "+
			"but differ in essence. Ours is the pairing with the highest sum of likenesses: a mean over seeds, with the least and the most. "+
			"A pair of low likeness is made partly by elimination."),
		report.Comparisons{
			likePlayers("True pairs", truePairs, experts.truePairs, novices.truePairs),
			likePlayers("Decoy pairs", decoyPairs, experts.decoyPairs, novices.decoyPairs),
			{What: "By squares and material alone", Ours: fmt.Sprintf("%g true pairs and %g decoy pairs", surface.truePairs, surface.decoyPairs)},
		},
		report.Figure{Chart: chart.Bars{
			Title: "Pairs made", Y: chart.Axis{Label: "pairs", Max: 10},
			Categories: []string{"strong players", "roles (ours)", "novices", "squares and material"},
			Series: []chart.BarSeries{
				{Name: "true", Bars: bars(experts.truePairs, truePairs.Mean, novices.truePairs, surface.truePairs)},
				{Name: "decoy", Bars: bars(experts.decoyPairs, decoyPairs.Mean, novices.decoyPairs, surface.decoyPairs)},
			},
		}},
		pairsTable(pairings),
		report.Figure{Chart: likenessMap(pairings[0].likeness), Caption: "With the first seed. True partners stand side by side."},
		mappingTable(pairings[0].mapping))
}

func pairsTable(pairings []pairing) report.Table {
	table := report.Table{Header: []string{"pair", "essence", "mean likeness", "seeds that make it"}}
	for pair, essence := range essences {
		i, j := 2*pair, 2*pair+1
		alike := spreadOf(collect(pairings, func(p *pairing) (float64, bool) { return p.likeness[i][j], true }))
		made := collect(pairings, func(p *pairing) (float64, bool) { return 1, p.partners[i] == j })
		table.Rows = append(table.Rows, []string{
			fmt.Sprintf("%d and %d", twenty[i].number, twenty[j].number), essence, fmt.Sprintf("%.2f", alike.Mean), fmt.Sprint(len(made)),
		})
	}
	return table
}

func likenessMap(table [][]float64) chart.HeatMap {
	heat := chart.HeatMap{Title: "Likeness of the twenty positions", Format: "%.1f"}
	for i, row := range table {
		heat.Columns, heat.Values = append(heat.Columns, fmt.Sprint(twenty[i].number)), append(heat.Values, slices.Clone(row))
		heat.Values[i][i] = math.NaN()
	}
	heat.Rows = heat.Columns
	return heat
}

func mappingTable(mapping []likeness.Pair) report.Table {
	table := report.Table{Caption: "Position 6 mapped onto position 10.", Header: []string{"in 6", "in 10", "both are"}}
	for _, pair := range mapping {
		table.Rows = append(table.Rows, []string{pair.FromPiece + " " + pair.From, pair.ToPiece + " " + pair.To, strings.Join(pair.Shared, ", ")})
	}
	return table
}
