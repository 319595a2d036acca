package teach

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/atomicfile"
	"github.com/swarmchess/swarmchess/internal/lot"
	"github.com/swarmchess/swarmchess/internal/mind/learned"
)

const (
	checkpointInterval = time.Minute
	pointsPerRound     = 10
	// defaultPasses is how often each lesson is met when the recipe gives no number of examples.
	defaultPasses = 5
)

// train does the training of the next round, and returns and saves its genome. Every plain round starts again
// from the parent, so that none inherits what an earlier one overfitted. The deep round meets only new lessons.
func (r *Run) train(ctx context.Context, parent *genomes.Genome) (*genomes.Genome, error) {
	firstRound, rate := 1, r.Rate
	if r.refining() {
		r.library, r.loaded = library{}, map[string]bool{}
		firstRound, rate = r.AllRounds(), deepRoundRate*r.Rate
	}
	if err := r.loadLessons(firstRound); err != nil {
		return nil, err
	}
	if len(r.library.games) == 0 {
		return nil, errors.New("there are no lessons to train on: ask for some with --lessons, --pgn or --library")
	}
	t, err := newTrainer(parent, r.Recipe, r.Workers)
	if err == nil {
		err = r.state.restore(t)
	}
	if err == nil {
		err = r.learn(ctx, t, rate)
	}
	if err != nil {
		return nil, err
	}

	taught := parent.Clone()
	taught.SetWeights(t.network.tables(r.Without))
	taught.Origin.Command, taught.Origin.Seed = r.Command, r.Seed
	text, err := taught.Encode()
	if err != nil {
		return nil, err
	}
	r.state.Rounds, r.state.Chunks = r.state.Rounds+1, 0
	for _, path := range []string{r.roundPath(r.state.Rounds), r.path(genomeName)} {
		if err := atomicfile.Write(path, text); err != nil {
			return nil, err
		}
	}
	return taught, r.state.save(r.Dir, nil)
}

func (r *Run) examplesWanted() int {
	wanted := cmp.Or(r.Examples, defaultPasses*r.library.size())
	if r.state.Rounds+1 < r.Rounds {
		return (wanted + 1) / 2 // its genome only plays the next round's games
	}
	return wanted
}

func (r *Run) learn(ctx context.Context, t *trainer, rate float64) error {
	round, wanted := r.state.Rounds+1, r.examplesWanted()
	d := r.library.dealer(r.library.shares(), lot.Mix(r.Seed, uint64(round)))
	chunks := max((wanted+chunkSize-1)/chunkSize, min(pointsPerRound, wanted/smallestStep), 1)
	visits := max(int(float64(wanted)/float64(chunks)/d.perVisit), 1)
	progress := r.Stage(fmt.Sprintf("round %d of %d, training", round, r.AllRounds()), wanted)
	t.suit(&r.library, wanted, rate)
	var recent tally
	saved, status := time.Now(), ""
	for r.state.Chunks < chunks {
		chunk := r.state.Chunks
		learnt, err := t.learnChunk(d, chunk*visits, visits, func(done float64) float64 {
			return rateAt(rate, (float64(chunk)+done)/float64(chunks)*float64(wanted), float64(wanted))
		})
		if err != nil {
			return err
		}
		recent.add(learnt)
		r.state.Chunks, r.state.Examples = chunk+1, r.state.Examples+int(learnt.examples)
		if (chunk+1)*pointsPerRound/chunks > chunk*pointsPerRound/chunks && recent.examples > 0 {
			if status, err = r.measure(t, recent, wanted); err != nil {
				return err
			}
			recent = tally{}
		}
		progress(r.state.Chunks*wanted/chunks, status)
		if time.Since(saved) > checkpointInterval || ctx.Err() != nil {
			if err := errors.Join(r.state.save(r.Dir, t), ctx.Err()); err != nil {
				return err
			}
			saved = time.Now()
		}
	}
	return t.makeHeadroom(d)
}

// measure adds a point to the learning curve, on the most telling lessons that are held out.
func (r *Run) measure(t *trainer, recent tally, wanted int) (status string, err error) {
	point := Point{Round: r.state.Rounds + 1, Examples: r.state.Examples, TrainingLoss: recent.loss / recent.examples}
	status = fmt.Sprintf("loss %.3f", point.TrainingLoss)
	for _, s := range [][]shelf{{exampleShelf}, {deepShelf, hardDeepShelf}, {quickShelf, hardQuickShelf}} {
		held, err := t.examineHeldOut(&r.library, s, min(maxHeldOut, 100+wanted/500))
		if err != nil {
			return "", err
		}
		if n := held.examples; n > 0 {
			point.HeldOut, point.Loss, point.Regret, point.Agreement = int(n), held.loss/n, learned.BidScale*held.regret/n, held.agreed/n
			status = fmt.Sprintf("held-out loss %.3f, agreement %.1f%%", point.Loss, 100*point.Agreement)
			break
		}
	}
	r.state.Curve = append(r.state.Curve, point)
	return status, writeCurve(r.Dir, r.state.Curve)
}
