package paper

import (
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/chart"
	"github.com/swarmchess/swarmchess/internal/evolve"
	"github.com/swarmchess/swarmchess/internal/optimise"
	"github.com/swarmchess/swarmchess/internal/report"
)

// An Evolution is one run of the paper's genetic algorithm.
type Evolution struct {
	evolve.Result
	// Peak is the best win rate of any trial, which is what the paper reports. Luck flatters it.
	Peak  float64       `json:"peak"`
	Genes genomes.Genes `json:"genes"`

	story      evolve.Story
	chromosome evolve.Chromosome
}

func (s Size) evolution(number int, seed uint64) evolve.Settings {
	settings := evolve.Defaults(evolve.Paper)
	settings.Name, settings.Seed, settings.Opponent = fmt.Sprintf("evolution-%d", number+1), seed, s.Opponent
	settings.Generations, settings.Population, settings.Games = s.Generations, s.Population, s.TrialGames
	return settings
}

func (s *study) evolve(ctx context.Context, number int) error {
	settings := s.Size.evolution(number, s.seedOf(evolutionLots, number))
	run, err := evolve.Prepare(filepath.Join(s.Dir, settings.Name), settings, s.Resume)
	if err != nil {
		return err
	}
	result, err := run.Evolve(ctx, s.Runner, func(p evolve.Progress) { s.Progress(s.played+p.Games, settings.Name+", "+p.Status) })
	if err != nil {
		return err
	}
	e := Evolution{Result: result, Genes: result.Genome.Genes, story: run.Story(), chromosome: run.Chromosome()}
	for _, g := range e.story.History {
		e.Peak = max(e.Peak, g.Luckiest)
	}
	s.results.Evolutions, s.played = append(s.results.Evolutions, e), s.played+settings.TotalGames()
	return s.play(ctx, result.Genome, evolve.PaperOpponent, s.Size.winnerGames())
}

// values returns one gene of each candidate.
func (e Evolution) values(candidates []optimise.Candidate, gene int) (values []float64) {
	for _, c := range candidates {
		values = append(values, e.chromosome.Value(c.Point, 0, gene))
	}
	return values
}

func (r Results) evolvedWinRates() []report.Block {
	var winners, peaks []string
	plot := chart.Plot{Title: "The four evolutions", X: chart.Axis{Label: "generation"}, Y: chart.Axis{Label: "wins of the population", Percent: true}}
	for _, e := range r.Evolutions {
		winners, peaks = append(winners, e.Settings.Name), append(peaks, fmt.Sprintf("%.0f%%", 100*e.Peak))
		series := chart.Series{Name: e.Settings.Name}
		for i, g := range e.story.History {
			series.Points = append(series.Points, chart.Point{X: float64(i + 1), Y: g.WinRate})
		}
		plot.Series = append(plot.Series, series)
	}
	peak := published{44, 2, evolutions * Full.TrialGames}
	fresh := peak.compare("The winners of four evolutions, on fresh games", r.wins(winners...))
	fresh.Note = fmt.Sprintf("The paper's figure is its luckiest trial. Ours, of %d games each, won %s.", r.Size.TrialGames, strings.Join(peaks, ", "))
	if r.Size.Generations < Full.Generations || r.Size.Opponent != Full.Opponent {
		fresh.Verdict, fresh.Note = report.Inconclusive, fresh.Note+" Our evolutions were smaller than the paper's."
	}
	shipped := func(name, genes string) report.Comparison {
		return report.Comparison{
			What: "`" + name + "`, on fresh games", Paper: peak.String(), Ours: r.wins(name).String(),
			Note: "Our own optimiser evolved " + genes + " for each kind of piece.",
		}
	}
	table := report.Comparisons{fresh, shipped(drives, "the 13 drives"), shipped(evolved, "a mix of the hand-made schemes")}
	return []report.Block{table, report.Figure{Chart: plot, Caption: fmt.Sprintf(
		"%d generations of %d candidates, each with %d games against `%s`. The paper: 500 of 200, each with 50 games at depth 8.",
		r.Size.Generations, r.Size.Population, r.Size.TrialGames, r.Size.Opponent)}}
}

// A geneClaim is what the paper says that a gene evolves to.
type geneClaim struct {
	gene, claim string
	// paper is the gene of the paper's four best individuals, where it gives them.
	paper string
	holds func(mean float64) bool
}

