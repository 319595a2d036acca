// Package rating is the statistics of matches, as pure functions. Elo is
// logistic, and intervals are 95% and two-sided. No figure is ever NaN or
// infinite: where the games give only a bound, the other end is left open.
package rating

import (
	"fmt"
	"math"
)

const (
	z95         = 1.959964
	eloPerLogit = 400 / math.Ln10
)

// Expected returns the score expected at a lead in Elo.
func Expected(lead float64) float64 { return 1 / (1 + math.Exp(-lead/eloPerLogit)) }

// Elo returns the lead at which a score, strictly between 0 and 1, is expected.
func Elo(score float64) float64 { return eloPerLogit * math.Log(score/(1-score)) }

// An Interval is a share from 0 to 1 with its 95% interval.
type Interval struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}

// String gives percentages, such as "95.0% (92.4% to 96.7%)".
func (i Interval) String() string {
	return fmt.Sprintf("%.1f%% (%.1f%% to %.1f%%)", 100*i.Value, 100*i.Low, 100*i.High)
}

// Wilson returns a rate of success with Wilson's score interval (1927).
func Wilson(successes, trials int) Interval {
	if trials == 0 {
		return Interval{High: 1}
	}
	return wilson(float64(successes)/float64(trials), float64(trials))
}

func wilson(rate, trials float64) Interval {
	pull := z95 * z95 / trials
	centre := (rate + pull/2) / (1 + pull)
	margin := math.Sqrt(pull*rate*(1-rate)+pull*pull/4) / (1 + pull)
	i := Interval{rate, centre - margin, centre + margin}
	if rate == 0 { // rounding must not make a bound of it
		i.Low = 0
	}
	if rate == 1 {
		i.High = 1
	}
	return i
}

// An Estimate is a rating, or a difference of ratings, with its 95% interval.
// An open end is nil. After all wins or all losses Elo is the one bound there is.
type Estimate struct {
	Elo  float64  `json:"elo"`
	Low  *float64 `json:"low"`
	High *float64 `json:"high"`
}

// Known reports whether the games gave at least a bound.
func (e Estimate) Known() bool { return e.Low != nil || e.High != nil }

// estimate turns a score into Elo by a rising function that is defined strictly between 0 and 1.
func estimate(score Interval, elo func(float64) float64) Estimate {
	var e Estimate
	if score.Low > 0 {
		e.Low, e.Elo = new(elo(score.Low)), elo(score.Low)
	}
	if score.High < 1 {
		e.High, e.Elo = new(elo(score.High)), elo(score.High)
	}
	if score.Value > 0 && score.Value < 1 {
		e.Elo = elo(score.Value)
	}
	return e
}

// String gives a rating, such as "1773 (1755 to 1792)" or "above 1890".
func (e Estimate) String() string { return e.format("%d") }

// Signed gives a difference, such as "+44 (+14 to +74)".
func (e Estimate) Signed() string { return e.format("%+d") }

func (e Estimate) format(verb string) string {
	text := func(elo float64) string { return fmt.Sprintf(verb, int(math.Round(elo))) }
	switch {
	case e.Low != nil && e.High != nil:
		return text(e.Elo) + " (" + text(*e.Low) + " to " + text(*e.High) + ")"
	case e.Low != nil:
		return "above " + text(*e.Low)
	case e.High != nil:
		return "below " + text(*e.High)
	default:
		return "unknown"
	}
}
