package arena

import (
	"hash/fnv"
	"io"
	"maps"
	"slices"

	"github.com/swarmchess/swarmchess/internal/rating"
)

// FormatVersion is the version of the JSON of summaries and standings.
const FormatVersion = 1

const maxListedFaults = 100

// A Tally counts the games of a match, for A, in any order.
type Tally struct {
	match        Match
	games, pairs rating.Sample
	halfPairs    map[int]int // the half points of games whose twin has not come, by pair
	endings      map[Ending]int
	distinct     map[uint64]bool
	engines      [2]string
	faults       []Fault
	plies        int
}

// A Fault is a game that a player forfeited.
type Fault struct {
	Game int    `json:"game"`
	What string `json:"what"`
}

// NewTally returns a tally of none of the match's games.
func NewTally(m Match) *Tally {
	return &Tally{
		match: m, games: rating.NewGames(), pairs: rating.NewPairs(), faults: []Fault{},
		halfPairs: map[int]int{}, endings: map[Ending]int{}, distinct: map[uint64]bool{},
	}
}

// Add counts game i of the match, which must not have been counted yet.
func (t *Tally) Add(i int, r Record) {
	side := t.match.SideOfA(i)
	earned := r.HalfPoints(side)
	t.games[earned]++
	if twin, found := t.halfPairs[i/2]; found {
		t.pairs[twin+earned]++
		delete(t.halfPairs, i/2)
	} else if t.match.Colours == Swapped {
		t.halfPairs[i/2] = earned
	}
	t.endings[r.Ending]++
	t.plies += len(r.Moves)
	t.engines = [2]string{r.Engines[side], r.Engines[side.Other()]}
	if r.Fault != "" && len(t.faults) < maxListedFaults {
		t.faults = append(t.faults, Fault{i + 1, r.Fault})
	}
	hash := fnv.New64a()
	for _, part := range append([]string{side.String(), t.match.Game(i).Opening.FEN}, r.Moves...) {
		_, _ = io.WriteString(hash, part)
	}
	t.distinct[hash.Sum64()] = true
}

// Counts returns A's wins, draws and losses.
func (t *Tally) Counts() (wins, draws, losses int) { return t.games[2], t.games[1], t.games[0] }

// Sample returns the games so far, as Summary.Sample does.
func (t *Tally) Sample() rating.Sample { return trials(t.pairs, t.games) }

func trials(pairs, games rating.Sample) rating.Sample {
	if pairs.Games() == games.Games() {
		return slices.Clone(pairs)
	}
	return slices.Clone(games)
}

// A Test is where a match's SPRT stands.
type Test struct {
	rating.SPRT
	LLR     float64        `json:"llr"`
	Lower   float64        `json:"lower"`
	Upper   float64        `json:"upper"`
	Verdict rating.Verdict `json:"verdict"`
}

func (t *Tally) test() *Test {
	if t.match.SPRT == nil {
		return nil
	}
	sample := t.games
	if t.match.Colours == Swapped {
		sample = t.pairs
	}
	test := &Test{SPRT: *t.match.SPRT}
	test.LLR, test.Verdict = test.Test(sample)
	test.Lower, test.Upper = test.Bounds()
	return test
}

// A Contestant is a player as a result names it.
type Contestant struct {
	Name string `json:"name"`
	// Engine is its `id name`, if it is an engine.
	Engine string `json:"engine,omitempty"`
}

// A Summary is the result of a match, for A.
type Summary struct {
	Version int        `json:"version"`
	A       Contestant `json:"a"`
	B       Contestant `json:"b"`
	Seed    uint64     `json:"seed"`
	Games   int        `json:"games"`
	Wins    int        `json:"wins"`
	Draws   int        `json:"draws"`
	Losses  int        `json:"losses"`
	// Score is A's share of the points, from 0 to 1.
	Score         float64         `json:"score"`
	ScoreInterval rating.Interval `json:"score_interval"`
	WinRate       rating.Interval `json:"win_rate"`
	Difference    rating.Estimate `json:"difference"`
	NormalisedElo *float64        `json:"normalised_elo"`
	Superiority   float64         `json:"superiority"`
	// Pairs counts the whole pairs that were worth 0, 0.5, 1, 1.5 and 2 points.
	Pairs   rating.Sample  `json:"pairs"`
	Endings map[Ending]int `json:"endings"`
	// Distinct is the number of games less those that repeated another move for move.
	Distinct  int     `json:"distinct_games"`
	MeanPlies float64 `json:"mean_plies"`
	// Faults lists the first hundred forfeits; Endings counts them all.
	Faults []Fault `json:"faults"`
	SPRT   *Test   `json:"sprt,omitempty"`
	// Complete is false if the match was cut short other than by its SPRT.
	Complete bool `json:"complete"`
}

// Summary returns the result of the games counted so far.
func (t *Tally) Summary() Summary {
	sample := t.Sample()
	s := Summary{
		Version: FormatVersion, A: Contestant{t.match.A.Name, t.engines[0]}, B: Contestant{t.match.B.Name, t.engines[1]},
		Seed: t.match.Seed, Games: sample.Games(), ScoreInterval: sample.Score(),
		Difference: sample.Difference(), Superiority: sample.Superiority(), Pairs: slices.Clone(t.pairs),
		Endings: maps.Clone(t.endings), Distinct: len(t.distinct), Faults: slices.Clone(t.faults), SPRT: t.test(),
	}
	s.Wins, s.Draws, s.Losses = t.Counts()
	s.Score, s.WinRate = s.ScoreInterval.Value, rating.Wilson(s.Wins, s.Games)
	s.MeanPlies = float64(t.plies) / float64(max(s.Games, 1))
	s.Complete = s.Games == t.match.Games || s.SPRT != nil && s.SPRT.Verdict != rating.Undecided
	if elo, ok := sample.Normalised(); ok {
		s.NormalisedElo = &elo
	}
	return s
}

// Sample returns all the games as independent trials: as pairs if every game has its twin, and else one by one.
func (s Summary) Sample() rating.Sample {
	return trials(s.Pairs, rating.Sample{s.Losses, s.Draws, s.Wins})
}
