package study

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swarmchess/swarmchess/internal/rating"
	"github.com/swarmchess/swarmchess/internal/report"
)

const method = "Brackets and error bars are 95% Wilson intervals; a dot without a bar covers its own.\n\n" +
	"A number **agrees** when it is within two standard errors " +
	"of the paper's, counting the sampling error of both and the paper's rounding.\n\n" +
	"A curve is judged by what the paper's text says of it, not against its drawing. A rise or a fall counts when it passes " +
	"three standard errors, and is **inconclusive** short of that. “About half” and “fairly even” agree within 0.05 of " +
	"one half, and hold **roughly** within 0.15. “Always” and “very unlikely” allow one game in a hundred.\n\n" +
	"With `--json` the command lists every experiment with its rules and its seed, for `swarmlab connect4` to repeat."

const (
	numberErrors = 2
	trendErrors  = 3
	rare         = 0.01
)

// A share is some games out of many.
type share struct{ count, games int }

func (s share) interval() rating.Interval { return rating.Wilson(s.count, s.games) }

func (s share) value() float64 { return s.interval().Value }

// variance adds two wins and two losses, so that a clean sweep is not taken for certain.
func (s share) variance() float64 {
	p := float64(s.count+2) / float64(s.games+4)
	return p * (1 - p) / float64(s.games+4)
}

func (s share) String() string {
	i, digits := s.interval(), 3
	if min(i.Value, 1-i.Value) < rare {
		digits = 4
	}
	return fmt.Sprintf("%.*f (%.*f to %.*f; %s games)", digits, i.Value, digits, i.Low, digits, i.High, report.Count(s.games))
}

// A published is a share as the paper prints it.
type published struct {
	value  float64
	digits int
	games  int
}

func (p published) share() share { return share{int(math.Round(p.value * float64(p.games))), p.games} }

func (p published) compare(what string, ours share) report.Comparison {
	c := report.Comparison{
		What: what, Paper: fmt.Sprintf("%.*f (%s games)", p.digits, p.value, report.Count(p.games)),
		Ours: ours.String(), Verdict: report.Agrees,
	}
	gap, noise := math.Abs(ours.value()-p.value), math.Sqrt(ours.variance()+p.share().variance())
	if gap > numberErrors*noise+math.Pow10(-p.digits)/2 {
		c.Verdict, c.Note = report.Disagrees, fmt.Sprintf("%.0f standard errors apart.", gap/noise)
	}
	return c
}

// rising judges the claim that each share is above the one before.
func rising(shares ...share) report.Verdict {
	var verdicts []report.Verdict
	for i, after := range shares[1:] {
		gain, noise := after.value()-shares[i].value(), trendErrors*math.Sqrt(after.variance()+shares[i].variance())
		switch {
		case gain < -noise:
			verdicts = append(verdicts, report.Disagrees)
		case gain <= noise:
			verdicts = append(verdicts, report.Inconclusive)
		}
	}
	return weakest(verdicts...)
}

// weakest judges a claim that needs all of several to hold.
func weakest(verdicts ...report.Verdict) report.Verdict {
	for _, v := range []report.Verdict{report.Disagrees, report.Inconclusive, report.Roughly} {
		if slices.Contains(verdicts, v) {
			return v
		}
	}
	return report.Agrees
}

func aboutHalf(s share) report.Verdict {
	switch gap := math.Abs(s.value() - 0.5); {
	case gap <= 0.05:
		return report.Agrees
	case gap <= 0.15:
		return report.Roughly
	case gap <= 0.15+numberErrors*math.Sqrt(s.variance()):
		return report.Inconclusive
	}
	return report.Disagrees
}

// hardlyEver judges the claim that something all but never happens.
func hardlyEver(s share) report.Verdict {
	switch i := s.interval(); {
	case i.Value <= rare:
		return report.Agrees
	case i.Low <= rare:
		return report.Inconclusive
	}
	return report.Disagrees
}

// exactly compares computed numbers with the paper's, to the digits that the paper prints.
func exactly(what string, digits int, paper, ours []float64) report.Comparison {
	c := report.Comparison{What: what, Paper: list(digits, paper), Ours: list(digits+1, ours) + " (exact)", Verdict: report.Agrees}
	if list(digits, ours) != c.Paper {
		c.Verdict = report.Disagrees
	}
	return c
}

func list(digits int, values []float64) string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = fmt.Sprintf("%.*f", digits, v)
	}
	return strings.Join(texts, ", ")
}
