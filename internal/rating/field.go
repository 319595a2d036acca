package rating

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

const (
	maxNewtonSteps = 1000
	settledLogits  = 1e-9
)

// A Meeting is the games of player A against player B, scored for A.
type Meeting struct {
	A, B   int
	Sample Sample
}

// FitField returns the most likely ratings of players 0 to count-1, with those
// of the anchors held fixed. An interval holds the error of every meeting between
// the player and the anchors, but not the anchors' own. A player that only won,
// or only lost, against those that can be rated gets a bound, and one that never met them is unknown.
func FitField(count int, meetings []Meeting, anchors map[int]float64) []Estimate {
	f := newField(count, meetings, anchors)
	estimates, errors := make([]Estimate, count), f.solve()
	for player, elo := range f.ratings {
		if _, fixed := anchors[player]; fixed {
			estimates[player] = Estimate{elo, new(elo), new(elo)}
		} else if row := f.rows[player]; row >= 0 && errors != nil {
			estimates[player] = Estimate{elo, new(elo - z95*errors[row]), new(elo + z95*errors[row])}
		}
	}
	bounds := map[int][]Anchored{}
	for _, m := range meetings {
		for _, m := range []Meeting{m, {m.B, m.A, m.Sample.Reversed()}} {
			if !f.rated[m.A] && estimates[m.B].Known() {
				bounds[m.A] = append(bounds[m.A], Anchored{estimates[m.B].Elo, m.Sample})
			}
		}
	}
	for player, results := range bounds {
		estimates[player] = Fit(results...)
	}
	return estimates
}

// A field is the players whose most likely ratings are finite, and their meetings.
type field struct {
	rated    []bool
	ratings  []float64
	meetings []Meeting
	rows     []int // each player's place among the free ratings, or -1
	free     int
}

func newField(count int, meetings []Meeting, anchors map[int]float64) *field {
	f := &field{rated: make([]bool, count), ratings: make([]float64, count), rows: slices.Repeat([]int{-1}, count)}
	tookPointsFrom, gavePointsTo := make([][]int, count), make([][]int, count)
	for _, m := range meetings {
		for _, m := range []Meeting{m, {m.B, m.A, m.Sample.Reversed()}} {
			if mean, _ := m.Sample.moments(); mean > 0 {
				tookPointsFrom[m.A], gavePointsTo[m.B] = append(tookPointsFrom[m.A], m.B), append(gavePointsTo[m.B], m.A)
			}
		}
	}
	// A rating is finite when points flowed both ways between the player and the anchors (Ford, 1957).
	capped, floored := reach(anchors, tookPointsFrom), reach(anchors, gavePointsTo)
	middle := 0.0
	for player := range count {
		middle += anchors[player] / float64(max(len(anchors), 1))
	}
	for player := range count {
		f.rated[player] = capped[player] && floored[player]
		if elo, fixed := anchors[player]; fixed {
			f.ratings[player] = elo
		} else if f.rated[player] {
			f.ratings[player], f.rows[player] = middle, f.free
			f.free++
		}
	}
	f.meetings = slices.DeleteFunc(slices.Clone(meetings), func(m Meeting) bool { return !f.rated[m.A] || !f.rated[m.B] })
	return f
}

func reach(anchors map[int]float64, next [][]int) []bool {
	reached := make([]bool, len(next))
	var visit func(player int)
	visit = func(player int) {
		if !reached[player] {
			reached[player] = true
			for _, other := range next[player] {
				visit(other)
			}
		}
	}
	for player := range anchors {
		visit(player)
	}
	return reached
}

// solve moves the free ratings to the most likely by Newton's method, and
// returns their standard errors by the sandwich estimate, or nil if it cannot.
func (f *field) solve() []float64 {
	for step := 0; f.free > 0 && step < maxNewtonSteps; step++ {
		surplus, information, spread := f.measure()
		var inverse mat.Dense
		if inverse.Inverse(information) != nil {
			return nil
		}
		var change mat.VecDense
		change.MulVec(&inverse, surplus)
		if largest := mat.Norm(&change, math.Inf(1)); largest > settledLogits {
			damping := math.Log1p(2*largest) / (2 * largest) // a step this short always gains likelihood
			for player, row := range f.rows {
				if row >= 0 {
					f.ratings[player] += eloPerLogit * damping * change.AtVec(row)
				}
			}
			continue
		}
		var covariance mat.Dense
		covariance.Product(&inverse, spread, &inverse)
		errors := make([]float64, f.free)
		for row := range errors {
			errors[row] = eloPerLogit * math.Sqrt(max(covariance.At(row, row), 0))
		}
		return errors
	}
	return nil
}

// measure returns each free player's points above those expected, how that falls as ratings rise, and how it varies.
func (f *field) measure() (surplus *mat.VecDense, information, spread *mat.Dense) {
	surplus, information, spread = mat.NewVecDense(f.free, nil), mat.NewDense(f.free, f.free, nil), mat.NewDense(f.free, f.free, nil)
	for _, m := range f.meetings {
		lead, games := f.ratings[m.A]-f.ratings[m.B], float64(m.Sample.Games())
		p, q := Expected(lead), Expected(-lead)
		mean, variance := m.Sample.moments()
		squares := m.Sample.squaredResiduals(p)
		if m.Sample.Trials() < minTrials || variance == 0 { // the games say nothing of their own spread
			squares = max(squares, games*float64(m.Sample.gamesPerTrial())*p*q)
		}
		rows, signs := [2]int{f.rows[m.A], f.rows[m.B]}, [2]float64{1, -1}
		for i, row := range rows {
			if row < 0 {
				continue
			}
			surplus.SetVec(row, surplus.AtVec(row)+signs[i]*games*(mean*q-(1-mean)*p))
			for j, column := range rows {
				if column >= 0 {
					information.Set(row, column, information.At(row, column)+signs[i]*signs[j]*games*p*q)
					spread.Set(row, column, spread.At(row, column)+signs[i]*signs[j]*squares)
				}
			}
		}
	}
	return surplus, information, spread
}
