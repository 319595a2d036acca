package rating

import (
	"math"
	"slices"
)

// minTrials is the least from which a sample's own variance is believed.
const minTrials = 10

// A Sample counts independent trials by their score, in equal steps from 0 to 1.
// Games that share an opening are not independent, so the trial is then the
// pair: five counts, of pairs worth 0, 0.5, 1, 1.5 and 2 points. For games that
// stand alone there are three: losses, draws and wins.
type Sample []int

// NewPairs returns an empty sample of pairs of games, indexed by half points.
func NewPairs() Sample { return make(Sample, 5) }

// NewGames returns an empty sample of single games, indexed by half points.
func NewGames() Sample { return make(Sample, 3) }

// Trials returns the size of the sample.
func (s Sample) Trials() (n int) {
	for _, count := range s {
		n += count
	}
	return n
}

// Games returns how many games the trials hold.
func (s Sample) Games() int { return s.Trials() * s.gamesPerTrial() }

// Reversed returns the same games as the opponent counts them.
func (s Sample) Reversed() Sample {
	reversed := slices.Clone(s)
	slices.Reverse(reversed)
	return reversed
}

func (s Sample) gamesPerTrial() int { return len(s) / 2 }

func (s Sample) value(index int) float64 { return float64(index) / float64(len(s)-1) }

func (s Sample) moments() (mean, variance float64) {
	n := float64(max(s.Trials(), 1))
	for i, count := range s {
		mean += float64(count) * s.value(i)
	}
	mean /= n
	for i, count := range s {
		variance += float64(count) * (s.value(i) - mean) * (s.value(i) - mean)
	}
	return mean, variance / n
}

// squaredResiduals sums the squares of each trial's points less those of an expected score.
func (s Sample) squaredResiduals(expected float64) (sum float64) {
	for i, count := range s {
		residual := float64(s.gamesPerTrial()) * (s.value(i) - expected)
		sum += float64(count) * residual * residual
	}
	return sum
}

// Score returns the mean score with its normal interval. Where that has no width,
// leaves (0, 1) or rests on a few trials, it gives Wilson's over the trials, which errs on the wide side.
func (s Sample) Score() Interval {
	n := float64(s.Trials())
	if n == 0 {
		return Interval{High: 1}
	}
	mean, variance := s.moments()
	margin := z95 * math.Sqrt(variance/n)
	if n < minTrials || variance == 0 || mean-margin <= 0 || mean+margin >= 1 {
		return wilson(mean, n)
	}
	return Interval{mean, mean - margin, mean + margin}
}

// Difference returns the lead in Elo that the score shows.
func (s Sample) Difference() Estimate { return estimate(s.Score(), Elo) }

// Superiority returns the likelihood that the player is the stronger one.
func (s Sample) Superiority() float64 {
	mean, variance := s.moments()
	if s.Trials() < minTrials || variance == 0 {
		variance = 0.25 // the most that a score can vary
	}
	return math.Erfc((0.5-mean)*math.Sqrt(float64(s.Trials())/(2*variance))) / 2
}

// Normalised returns the lead in normalised Elo (Van den Bergh), which measures
// how few games show it. It is not ok when all trials scored the same.
func (s Sample) Normalised() (elo float64, ok bool) {
	mean, variance := s.moments()
	if variance == 0 {
		return 0, false
	}
	return (mean - 0.5) / math.Sqrt(float64(s.gamesPerTrial())*variance) * 2 * eloPerLogit, true
}

// bisect returns where a falling function crosses zero, strictly between low and high.
func bisect(low, high float64, f func(float64) float64) float64 {
	for range 60 {
		if middle := (low + high) / 2; f(middle) > 0 {
			low = middle
		} else {
			high = middle
		}
	}
	return (low + high) / 2
}
