package arena

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/player"
	"github.com/swarmchess/swarmchess/internal/rating"
)

// A Tournament is matches between many players, all on the same openings.
type Tournament struct {
	Players []player.Spec
	// Gauntlet has only the first player meet the others. Otherwise all meet all.
	Gauntlet bool
	// Neighbours, above 0, has each player meet only so many of those after it, which makes a chain.
	Neighbours int
	// Anchors are the ratings to hold fixed, by place in Players. With none, any rungs of the ladder are the anchors.
	Anchors map[int]float64
	// Pairing is each match, but for its players. Its SPRT is ignored.
	Pairing Match
}

// A Standing is how one player did against the field.
type Standing struct {
	Contestant
	Games  int             `json:"games"`
	Wins   int             `json:"wins"`
	Draws  int             `json:"draws"`
	Losses int             `json:"losses"`
	Points float64         `json:"points"`
	Score  rating.Interval `json:"score"`
	// Difference is the lead in Elo that the score shows over the player's own opponents.
	Difference rating.Estimate `json:"difference"`
	// Rating is fitted to all the games, where anchors give it a scale.
	Rating *rating.Estimate `json:"rating,omitempty"`
	// Anchor says that the rating was held fixed.
	Anchor bool `json:"anchor,omitempty"`
}

// Standings are the result of a tournament.
type Standings struct {
	Version int    `json:"version"`
	Seed    uint64 `json:"seed"`
	Games   int    `json:"games"`
	// Scale names the scale of the players' ratings, if they have any.
	Scale string `json:"scale,omitempty"`
	// Players are in order of rating, and else of score, the best first.
	Players []Standing `json:"players"`
	// Crosstable holds the points of each player against each, in that order; nil where they played no game.
	Crosstable [][]*float64   `json:"crosstable"`
	Matches    []Summary      `json:"matches"`
	Endings    map[Ending]int `json:"endings"`
	Complete   bool           `json:"complete"`
}

// DistinctNames returns the players with a number after each name that would otherwise repeat.
func DistinctNames(players []player.Spec) []player.Spec {
	players = slices.Clone(players)
	taken := map[string]bool{}
	for i, p := range players {
		for n := 2; taken[players[i].Name]; n++ {
			players[i].Name = fmt.Sprintf("%s #%d", p.Name, n)
		}
		taken[players[i].Name] = true
	}
	return players
}

func (t Tournament) matches() (matches []Match) {
	players := DistinctNames(t.Players)
	for i, a := range players {
		others := players[i+1:]
		if t.Neighbours > 0 {
			others = others[:min(t.Neighbours, len(others))]
		}
		for _, b := range others {
			m := t.Pairing
			m.A, m.B, m.SPRT = a, b, nil
			matches = append(matches, m)
		}
		if t.Gauntlet {
			break
		}
	}
	return matches
}

// Games returns how many games the whole tournament has.
func (t Tournament) Games() int { return len(t.matches()) * t.Pairing.Games }

// Play plays the tournament. After an error or an interrupt, the standings hold the games that had finished.
func (t Tournament) Play(ctx context.Context, runner job.Runner, watch Watcher) (Standings, error) {
	matches := t.matches()
	var tallies []*Tally
	for _, m := range matches {
		tallies = append(tallies, NewTally(m))
	}
	// The matches take turns of two games, so a tournament that is cut short is still fair.
	locate := func(i int) (match, game int) {
		round, place := i/(2*len(matches)), i%(2*len(matches))
		if 2*round+1 == t.Pairing.Games {
			return place, 2 * round
		}
		return place / 2, 2*round + place%2
	}
	gameAt := func(i int) Game {
		match, game := locate(i)
		return matches[match].Game(game)
	}
	err := PlayInOrder(ctx, runner, t.Games(), gameAt, func(i int, r Record) error {
		match, game := locate(i)
		tallies[match].Add(game, r)
		if watch == nil {
			return nil
		}
		return watch(Played{i + 1, gameAt(i), r, tallies[match]})
	})
	return t.standings(tallies), err
}

func (t Tournament) standings(tallies []*Tally) Standings {
	s := Standings{Version: FormatVersion, Seed: t.Pairing.Seed, Endings: map[Ending]int{}}
	points := map[[2]string]*float64{}
	for _, tally := range tallies {
		m := tally.Summary()
		s.Matches, s.Games = append(s.Matches, m), s.Games+m.Games
		for ending, count := range m.Endings {
			s.Endings[ending] += count
		}
		if m.Games > 0 {
			points[[2]string{m.A.Name, m.B.Name}] = new(float64(m.Wins) + float64(m.Draws)/2)
			points[[2]string{m.B.Name, m.A.Name}] = new(float64(m.Losses) + float64(m.Draws)/2)
		}
	}
	for _, p := range DistinctNames(t.Players) {
		s.Players = append(s.Players, standingOf(p.Name, s.Matches))
	}
	t.rate(&s)
	slices.SortStableFunc(s.Players, func(a, b Standing) int {
		return cmp.Or(cmp.Compare(b.elo(), a.elo()), cmp.Compare(b.Score.Value, a.Score.Value))
	})
	for _, a := range s.Players {
		var row []*float64
		for _, b := range s.Players {
			row = append(row, points[[2]string{a.Name, b.Name}])
		}
		s.Crosstable = append(s.Crosstable, row)
	}
	s.Complete = s.Games == t.Games()
	return s
}

func (s Standing) elo() float64 {
	if s.Rating == nil {
		return math.Inf(-1)
	}
	return s.Rating.Elo
}

func standingOf(name string, matches []Summary) Standing {
	s, sample := Standing{Contestant: Contestant{Name: name}}, rating.NewPairs()
	for _, m := range matches {
		if m.B.Name == name {
			m.A, m.Wins, m.Losses, m.Pairs = m.B, m.Losses, m.Wins, m.Pairs.Reversed()
		}
		if m.A.Name != name {
			continue
		}
		s.Engine = cmp.Or(s.Engine, m.A.Engine)
		s.Games, s.Wins, s.Draws, s.Losses = s.Games+m.Games, s.Wins+m.Wins, s.Draws+m.Draws, s.Losses+m.Losses
		for i, count := range m.Pairs {
			sample[i] += count
		}
	}
	sample = trials(sample, rating.Sample{s.Losses, s.Draws, s.Wins})
	s.Points, s.Score, s.Difference = float64(s.Wins)+float64(s.Draws)/2, sample.Score(), sample.Difference()
	return s
}