func positive(mean float64) bool { return mean > 0 }

var (
	radiusGenes = []geneClaim{{"radius", "is middling", "4 is the most common", func(mean float64) bool { return mean >= 2.5 && mean < 5.5 }}}
	signalGenes = []geneClaim{
		{"approach_enemy_king", "is positive", "7, 21, 23, 40", positive},
		{"approach_own_king", "is negative", "-38, -29, -9, -8", func(mean float64) bool { return mean < 0 }},
		{"approach_dearest_enemy", "is positive", "-5, 34, 49, 96", positive},
	}
	nerveGenes = []geneClaim{
		{"imminent_danger", "is positive", "12, 12, 20, 22", positive}, {"protection", "is positive", "3, 7, 9, 18", positive},
		{"dangerous_move", "is positive", "1, 2, 2, 3", positive}, {"defended_move", "is positive", "5, 23, 24, 34", positive},
	}
	needGenes = []geneClaim{
		{"hunger", "is low", "0.05, 0.1, 0.1, 0.2", func(mean float64) bool { return mean < 2.5 }},
		{"turn", "is high", "2.7, 3.4, 3.6, 3.6", func(mean float64) bool { return mean > 2.5 }},
	}
)

// evolvedGenes judges claims, and draws each gene in the first and the last populations.
func (r Results) evolvedGenes(claims []geneClaim) []report.Block {
	var table report.Comparisons
	var figures []report.Block
	genes := r.Evolutions[0].chromosome.Genes
	for _, claim := range claims {
		at := slices.IndexFunc(genes, func(g genomes.Gene) bool { return g.Name == claim.gene })
		var first, last, means, best []float64
		for _, e := range r.Evolutions {
			values := e.values(e.story.Last, at)
			first, last = append(first, e.values(e.story.First, at)...), append(last, values...)
			means, best = append(means, stat.Mean(values, nil)), append(best, e.Genes[claim.gene])
		}
		table = append(table, report.Comparison{
			What: "Evolved `" + claim.gene + "` " + claim.claim, Paper: claim.paper, Ours: geneValues(genes[at], best),
			Verdict: claim.judge(means, r.evolutionsLearned()), Note: "The last populations' means: " + geneValues(genes[at], means) + ".",
		})
		figures = append(figures, report.Figure{Chart: geneHistogram(genes[at], first, last), Caption: "All four evolutions. `" + claim.gene + "`: " + genes[at].Help + "."})
	}
	return append([]report.Block{table}, figures...)
}

// evolutionsLearned reports whether the last populations won more than the first. If not, their genes are chance.
func (r Results) evolutionsLearned() bool {
	var first, last share
	add := func(s *share, g evolve.Generation) {
		s.count, s.games = s.count+int(math.Round(g.WinRate*float64(g.Games))), s.games+g.Games
	}
	for _, e := range r.Evolutions {
		add(&first, e.story.History[0])
		add(&last, e.story.History[len(e.story.History)-1])
	}
	return above(last, first) == report.Agrees
}

func (c geneClaim) judge(means []float64, learned bool) report.Verdict {
	switch {
	case !learned:
		return report.Inconclusive
	case !slices.ContainsFunc(means, c.holds):
		return report.Disagrees
	case slices.ContainsFunc(means, func(mean float64) bool { return !c.holds(mean) }):
		return report.Inconclusive
	}
	return report.Agrees
}

func geneValues(gene genomes.Gene, values []float64) string {
	var texts []string
	for _, value := range slices.Sorted(slices.Values(values)) {
		texts = append(texts, geneValue(gene, value))
	}
	return strings.Join(texts, ", ")
}

// geneHistogram has the paper's ten bins, or one for each whole value.
func geneHistogram(gene genomes.Gene, first, last []float64) chart.Chart {
	h := chart.Histogram{
		Title: gene.Name, X: chart.Axis{Min: gene.Min, Max: gene.Max}, YLabel: "candidates", Bins: 10,
		Samples: []chart.Sample{{Name: "first generation", Values: first}, {Name: "last generation", Values: last}},
	}
	if gene.Whole {
		h.X.Min, h.X.Max, h.Bins = gene.Min-0.5, gene.Max+0.5, int(gene.Max-gene.Min)+1
	}
	return h
}
