package paper

import (
	"fmt"
	"math"

	"github.com/swarmchess/swarmchess/internal/chart"
	"github.com/swarmchess/swarmchess/internal/rating"
	"github.com/swarmchess/swarmchess/internal/report"
)

const method = "As in the paper, the collective plays Black from the usual start, and no draw is claimed for repetition or " +
	"fifty moves. A game is drawn at 1,000 plies, or when neither side can mate. Unlike the paper, we have en passant.\n\n" +
	"Our brackets and error bars are 95% Wilson intervals. The paper's ± is the deviation of ten trials of 50 games.\n\n" +
	"A win rate **agrees** when it is within two standard errors of the paper's, counting the sampling error of both. " +
	"Failing that, it holds **roughly** when our interval reaches the paper's ±. A rise or a fall counts when it passes two " +
	"standard errors. Where that is more than 15 points, a gap within it is **inconclusive**. Among so many comparisons, one or two may differ by chance. " +
	"“Often” is more than one game in ten.\n\n" +
	"A claim about a gene **agrees** when the last population's mean bears it out in all four evolutions, and **disagrees** " +
	"when it does in none. By chance alone, each happens about once in sixteen. " +
	"Evolutions that did not raise their win rate show nothing.\n\n" +
	"The paper's Elo figures are a website's estimates from single games, on no scale that we can measure."

const (
	standardErrors = 2
	// vague is the noise beyond which the lack of a gap shows nothing.
	vague = 0.15
	// paperGames is ten trials of 50.
	paperGames = 500
)

// A share is some games out of many.
type share struct{ count, games int }

func (s share) interval() rating.Interval { return rating.Wilson(s.count, s.games) }

func (s share) String() string {
	i := s.interval()
	return fmt.Sprintf("%.1f%% (%.0f to %.0f; %s games)", 100*i.Value, 100*i.Low, 100*i.High, report.Count(s.games))
}

func (s share) bar() chart.Bar { return chart.Bar(s.interval()) }

// gain returns how far s lies above another share, and how far chance alone could put it (Agresti and Caffo).
func (s share) gain(over share) (gain, noise float64) {
	high, highVariance := s.adjusted()
	low, lowVariance := over.adjusted()
	return high - low, standardErrors * math.Sqrt(highVariance+lowVariance)
}

// adjusted adds a win and a loss, so that a clean sweep is not taken for certain.
func (s share) adjusted() (rate, variance float64) {
	n := float64(s.games + 2)
	rate = float64(s.count+1) / n
	return rate, rate * (1 - rate) / n
}

// A published is a win rate as the paper prints it, in percent.
type published struct{ mean, deviation, games int }

func rate(mean, deviation int) published { return published{mean, deviation, paperGames} }

func (p published) String() string {
	if p.deviation == 0 {
		return fmt.Sprintf("%d%%", p.mean)
	}
	return fmt.Sprintf("%d%% ± %d", p.mean, p.deviation)
}

func (p published) bar() chart.Bar {
	return chart.Bar{Value: float64(p.mean) / 100, Low: float64(p.mean-p.deviation) / 100, High: float64(p.mean+p.deviation) / 100}
}

func (p published) compare(what string, ours share) report.Comparison {
	c := report.Comparison{What: what, Paper: p.String(), Ours: ours.String(), Verdict: level(share{p.mean * p.games / 100, p.games}, ours)}
	if i, band := ours.interval(), p.bar(); c.Verdict == report.Disagrees && i.Low <= band.High && i.High >= band.Low {
		c.Verdict = report.Roughly
	}
	return c
}

// level judges the claim that two shares are the same.
func level(a, b share) report.Verdict {
	switch gain, noise := a.gain(b); {
	case math.Abs(gain) > noise:
		return report.Disagrees
	case noise > vague:
		return report.Inconclusive
	}
	return report.Agrees
}

// above judges the claim that one share is higher than another.
func above(high, low share) report.Verdict {
	switch gain, noise := high.gain(low); {
	case gain > noise:
		return report.Agrees
	case gain < -noise:
		return report.Disagrees
	}
	return report.Inconclusive
}

// often judges the claim that something happens in more than a tenth of the games.
func often(s share) report.Verdict {
	switch i := s.interval(); {
	case i.Low > 0.1:
		return report.Agrees
	case i.High < 0.1:
		return report.Disagrees
	}
	return report.Inconclusive
}

// contrast sets two of our shares against a claim of the paper about them.
func contrast(what, claim string, judge func(a, b share) report.Verdict, a, b share) report.Comparison {
	return report.Comparison{What: what, Paper: claim, Ours: a.String() + " against " + b.String(), Verdict: judge(a, b)}
}
