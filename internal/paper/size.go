package paper

import (
	"fmt"
	"time"

	"github.com/swarmchess/swarmchess/internal/evolve"
	"github.com/swarmchess/swarmchess/internal/report"
)

const (
	// evolutions is how many times the paper ran its genetic algorithm.
	evolutions = 4
	// standIn takes the place of the paper's opponent in evolutions that are scaled down.
	standIn = "stockfish:depth=2,pick=2-3"
)

// MaxGames bounds Size.Games.
const MaxGames = 30_000

// What a game costs on one core of about 2020.
const (
	deepGameCost    = 500 * time.Millisecond
	standInGameCost = 60 * time.Millisecond
)

// A Size says how many games the experiments get.
type Size struct {
	// Games is for each of random, paper-base and paper-threat. Every other genome gets a third of it.
	Games int `json:"games"`
	// The rest is the size of each evolution.
	Generations int    `json:"generations"`
	Population  int    `json:"population"`
	TrialGames  int    `json:"trial_games"`
	Opponent    string `json:"evolution_opponent"`
}

// The sizes. Usual gives every hand-made scheme the paper's 500 games, and Full is the paper's in all.
var (
	Quick = Size{Games: 24, Generations: 5, Population: 20, TrialGames: 3, Opponent: standIn}
	Usual = Size{Games: 1500, Generations: 100, Population: 40, TrialGames: 6, Opponent: standIn}
	Full  = Size{Games: 1500, Generations: 500, Population: 200, TrialGames: 50, Opponent: evolve.PaperOpponent}
)

func (s Size) schemeGames() int { return max(s.Games/3, 1) }

// winnerGames is what each evolution's winner plays against the paper's opponent.
func (s Size) winnerGames() int { return max(s.Games/6, 1) }

// games counts those against Stockfish at the paper's depth, and those against the stand-in.
func (s Size) games() (deep, cheap int) {
	deep = evolutions * s.winnerGames()
	for _, scheme := range schemes() {
		deep += scheme.games(s)
	}
	evolving := evolutions * s.evolution(0, 0).TotalGames()
	if s.Opponent == standIn {
		return deep, evolving
	}
	return deep + evolving, 0
}

// TotalGames returns how many games the study plays at most.
func (s Size) TotalGames() int {
	deep, cheap := s.games()
	return deep + cheap
}

// Cost says in words about how much work the study is.
func (s Size) Cost() string {
	deep, cheap := s.games()
	cost := time.Duration(deep)*deepGameCost + time.Duration(cheap)*standInGameCost
	work := fmt.Sprintf("%.0f core-minutes", max(cost.Minutes(), 1))
	if cost > 2*time.Hour {
		work = report.Count(int(cost.Round(time.Hour).Hours())) + " core-hours"
	}
	return fmt.Sprintf("%s games, about %s", report.Count(deep+cheap), work)
}
