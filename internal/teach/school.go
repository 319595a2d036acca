package teach

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/lesson"
	"github.com/swarmchess/swarmchess/internal/mind/learned"
	"github.com/swarmchess/swarmchess/swarm"
)

const (
	maxSchoolPlies = 240
	openingPlies   = 10
)

// A Batch is one job of labelling: games played from a seed until they hold enough lessons.
type Batch struct {
	Seed      uint64  `json:"seed"`
	Lessons   int     `json:"lessons"`
	DeepShare float64 `json:"deep_share"` // of the undecided positions
	Depth     int     `json:"depth"`
	// Student is the hash of the attached genome. With none, the teacher's quick labels choose the moves.
	Student string `json:"student,omitempty"`
}

// An opinion is what someone thinks a move is worth, on the scale of worth.
type opinion struct {
	move  board.Move
	worth float64
}

// worth puts a score on the scale that the network learns, which keeps a slope in won positions.
func worth(s lesson.Score) float64 {
	if mate := float64(s.Mate()); mate != 0 {
		return math.Copysign(13+6/math.Sqrt(math.Abs(mate)), mate)
	}
	return 4 * math.Asinh(min(max(float64(s), -3000), 3000)/300)
}

// playSchoolGames plays noisy games and labels their positions.
func playSchoolGames(ctx context.Context, t *teacher, student *swarm.Swarm, batch Batch) ([]lesson.Game, error) {
	school := school{teacher: t, student: student, batch: batch, random: rand.New(rand.NewPCG(batch.Seed, 1))}
	var games []lesson.Game
	for count := 0; count < batch.Lessons; {
		game, err := school.play(ctx)
		if err != nil {
			return nil, err
		}
		games, count = append(games, game), count+len(game.Lessons)
	}
	return games, nil
}

type school struct {
	teacher *teacher
	student *swarm.Swarm
	batch   Batch
	random  *rand.Rand
}

func (s *school) play(ctx context.Context) (lesson.Game, error) {
	record := lesson.Game{FEN: board.StartFEN}
	if err := s.teacher.engine.NewGame(ctx); err != nil {
		return record, err
	}
	game := board.NewGame(board.Start())
	studentGame, err := swarm.NewGame("", false)
	// The teacher takes a side in most games, so that the student meets moves that it would not find.
	teacherSide := board.Color(s.random.IntN(3))
	noise := [2]float64{0.05 + 0.3*s.random.Float64(), 0.05 + 0.3*s.random.Float64()}
	for ply := 0; err == nil && ply < maxSchoolPlies && game.Ending() == board.Ongoing && !isBasicEnding(game.Position()); ply++ {
		turn := game.Position().Turn()
		var labels []lesson.Label
		var move board.Move
		if labels, move, err = s.turn(ctx, game.Position(), studentGame, turn == teacherSide, noise[turn]); err != nil {
			break
		}
		if len(labels) > 1 && ply >= 2 {
			record.Lessons = append(record.Lessons, lesson.Lesson{Ply: ply, Labels: labels})
		}
		game.Play(move)
		err = studentGame.Play(move)
	}
	record.Moves = game.Moves()
	return record, err
}

// turn labels a position, the student's favourites first, and picks the move that the game goes on with.
func (s *school) turn(ctx context.Context, p *board.Position, game *swarm.Game, teaching bool, noise float64) ([]lesson.Label, board.Move, error) {
	labels, err := s.teacher.labelQuickly(ctx, p)
	if err != nil {
		return nil, board.NoMove, err
	}
	quick := make([]opinion, len(labels))
	for i, label := range labels {
		quick[i] = opinion{label.Move, worth(label.Quick)}
	}
	own := quick
	if s.student != nil {
		own = nil
		for _, choice := range s.student.Rank(game, s.random.Uint64()) {
			own = append(own, opinion{choice.Move, float64(choice.Bid) / learned.BidScale})
		}
		slices.SortFunc(labels, func(a, b lesson.Label) int { return placeOf(a.Move, own) - placeOf(b.Move, own) })
	}
	if game.Plies() < openingPlies {
		noise += 0.25
	}
	move := s.draw(own, noise)
	if teaching {
		move = s.draw(quick, noise)
	}
	if len(labels) > 1 && game.Plies() >= 2 && s.deservesDepth(game.Plies(), quick, own) {
		best, err := s.teacher.labelDeeply(ctx, p, s.batch.Depth, labels, shortList(own, quick))
		if err != nil {
			return nil, board.NoMove, err
		}
		if teaching && s.random.IntN(4) > 0 {
			move = best
		}
	}
	return labels, move, nil
}

// deservesDepth spends the dear labels where they can change a game.
func (s *school) deservesDepth(ply int, quick, own []opinion) bool {
	// Where the student and the quick labels dispute the best move, one of them is likely wrong.
	dispute := regretOf(own[0].move, quick) + regretOf(quick[0].move, own)
	share := s.batch.DeepShare * min(0.5+dispute, 2.5)
	obvious := quick[0].move == own[0].move && quick[0].worth-quick[1].worth > 2 && own[0].worth-own[1].worth > 2
	switch {
	case own[0].worth > 1000: // a mate in one, which the referee points out
		share = 0
	case obvious || ply < 6:
		share *= 0.15
	case quick[0].worth < -6:
		share *= 0.2
	case quick[0].worth > 7:
		share *= 0.5
	}
	return s.random.Float64() < share
}

// regretOf returns how far a move falls short of the first of some opinions.
func regretOf(m board.Move, opinions []opinion) float64 {
	place := placeOf(m, opinions)
	if place < 0 {
		return math.Inf(1) // the teacher left it unscored
	}
	return opinions[0].worth - opinions[place].worth
}

func placeOf(m board.Move, opinions []opinion) int {
	return slices.IndexFunc(opinions, func(o opinion) bool { return o.move == m })
}

// shortList returns the moves that the student might play, and the quick labels' choice.
func shortList(own, quick []opinion) []board.Move {
	moves := []board.Move{quick[0].move}
	for i, o := range own[:min(len(own), 4)] {
		if (i < 2 || own[0].worth-o.worth < 1.2) && !slices.Contains(moves, o.move) {
			moves = append(moves, o.move)
		}
	}
	return moves
}

// draw picks a move by softmax, and now and then a careless one, whose punishment is a lesson.
func (s *school) draw(choices []opinion, temperature float64) board.Move {
	if s.random.IntN(25) == 0 {
		temperature = 1.5
	}
	best, bestWorth := choices[0].move, math.Inf(-1)
	for _, choice := range choices {
		if w := choice.worth - temperature*math.Log(s.random.ExpFloat64()); w > bestWorth {
			best, bestWorth = choice.move, w
		}
	}
	return best
}
