package study

import (
	"fmt"

	"github.com/swarmchess/swarmchess/internal/chart"
	"github.com/swarmchess/swarmchess/internal/connect4"
	"github.com/swarmchess/swarmchess/internal/report"
)

func (s *study) pathogens() {
	var curves []curve // the standard reading first
	for _, kill := range []connect4.Kill{connect4.KillLone, connect4.KillAny} {
		for _, directions := range []connect4.Directions{connect4.Horizontal, connect4.AllDirections} {
			name := fmt.Sprintf("%s, %s", kill, directions)
			curves = append(curves, s.sweep(name, []float64{4, 6, 8, 10, 12, 14, 16, 18, 20}, s.Games/50, Experiment.f1, func(line float64) connect4.Rules {
				rules := connect4.Standard(connect4.Pathogen)
				rules.Line, rules.Kill, rules.Directions = int(line), kill, directions
				return rules
			}))
		}
	}
	four, fourteen := curves[0].at[4], curves[0].at[14]
	s.page.Add("Pathogens against the immune system (Figure 7)",
		report.Prose("On a 20x20 cylinder the pathogens need X in a line, and the immune system wins if the board fills or no pathogen is left. "+
			"Two immune checkers on a pathogen clear its column of them, and a pathogen kills an immune checker that it lands on.\n\n"+
			"The paper leaves two things open: whether only a **lone** immune checker dies or **any** top one, and whether only "+
			"**horizontal** lines win or lines in **all** directions. We judge by lone and horizontal, because that reading comes nearest "+
			"to the paper's even match, so agreement here is weak evidence. The plot has all four."),
		report.Comparisons{
			{What: "Pathogens' wins at X = 4", Paper: "always", Ours: four.String(), Verdict: hardlyEver(share{four.games - four.count, four.games})},
			{What: "Figure 7: pathogens' wins at X = 14", Paper: "fairly even", Ours: fourteen.String(), Verdict: aboutHalf(fourteen)},
		})
	s.more(figure(chart.Plot{
		Title: "Figure 7: longer lines for the pathogens", X: chart.Axis{Label: "X in a line"}, Y: chart.Axis{Label: "wins of the pathogens"},
		References: append([]chart.Reference{{At: 14, Vertical: true}}, even...),
	}, "Each curve is one choice of `--kill` and `--directions`. The dashed lines cross at the paper's even match.", curves...)...)
}
