package paper

import (
	"fmt"
	"maps"
	"slices"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/chart"
	"github.com/swarmchess/swarmchess/internal/report"
	"github.com/swarmchess/swarmchess/swarm"
)

var winAxis = chart.Axis{Label: "wins", Percent: true}

func (r Results) page() *report.Report {
	page := &report.Report{
		Title: "Distributed chess, reproduced",
		Source: "David Kofman, Guillermo Campitelli and Michael Levin (2025), “Chess as a Model of Collective Intelligence: " +
			"Analyzing a Distributed Form of Chess with Piece-wise Agency”",
		Summary: "We built the paper's pieces from its text, since it links no code, and played each experiment of its section 3 again. " +
			"Hand-made schemes play `" + handMadeOpponent + "`, Stockfish's third-best move. Evolved ones play its second or third best.",
	}
	page.Add("Minimal agents can play chess (3.1)", slices.Concat(r.basics(), r.evolvedWinRates())...)
	page.Add("Radius of vision (3.2)", slices.Concat(r.radius(), r.evolvedGenes(radiusGenes))...)
	page.Add("Long-range information (3.3)", slices.Concat(r.signals(), r.evolvedGenes(signalGenes))...)
	page.Add("Courage and caution (3.4)", slices.Concat(r.nerve(), r.evolvedGenes(nerveGenes))...)
	page.Add("Hunger and turns (3.5)", slices.Concat(r.orderings(), r.evolvedGenes(needGenes))...)
	page.Add("The threatening drive (3.6)", r.threats()...)
	page.Add("Piece by piece", r.byPiece()...)
	page.Add("Every match", r.matches())
	page.Add("How the verdicts are reached", report.Prose(method))

	games, forfeits := 0, 0
	for _, e := range r.Experiments {
		games, forfeits = games+e.Games, forfeits+len(e.Faults)
	}
	page.Facts = []report.Fact{{Name: "Matches", Value: fmt.Sprintf("%s games against %s", report.Count(games), r.Experiments[0].B.Engine)}}
	games = 0
	for _, e := range r.Evolutions {
		games, forfeits = games+e.Games, forfeits+e.Forfeits
	}
	page.Facts = append(page.Facts, report.Fact{Name: "Evolutions", Value: report.Count(games) + " games"})
	if forfeits > 0 {
		page.Summary += fmt.Sprintf(" **Stockfish forfeited %d games by crashing, hanging or moving illegally, and they count as wins.**", forfeits)
	}
	return page
}

func (r Results) basics() []report.Block {
	e := r.experiment(base)
	stalemates := share{e.Endings[arena.Stalemate], e.Games}
	speed := report.Comparison{
		What: "A move is faster than Stockfish's at depth 8", Paper: "2.0 ms against 5.8 ms", Verdict: report.Disagrees,
		Ours: fmt.Sprintf("%.3f ms against %.1f ms", r.Speed.Collective.Seconds()*1000, r.Speed.Stockfish.Seconds()*1000),
		Note: fmt.Sprintf("Medians over %d positions of one game; `swarmlab bench` measures it with more care.", r.Speed.Positions),
	}
	if r.Speed.Collective < r.Speed.Stockfish {
		speed.Verdict = report.Agrees
	}
	return []report.Block{report.Comparisons{
		published{0, 0, 50}.compare("Random moves", r.wins(random)),
		rate(20, 6).compare("The base scheme, radius 2", r.wins(base)),
		{What: "Its games that end in stalemate", Paper: "“often”", Ours: stalemates.String(), Verdict: often(stalemates)},
		speed,
	}}
}

// radii names a scheme at each radius from low to high.
func radii(parent string, low, high int) (names []string) {
	for radius := low; radius <= high; radius++ {
		names = append(names, atRadius(parent, radius))
	}
	return names
}

func (r Results) radius() []report.Block {
	return []report.Block{report.Comparisons{
		contrast("Radius 2 beats radii 0 and 1", "a sharp rise", above, r.wins(base), r.wins(radii(base, 0, 1)...)),
		contrast("Radii 3 to 7 do as radius 2 does", "a plateau", level, r.wins(radii(base, 3, 7)...), r.wins(base)),
		rate(21, 3).compare("Radius 4", r.wins(atRadius(base, 4))),
		rate(20, 6).compare("Radius 7", r.wins(atRadius(base, 7))),
	}, r.radiusFigure("Figure 4A of the paper.", map[int]published{2: rate(20, 6), 4: rate(21, 3), 7: rate(20, 6)}, base)}
}

