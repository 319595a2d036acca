package gauge

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/lot"
	"github.com/swarmchess/swarmchess/internal/player"
	"github.com/swarmchess/swarmchess/internal/rating"
)

const (
	quizKind     = "quiz"
	quizSize     = 25
	maxListedIDs = 100
)

// QuizKind is the kind of job that asks a player for its moves in a few positions.
var QuizKind = job.Kind{Name: quizKind, NewHandler: func(host job.Host) job.Handler { return quizHandler{player.NewPool(host)} }}

// An Exam is how a player is asked about positions.
type Exam struct {
	Player      player.Spec   `json:"player"`
	Seed        uint64        `json:"seed"`
	MoveTimeout time.Duration `json:"move_timeout,omitempty"`
	// Progress, if set, is told how many positions have been answered.
	Progress func(done int) `json:"-"`
}

// A question is a position and, for a puzzle, the line that the player must
// follow to be asked again: its move, the reply, its move, and so on.
type question struct {
	arena.Opening
	Line []string `json:"line,omitempty"`
}

// An answer is the player's last move, and whether it finished the line or mated.
type answer struct {
	Move   string `json:"move"`
	Solved bool   `json:"solved,omitempty"`
}

type quiz struct {
	Exam
	First     int        `json:"first"`
	Questions []question `json:"questions"`
}

// ask returns an answer to each question.
func (e Exam) ask(ctx context.Context, runner job.Runner, questions []question) ([]answer, error) {
	answers, answered := make([]answer, len(questions)), 0
	span := func(i int) (from, to int) { return i * quizSize, min((i+1)*quizSize, len(questions)) }
	err := job.Each(ctx, runner, (len(questions)+quizSize-1)/quizSize, func(i int) (job.Job, error) {
		from, to := span(i)
		return job.New(quizKind, quiz{e, from, questions[from:to]}, e.Player.Attachment())
	}, func(i int, result []byte) error {
		var batch []answer
		if err := json.Unmarshal(result, &batch); err != nil {
			return fmt.Errorf("reading the answers to a quiz: %w", err)
		}
		from, to := span(i)
		if answered += copy(answers[from:to], batch); e.Progress != nil {
			e.Progress(answered)
		}
		return nil
	})
	return answers, err
}

type quizHandler struct{ *player.Pool }

func (h quizHandler) Handle(ctx context.Context, j job.Job) ([]byte, error) {
	var q quiz
	if err := j.Decode(&q); err != nil {
		return nil, err
	}
	if err := q.Player.Receive(j); err != nil {
		return nil, err
	}
	p, err := h.Start(ctx, q.Player)
	if err != nil {
		return nil, err
	}
	defer func() { p.Release(err == nil) }()
	answers := make([]answer, len(q.Questions))
	for i, asked := range q.Questions {
		if answers[i], err = q.answer(ctx, p, asked, lot.Mix(q.Seed, uint64(q.First+i))); err != nil {
			return nil, fmt.Errorf("asking %s about %s: %w", q.Player.Name, asked.FEN, err)
		}
	}
	return json.Marshal(answers)
}

func (e Exam) answer(ctx context.Context, p player.Player, q question, seed uint64) (answer, error) {
	game, err := q.Game()
	if err == nil {
		err = p.NewGame(ctx, game.PositionAt(0), seed)
	}
	if err != nil {
		return answer{}, err
	}
	for line := q.Line; ; line = line[2:] {
		m, err := e.move(ctx, p, game)
		if err != nil {
			return answer{}, err
		}
		followed := false
		if len(line) > 0 {
			wanted, _ := game.Position().ParseMove(line[0])
			followed = m == wanted
		}
		game.Play(m)
		if mated := game.Ending() == board.Checkmate; mated || !followed || len(line) < 3 {
			return answer{m.String(), mated || followed}, nil
		}
		reply, err := game.Position().ParseMove(line[1])
		if err != nil {
			return answer{}, err
		}
		game.Play(reply)
	}
}

func (e Exam) move(ctx context.Context, p player.Player, game *board.Game) (board.Move, error) {
	patience := cmp.Or(e.MoveTimeout, arena.DefaultMoveTimeout)
	if e.Player.Engine != nil {
		patience += e.Player.Engine.MoveTime
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	text, err := p.Move(ctx, game, nil)
	if err != nil {
		return board.NoMove, err
	}
	return game.Position().ParseMove(text)
}

// A Mark is how many of some positions were solved.
type Mark struct {
	Name   string          `json:"name"`
	Solved int             `json:"solved"`
	Total  int             `json:"total"`
	Rate   rating.Interval `json:"rate"`
	// Points and MaxPoints are for suites that give part credit, as STS does.
	Points    int `json:"points,omitempty"`
	MaxPoints int `json:"max_points,omitempty"`
}

func (m *Mark) add(solved bool) {
	if m.Total++; solved {
		m.Solved++
	}
	m.Rate = rating.Wilson(m.Solved, m.Total)
}

// A markbook holds marks by key, in the order of their first use.
type markbook struct {
	byKey map[string]*Mark
	marks []*Mark
}

func (b *markbook) of(key, name string) *Mark {
	if b.byKey == nil {
		b.byKey = map[string]*Mark{}
	}
	if b.byKey[key] == nil {
		b.byKey[key] = &Mark{Name: name}
		b.marks = append(b.marks, b.byKey[key])
	}
	return b.byKey[key]
}

func listID(ids []string, id string) []string {
	if len(ids) < maxListedIDs {
		return append(ids, id)
	}
	return ids
}
