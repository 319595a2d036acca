// Package paper runs the experiments of Kofman, Campitelli and Levin's section 3
// again, and judges each of their claims by the games played.
package paper

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/evolve"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/ledger"
	"github.com/swarmchess/swarmchess/internal/lot"
	"github.com/swarmchess/swarmchess/internal/player"
	"github.com/swarmchess/swarmchess/internal/report"
)

const ledgerFile = "games.jsonl"

// Each experiment has a stream of lots of its own.
const (
	matchLots uint64 = iota
	evolutionLots
)

// Options say how the study is run.
type Options struct {
	Plan
	// Dir keeps every finished game. With Resume, those that are there are not played again.
	Dir    string
	Resume bool
	Runner job.Runner
	// Host finds the Stockfish that is timed in this process.
	Host job.Host
	// Progress is told of every game, counting toward Size.TotalGames.
	Progress func(games int, status string)
}

// Results are the measurements behind a report.
type Results struct {
	Size        Size         `json:"size"`
	Experiments []Experiment `json:"experiments"`
	Evolutions  []Evolution  `json:"evolutions"`
	Speed       Speed        `json:"speed"`
}

// An Experiment is one genome's match under the paper's rules.
type Experiment struct {
	arena.Summary
	Pieces []Career `json:"pieces"`

	genome *genomes.Genome
	sample arena.Record // its first game
}

type study struct {
	Options
	ledger  *ledger.Ledger
	results Results
	played  int
}

// Run plays every experiment. But for the speeds, the result depends on the size and the seed alone.
func Run(ctx context.Context, options Options) (*report.Report, Results, error) {
	s := &study{Options: options, results: Results{Size: options.Size}}
	if err := s.openDirectory(); err != nil {
		return nil, Results{}, err
	}
	defer s.ledger.Close()
	if err := s.measure(ctx); err != nil {
		return nil, Results{}, err
	}
	return s.results.page(), s.results, nil
}

func (s *study) openDirectory() (err error) {
	if err := os.MkdirAll(s.Dir, 0o777); err != nil {
		return err
	}
	if err := s.save(s.Dir); err != nil {
		return err
	}
	s.ledger, err = ledger.Open(filepath.Join(s.Dir, ledgerFile), s.Runner, s.Resume)
	return err
}

func (s *study) measure(ctx context.Context) (err error) {
	for _, scheme := range schemes() {
		g, err := scheme.genome()
		if err != nil {
			return err
		}
		if err := s.play(ctx, g, scheme.opponent(), scheme.games(s.Size)); err != nil {
			return err
		}
	}
	for number := range evolutions {
		if err := s.evolve(ctx, number); err != nil {
			return err
		}
	}
	s.results.Speed, err = timeMoves(ctx, s.Host, s.results.experiment(base))
	return err
}

func (s *study) play(ctx context.Context, g *genomes.Genome, opponent string, games int) error {
	them, err := player.Parse(opponent)
	if err != nil {
		return err
	}
	m := evolve.UnderPaperRules(arena.Match{A: player.OfGenome(g), B: them, Games: games, Seed: s.seedOf(matchLots, len(s.results.Experiments))})
	e := Experiment{Pieces: newCareers(), genome: g}
	e.Summary, err = m.Play(ctx, s.ledger, func(game arena.Played) error {
		if game.Number == 1 {
			e.sample = game.Record
		}
		s.played++
		s.Progress(s.played, g.Name)
		return follow(e.Pieces, game.Record, m.SideOfA(game.Number-1))
	})
	s.results.Experiments = append(s.results.Experiments, e)
	return err
}

// seedOf is short enough to be typed, and to survive JSON in any language.
func (s *study) seedOf(stream uint64, number int) uint64 {
	return lot.Mix(s.Seed, stream, uint64(number)) >> 32
}

func (r Results) experiment(name string) Experiment {
	return r.Experiments[slices.IndexFunc(r.Experiments, func(e Experiment) bool { return e.A.Name == name })]
}

// wins pools the games of some experiments.
func (r Results) wins(names ...string) (s share) {
	for _, name := range names {
		e := r.experiment(name)
		s.count, s.games = s.count+e.Wins, s.games+e.Games
	}
	return s
}
