// Package evolve breeds genomes by the games that they play. A run lives in a
// directory, from which it can be resumed; docs/evolution.md describes both.
package evolve

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmchess/swarmchess/internal/textfile"
)

// The presets.
const (
	// CMA is CMA-ES on shared openings, with many candidates of a few games each.
	CMA = "cma"
	// Paper is the genetic algorithm of Kofman et al. It also names their rules
	// of play: Black from the usual start, with no draw by repetition or fifty moves.
	Paper = "paper"
)

// Standard names the rules of a match: paired openings, both colours, all draws.
const Standard = "standard"

// The aims: what a candidate's fitness counts.
const (
	Score = "score"
	Wins  = "wins"
)

// The scopes: who has a set of genes.
const (
	Team   = "team"
	Kinds  = "kinds"
	Pieces = "pieces"
)

// PaperOpponent is the player against which Kofman et al. evolved.
const PaperOpponent = "stockfish:depth=8,pick=2-3"

// Limits of the settings.
const (
	MaxGenerations = 100_000
	MaxPopulation  = 10_000
	MaxGames       = 1_000_000
	// maxGenerationGames bounds the ledger, which holds one generation's games in memory.
	maxGenerationGames = 1_000_000
)

// Settings decide a run. Each is the flag of that name; start from Defaults.
type Settings struct {
	Preset string `json:"preset"`
	Name   string `json:"name"`
	// From is the parent genome, if the run does not start at random.
	From string `json:"from"`
	// Mind, Scope and Genes may be empty, to suit the parent.
	Mind  string   `json:"mind"`
	Scope string   `json:"scope"`
	Genes []string `json:"genes"`

	Opponent string `json:"opponent"`
	// Warmups are the opponents of the first generations, each as GENERATIONS:PLAYER.
	Warmups    []string `json:"warmup"`
	SkillEvery int      `json:"skill_every"`
	Rules      string   `json:"rules"`
	Aim        string   `json:"aim"`
	// Margin is the weight in fitness of a lead in material, where a win weighs 1.
	Margin float64 `json:"margin"`
	// Step is the first deviation of CMA-ES, as a share of each gene's range. Zero suits the start.
	Step float64 `json:"step"`

	Population int    `json:"population"`
	Games      int    `json:"games"`
	Seed       uint64 `json:"seed"`
	// Generations and Confirm alone may change when a run is resumed. A Confirm of zero suits the run's size.
	Generations int `json:"generations"`
	Confirm     int `json:"confirm"`
}

// Defaults returns the settings of a preset.
func Defaults(preset string) Settings {
	s := Settings{Preset: preset, Name: "evolved", Opponent: PaperOpponent}
	if preset == Paper {
		s.Rules, s.Aim, s.SkillEvery = Paper, Wins, 25
		s.Generations, s.Population, s.Games = 500, 200, 50
	} else {
		s.Rules, s.Aim, s.Margin = Standard, Score, 0.1
		s.Generations, s.Population, s.Games = 60, 48, 2
	}
	return s
}

// A SettingsError says that a run cannot be made as it was asked for.
type SettingsError struct{ error }

func (e SettingsError) Unwrap() error { return e.error }

func (s Settings) validate() error {
	oneOf := func(name, value string, choices ...string) error {
		if slices.Contains(choices, value) {
			return nil
		}
		return fmt.Errorf("%s is %.40q, want %s", name, value, strings.Join(choices, " or "))
	}
	within := func(name string, value, low, high float64) error {
		if value >= low && value <= high {
			return nil
		}
		return fmt.Errorf("%s is %v, want %.0f to %.0f", name, value, low, high)
	}
	var unsuited error
	if s.Preset == Paper && s.Step != 0 {
		unsuited = errors.New("step is for the cma preset: the paper's mutation draws a gene afresh")
	}
	return cmp.Or(
		oneOf("preset", s.Preset, CMA, Paper), oneOf("rules", s.Rules, Standard, Paper),
		oneOf("aim", s.Aim, Score, Wins), oneOf("scope", cmp.Or(s.Scope, Team), Team, Kinds, Pieces),
		within("generations", float64(s.Generations), 1, MaxGenerations), within("population", float64(s.Population), 2, MaxPopulation),
		within("games", float64(s.Games), 1, MaxGames), within("confirm", float64(s.Confirm), 0, MaxGames),
		within("population times games", float64(s.Population)*float64(s.Games), 1, maxGenerationGames),
		within("skill-every", float64(s.SkillEvery), 0, MaxGenerations),
		within("margin", s.Margin, 0, 10), within("step", s.Step, 0, 1), unsuited)
}

// confirmGames is by default a twentieth of the run, in whole pairs.
func (s Settings) confirmGames() int {
	return cmp.Or(s.Confirm, 2*min(max(s.Generations*s.Population*s.Games/40, 10), 500))
}

// TotalGames returns how many games the run plays at most, with its race and confirmation.
func (s Settings) TotalGames() int {
	return s.Generations*s.Population*s.Games + 2*s.confirmGames()
}

// A setting is a flag and its values, as they are typed. No values means that it is left out.
type setting struct {
	flag   string
	values []string
}

// list spells out defaults too, so that a recorded command outlives a change in them.
func (s Settings) list() []setting {
	one := func(flag string, value any) setting { return setting{flag, []string{fmt.Sprint(value)}} }
	optional := func(flag string, value any) setting {
		if text := fmt.Sprint(value); text == "" || text == "0" {
			return setting{flag: flag}
		}
		return one(flag, value)
	}
	return []setting{
		one("name", s.Name), one("preset", s.Preset), optional("from", s.From), optional("mind", s.Mind),
		optional("scope", s.Scope), optional("genes", strings.Join(s.Genes, ",")),
		{"warmup", s.Warmups}, one("opponent", s.Opponent), one("skill-every", s.SkillEvery),
		one("rules", s.Rules), one("aim", s.Aim), one("margin", s.Margin), optional("step", s.Step),
		one("generations", s.Generations), one("population", s.Population), one("games", s.Games),
		optional("confirm", s.Confirm), one("seed", s.Seed),
	}
}

// Command returns the command line that makes the run again, in a directory named after the genome.
func (s Settings) Command() string {
	words := []string{"swarmlab evolve"}
	for _, setting := range append([]setting{{"out", []string{cmp.Or(s.Name, "evolved")}}}, s.list()...) {
		for _, value := range setting.values {
			words = append(words, "--"+setting.flag, textfile.ShellWord(value))
		}
	}
	return strings.Join(words, " ")
}

// continues says which setting, if any, keeps s from going on with a run.
func (s Settings) continues(run Settings) error {
	s.Generations, s.Confirm = run.Generations, run.Confirm
	was, show := run.list(), func(s setting) string { return strconv.Quote(strings.Join(s.values, " ")) }
	for i, now := range s.list() {
		if !slices.Equal(now.values, was[i].values) {
			return fmt.Errorf("the run was started with --%s %s, not %s: only --generations and --confirm can change", now.flag, show(was[i]), show(now))
		}
	}
	return nil
}
