package study

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/swarmchess/swarmchess/internal/report"
)

// A Spread is how a measure fell over the runs that had it. Low to High is the middle 95%.
type Spread struct {
	Runs   int     `json:"runs"`
	Mean   float64 `json:"mean"`
	Median float64 `json:"median"`
	Low    float64 `json:"low"`
	High   float64 `json:"high"`
	Min    float64 `json:"min"`
	Max    float64 `json:"max"`
}

func spreadOf(values []float64) Spread {
	if len(values) == 0 {
		return Spread{}
	}
	sorted := slices.Sorted(slices.Values(values))
	at := func(share float64) float64 { return stat.Quantile(share, stat.Empirical, sorted, nil) }
	return Spread{len(sorted), stat.Mean(sorted, nil), at(0.5), at(0.025), at(0.975), at(0), at(1)}
}

func (s Spread) String() string {
	if s.Runs == 0 {
		return "in no run"
	}
	return fmt.Sprintf("%.5g (%.5g to %.5g; %s runs)", s.Median, s.Low, s.High, report.Count(s.Runs))
}

// meanText suits a count that takes few values.
func (s Spread) meanText() string {
	return fmt.Sprintf("%.2f (%g to %g; %s seeds)", s.Mean, s.Min, s.Max, report.Count(s.Runs))
}

// compare says where the paper's one run falls among ours.
func (s Spread) compare(what string, paper float64) report.Comparison {
	c := report.Comparison{What: what, Paper: fmt.Sprint(paper), Ours: s.String(), Verdict: report.Disagrees}
	switch {
	case s.Low <= paper && paper <= s.High:
		c.Verdict = report.Agrees
	case s.Min <= paper && paper <= s.Max:
		c.Verdict = report.Roughly
	}
	return c
}

// nearlyAlways judges a claim by the share of runs in which it holds.
func nearlyAlways(what, paper string, holds Spread) report.Comparison {
	c := report.Comparison{
		What: what, Paper: paper, Ours: fmt.Sprintf("in %s of %s runs", report.Count(int(math.Round(holds.Mean*float64(holds.Runs)))), report.Count(holds.Runs)),
		Verdict: report.Disagrees,
	}
	switch {
	case holds.Mean >= 0.95:
		c.Verdict = report.Agrees
	case holds.Mean >= 0.5:
		c.Verdict = report.Roughly
	}
	return c
}

// oneIf makes a value of a fact, so that a mean is the share of runs in which it holds.
func oneIf(holds bool) (float64, bool) {
	if holds {
		return 1, true
	}
	return 0, true
}
