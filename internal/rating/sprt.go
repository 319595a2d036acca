package rating

import (
	"errors"
	"math"
)

// minRisk keeps the bounds finite.
const minRisk = 1e-9

// An SPRT is a sequential test of a lead of Elo0 against a lead of Elo1, in
// logistic Elo. Alpha is the risk of wrongly accepting Elo1, and Beta of Elo0.
type SPRT struct {
	Elo0  float64 `json:"elo0"`
	Elo1  float64 `json:"elo1"`
	Alpha float64 `json:"alpha"`
	Beta  float64 `json:"beta"`
}

// A Verdict is where a sequential test stands.
type Verdict string

// The verdicts.
const (
	Undecided  Verdict = "undecided"
	AcceptElo0 Verdict = "H0"
	AcceptElo1 Verdict = "H1"
)

// Validate says what is wrong with the test, if anything.
func (t SPRT) Validate() error {
	switch {
	case !(-1000 <= t.Elo0 && t.Elo0 < t.Elo1 && t.Elo1 <= 1000):
		return errors.New("want elo0 below elo1, both from -1000 to 1000")
	case !(t.Alpha >= minRisk && t.Alpha < 0.5 && t.Beta >= minRisk && t.Beta < 0.5):
		return errors.New("want alpha and beta of at least 1e-9, and below 0.5")
	}
	return nil
}

// Bounds returns the log-likelihood ratios at which Elo0 and Elo1 are accepted (Wald).
func (t SPRT) Bounds() (lower, upper float64) {
	return math.Log(t.Beta / (1 - t.Alpha)), math.Log((1 - t.Beta) / t.Alpha)
}

// Test returns the log-likelihood ratio of Elo1 to Elo0, and what follows from it.
// It is the generalised ratio: each hypothesis gets its most likely distribution.
func (t SPRT) Test(s Sample) (llr float64, verdict Verdict) {
	if s.Trials() > 0 {
		llr = s.misfit(Expected(t.Elo0)) - s.misfit(Expected(t.Elo1))
	}
	switch lower, upper := t.Bounds(); {
	case llr >= upper:
		return llr, AcceptElo1
	case llr <= lower:
		return llr, AcceptElo0
	default:
		return llr, Undecided
	}
}

// misfit returns the log-likelihood that is lost by holding the mean score to a value.
func (s Sample) misfit(mean float64) float64 {
	sum := func(term func(deviation float64) float64) (total float64) {
		for i, count := range s {
			total += max(float64(count), 0.001) * term(s.value(i)-mean) // no outcome is impossible
		}
		return total
	}
	tilt := bisect(-1/(1-mean), 1/mean, func(t float64) float64 {
		return sum(func(d float64) float64 { return d / (1 + t*d) })
	})
	return sum(func(d float64) float64 { return math.Log1p(tilt * d) })
}
