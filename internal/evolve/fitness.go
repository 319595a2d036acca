package evolve

import (
	"context"
	"math"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/board"
)

// halfLead is the lead in pawns that earns half of the margin.
const halfLead = 10

// A showing is how a candidate did in some games.
type showing struct {
	games, wins, draws, forfeits int
	// margin sums each game's lead in material, from -1 to 1. It tells a close
	// loss from a rout, so that even a generation that wins nothing teaches something.
	margin float64
}

func (s *showing) add(other showing) {
	s.games, s.wins, s.draws = s.games+other.games, s.wins+other.wins, s.draws+other.draws
	s.forfeits, s.margin = s.forfeits+other.forfeits, s.margin+other.margin
}

// result returns the share of wins or of points.
func (s showing) result(aim string) float64 {
	points := float64(s.wins)
	if aim == Score {
		points += float64(s.draws) / 2
	}
	return points / float64(s.games)
}

func (s showing) fitness(settings Settings) float64 {
	return s.result(settings.Aim) + settings.Margin*s.margin/float64(s.games)
}

func judge(opening arena.Opening, record arena.Record, side board.Color, aim string) (showing, error) {
	s := showing{games: 1, wins: record.HalfPoints(side) / 2, draws: record.HalfPoints(side) % 2}
	if record.Fault != "" {
		s.forfeits = 1
	}
	if aim == Wins && s.wins == 1 {
		s.margin = 1 // or a quick mate would be worth less than a long feast
		return s, nil
	}
	game, err := opening.Game()
	if err != nil {
		return s, err
	}
	position, sum := game.PositionAt(0), 0
	for _, text := range record.Moves {
		m, err := position.ParseMove(text)
		if err != nil {
			return s, err
		}
		position.Play(m)
		sum += board.Material(&position.Layout, side)
	}
	lead := float64(sum) / float64(max(len(record.Moves), 1))
	s.margin = lead / (math.Abs(lead) + halfLead)
	return s, nil
}

// play plays matches of equal length as one stream of jobs, and returns how A did in each.
func (r *Run) play(ctx context.Context, matches []arena.Match) ([]showing, error) {
	each := matches[0].Games
	games := make([]showing, len(matches)*each)
	err := arena.PlayAll(ctx, r.ledger, len(games), func(i int) (arena.Game, error) {
		return matches[i/each].Game(i % each), nil
	}, func(i int, record arena.Record) (err error) {
		m := matches[i/each]
		games[i], err = judge(m.Game(i%each).Opening, record, m.SideOfA(i%each), r.plan.Aim)
		r.countGame()
		return err
	})
	// Floats are summed in the order of the games, not of their finishing, which depends on the workers.
	showings := make([]showing, len(matches))
	for i, game := range games {
		showings[i/each].add(game)
	}
	return showings, err
}
