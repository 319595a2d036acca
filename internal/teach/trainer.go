package teach

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/kernel"
	"github.com/swarmchess/swarmchess/internal/lesson"
	"github.com/swarmchess/swarmchess/internal/mind/learned"
	"github.com/swarmchess/swarmchess/swarm"
)

const (
	smallestStep, largestStep = 256, 1024 // in examples
	// A chunk of examples is made, shuffled and learnt in one go.
	chunkSize      = 16_384
	warmUpExamples = 30_000
	maxHeldOut     = 6_000
	// At the highest rate, a weight fades in memory times the square root of the number of lessons, counted in examples.
	memory        = 500
	fewestLessons = 20_000
)

// A trainer teaches a network the lessons of a library, on several cores.
type trainer struct {
	*optimiser
	senses   []int // those that the genome has
	stepSize int   // in examples
	workers  []*trainWorker
}

type trainWorker struct {
	*learner
	*examiner
	// parent, if there is one, gives the level of a player's choices. It never learns.
	parent   *learner
	examples []example
	tally    tally
	err      error
}

// newTrainer starts from the genome's weights, or from a newborn's if it has none.
func newTrainer(g *genomes.Genome, recipe Recipe, workers int) (*trainer, error) {
	t := &trainer{stepSize: smallestStep}
	if g.Weights() == nil {
		t.optimiser = newOptimiser(nil, newborn(recipe.Seed, recipe.Without))
	} else {
		t.optimiser = newOptimiser(weightsOf(g, recipe.Without), newSenses(g, recipe))
	}
	for n, s := range learned.Senses() {
		if !slices.Contains(recipe.Without, s.Group()) {
			t.senses = append(t.senses, n)
		}
	}
	for range workers {
		x, err := newExaminer(g)
		if err != nil {
			return nil, err
		}
		w := &trainWorker{learner: newLearner(t.network), examiner: x}
		if t.anchor != nil {
			w.parent = &learner{weights: t.anchor}
		}
		t.workers = append(t.workers, w)
	}
	return t, nil
}

// suit sets what depends on the size of the task. The more lessons there are, the fewer passes it
// takes a weight to fade. A step costs as much as dozens of examples, so a long run takes large ones.
func (t *trainer) suit(b *library, examples int, peakRate float64) {
	t.stepSize = min(max(int(math.Sqrt(float64(examples))/8), smallestStep), largestStep)
	lessons := max(b.size()-b.counts[endingShelf], fewestLessons)
	t.decay = float64(t.stepSize) / (peakRate * memory * math.Sqrt(float64(lessons)))
	for _, w := range t.workers {
		w.discountsQuick = b.counts[deepShelf]+b.counts[hardDeepShelf] > 0
	}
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
	last := len(w.examples) - 1
	if e := &w.examples[last]; !w.examine(e, game, l, random) {
		w.examples = w.examples[:last]
	} else if l.Source == lesson.Example && w.parent != nil {
		e.level = w.parent.bestOutput(e)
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
	steps := (len(chunk) + t.stepSize - 1) / t.stepSize
	for step := range steps {
		batch := chunk[step*len(chunk)/steps : (step+1)*len(chunk)/steps]
		t.inParallel(func(index int, w *trainWorker) {
			for i := index; i < len(batch); i += len(t.workers) {
				w.tally.add(w.learn(batch[i]))
			}
		})
		t.update(rate(float64(step)/float64(steps)), len(batch))
	}
	return t.collect()
}

// update takes one step, each worker on its share of the senses.
func (t *trainer) update(rate float64, examples int) {
	var next atomic.Int32
	t.inParallel(func(index int, w *trainWorker) {
		if index == 0 {
			for row := learned.RowCount(); row < len(t.network); row++ {
				t.gatherSlope(row)
			}
			t.stepHead(rate, examples, w.slope)
		}
		for i := int(next.Add(1)) - 1; i < len(t.senses); i = int(next.Add(1)) - 1 {
			t.stepSense(t.senses[i], rate, t.gatherSlope)
		}
	})
}

// gatherSlope adds up the workers' slopes of a row, and returns nil for a sense's row that none has met.
func (t *trainer) gatherSlope(row int) *kernel.Vector {
	first, met := t.workers[0], false
	for _, w := range t.workers {
		if !w.touched[row] && row < learned.RowCount() {
			continue
		}
		met, w.touched[row] = true, false
		if w != first {
			addTo(&first.slope[row], &w.slope[row])
			w.slope[row] = kernel.Vector{}
		}
	}
	if !met {
		return nil
	}
	return &first.slope[row]
}

// examineHeldOut tallies the network's choices among all the moves of held-out lessons of some shelves.
func (t *trainer) examineHeldOut(b *library, s []shelf, limit int) (tally, error) {
	t.inParallel(func(index int, w *trainWorker) {
		var e example
		wanted := func(_ *lesson.Lesson, on shelf) bool {
			return slices.Contains(s, on) && int(w.tally.examples)*len(t.workers) < limit
		}
		for i := index; i < len(b.heldOut) && w.err == nil; i += len(t.workers) {
			w.err = b.heldOut[i].replay(wanted, func(game *swarm.Game, l *lesson.Lesson) {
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
