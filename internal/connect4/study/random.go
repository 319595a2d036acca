package study

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/swarmchess/swarmchess/internal/chart"
	"github.com/swarmchess/swarmchess/internal/connect4"
	"github.com/swarmchess/swarmchess/internal/report"
)

var (
	e1 = connect4.Random(connect4.E1)
	d1 = connect4.Random(connect4.D1)

	paperSmall  = published{0.61, 2, 10_000}
	paperMiddle = published{0.57, 2, 10_000}
	paperLarge  = published{0.51, 2, 500}
	paperTies   = published{0.001, 4, 10_000}
	paperD1E1   = published{0.39, 2, 10_000}
	paperE1D1   = published{0.72, 2, 10_000}
)

func (s *study) theGame() {
	var last connect4.Frame
	_, _ = connect4.Series{Rules: versus(e1, e1), Games: 1, Seed: s.Seed}.Watch(func(f connect4.Frame) error {
		last = f
		return nil // and the rules are valid, so nothing can fail
	})
	s.page.Add("The game (Figure 1)", report.Prose(
		"Two teams play Connect Four on a cylinder of 5 rows and 6 columns. Each has one member a column, whose chance of "+
			"dropping a checker is its share of the team's activity. Under **D1** exactly one member is drawn. Under **E1** each "+
			"drops with its own chance, so a turn has one checker on average, and may have none.\n\n"+
			"[a, b] means that team one, which has the first turn, plays a, and team two plays b. F1 and F2 are their wins over "+
			"all games. Here is the end of a game of [E1, E1]: team one is x, a winning line is in capitals, "+
			"and the bars above are the mover's chances."),
		report.Code(connect4.Screen{}.Draw(last)))
}

func (s *study) randomPlay() {
	board := func(rows, cols, games int) Experiment {
		rules := versus(e1, e1)
		rules.Rows, rules.Cols = rows, cols
		return s.play("board size", rules, games)
	}
	small, middle, large := board(5, 6, 4*s.Games), board(10, 10, 4*s.Games), board(100, 100, s.Games/5)
	boards := []Experiment{small, middle, board(20, 20, s.Games), board(50, 50, s.Games/5), large}

	tied := share{small.Ties, small.Games}
	ties := paperTies.compare("[E1, E1] on 5x6: ties", tied)
	if ties.Verdict == report.Disagrees && hardlyEver(tied) == report.Agrees {
		ties.Verdict, ties.Note = report.Roughly, fmt.Sprintf("Both are rare, but ours is %.1f times theirs.", tied.value()/paperTies.value)
	}
	ours := chart.Series{Name: "ours", Style: chart.LineWithDots}
	openers := chart.Series{Name: "ours, for whoever lands the first checker", Style: chart.LineWithDots}
	for _, e := range boards {
		x := float64(e.Rules.Cols)
		ours.Points, openers.Points = append(ours.Points, e.f1().point(x)), append(openers.Points, e.openers().point(x))
	}
	paper := chart.Series{Name: "the paper", Style: chart.Dots, Points: []chart.Point{
		paperSmall.share().point(6), paperMiddle.share().point(10), paperLarge.share().point(100),
	}}

	s.page.Add("Random play",
		report.Comparisons{
			paperSmall.compare("[E1, E1] on 5x6: F1", small.f1()),
			ties,
			paperMiddle.compare("[E1, E1] on 10x10: F1", middle.f1()),
			paperLarge.compare("[E1, E1] on 100x100: F1", large.f1()),
			{
				What: "The first turn is worth less on a larger board", Paper: "F1 falls from 5x6 to 10x10 to 100x100",
				Ours: list(3, []float64{small.f1().value(), middle.f1().value(), large.f1().value()}), Verdict: rising(large.f1(), middle.f1(), small.f1()),
			},
			exactly("Greatest standard error of 10,000 games", 3, []float64{0.005}, []float64{0.5 / math.Sqrt(10_000)}),
			exactly("Greatest standard error of 1,000 games", 2, []float64{0.02}, []float64{0.5 / math.Sqrt(1_000)}),
		},
		report.Figure{Chart: chart.Plot{
			Title: "The worth of the first turn", X: chart.Axis{Label: "columns", Log: true}, Y: f1Axis,
			Series: []chart.Series{ours, paper, openers}, References: even,
		}, Caption: "[E1, E1] on 5x6, and on square boards of 10, 20, 50 and 100 columns."},
		report.Prose(fmt.Sprintf("An E1 team's first turn may be empty. If “team one” means whoever lands the first checker, F1 is %v "+
			"on 5x6 and %v on 10x10, against the paper's %.2f and %.2f. That reading could account for the first number, but not for both.",
			small.openers(), middle.openers(), paperSmall.value, paperMiddle.value)))
}

// fittingScale is about how many checkers a turn E1 needs to beat D1 as the paper says it does.
const fittingScale = 1.2

