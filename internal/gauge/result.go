package gauge

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/chart"
	"github.com/swarmchess/swarmchess/internal/rating"
	"github.com/swarmchess/swarmchess/internal/report"
)

// FormatVersion is the version of a Result's JSON.
const FormatVersion = 1

// A Result is all that was measured of a player.
type Result struct {
	Version int           `json:"version"`
	Player  string        `json:"player"`
	Seed    uint64        `json:"seed"`
	Rating  *Rating       `json:"rating,omitempty"`
	Suites  []SuiteScore  `json:"suites,omitempty"`
	Puzzles *PuzzleScore  `json:"puzzles,omitempty"`
	Endings []EndingScore `json:"endings,omitempty"`
	// Complete is false if the measuring was cut short.
	Complete bool `json:"complete"`
}

// A part is one measurement, for the terminal and the page alike.
type part struct {
	title, summary string
	tables         [][][]string // each begins with its header
	chart          chart.Chart
}

func (r Result) parts() (parts []part) {
	if r.Rating != nil {
		parts = append(parts, r.Rating.part(r.Player))
	}
	if r.Puzzles != nil {
		parts = append(parts, r.Puzzles.part())
	}
	for _, s := range r.Suites {
		marks := append(slices.Clone(s.Themes), &s.Mark)
		parts = append(parts, part{"Suite " + s.Name, s.sentence(), [][][]string{markTable("Positions", marks)}, markBars(s.Name, "solved", marks)})
	}
	if len(r.Endings) > 0 {
		parts = append(parts, endingsPart(r.Endings))
	}
	return parts
}

func (r Result) heading() string {
	heading := fmt.Sprintf("%s, seed %d. Ranges are 95%% intervals.", r.Player, r.Seed)
	if !r.Complete {
		heading += " Cut short."
	}
	return heading
}

// String gives the tables for a terminal.
func (r Result) String() string {
	var text strings.Builder
	text.WriteString(r.heading() + "\n")
	for _, p := range r.parts() {
		for _, table := range p.tables {
			text.WriteString("\n" + arena.Table(table))
		}
		text.WriteString("\n" + p.title + ": " + p.summary + "\n")
	}
	return text.String()
}

// SVG draws the first of the ladder, the puzzles, the suites and the endings that was measured, or is empty.
func (r Result) SVG() string {
	if parts := r.parts(); len(parts) > 0 {
		return chart.SVG(parts[0].chart)
	}
	return ""
}

// HTML gives a page with every plot and table.
func (r Result) HTML() ([]byte, error) {
	page := report.Report{Title: "The strength of " + r.Player, Summary: r.heading()}
	for _, p := range r.parts() {
		blocks := []report.Block{report.Prose(p.summary), report.Figure{Chart: p.chart}}
		for _, table := range p.tables {
			blocks = append(blocks, report.Table{Header: table[0], Rows: table[1:]})
		}
		page.Add(p.title, blocks...)
	}
	return page.HTML()
}

func (r *Rating) part(name string) part {
	table := [][]string{{"Rung", "Anchor", "Games", "Won", "Drawn", "Lost", "Score", "Rating from this rung"}}
	measured, fitted := chart.Series{Name: "score against a rung", Style: chart.Dots}, chart.Series{Name: "expected at the fitted rating"}
	low, high, engine := r.Elo, r.Elo, LadderEngine
	for _, rung := range r.Rungs {
		m := rung.Match
		table = append(table, []string{
			strconv.Itoa(rung.Rung), fmt.Sprint(rung.Anchor), strconv.Itoa(m.Games), strconv.Itoa(m.Wins), strconv.Itoa(m.Draws),
			strconv.Itoa(m.Losses), m.ScoreInterval.String(), rung.Rating.String(),
		})
		measured.Points = append(measured.Points, pointOf(rung.Anchor, m.ScoreInterval))
		low, high, engine = min(low, rung.Anchor), max(high, rung.Anchor), m.B.Engine
	}
	for anchor := low - 200; anchor <= high+200; anchor += 10 {
		point := chart.Point{X: anchor, Y: rating.Expected(r.Elo - anchor)}
		if r.Low != nil && r.High != nil {
			point.Low, point.High = rating.Expected(*r.Low-anchor), rating.Expected(*r.High-anchor)
		}
		fitted.Points = append(fitted.Points, point)
	}
	summary := fmt.Sprintf("%s from %d games, in %s. The interval leaves out the anchors' own error.", r.Estimate, r.Games, r.Scale)
	if r.Elo < rating.RungElo(0)-400 {
		summary += " So far below rung 0, a chain of weaker players measures better: see swarmlab tournament --neighbours."
	}
	if engine != LadderEngine {
		summary += fmt.Sprintf(" The rungs were played by %q, but the ladder is made of %s.", engine, LadderEngine)
	}
	return part{"Rating", summary, [][][]string{table}, chart.Plot{
		Title: name + ": " + r.String(), X: chart.Axis{Label: "opponent's ladder Elo"}, Y: shareAxis("score"),
		Series: []chart.Series{fitted, measured}, References: []chart.Reference{{Label: "even", At: 0.5}},
	}}
}

