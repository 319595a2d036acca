// Package lesson is the stored form of what a teacher said about the moves of some games.
package lesson

import "github.com/swarmchess/swarmchess/internal/board"

// A Game is a game, which gives the pieces their state, with lessons at some of its plies.
type Game struct {
	FEN     string
	Moves   []board.Move
	Lessons []Lesson // in order of ply
}

// A Lesson labels moves of the position that stands after Ply moves.
type Lesson struct {
	Ply    int
	Source Source
	Labels []Label
}

// A Source tells who labelled a lesson, and so how its labels read.
type Source uint8

// The sources.
const (
	// Stockfish gives every label a Quick score, and perhaps a short list Deep ones.
	Stockfish Source = iota
	// Exact gives every label a Deep score from the true distance to mate.
	Exact
	// Example is a player's own choice: the first label, with no scores.
	Example
)

// A Label is what a move is worth to its side.
type Label struct {
	Move        board.Move
	Quick, Deep Score
}

// A Score is centipawns, a distance to mate, or Unscored.
type Score int16

// Unscored marks a score that the teacher did not give.
const Unscored Score = -1 << 15

const (
	maxCentipawns = 10_000
	mateNow       = 30_000
)

// Centipawns returns the score of a lead.
func Centipawns(lead int) Score { return Score(min(max(lead, -maxCentipawns), maxCentipawns)) }

// MateIn returns the score of mating in some moves, or of being mated if they are negative.
func MateIn(moves int) Score {
	if moves < 0 {
		return -MateIn(-moves)
	}
	return Score(mateNow - min(moves, 1000))
}

// Mate returns the moves to mate, negative when being mated, or 0 for centipawns.
func (s Score) Mate() int {
	switch {
	case s > maxCentipawns:
		return mateNow - int(s)
	case s < -maxCentipawns:
		return -mateNow - int(s)
	default:
		return 0
	}
}
