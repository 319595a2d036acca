package gauge

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/swarmchess/swarmchess/internal/job"
)

const bandWidth = 200

// A Band is the mark on the puzzles whose ratings are at least From and below To.
type Band struct {
	Mark
	From int `json:"from"`
	To   int `json:"to"`
}

// A PuzzleScore is a player's score on puzzles.
type PuzzleScore struct {
	Mark
	// InFile is more than Total when the puzzles are a sample.
	InFile int    `json:"in_file"`
	Bands  []Band `json:"bands"`
	// Themes are the commonest first. A puzzle counts in each of its themes.
	Themes []*Mark `json:"themes"`
	// Missed lists the ids of the first hundred puzzles that were not solved.
	Missed []string `json:"missed,omitempty"`
}

// TakePuzzles scores as Ruoss et al. (2024) do: the player must find every move
// of the solution, or another that mates, and there is no part credit.
func (e Exam) TakePuzzles(ctx context.Context, runner job.Runner, p *Puzzles) (PuzzleScore, error) {
	var questions []question
	for _, one := range p.puzzles {
		questions = append(questions, one.question)
	}
	answers, err := e.ask(ctx, runner, questions)
	if err != nil {
		return PuzzleScore{}, err
	}
	score := PuzzleScore{Mark: Mark{Name: p.name}, InFile: p.inFile}
	var bands [maxPuzzleRating/bandWidth + 1]Mark
	var themes markbook
	for i, one := range p.puzzles {
		solved := answers[i].Solved
		score.add(solved)
		bands[one.rating/bandWidth].add(solved)
		for _, theme := range one.themes {
			themes.of(theme, theme).add(solved)
		}
		if !solved {
			score.Missed = listID(score.Missed, one.id)
		}
	}
	for i, mark := range bands {
		if from := i * bandWidth; mark.Total > 0 {
			mark.Name = fmt.Sprintf("%d-%d", from, from+bandWidth-1)
			score.Bands = append(score.Bands, Band{mark, from, from + bandWidth})
		}
	}
	score.Themes = append([]*Mark{}, themes.marks...)
	slices.SortFunc(score.Themes, func(a, b *Mark) int { return cmp.Or(b.Total-a.Total, cmp.Compare(a.Name, b.Name)) })
	return score, nil
}
