package evolve

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/optimise"
	"github.com/swarmchess/swarmchess/internal/player"
)

const (
	// geneticFinalists is how many of the genetic algorithm's last generation race.
	geneticFinalists = 4
	// settledShare is the part of a run, at its end, over which the centre of the cloud is averaged.
	settledShare = 4
)

// A Result is the outcome of a run.
type Result struct {
	Version  int      `json:"version"`
	Settings Settings `json:"settings"`
	Command  string   `json:"command"`
	// ResumedFrom is the number of generations that were found done.
	ResumedFrom int `json:"resumed_from"`
	Generations int `json:"generations"`
	// Games counts the generations, the race and the confirmation; Forfeits, those of them that an engine forfeited.
	Games    int `json:"games"`
	Forfeits int `json:"forfeits"`
	// Best is the path of the winner's genome, and Winner says which finalist it was.
	Best      string     `json:"best"`
	Winner    string     `json:"winner"`
	Finalists []Finalist `json:"finalists"`
	// Confirmed is the winner's match of fresh games, which had no part in choosing it.
	Confirmed arena.Summary `json:"confirmed"`

	Genome *genomes.Genome `json:"-"`
}

// A Finalist is a genome in the race that picks the winner.
type Finalist struct {
	Name  string `json:"name"`
	Games int    `json:"games"`
	// Result is its share of wins or of points, by the run's aim.
	Result float64 `json:"result"`

	genome  *genomes.Genome
	showing showing
}

// confirm races the finalists, saves the winner, and measures it on yet other games.
func (r *Run) confirm(ctx context.Context) (Result, error) {
	p := r.plan
	r.progress = Progress{Games: p.Generations * p.Population * p.Games, Status: "racing the finalists"}
	finalists := r.finalists()
	if err := r.race(ctx, finalists); err != nil {
		return Result{}, err
	}
	winner := finalists[0]
	r.progress.Status = "confirming the winner"
	m := p.match(p.opponent, p.confirmGames(), confirmingLots, uint64(p.Generations))
	m.A = player.OfGenome(winner.genome)
	confirmed, err := m.Play(ctx, r.ledger, func(arena.Played) error { r.countGame(); return nil })
	if err != nil {
		return Result{}, err
	}
	result := Result{
		Version: formatVersion, Settings: p.Settings, Command: p.Command(), ResumedFrom: r.resumedFrom, Generations: p.Generations,
		Games: confirmed.Games, Forfeits: len(confirmed.Faults), Best: filepath.Join(r.dir, bestFile),
		Winner: winner.Name, Finalists: finalists, Confirmed: confirmed, Genome: winner.genome,
	}
	for _, g := range r.state.History {
		result.Games, result.Forfeits = result.Games+g.Games, result.Forfeits+g.Forfeits
	}
	for _, f := range finalists {
		result.Games, result.Forfeits = result.Games+f.Games, result.Forfeits+f.showing.forfeits
	}
	return result, r.saveGenome(winner.genome, fmt.Sprintf("Evolved in %d generations. Fresh games against %s: %d won, %d drawn, %d lost.",
		p.Generations, p.opponent.Name, confirmed.Wins, confirmed.Draws, confirmed.Losses))
}

func (r *Run) finalists() (finalists []Finalist) {
	enter := func(name string, point optimise.Point) {
		finalists = append(finalists, Finalist{Name: name, genome: r.plan.chromosome.genome(point)})
	}
	if history := r.state.History; r.state.CMA != nil {
		settled := history[len(history)-1-len(history)/settledShare:]
		mean := make(optimise.Point, r.plan.chromosome.size())
		for _, g := range settled {
			floats.AddScaled(mean, 1/float64(len(settled)), g.Favourite)
		}
		if len(settled) > 1 {
			enter(fmt.Sprintf("the mean centre of the last %d generations", len(settled)), mean)
		}
		enter("the last centre", history[len(history)-1].Favourite)
	} else {
		for i, c := range r.state.Last[:min(geneticFinalists, len(r.state.Last))] {
			enter(fmt.Sprintf("number %d of the last generation", i+1), c.Point)
		}
	}
	if r.plan.parent != nil {
		finalists = append(finalists, Finalist{Name: "the parent", genome: r.plan.chromosome.base})
	}
	return finalists
}

// race sorts the finalists, best first, by successive halving: all play the same
// fresh games, the worse half drops out, and the rest play on. It takes about as many games as the confirmation.
func (r *Run) race(ctx context.Context, finalists []Finalist) error {
	p, rounds := r.plan, bits.Len(uint(len(finalists)-1))
	for round := range rounds {
		pairs := max(p.confirmGames()/rounds/len(finalists)/2, 1)
		matches := slices.Repeat([]arena.Match{p.match(p.opponent, 2*pairs, racingLots, uint64(p.Generations), uint64(round))}, len(finalists))
		for i, f := range finalists {
			matches[i].A = player.OfGenome(f.genome)
		}
		showings, err := r.play(ctx, matches)
		if err != nil {
			return err
		}
		for i := range finalists {
			f := &finalists[i]
			f.showing.add(showings[i])
			f.Games, f.Result = f.showing.games, f.showing.result(p.Aim)
		}
		slices.SortStableFunc(finalists, func(a, b Finalist) int { return cmp.Compare(b.Result, a.Result) })
		finalists = finalists[:(len(finalists)+1)/2]
	}
	return nil
}
