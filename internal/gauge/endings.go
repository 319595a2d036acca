package gauge

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/lot"
)

// basicEndings give the pieces that go with the king against a bare king.
var basicEndings = []struct{ name, pieces string }{{"king and queen", "Q"}, {"king and two rooks", "RR"}, {"king and rook", "R"}}

// Endings are the basic mates, from random positions with the player to move, as White and as Black in turn.
type Endings struct {
	// Match gives the player as A, the defender as B, the rules, the seed, and the games of each ending.
	Match arena.Match
}

// An EndingScore is how a player did in one ending. Solved counts its mates.
type EndingScore struct {
	Mark
	Defender arena.Contestant     `json:"defender"`
	Endings  map[arena.Ending]int `json:"endings"`
	// MeanMoves and MostMoves are of the games that ended in mate.
	MeanMoves float64 `json:"mean_moves"`
	MostMoves int     `json:"most_moves"`
	// Missed lists the first hundred positions in which it did not mate.
	Missed []string `json:"missed,omitempty"`
}

// Games returns how many games there are in all.
func (e Endings) Games() int { return len(basicEndings) * e.Match.Games }

func (e Endings) game(i int) arena.Game {
	ending, n := i%len(basicEndings), i/len(basicEndings)
	m := e.Match
	m.Seed, m.Colours = lot.Mix(m.Seed, uint64(ending)), arena.Swapped
	g := m.Game(n)
	random := rand.New(rand.NewPCG(m.Seed, uint64(n)))
	g.Opening = arena.Opening{FEN: endingFEN(random, basicEndings[ending].pieces, m.SideOfA(n))}
	return g
}

// Play plays the endings. After an error or an interrupt, the scores hold the games that had finished.
func (e Endings) Play(ctx context.Context, runner job.Runner, watch arena.Watcher) ([]EndingScore, error) {
	scores := make([]EndingScore, len(basicEndings))
	for i, ending := range basicEndings {
		scores[i] = EndingScore{Mark: Mark{Name: ending.name}, Endings: map[arena.Ending]int{}}
	}
	err := arena.PlayInOrder(ctx, runner, e.Games(), e.game, func(i int, r arena.Record) error {
		s, game, defender := &scores[i%len(scores)], e.game(i), board.Color(1-i/len(scores)%2)
		mated := r.Ending == arena.Checkmate // a bare king cannot give it
		s.add(mated)
		s.Endings[r.Ending]++
		s.Defender = arena.Contestant{Name: e.Match.B.Name, Engine: r.Engines[defender]}
		if moves := (len(r.Moves) + 1) / 2; mated {
			s.MeanMoves += (float64(moves) - s.MeanMoves) / float64(s.Solved)
			s.MostMoves = max(s.MostMoves, moves)
		} else {
			s.Missed = listID(s.Missed, game.Opening.FEN)
		}
		if watch == nil {
			return nil
		}
		return watch(arena.Played{Number: i + 1, Game: game, Record: r})
	})
	return slices.DeleteFunc(scores, func(s EndingScore) bool { return s.Total == 0 }), err
}

// endingFEN draws a position in which the side with the pieces is to move.
func endingFEN(random *rand.Rand, pieces string, side board.Color) string {
	p := board.Scatter(random, [2]string{"kK" + pieces, "Kk" + strings.ToLower(pieces)}[side], side)
	return p.FEN()
}
