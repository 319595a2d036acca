package rating

import "math"

// Scale names the scale of a rating that is fitted to the rungs of the ladder.
const Scale = "ladder Elo (nominal anchors from Stockfish's 2023 calibration of Skill Level)"

// TopRung is the highest rung of the ladder; the lowest is 0.
const TopRung = len(rungElos) - 1

// rungElos are the ratings of Skill Level 0 to 19 in Stockfish's commit a08b8d4e9.
var rungElos = [...]float64{
	1320, 1468, 1608, 1742, 1923, 2204, 2363, 2500, 2596, 2703,
	2788, 2856, 2923, 2973, 3025, 3070, 3111, 3141, 3170, 3191,
}

// RungElo returns the nominal rating of a rung from 0 to TopRung.
func RungElo(rung int) float64 { return rungElos[rung] }

// An Anchored sample is one against an opponent whose rating is held fixed.
type Anchored struct {
	Anchor float64
	Sample Sample
}

// Estimate returns the rating that this opponent alone shows.
func (a Anchored) Estimate() Estimate {
	return estimate(a.Sample.Score(), func(score float64) float64 { return a.Anchor + Elo(score) })
}

// Fit returns the most likely rating, with an interval that leaves out the
// anchors' own error. All wins or all losses give only a bound.
func Fit(results ...Anchored) Estimate {
	var games, trials, points float64
	varied := false
	for _, r := range results {
		mean, variance := r.Sample.moments()
		games, trials = games+float64(r.Sample.Games()), trials+float64(r.Sample.Trials())
		points += mean * float64(r.Sample.Games())
		varied = varied || variance > 0
	}
	if games == 0 {
		return Estimate{}
	}
	ratingAt := func(score float64) float64 {
		return bisect(-10000, 15000, func(rating float64) float64 {
			surplus := score * games
			for _, r := range results {
				surplus -= float64(r.Sample.Games()) * Expected(rating-r.Anchor)
			}
			return surplus
		})
	}
	if trials < minTrials || !varied { // the games say nothing of their own spread
		return estimate(wilson(points/games, trials), ratingAt)
	}
	rating := ratingAt(points / games)
	margin := z95 * standardError(rating, results)
	return Estimate{rating, new(rating - margin), new(rating + margin)}
}

// standardError is the sandwich estimate, which holds though draws and pairs break the binomial model.
func standardError(rating float64, results []Anchored) float64 {
	var information, squares float64
	for _, r := range results {
		p := Expected(rating - r.Anchor)
		information += float64(r.Sample.Games()) * p * (1 - p)
		squares += r.Sample.squaredResiduals(p)
	}
	return eloPerLogit * math.Sqrt(squares) / information
}
