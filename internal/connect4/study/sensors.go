package study

import (
	"fmt"
	"slices"

	"github.com/swarmchess/swarmchess/internal/chart"
	"github.com/swarmchess/swarmchess/internal/connect4"
	"github.com/swarmchess/swarmchess/internal/report"
)

// fixedWeight is the other team's in Figures 3 and 4, for which the paper's text gives none.
const fixedWeight = 10

var weights = []float64{1, 2, 5, 10, 20, 50, 100}

func own(fs float64) connect4.Team { return connect4.Sensors(fs, 1) }

func left(fsL float64) connect4.Team { return connect4.Sensors(1, fsL) }

// weighFirst sweeps the weight of team one's sensor against a fixed opponent.
func (s *study) weighFirst(name string, first func(float64) connect4.Team, second connect4.Team) curve {
	return s.sweep(name, weights, s.Games, Experiment.f1, func(w float64) connect4.Rules { return versus(first(w), second) })
}

func (s *study) oneSensor() {
	alone := s.weighFirst("[s, random]", own, e1)
	ownLeft := s.weighFirst("1: [s, sL at 10]", own, left(fixedWeight))
	leftOwn := s.weighFirst("2: [sL, s at 10]", left, own(fixedWeight))
	ownOwn := s.weighFirst("3: [s, s at 10]", own, own(fixedWeight))
	answered := s.sweep("[s at 10, sL]", weights, s.Games, Experiment.f1, func(w float64) connect4.Rules { return versus(own(fixedWeight), left(w)) })
	swapped := s.play("swapped weights", versus(connect4.Sensors(2, 20), connect4.Sensors(20, 2)), s.Games)

	rises := func(what, paper string, c curve) report.Comparison {
		trend := report.Comparison{What: what, Paper: paper, Ours: c.values(1, 10, 100), Verdict: rising(c.at[1], c.at[10], c.at[100])}
		if rising(c.at[1], c.at[2]) == report.Disagrees {
			trend.Note = fmt.Sprintf("It dips first, to %.3f at fs = 2.", c.at[2].value())
		}
		return trend
	}
	saturates := rises("Figure 2: [s, random], F1 at fs = 1, 10, 100", "rises, and levels off", alone)
	early, late := alone.at[50].value()-alone.at[1].value(), alone.at[100].value()-alone.at[50].value()
	saturates.Note = fmt.Sprintf("It gains %.3f up to fs = 50, and %.3f from there to 100.", early, late)
	if saturates.Verdict == report.Agrees && late > early/2 {
		saturates.Verdict = report.Roughly
	}
	falls := report.Comparison{
		What: "Figure 4: [s at 10, sL], F1 at fsL = 1, 10, 100", Paper: "falls",
		Ours: answered.values(1, 10, 100), Verdict: rising(answered.at[100], answered.at[1]),
	}
	if falls.Verdict == report.Agrees && rising(answered.at[100], answered.at[10]) != report.Agrees {
		falls.Verdict, falls.Note = report.Roughly, "It falls, but no further after fsL = 10."
	}
	s.page.Add("One sensor (Figures 2 to 4)",
		report.Prose("The sensor `s` multiplies a member's activity by fs when its own colour tops its column. The sensor `sL` multiplies "+
			"it by fsL when its colour tops the column to the left. All teams from here on are E1. The fixed weight of 10 is our choice."),
		report.Comparisons{
			saturates,
			rises("Figure 3, graph 1: [s, sL at 10], F1 at fs = 1, 10, 100", "rises", ownLeft),
			{
				What: "Figure 3, graph 2: [sL, s at 10], F1 at fsL = 1, 10, 100", Paper: "well below graph 1", Ours: leftOwn.values(1, 10, 100),
				Verdict: weakest(rising(leftOwn.at[10], ownLeft.at[10]), rising(leftOwn.at[100], ownLeft.at[100])),
			},
			rises("Figure 3, graph 3: [s, s at 10], F1 at fs = 1, 10, 100", "rises steeply", ownOwn),
			falls,
			{What: "[fs 2 and fsL 20, fs 20 and fsL 2]: F1", Paper: "about half", Ours: swapped.f1().String(), Verdict: aboutHalf(swapped.f1())},
		})
	s.more(figure(weightPlot("Figure 2: a sensor against random play", "fs", f1Axis), "Some information is better than none.", alone)...)
	s.more(figure(weightPlot("Figure 3: sensor against sensor", "weight of team one", f1Axis), "Team two's weight stays at 10.", ownLeft, leftOwn, ownOwn)...)
	s.more(figure(weightPlot("Figure 4: weighting the poorer sensor", "fsL of team two", f1Axis), "Team one's fs stays at 10.", answered)...)
}

