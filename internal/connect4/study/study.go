// Package study runs the experiments of Safro and Segel's paper again, and
// judges each of the paper's claims by the games played.
package study

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/swarmchess/swarmchess/internal/chart"
	"github.com/swarmchess/swarmchess/internal/connect4"
	"github.com/swarmchess/swarmchess/internal/lot"
	"github.com/swarmchess/swarmchess/internal/report"
)

// Options say how the study is run.
type Options struct {
	// Games is the size of a point of a curve. Single figures get four times as
	// many, the largest board a fifth, and a point of the pathogen game a fiftieth.
	Games   int
	Seed    uint64
	Workers int
	// Progress, unless nil, is told how many of the Parts are done, and how many games.
	Progress func(parts, games int)
}

// An Experiment is one series of games. Its rules, games and seed repeat it.
type Experiment struct {
	Name  string         `json:"name"` // what it is a point of
	Rules connect4.Rules `json:"rules"`
	Seed  uint64         `json:"seed"`
	connect4.Tally
}

var parts = []func(*study){
	(*study).theGame, (*study).randomPlay, (*study).playerTypes, (*study).oneSensor,
	(*study).twoBits, (*study).twoSensors, (*study).pathogens, (*study).ticTacToe,
}

// Parts returns how many parts the study has.
func Parts() int { return len(parts) }

type study struct {
	Options
	playSeries   func(connect4.Series) connect4.Tally
	page         *report.Report
	experiments  []Experiment
	done, played int
}

// Run plays every experiment. The result depends on the games and the seed alone.
func Run(ctx context.Context, options Options) (*report.Report, []Experiment, error) {
	s := &study{Options: options, page: &report.Report{
		Title: "Team Connect Four, reproduced",
		Source: "Il'ya Safro and Lee Segel (2003), “Collective Stochastic Versions of Playable Games " +
			"as Metaphors for Complex Biosystems: Team Connect Four”",
	}}
	var err error // after the first, the rest of the part plays no game
	s.playSeries = func(series connect4.Series) (tally connect4.Tally) {
		if err == nil {
			tally, err = series.Play(ctx, s.Workers, nil)
		}
		return tally
	}
	for _, part := range parts {
		if part(s); err != nil {
			return nil, nil, fmt.Errorf("stopped after %s games: %w", report.Count(s.played), err)
		}
		s.done++
	}
	s.page.Summary = summary(s.page)
	s.page.Add("How the verdicts are reached", report.Prose(method))
	s.page.Facts = []report.Fact{{Name: "Games", Value: fmt.Sprintf("%s in %d experiments", report.Count(s.played), len(s.experiments))}}
	return s.page, s.experiments, nil
}

func summary(page *report.Report) string {
	text := "We built the rules as the paper writes them, and played each of its experiments again."
	var places []string
	disagreements := 0
	for _, section := range page.Sections {
		for _, c := range section.Comparisons() {
			if c.Verdict == report.Disagrees {
				disagreements, places = disagreements+1, append(places, section.Title)
			}
		}
	}
	if disagreements > 0 {
		text += fmt.Sprintf(" **In %d of %d comparisons, what the paper reports does not follow from those rules.** They are under “%s”.",
			disagreements, len(page.Comparisons()), strings.Join(slices.Compact(places), "”, “"))
	}
	return text
}

func (s *study) play(name string, rules connect4.Rules, games int) Experiment {
	e := Experiment{Name: name, Rules: rules, Seed: lot.Mix(s.Seed, uint64(len(s.experiments))) >> 32}
	e.Tally = s.playSeries(connect4.Series{Rules: rules, Games: games, Seed: e.Seed})
	s.experiments = append(s.experiments, e)
	if s.played += e.Games; s.Progress != nil {
		s.Progress(s.done, s.played)
	}
	return e
}

// versus returns the rules of [first, second] on the paper's small board.
func versus(first, second connect4.Team) connect4.Rules {
	rules := connect4.Standard(connect4.ConnectFour)
	rules.First, rules.Second = first, second
	return rules
}

func (e Experiment) f1() share { return share{e.First, e.Games} }

func (e Experiment) f2() share { return share{e.Second, e.Games} }

func (e Experiment) openers() share { return share{e.OpenerWins, e.Games} }

func (s share) point(x float64) chart.Point {
	i := s.interval()
	return chart.Point{X: x, Y: i.Value, Low: i.Low, High: i.High}
}

// A curve is a share of wins at each value of some setting.
type curve struct {
	name string
	xs   []float64
	at   map[float64]share
}

func (s *study) sweep(name string, xs []float64, games int, wins func(Experiment) share, rules func(x float64) connect4.Rules) curve {
	c := curve{name, xs, map[float64]share{}}
	for _, x := range xs {
		c.at[x] = wins(s.play(name, rules(x), games))
	}
	return c
}

func (c curve) series() chart.Series {
	series := chart.Series{Name: c.name, Style: chart.LineWithDots}
	for _, x := range c.xs {
		series.Points = append(series.Points, c.at[x].point(x))
	}
	return series
}

// values lists the curve at some of its points.
func (c curve) values(xs ...float64) string {
	values := make([]float64, len(xs))
	for i, x := range xs {
		values[i] = c.at[x].value()
	}
	return fmt.Sprintf("%s (%s games each)", list(3, values), report.Count(c.at[xs[0]].games))
}

// figure plots curves of one sweep, and sets their values in a table below.
func figure(plot chart.Plot, caption string, curves ...curve) []report.Block {
	table := report.Table{Header: []string{plot.X.Label}}
	for _, x := range curves[0].xs {
		table.Header = append(table.Header, fmt.Sprint(x))
	}
	var series []chart.Series
	for _, c := range curves {
		row := []string{c.name}
		for _, x := range c.xs {
			row = append(row, fmt.Sprintf("%.3f", c.at[x].value()))
		}
		series, table.Rows = append(series, c.series()), append(table.Rows, row)
	}
	plot.Series = append(series, plot.Series...)
	caption += fmt.Sprintf(" %s games a point.", report.Count(curves[0].at[curves[0].xs[0]].games))
	return []report.Block{report.Figure{Chart: plot, Caption: caption}, table}
}

// more appends blocks to the last section.
func (s *study) more(blocks ...report.Block) {
	last := &s.page.Sections[len(s.page.Sections)-1]
	last.Blocks = append(last.Blocks, blocks...)
}

var (
	f1Axis = chart.Axis{Label: "F1: wins of team one"}
	f2Axis = chart.Axis{Label: "F2: wins of team two"}
	even   = []chart.Reference{{At: 0.5}}
)
