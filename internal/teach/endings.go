package teach

import (
	"math/rand/v2"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/lesson"
)

// exactWorth keeps an even slope all the way to mate, since in these endings only haste tells moves apart.
func exactWorth(s lesson.Score) float64 {
	if s.Mate() <= 0 {
		return 0
	}
	return 18 - 0.6*float64(s.Mate())
}

// endingLessons plays the basic mates from random positions, with every move labelled by its distance to mate.
func endingLessons(count int, seed uint64) (games []lesson.Game) {
	random := rand.New(rand.NewPCG(seed, 4))
	queen, rooks := solveEndgame(board.Queen, 1), solveEndgame(board.Rook, 2)
	for count > 0 {
		// The lone rook needs the most teaching.
		g, pieces := rooks, []string{"KkR", "KkR", "KkRR", "KkQ"}[random.IntN(4)]
		if pieces == "KkQ" {
			g = queen
		}
		game := g.play(board.Scatter(random, pieces, board.White), random)
		games, count = append(games, game), count-len(game.Lessons)
	}
	return games
}

// play has both sides play well, but not always best.
func (g *endgame) play(start board.Position, random *rand.Rand) lesson.Game {
	record, game := lesson.Game{FEN: start.FEN()}, board.NewGame(start)
	for game.Ending() == board.Ongoing {
		p := *game.Position()
		l := lesson.Lesson{Ply: len(game.Moves()), Source: lesson.Exact}
		choice, best := board.NoMove, -1000.0
		for _, m := range p.Moves() {
			var liking float64
			if p.Turn() == board.White {
				score := lesson.Centipawns(0)
				if mate := g.mateAfter(p, m); mate > 0 {
					score = lesson.MateIn(mate)
				}
				l.Labels, liking = append(l.Labels, lesson.Label{Move: m, Quick: lesson.Unscored, Deep: score}), exactWorth(score)
			} else {
				liking = g.resistance(p, m)
			}
			if liking += 0.4 * random.NormFloat64(); liking > best {
				choice, best = m, liking
			}
		}
		if len(l.Labels) > 0 {
			record.Lessons = append(record.Lessons, l)
		}
		game.Play(choice)
	}
	record.Moves = game.Moves()
	return record
}

// resistance is how long Black lasts after m.
func (g *endgame) resistance(p board.Position, m board.Move) float64 {
	p.Play(m)
	quickest := 100
	for _, reply := range p.Moves() {
		if mate := g.mateAfter(p, reply); mate > 0 {
			quickest = min(quickest, mate)
		}
	}
	return float64(quickest)
}

// isBasicEnding reports whether a position is one that endingLessons teaches better than Stockfish does.
func isBasicEnding(p *board.Position) bool {
	pieces := p.Occupied() &^ p.OfKind(board.King)
	if p.Side(board.White).Several() && p.Side(board.Black).Several() {
		return false
	}
	return pieces == p.OfKind(board.Rook) && pieces.Count() <= 2 || pieces == p.OfKind(board.Queen) && pieces.Count() == 1
}
