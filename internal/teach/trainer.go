package teach

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/kernel"
	"github.com/swarmchess/swarmchess/internal/lesson"
	"github.com/swarmchess/swarmchess/internal/mind/learned"
	"github.com/swarmchess/swarmchess/swarm"
)

var (
	batchSize   = 256
	weightDecay = 0.02
	familyRate = 0.5
	ownRate = 1.0
	ownDecay = 0.02
	headRate = 1.0
	beta1 = 0.9
)

const (
	// A chunk of examples is made, shuffled and learnt in one go.
	chunkSize      = 16_384
	warmUpExamples = 30_000
	maxHeldOut     = 6_000
)

// A trainer runs AdamW over a library, on several cores.
type trainer struct {
	weights weights
	// The optimiser's own rows: those of the network, and then the families.
	terms, mean, variance, familySlope weights
	taught                  []bool // the rows of the senses that the genome has
	workers                 []*trainWorker
}

type trainWorker struct {
	*learner
	*examiner
	examples []example
	tally    tally
	err      error
}

func newTrainer(g *genomes.Genome, w weights, without []string, workers int) (*trainer, error) {
	rows := families().rows
	t := &trainer{weights: w, terms: make(weights, rows), mean: make(weights, rows), variance: make(weights, rows), familySlope: make(weights, rows), taught: make([]bool, len(w))}
	copy(t.terms, w)
	for _, s := range spans(without) {
		for row := range s.rows {
			t.taught[s.first+row] = true
		}
	}
	// Starting the variance above zero keeps a rare row's first steps small.
	for row := range t.variance {
		for lane := range t.variance[row] {
			t.variance[row][lane] = 0.05
		}
	}
	for range workers {
		x, err := newExaminer(g)
		if err != nil {
			return nil, err
		}
		t.workers = append(t.workers, &trainWorker{learner: newLearner(w), examiner: x})
	}
	return t, nil
}

func (t *trainer) inParallel(work func(index int, w *trainWorker)) {
	var group sync.WaitGroup
	for i, w := range t.workers[1:] {
		group.Go(func() { work(i+1, w) })
	}
	work(0, t.workers[0])
	group.Wait()
}

// collect returns the workers' tallies and errors, and clears them.
func (t *trainer) collect() (sum tally, err error) {
	for _, w := range t.workers {
		sum.add(w.tally)
		err, w.tally, w.err = errors.Join(err, w.err), tally{}, nil
	}
	return sum, err
}

func (w *trainWorker) keep(game *swarm.Game, l *lesson.Lesson, random *rand.Rand) {
	w.examples = resize(w.examples, len(w.examples)+1)
	if last := len(w.examples) - 1; !w.examine(&w.examples[last], game, l, random) {
		w.examples = w.examples[:last]
	}
}

// learnChunk learns the lessons of some visits. The rate is asked for each step, given the share of the chunk that is done.
func (t *trainer) learnChunk(d *dealer, firstVisit, visits int, rate func(done float64) float64) (tally, error) {
	t.inParallel(func(index int, w *trainWorker) {
		w.examples = w.examples[:0]
		for n := firstVisit + index; n < firstVisit+visits && w.err == nil; n += len(t.workers) {
			random := rand.New(rand.NewPCG(d.seed, uint64(n)))
			w.err = d.visit(n, func(game *swarm.Game, l *lesson.Lesson) { w.keep(game, l, random) })
		}
	})
	var chunk []*example
	for _, w := range t.workers {
		for i := range w.examples {
			chunk = append(chunk, &w.examples[i])
		}
	}
	rand.New(rand.NewPCG(d.seed+1, uint64(firstVisit))).Shuffle(len(chunk), func(i, j int) { chunk[i], chunk[j] = chunk[j], chunk[i] })
	steps := (len(chunk) + batchSize - 1) / batchSize
	for step := range steps {
		batch := chunk[step*len(chunk)/steps : (step+1)*len(chunk)/steps]
		t.inParallel(func(index int, w *trainWorker) {
			for i := index; i < len(batch); i += len(t.workers) {
				w.tally.add(w.learn(batch[i]))
			}
		})
		t.update(rate(float64(step) / float64(steps)))
	}
	return t.collect()
}

// update takes one step on the rows that the batch touched, each worker on its share of them.
func (t *trainer) update(rate float64) {
	stepAt := func(rate, decay float64) kernel.AdamStep {
		return kernel.AdamStep{Rate: float32(rate), Shrink: float32(1 - rate*decay), Beta1: float32(beta1), Beta2: 0.998, Epsilon: 1e-3, Limit: weightLimit}
	}
	own, shared, head := stepAt(rate*ownRate, ownDecay), stepAt(rate*familyRate, weightDecay), stepAt(rate*headRate, weightDecay)
	senseRows, first := learned.RowCount(), t.workers[0]
	const block = 64 // rows, so that workers do not share cache lines
	t.inParallel(func(index int, _ *trainWorker) {
		for row := range t.weights {
			if row/block%len(t.workers) != index {
				continue
			}
			touched := false
			for _, w := range t.workers {
				if !w.touched[row] && row < senseRows {
					continue
				}
				if touched, w.touched[row] = true, false; w != first {
					kernel.AddToRows(first.slope, []uint16{uint16(row)}, &w.slope[row], nil)
					w.slope[row] = kernel.Vector{}
				}
			}
			if touched && t.taught[row] {
				step := &own
				if row < senseRows {
					kernel.AddToRows(t.familySlope, families().terms[row][1:], &first.slope[row], nil)
				} else {
					step = &head
				}
				kernel.Adam(&t.terms[row], &first.slope[row], &t.mean[row], &t.variance[row], step)
			}
		}
	})
	if familyRate > 0 {
	for row := len(t.weights); row < len(t.terms); row++ {
		kernel.Adam(&t.terms[row], &t.familySlope[row], &t.mean[row], &t.variance[row], &shared)
	}
	}
	for row, terms := range families().terms {
		kernel.SumRows(&t.weights[row], t.terms, terms, false)
	}
	copy(t.weights[senseRows:], t.terms[senseRows:])
}

// examineHeldOut tallies the network's choices among all the moves of held-out lessons of some shelves.
func (t *trainer) examineHeldOut(b *library, s []shelf, limit int) (tally, error) {
	t.inParallel(func(index int, w *trainWorker) {
		var e example
		wanted := func(l *lesson.Lesson) bool {
			return slices.Contains(s, shelfOf(l)) && int(w.tally.examples)*len(t.workers) < limit
		}
		for i := index; i < len(b.heldOut) && w.err == nil; i += len(t.workers) {
			w.err = replay(&b.heldOut[i].Game, wanted, func(game *swarm.Game, l *lesson.Lesson) {
				if w.examine(&e, game, l, nil) {
					w.forward(&e)
					judged, _, _ := w.judge(&e)
					w.tally.add(judged)
				}
			})
		}
	})
	return t.collect()
}

// rateAt warms up and then falls in a line to zero.
func rateAt(peak, done, total float64) float64 {
	return peak * min(done/math.Min(warmUpExamples, total/10)+0.01, 1) * max(1-done/total, 0)
}
