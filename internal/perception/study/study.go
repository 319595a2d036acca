// Package study sets the one run that Linhares's paper narrates beside many of ours, and
// the players' pairing of twenty positions beside that of the likeness measure.
package study

import (
	"context"
	"fmt"

	"github.com/swarmchess/swarmchess/internal/epd"
	"github.com/swarmchess/swarmchess/internal/likeness"
	"github.com/swarmchess/swarmchess/internal/lot"
	"github.com/swarmchess/swarmchess/internal/report"
)

const method = "The paper narrates one run and gives no urgencies, so no figure of it has a spread. It **agrees** when it lies " +
	"within the middle 95% of our runs, holds **roughly** when some run of ours reaches it, and otherwise **disagrees**. " +
	"A codelet is not a fixed amount of work, so counts of them compare only loosely.\n\n" +
	"The paper has no measure of likeness. Ours agrees with the strong players when it is nearer to their mean than to the novices'. " +
	"It was developed with the study's essences in mind, so its pairing is no blind test."

// Options say how the study is run.
type Options struct {
	// Runs is how often position 6 is perceived. Positions are paired once for every ten runs.
	Runs    int
	Seed    uint64
	Workers int
	// Families, if any, are positions to test the nearest neighbour on. They must pass CheckFamilies.
	Families []epd.Record
	// Progress, unless nil, is told how many of the Trials are done. Many goroutines call it.
	Progress func(done int)
}

func (o Options) pairings() int { return max(o.Runs/10, 1) }

// Trials returns how many trials the study has.
func (o Options) Trials() int { return o.Runs + o.pairings() }

// Results holds the spread of each measure, by its name.
type Results map[string]Spread

type study struct {
	page    *report.Report
	results Results
}

// Run makes every trial. The result does not depend on Workers.
func Run(ctx context.Context, o Options) (*report.Report, Results, error) {
	runs, pairings := make([]trial, o.Runs), make([]pairing, o.pairings())
	err := likeness.Each(ctx, o.Trials(), o.Workers, o.Progress, func(i int) {
		if seed := lot.Mix(o.Seed, uint64(i)); i < o.Runs {
			runs[i] = newTrial(seed)
		} else {
			pairings[i-o.Runs] = newPairing(seed, o.Families)
		}
	})
	if err != nil {
		return nil, nil, err
	}
	s := study{results: Results{}, page: &report.Report{
		Title: "Capyblanca, reproduced",
		Source: "Alexandre Linhares, “The emergence of choice: Decision-making and strategic thinking through analogies”; " +
			"the twenty positions are from Linhares and Brum (2007), Cognitive Science 31",
		Facts: []report.Fact{{Name: "Seeds", Value: fmt.Sprintf("%s on position 6, and %s pairings", report.Count(o.Runs), report.Count(o.pairings()))}},
	}}
	s.finding(runs)
	s.understanding(runs)
	s.attention(lot.Mix(o.Seed, 0))
	s.twentyPositions(pairings)
	if len(o.Families) > 0 {
		s.families(pairings, o.Families)
	}
	s.page.Add("How the verdicts are reached", report.Prose(method))
	s.page.Summary = fmt.Sprintf("We built the architecture from the paper. On its position 6, **%.1f%% of runs end with the overloaded king** "+
		"as the most intense role. Of the study's twenty positions it makes **%.1f true pairs** in ten, where strong players made %.1f and novices %.1f.",
		100*s.results["overloaded_first"].Mean, s.results["true_pairs"].Mean, experts.truePairs, novices.truePairs)
	return s.page, s.results, nil
}

// measure records the spread of some values under a name.
func (s *study) measure(name string, values []float64) Spread {
	s.results[name] = spreadOf(values)
	return s.results[name]
}

// collect takes a value from each trial that has one.
func collect[T any](trials []T, value func(*T) (float64, bool)) (values []float64) {
	for i := range trials {
		if v, ok := value(&trials[i]); ok {
			values = append(values, v)
		}
	}
	return values
}