func (r Results) threats() []report.Block {
	return []report.Block{report.Comparisons{
		rate(42, 5).compare("Threatening, radius 7", r.wins(threat)),
		contrast("It beats the base scheme at radii 2 to 7", "at each", above, r.wins(radii(threat, 2, 7)...), r.wins(radii(base, 2, 7)...)),
		contrast("It makes no difference at radii 0 and 1", "none significant", level, r.wins(radii(threat, 0, 1)...), r.wins(radii(base, 0, 1)...)),
		contrast("It does better at radii 5 to 7 than at 2 to 4", "better with radius", above, r.wins(radii(threat, 5, 7)...), r.wins(radii(threat, 2, 4)...)),
	}, r.radiusFigure("Figure 8 of the paper.", map[int]published{7: rate(42, 5)}, base, threat)}
}

// radiusFigure plots schemes by radius, with the figures that the paper's text gives.
func (r Results) radiusFigure(caption string, paper map[int]published, parents ...string) report.Figure {
	plot := chart.Plot{Title: "Wins by radius of vision", X: chart.Axis{Label: "radius"}, Y: winAxis}
	point := func(x float64, b chart.Bar) chart.Point {
		return chart.Point{X: x, Y: b.Value, Low: b.Low, High: b.High}
	}
	for _, parent := range parents {
		series := chart.Series{Name: parent, Style: chart.LineWithDots}
		for radius, name := range radii(parent, 0, swarm.MaxRadius) {
			series.Points = append(series.Points, point(float64(radius), r.wins(name).bar()))
		}
		plot.Series = append(plot.Series, series)
	}
	const aside = 0.1 // keeps the paper's error bars off ours
	theirs := chart.Series{Name: "the paper's " + parents[len(parents)-1], Style: chart.Dots}
	for _, radius := range slices.Sorted(maps.Keys(paper)) {
		theirs.Points = append(theirs.Points, point(float64(radius)+aside, paper[radius].bar()))
	}
	plot.Series = append(plot.Series, theirs)
	return report.Figure{Chart: plot, Caption: caption}
}

// A variant is a scheme and the paper's figure for it.
type variant struct {
	scheme string
	paper  published
}

// variants sets schemes beside the paper's figures, and judges its claim that the first beats the second.
func (r Results) variants(figure, claim string, variants ...variant) []report.Block {
	var table report.Comparisons
	bars := chart.Bars{Title: claim + "?", Y: winAxis, Series: []chart.BarSeries{{Name: "ours"}, {Name: "the paper's"}}}
	for _, v := range variants {
		if v.scheme != base { // which 3.1 has compared
			table = append(table, v.paper.compare("The base scheme, "+v.scheme, r.wins(v.scheme)))
		}
		bars.Categories = append(bars.Categories, v.scheme)
		bars.Series[0].Bars, bars.Series[1].Bars = append(bars.Series[0].Bars, r.wins(v.scheme).bar()), append(bars.Series[1].Bars, v.paper.bar())
	}
	better, worse := variants[0], variants[1]
	table = append(table, contrast(claim, fmt.Sprintf("by %d points", better.paper.mean-worse.paper.mean), above, r.wins(better.scheme), r.wins(worse.scheme)))
	return []report.Block{table, report.Figure{Chart: bars, Caption: "Figure " + figure + " of the paper."}}
}

func (r Results) signals() []report.Block {
	return r.variants("5A", "Signals of the enemy king help", variant{longRange, rate(24, 6)}, variant{base, rate(20, 4)})
}

func (r Results) nerve() []report.Block {
	return r.variants("6A", "Caution beats courage", variant{cautious, rate(18, 6)}, variant{courageous, rate(15, 5)})
}

func (r Results) orderings() []report.Block {
	return r.variants("7A", "Order by turn beats order by hunger",
		variant{byTurn, rate(16, 4)}, variant{byHunger, rate(10, 3)}, variant{unordered, rate(14, 5)})
}

func (r Results) matches() report.Table {
	table := report.Table{
		Caption: "A distinct game is one that repeats no other move for move",
		Header:  []string{"genome", "opponent", "games", "distinct", "won", "stalemate", "other draw", "lost", "mean plies"},
	}
	for _, e := range r.Experiments {
		row, stalemates := []string{e.A.Name, e.B.Name}, e.Endings[arena.Stalemate]
		for _, n := range []int{e.Games, e.Distinct, e.Wins, stalemates, e.Draws - stalemates, e.Losses, int(e.MeanPlies)} {
			row = append(row, report.Count(n))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
