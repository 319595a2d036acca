package teach

import (
	"cmp"
	"math"
	"slices"

	"github.com/swarmchess/swarmchess/internal/kernel"
	"github.com/swarmchess/swarmchess/internal/lesson"
)

// The loss is the cross-entropy over a position's moves, plus the expected regret,
// plus a little Huber loss so that a bid also reads as a score.
const (
	temperature  = 0.4
	regretWeight = 1.0
	scoreWeight  = 0.1
	scoreClip    = 2.0
	maxRegret    = 4.0
	// With nothing to hold them, the bids of an imitator drift together until they all hit the limit.
	levelWeight, levelClip = 0.5, 8.0
)

// A learner runs the network on examples, and gathers the slope of the loss.
type learner struct {
	weights, slope weights
	touched        []bool // the rows whose slope is not zero
	// discountsQuick is false when there are no deep labels, and quick ones are all that play can learn from.
	discountsQuick bool

	parts, partSlopes []kernel.Vector
	moves             []moveState
	rows              [2]uint16
}

type moveState struct {
	total, head kernel.Vector
	hidden      kernel.Unit
	lanes       []uint16 // where total is positive
	// student and teacher are the chances that each plays the move.
	output, student, teacher float64
}

// A tally sums how the network did on some examples.
type tally struct{ examples, loss, regret, agreed float64 }

func (t *tally) add(other tally) {
	*t = tally{t.examples + other.examples, t.loss + other.loss, t.regret + other.regret, t.agreed + other.agreed}
}

func newLearner(w weights) *learner {
	return &learner{weights: w, slope: newWeights(), touched: make([]bool, len(w))}
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:cap(s)], max(n-cap(s), 0))[:n] }

func (l *learner) forward(e *example) {
	l.parts, l.moves = resize(l.parts, len(e.partEnds)), resize(l.moves, len(e.moves))
	for i := range l.parts {
		kernel.SumRows(&l.parts[i], l.weights, e.part(i), true)
	}
	for i := range l.moves {
		m := &l.moves[i]
		kernel.SumRows(&m.total, l.parts, e.parts(i), false)
		addTo(&m.total, &l.weights[balanceRow])
		kernel.SumRows(&m.head, l.weights, l.headRows(e, i), false)
		lanes, count := resize(m.lanes, kernel.Lanes), 0
		for lane, value := range &m.total {
			lanes[count] = uint16(lane)
			count += int(^math.Float32bits(value) >> 31) // no branch to mispredict
		}
		bias, output := halves(&m.head)
		m.lanes, m.hidden = lanes[:count], *bias
		kernel.Forward(&m.hidden, &m.total, l.weights.layer(), m.lanes)
		sum := m.total[0]
		for unit, value := range &m.hidden {
			sum += value * active(value) * output[unit]
		}
		m.output = float64(sum)
	}
}

// bestOutput returns the network's opinion of its favourite move.
func (l *learner) bestOutput(e *example) float64 {
	l.forward(e)
	return slices.MaxFunc(l.moves, func(a, b moveState) int { return cmp.Compare(a.output, b.output) }).output
}

// headRows returns the rows whose sum is the head that judges a move.
func (l *learner) headRows(e *example, move int) []uint16 {
	l.rows = [2]uint16{uint16(headsRow) + uint16(e.moves[move].head), uint16(quickRow)}
	if e.quick && l.discountsQuick {
		return l.rows[:]
	}
	return l.rows[:1]
}

func active(value float32) float32 { return float32(int32(^math.Float32bits(value) >> 31)) }

// judge scores the last forward pass, and returns with it the best target and the expected regret.
func (l *learner) judge(e *example) (t tally, best, expected float64) {
	best, chosen := math.Inf(-1), 0
	for i, m := range e.moves {
		if best = max(best, float64(m.target)); l.moves[i].output > l.moves[chosen].output {
			chosen = i
		}
	}
	var students, teachers float64
	for i, m := range e.moves {
		s := &l.moves[i]
		s.student = math.Exp(max((s.output-l.moves[chosen].output)/temperature, -40) + float64(m.logCount))
		s.teacher = math.Exp(max((float64(m.target)-best)/temperature, -40) + float64(m.logCount))
		students, teachers = students+s.student, teachers+s.teacher
	}
	t = tally{examples: 1, regret: regret(e, chosen, best)}
	for i := range e.moves {
		s := &l.moves[i]
		s.student, s.teacher = s.student/students, s.teacher/teachers
		t.loss -= s.teacher * math.Log(s.student)
		expected += s.student * regret(e, i, best)
	}
	if float64(e.moves[chosen].target) == best {
		t.agreed = 1
	}
	return t, best, expected
}

func regret(e *example, move int, best float64) float64 {
	if e.source == lesson.Example {
		return 0
	}
	return min(best-float64(e.moves[move].target), maxRegret)
}

// learn adds one example's slope.
func (l *learner) learn(e *example) tally {
	l.forward(e)
	t, best, expected := l.judge(e)
	l.partSlopes = resize(l.partSlopes, len(l.parts))
	clear(l.partSlopes)
	for i, m := range e.moves {
		s := &l.moves[i]
		slope := (s.student - s.teacher + regretWeight*s.student*(regret(e, i, best)-expected)) / temperature
		if e.source != lesson.Example {
			slope += scoreWeight * min(max(s.output-float64(m.target), -scoreClip), scoreClip) * (s.teacher + 1/float64(len(e.moves)))
		} else {
			slope += levelWeight * min(max(s.output-e.level, -levelClip), levelClip) * s.teacher
		}
		l.backward(e, i, float32(slope))
	}
	for i := range l.parts {
		kernel.AddToRows(l.slope, e.part(i), &l.partSlopes[i], &l.parts[i])
	}
	for _, row := range e.rows {
		l.touched[row] = true
	}
	l.observe(&l.moves[0].total)
	return t
}

func (l *learner) backward(e *example, move int, slope float32) {
	var headSlope kernel.Vector
	m := &l.moves[move]
	_, output := halves(&m.head)
	hiddenSlope, outputSlope := halves(&headSlope)
	for unit, value := range &m.hidden {
		passed := slope * active(value)
		hiddenSlope[unit], outputSlope[unit] = passed*output[unit], passed*value
	}
	kernel.AddToRows(l.slope, l.headRows(e, move), &headSlope, nil)
	var totalSlope kernel.Vector
	kernel.Backward(hiddenSlope, &m.total, &totalSlope, l.weights.layer(), l.slope.layer(), m.lanes)
	l.removeDrift(&totalSlope, len(e.moves))
	totalSlope[0] += slope
	kernel.AddToRows(l.partSlopes, e.parts(move), &totalSlope, nil)
}
