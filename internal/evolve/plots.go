package evolve

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/swarmchess/swarmchess/internal/atomicfile"
	"github.com/swarmchess/swarmchess/internal/chart"
	"github.com/swarmchess/swarmchess/internal/report"
)

// savePlots saves each plot as a file, and all of them as a page. The result is nil if the run was stopped.
func (r *Run) savePlots(result *Result) (err error) {
	history, c := r.state.History, r.plan.chromosome
	if len(history) == 0 {
		return nil
	}
	figure := func(file string, plot chart.Chart, caption string) report.Block {
		err = errors.Join(err, atomicfile.Write(filepath.Join(r.dir, file), []byte(chart.SVG(plot))))
		return report.Figure{Chart: plot, Caption: caption}
	}
	page := &report.Report{
		Title:   "The evolution of " + r.plan.Name,
		Summary: fmt.Sprintf("Stopped after %d of %d generations.", len(history), r.plan.Generations),
		Facts:   []report.Fact{{Name: "Command", Value: "`" + r.plan.Command() + "`"}},
	}
	if result != nil {
		page.Summary = strings.ReplaceAll(result.Text(), "\n", "\n\n")
	}
	page.Add("Fitness", figure(fitnessPlot, r.fitnessPlot(),
		"Over all the games of each generation. Candidates are experiments, so the winner usually does better."))
	plots := []report.Block{r.geneTable()}
	for i, gene := range c.Genes {
		plots = append(plots, figure(genePlotPrefix+gene.Name+".svg", r.genePlot(i), "`"+gene.Name+"`: "+gene.Help+"."))
	}
	page.Add("Genes", plots...)
	html, fault := page.HTML()
	if fault == nil {
		fault = atomicfile.Write(filepath.Join(r.dir, reportFile), html)
	}
	return errors.Join(err, fault)
}

func (r *Run) fitnessPlot() chart.Plot {
	plot := chart.Plot{
		Title: "Fitness", X: chart.Axis{Label: "generation"}, Y: chart.Axis{Percent: true, Max: 1},
		Series: []chart.Series{{Name: "score"}, {Name: "win rate"}, {Name: "luckiest candidate", Style: chart.Dots}},
	}
	for i, g := range r.state.History {
		for k, y := range []float64{g.Score, g.WinRate, g.Luckiest} {
			plot.Series[k].Points = append(plot.Series[k].Points, chart.Point{X: float64(i + 1), Y: y})
		}
		if i > 0 && g.Opponent != r.state.History[i-1].Opponent {
			plot.References = append(plot.References, chart.Reference{Label: g.Opponent, At: float64(i) + 0.5, Vertical: true})
		}
	}
	return plot
}

func (r *Run) genePlot(gene int) chart.Plot {
	c := r.plan.chromosome
	plot := chart.Plot{Title: c.Genes[gene].Name, X: chart.Axis{Label: "generation"}, Y: chart.Axis{Min: c.Genes[gene].Min, Max: c.Genes[gene].Max}}
	for owner, name := range c.Owners {
		series := chart.Series{Name: name}
		if owner >= len(c.Owners)/2 && c.scope == Pieces { // sixteen colours are too many to tell apart
			series.Style = chart.DashedLine
		}
		for i, g := range r.state.History {
			series.Points = append(series.Points, chart.Point{X: float64(i + 1), Y: c.Value(g.Favourite, owner, gene)})
		}
		plot.Series = append(plot.Series, series)
	}
	return plot
}

// geneTable returns the genes of the last generation's favourite, by owner.
func (r *Run) geneTable() report.Table {
	c, favourite := r.plan.chromosome, r.state.History[len(r.state.History)-1].Favourite
	table := report.Table{Caption: "The favourite after the last generation", Header: append([]string{"gene"}, c.Owners...)}
	for i, gene := range c.Genes {
		row := []string{gene.Name}
		for owner := range c.Owners {
			row = append(row, fmt.Sprint(c.Value(favourite, owner, i)))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// Text sums a run up in a few lines.
func (r Result) Text() string {
	c := r.Confirmed
	text := fmt.Sprintf("%d generations and %s games, seed %d. The winner is %s.\n", r.Generations, report.Count(r.Games), r.Settings.Seed, r.Winner) +
		fmt.Sprintf("In %d fresh games against %s: %d won, %d drawn, %d lost.\n", c.Games, c.B.Name, c.Wins, c.Draws, c.Losses) +
		fmt.Sprintf("Win rate %v, score %v.\n", c.WinRate, c.ScoreInterval)
	if r.Forfeits > 0 {
		text += fmt.Sprintf("The opponent forfeited %d games by crashing, hanging or moving illegally, and they count as wins.\n", r.Forfeits)
	}
	return text
}
