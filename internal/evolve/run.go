package evolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/ledger"
	"github.com/swarmchess/swarmchess/internal/lot"
	"github.com/swarmchess/swarmchess/internal/optimise"
	"github.com/swarmchess/swarmchess/internal/player"
)

// A Run is an evolution in a directory.
type Run struct {
	plan        *plan
	dir         string
	state       *checkpoint
	resumed     bool
	resumedFrom int

	ledger   *ledger.Ledger
	progress Progress
	watch    func(Progress)
}

// Progress is how far a run has come.
type Progress struct {
	// Games counts toward Settings.TotalGames, from the start of the run.
	Games int
	// Status is a few words on how it goes.
	Status string
}

// Prepare checks the settings, and changes nothing on disk. With resume it takes
// up the run in dir, if there is one; otherwise Evolve will replace that.
// What the settings are to blame for is a SettingsError.
func Prepare(dir string, s Settings, resume bool) (*Run, error) {
	p, err := newPlan(s)
	if err = cmp.Or(err, s.spares(dir)); err != nil {
		return nil, SettingsError{err}
	}
	r := &Run{plan: p, dir: dir, state: p.newCheckpoint()}
	if !resume {
		return r, nil
	}
	saved, err := readCheckpoint(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return r, nil
	} else if err != nil {
		return nil, err
	}
	if err := p.continues(saved.Settings); err != nil {
		return nil, SettingsError{fmt.Errorf("%s: %w", dir, err)}
	}
	if saved.Digest != r.state.Digest || !slices.Equal(saved.Columns, r.state.Columns) {
		return nil, fmt.Errorf("%s: the parent's or an opponent's genome has changed since the run was started", dir)
	}
	r.state, r.resumed, r.resumedFrom = saved, true, len(saved.History)
	p.Generations = max(p.Generations, r.resumedFrom)
	saved.Settings = p.Settings
	return r, nil
}

// Settings returns the settings, with the blanks filled in.
func (r *Run) Settings() Settings { return r.plan.Settings }

// Chromosome tells what the points of the run's story mean.
func (r *Run) Chromosome() Chromosome { return r.plan.chromosome }

// Story returns what has happened so far. Do not change it.
func (r *Run) Story() Story { return r.state.Story }

// Evolve plays the generations that are left, picks a winner and measures it.
// Watch is called after every game. However it ends, the run can be resumed.
func (r *Run) Evolve(ctx context.Context, runner job.Runner, watch func(Progress)) (Result, error) {
	r.watch = watch
	if err := r.openDirectory(runner); err != nil {
		return Result{}, err
	}
	defer r.ledger.Close()
	for len(r.state.History) < r.plan.Generations {
		if err := r.generation(ctx); err != nil {
			return Result{}, errors.Join(err, r.savePlots(nil))
		}
	}
	result, err := r.confirm(ctx)
	if err != nil {
		return Result{}, errors.Join(err, r.savePlots(nil))
	}
	return result, r.savePlots(&result)
}

func (r *Run) openDirectory(runner job.Runner) (err error) {
	if err := os.MkdirAll(r.dir, 0o777); err != nil {
		return err
	}
	if !r.resumed {
		if err := removeFiles(r.dir); err != nil {
			return err
		}
	}
	if err := r.state.save(r.dir); err != nil {
		return err
	}
	if err := r.saveCurves(); err != nil {
		return err
	}
	r.ledger, err = ledger.Open(filepath.Join(r.dir, ledgerFile), runner, r.resumed)
	return err
}

func (r *Run) generation(ctx context.Context) error {
	p, number, optimiser := r.plan, len(r.state.History), r.state.optimiser()
	r.progress = Progress{Games: number * p.Population * p.Games, Status: fmt.Sprintf("generation %d of %d", number+1, p.Generations)}
	if number > 0 {
		last := r.state.History[number-1]
		r.progress.Status += fmt.Sprintf("; the last won %.0f%% and scored %.0f%%", 100*last.WinRate, 100*last.Score)
	}
	candidates := optimiser.Ask(rand.New(rand.NewPCG(lot.Mix(p.Seed, breedingLots), lot.Mix(uint64(number)))))
	record, err := r.try(ctx, number, candidates)
	if err != nil {
		return err
	}
	optimiser.Tell(candidates)
	record.Diversity, record.Favourite = diversity(candidates), optimiser.Favourite()
	r.state.History, r.state.Last = append(r.state.History, record), optimise.Ranked(candidates)
	if number == 0 {
		r.state.First = r.state.Last
	}
	// Only once the checkpoint holds what the games showed may the ledger forget them.
	if err := r.state.save(r.dir); err != nil {
		return err
	}
	return errors.Join(r.ledger.Forget(), r.saveCurves(), r.saveFavourite())
}

// try fills in the fitness of the candidates of a generation.
func (r *Run) try(ctx context.Context, number int, candidates []optimise.Candidate) (Generation, error) {
	p := r.plan
	shared := p.match(p.opponentOf(number), p.Games, trainingLots, uint64(number))
	var matches []arena.Match
	var tried []*optimise.Candidate
	for i := range candidates {
		if candidates[i].Known {
			continue
		}
		m := shared
		if p.Preset == Paper { // its candidates each have their own luck
			m = p.match(shared.B, p.Games, trainingLots, uint64(number), uint64(i))
		}
		m.A = player.OfGenome(p.chromosome.genome(candidates[i].Point))
		matches, tried = append(matches, m), append(tried, &candidates[i])
	}
	showings, err := r.play(ctx, matches)
	if err != nil {
		return Generation{}, err
	}
	record := Generation{Opponent: shared.B.Name}
	var all showing
	for i, s := range showings {
		tried[i].Fitness = s.fitness(p.Settings)
		record.Luckiest = max(record.Luckiest, s.result(p.Aim))
		all.add(s)
	}
	record.Games, record.Forfeits, record.Score, record.WinRate = all.games, all.forfeits, all.result(Score), all.result(Wins)
	return record, nil
}

func (r *Run) countGame() {
	r.progress.Games++
	r.watch(r.progress)
}

func diversity(candidates []optimise.Candidate) (mean float64) {
	size, values := len(candidates[0].Point), make([]float64, len(candidates))
	for i := range size {
		for k, c := range candidates {
			values[k] = c.Point[i]
		}
		mean += stat.StdDev(values, nil) / float64(size)
	}
	return mean
}
