package gauge

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/epd"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/notation"
)

const maxSuiteThemes = 40

// A Suite is the test positions of an EPD file.
type Suite struct {
	name     string
	problems []problem
}

type problem struct {
	id          string
	position    board.Position
	best, avoid []board.Move
	points      map[board.Move]int
}

// ReadSuite reads positions that each have a best move (bm), a move to avoid
// (am), or STS's points for moves (c8 with c9 or c7, or a c0 such as "f5=10, Bf2=3").
func ReadSuite(path string) (*Suite, error) {
	records, err := epd.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s := &Suite{name: filepath.Base(path)}
	for _, r := range records {
		p, err := problemOf(&r)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		s.problems = append(s.problems, p)
	}
	return s, nil
}

func problemOf(r *epd.Record) (problem, error) {
	p := problem{id: r.ID(), position: r.Position, points: readPoints(r)}
	var bestErr, avoidErr error
	p.best, bestErr = r.Moves("bm")
	p.avoid, avoidErr = r.Moves("am")
	if err := errors.Join(bestErr, avoidErr); err != nil || len(p.best)+len(p.avoid)+len(p.points) > 0 {
		return p, err
	}
	return p, fmt.Errorf("%.60q has no bm or am, so nothing says which move is right", p.id)
}

// readPoints returns nil unless the comments are wholly moves and points, since they may hold any text.
func readPoints(r *epd.Record) map[board.Move]int {
	values := strings.Fields(r.Text("c8"))
	for _, opcode := range []string{"c9", "c7"} {
		if points := pairPoints(&r.Position, strings.Fields(r.Text(opcode)), values); points != nil {
			return points
		}
	}
	var moves []string
	values = nil
	for entry := range strings.SplitSeq(r.Text("c0"), ",") {
		at := strings.LastIndexByte(entry, '=') // a promotion has one too
		moves, values = append(moves, strings.TrimSpace(entry[:max(at, 0)])), append(values, strings.TrimSpace(entry[at+1:]))
	}
	return pairPoints(&r.Position, moves, values)
}

func pairPoints(p *board.Position, moves, values []string) map[board.Move]int {
	if len(moves) == 0 || len(moves) != len(values) {
		return nil
	}
	points := map[board.Move]int{}
	for i, text := range moves {
		m, moveErr := notation.Parse(p, text)
		value, valueErr := strconv.ParseUint(values[i], 10, 16)
		if moveErr != nil || valueErr != nil {
			return nil
		}
		points[m] = max(points[m], int(value))
	}
	return points
}

// Len returns the number of positions.
func (s *Suite) Len() int { return len(s.problems) }

// A SuiteScore is a player's score on a suite.
type SuiteScore struct {
	Mark
	// Themes part the positions by their ids, if those fall into a few groups.
	Themes []*Mark `json:"themes,omitempty"`
	// Missed lists the ids of the first hundred positions that were not solved.
	Missed []string `json:"missed,omitempty"`
}

var serialNumber = regexp.MustCompile(`[\s._#-]*\d+$`)

// TakeSuite asks for one move in each position.
func (e Exam) TakeSuite(ctx context.Context, runner job.Runner, s *Suite) (SuiteScore, error) {
	var questions []question
	for _, p := range s.problems {
		questions = append(questions, question{Opening: arena.Opening{FEN: p.position.FEN()}})
	}
	answers, err := e.ask(ctx, runner, questions)
	if err != nil {
		return SuiteScore{}, err
	}
	score, themes := SuiteScore{Mark: Mark{Name: s.name}}, markbook{}
	for i, p := range s.problems {
		m, err := p.position.ParseMove(answers[i].Move)
		if err != nil {
			return SuiteScore{}, err
		}
		theme := serialNumber.ReplaceAllString(p.id, "")
		key, _, _ := strings.Cut(theme, ")") // STS numbers its themes in brackets, and spells some in two ways
		solved, most := p.judge(m)
		for _, mark := range []*Mark{&score.Mark, themes.of(key, theme)} {
			mark.add(solved)
			mark.Points, mark.MaxPoints = mark.Points+p.points[m], mark.MaxPoints+most
		}
		if !solved {
			score.Missed = listID(score.Missed, p.id)
		}
	}
	if n := len(themes.marks); n > 1 && n <= maxSuiteThemes && n < len(s.problems) {
		score.Themes = themes.marks
	}
	return score, nil
}

// judge tells whether a move solves the problem, and the most points that any move earns.
func (p problem) judge(m board.Move) (solved bool, most int) {
	for _, points := range p.points {
		most = max(most, points)
	}
	if len(p.best)+len(p.avoid) == 0 {
		return p.points[m] == most, most
	}
	return (len(p.best) == 0 || slices.Contains(p.best, m)) && !slices.Contains(p.avoid, m), most
}