func weightPlot(title, weight string, y chart.Axis) chart.Plot {
	return chart.Plot{Title: title, X: chart.Axis{Label: weight, Log: true}, Y: y}
}

func (s *study) twoBits() {
	c := s.sweep("[random, two-bit]", weights, s.Games, Experiment.f2, func(w float64) connect4.Rules { return versus(e1, connect4.TwoBit(w)) })
	lowest, _ := c.extremes(weights)
	s.page.Add("The two-bit sensor (Figure 5)",
		report.Prose("A member reads both columns at once. Its activity is 1 if its colour tops neither, 100 if it tops both, "+
			"and w if it tops one. The paper calls this weight s."),
		report.Comparisons{{
			What: "Figure 5: [random, two-bit], F2 at w = 1, 10, 100", Paper: "falls", Ours: c.values(1, 10, 100),
			Verdict: rising(c.at[100], c.at[1]), Note: fmt.Sprintf("It is lowest at w = %v.", lowest),
		}})
	s.more(figure(weightPlot("Figure 5: weighting half a match", "w", f2Axis), "Team one plays at random.", c)...)
}

// extremes returns which of some points have the curve's least and greatest values.
func (c curve) extremes(xs []float64) (lowest, highest float64) {
	byWins := func(a, b float64) int { return c.at[a].count - c.at[b].count }
	return slices.MinFunc(xs, byWins), slices.MaxFunc(xs, byWins)
}

func (s *study) twoSensors() {
	const budget, xCut, yCut = 10, 3, 7
	steps := []float64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
	surface := chart.HeatMap{
		Title: "Figure 6: F2 when both teams have both sensors", Format: "%.3f",
		XLabel: "y: team two has fsL = y and fs = 10 − y", YLabel: "x: team one has fs = x and fsL = 10 − x",
	}
	alongY, alongX := map[float64]curve{}, curve{fmt.Sprintf("x varies, y = %d", yCut), steps, map[float64]share{}}
	peaks := 0
	for _, x := range steps {
		c := s.sweep(fmt.Sprintf("y varies, x = %v", x), steps, s.Games, Experiment.f2, func(y float64) connect4.Rules {
			return versus(connect4.Sensors(x, budget-x), connect4.Sensors(budget-y, y))
		})
		alongY[x], alongX.at[x] = c, c.at[yCut]
		if _, best := c.extremes(steps); rising(c.at[1], c.at[best]) == report.Agrees && rising(c.at[budget], c.at[best]) == report.Agrees {
			peaks++
		}
		var row []float64
		for _, y := range steps {
			row = append(row, c.at[y].value())
		}
		surface.Values, surface.Rows = append(surface.Values, row), append(surface.Rows, fmt.Sprint(x))
	}
	surface.Columns = surface.Rows

	cut := alongY[xCut]
	worst, best := cut.extremes(steps)
	_, claimed := cut.extremes([]float64{6, 7, 8})
	trough, _ := alongX.extremes(steps[1 : budget-1])
	s.page.Add("Two sensors (Figure 6)",
		report.Prose("Each team shares a weight of 10 between `s` and `sL`, and the weights multiply. The paper concludes that "+
			"some mixture is best. At x = 10 or y = 10 one weight is 0, which forbids a move rather than ignoring a sensor."),
		report.Comparisons{{
			What: "Figure 6 at x = 3: F2 at y = 1, 4, 7, 10", Paper: "a maximum near y = 7", Ours: cut.values(1, 4, yCut, budget),
			Verdict: weakest(rising(cut.at[1], cut.at[claimed]), rising(cut.at[budget], cut.at[claimed])),
			Note: fmt.Sprintf("Ours is greatest at y = %v and least at y = %v. Of the ten values of x, %d have a clear maximum between the ends.",
				best, worst, peaks),
		}, {
			What: fmt.Sprintf("Figure 6 at y = 7: F2 at x = 1, %v, 10", trough), Paper: "a minimum between the ends", Ours: alongX.values(1, trough, budget),
			Verdict: weakest(rising(alongX.at[trough], alongX.at[1]), rising(alongX.at[trough], alongX.at[budget])),
			Note:    fmt.Sprintf("Between the ends it is least at x = %v.", trough),
		}},
		report.Figure{Chart: surface, Caption: report.Count(s.Games) + " games a cell."})
	s.more(figure(chart.Plot{
		Title: "Two cuts through Figure 6", X: chart.Axis{Label: "x or y"}, Y: f2Axis,
		References: []chart.Reference{{Label: "the paper's maximum in y", At: yCut, Vertical: true}},
	}, "The rise at y = 10 comes of fs = 0: team two no longer drops on its own checkers.", cut, alongX)...)
	s.more(report.Prose("Where the paper has a peak in team two's wins, the cut at x = 3 has a trough, which is a peak in team one's. " +
		"The paper's figure may show the other team."))
}