func (s *study) playerTypes() {
	d1e1, e1d1 := s.play("player types", versus(d1, e1), 4*s.Games), s.play("player types", versus(e1, d1), 4*s.Games)
	d1d1 := s.play("player types", versus(d1, d1), 4*s.Games)
	drops := make([]float64, 5)
	for n := range drops {
		drops[n] = distuv.Binomial{N: 10, P: 0.1}.Prob(float64(n))
	}
	s.page.Add("E1 against D1", report.Comparisons{
		paperD1E1.compare("[D1, E1] on 5x6: F1", d1e1.f1()),
		paperE1D1.compare("[E1, D1] on 5x6: F1", e1d1.f1()),
		{
			What: "E1 is the better player", Paper: "a clear advantage", Verdict: rising(d1e1.f1(), e1d1.f1()),
			Ours: fmt.Sprintf("with the first turn, E1 wins %.3f and D1 wins %.3f", e1d1.f1().value(), d1e1.f1().value()),
		},
		exactly("Chances of 0 to 4 drops in an E1 turn, with 10 columns", 2, []float64{0.35, 0.39, 0.19, 0.06, 0.01}, drops),
	}, report.Prose(fmt.Sprintf("The paper gives no figure for [D1, D1]. We find F1 at %v, and ties at %v.", d1d1.f1(), share{d1d1.Ties, d1d1.Games})))
	s.scaledChances()
}

// scaledChances asks how many checkers a turn E1 would need for the paper's numbers.
func (s *study) scaledChances() {
	var curves []curve
	var references []chart.Reference
	table := report.Table{Header: []string{"F1 on 5x6", "The paper", "Scale 1, as written", fmt.Sprint("Scale ", fittingScale)}}
	for _, pair := range []struct {
		rules connect4.Rules
		paper published
	}{{versus(d1, e1), paperD1E1}, {versus(e1, d1), paperE1D1}, {versus(e1, e1), paperSmall}} {
		name := fmt.Sprintf("[%v, %v]", pair.rules.First, pair.rules.Second)
		c := s.sweep(name, []float64{0.9, 1, 1.1, fittingScale, 1.3, 1.4}, s.Games, Experiment.f1, func(scale float64) connect4.Rules {
			pair.rules.Scale = scale
			return pair.rules
		})
		curves, references = append(curves, c), append(references, chart.Reference{Label: "the paper's " + name, At: pair.paper.value})
		table.Rows = append(table.Rows, []string{name, fmt.Sprint(pair.paper.value), c.at[1].String(), c.at[fittingScale].String()})
	}
	s.more(report.Prose("The paper credits E1's rare turns of three or four drops. But E1 and D1 both drop one checker a turn on average, "+
		"and the paper's gap appears only if E1 drops more: about 1.2, which `--scale 1.2` gives. That scale was chosen to fit these two "+
		"numbers, so it is a guess at what the authors ran, and it leaves [E1, E1] short of theirs."), table)
	s.more(figure(chart.Plot{Title: "What E1 would need", X: chart.Axis{Label: "scale of E1's chances"}, Y: f1Axis, References: references},
		"At scale 1 the rules are the paper's.", curves...)...)
}

func (s *study) ticTacToe() {
	exact, paper := connect4.EnumerateTicTacToe(), []float64{0.514, 0.305, 0.181}
	played := s.play("tic-tac-toe", connect4.Standard(connect4.TicTacToe), 4*s.Games)
	shares := func(o connect4.Outcomes) []float64 {
		return []float64{o.Share(o.First).Value, o.Share(o.Second).Value, o.Share(o.Ties).Value}
	}
	bars := func(name string, values []float64) chart.BarSeries {
		return chart.BarSeries{Name: name, Bars: []chart.Bar{{Value: values[0]}, {Value: values[1]}, {Value: values[2]}}}
	}
	s.page.Add("Tic-tac-toe",
		report.Comparisons{
			exactly("Random play: first wins, second wins, draws", 3, paper, shares(exact.Weighted)),
			exactly("The same, with each distinct game counted once", 3, paper, shares(exact.Counted)),
		},
		report.Prose(fmt.Sprintf("The paper's numbers are those of counting every distinct game once: %s. But random play comes to a "+
			"short game more often than to a long one, and its chances are %s. Simulation gives %s.",
			exact.Counted.Fractions(), exact.Weighted.Fractions(), played.Fractions())),
		report.Figure{Chart: chart.Bars{
			Title: "Two ways to enumerate tic-tac-toe", Y: chart.Axis{Label: "share of games"}, Categories: []string{"first wins", "second wins", "draw"},
			Series: []chart.BarSeries{bars("random play", shares(exact.Weighted)), bars("the paper", paper), bars("each game once", shares(exact.Counted))},
		}})
}