func (s *PuzzleScore) part() part {
	var bands []*Mark
	curve := chart.Series{Style: chart.LineWithDots}
	for _, band := range s.Bands {
		bands, curve.Points = append(bands, &band.Mark), append(curve.Points, pointOf(float64(band.From+band.To)/2, band.Rate))
	}
	p := part{title: "Puzzles " + s.Name, summary: s.sentence(), chart: chart.Plot{
		Title: s.Name, X: chart.Axis{Label: "puzzle's rating on Lichess"}, Y: shareAxis("solved"), Series: []chart.Series{curve},
	}}
	if s.InFile > s.Total {
		p.summary += fmt.Sprintf(" They are a random sample of the file's %d.", s.InFile)
	}
	if len(s.Themes) > 0 {
		p.tables = append(p.tables, markTable("Theme", s.Themes))
	}
	p.tables = append(p.tables, markTable("Rating", bands))
	return p
}

func endingsPart(scores []EndingScore) part {
	table := [][]string{{"Ending", "Games", "Mates", "Rate", "Mean moves", "Most moves", "Endings"}}
	var marks []*Mark
	var mates, games int
	for _, s := range scores {
		mean, most := "-", "-"
		if s.Solved > 0 {
			mean, most = fmt.Sprintf("%.1f", s.MeanMoves), strconv.Itoa(s.MostMoves)
		}
		table = append(table, []string{s.Name, strconv.Itoa(s.Total), strconv.Itoa(s.Solved), s.Rate.String(), mean, most, arena.DescribeEndings(s.Endings)})
		marks, mates, games = append(marks, &s.Mark), mates+s.Solved, games+s.Total
	}
	summary := fmt.Sprintf("mated %s in %d of %d games, %s.", scores[0].Defender, mates, games, rating.Wilson(mates, games))
	return part{"Basic endings", summary, [][][]string{table}, markBars("Basic endings", "mated", marks)}
}

func (m Mark) sentence() string {
	text := fmt.Sprintf("solved %d of %d, %s.", m.Solved, m.Total, m.Rate)
	if m.MaxPoints > 0 {
		text += " Points: " + m.points() + "."
	}
	return text
}

func (m Mark) points() string {
	if m.MaxPoints == 0 {
		return "-"
	}
	return fmt.Sprintf("%d of %d (%.1f%%)", m.Points, m.MaxPoints, 100*float64(m.Points)/float64(m.MaxPoints))
}

func markTable(heading string, marks []*Mark) [][]string {
	table := [][]string{{heading, "Total", "Solved", "Rate"}}
	withPoints := slices.ContainsFunc(marks, func(m *Mark) bool { return m.MaxPoints > 0 })
	if withPoints {
		table[0] = append(table[0], "Points")
	}
	for _, m := range marks {
		row := []string{m.Name, strconv.Itoa(m.Total), strconv.Itoa(m.Solved), m.Rate.String()}
		if withPoints {
			row = append(row, m.points())
		}
		table = append(table, row)
	}
	return table
}

func markBars(title, label string, marks []*Mark) chart.Bars {
	bars := chart.Bars{Title: title, Y: shareAxis(label), Series: []chart.BarSeries{{}}}
	for _, m := range marks {
		bars.Categories = append(bars.Categories, m.Name)
		bars.Series[0].Bars = append(bars.Series[0].Bars, chart.Bar(m.Rate))
	}
	return bars
}

func shareAxis(label string) chart.Axis { return chart.Axis{Label: label, Max: 1, Percent: true} }

func pointOf(x float64, y rating.Interval) chart.Point {
	return chart.Point{X: x, Y: y.Value, Low: y.Low, High: y.High}
}
