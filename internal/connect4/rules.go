// Package connect4 is Team Connect Four, of Safro and Segel (2003): Connect Four
// on a cylinder between two teams with one member a column, each of which moves
// with a chance in proportion to its activity. It also holds the paper's game of
// pathogens against an immune system, and its random tic-tac-toe.
package connect4

import (
	"errors"
	"fmt"
)

// Limits of the rules.
const (
	MaxSize  = 100
	MinScale = 0.01 // below it nearly every turn is empty
	MaxScale = 100
)

// A Variant is one of the paper's games.
type Variant string

// The games.
const (
	ConnectFour Variant = "connect4"
	Pathogen    Variant = "pathogen"
	TicTacToe   Variant = "tictactoe"
)

// A Kill says which immune checkers a pathogen destroys by landing on them.
type Kill string

// The two readings of the paper's "a single team two member at the top of a column".
const (
	KillLone Kill = "lone" // one with none of its kind directly beneath
	KillAny  Kill = "any"
)

// Directions says which lines win for the pathogens.
type Directions string

// The two readings of the paper's "a row".
const (
	Horizontal    Directions = "horizontal"
	AllDirections Directions = "all"
)

// Rules are all that decides a game but its seed. Start from [Standard].
type Rules struct {
	Game       Variant    `json:"game"`
	Rows       int        `json:"rows"`
	Cols       int        `json:"cols"`
	Line       int        `json:"line"`
	First      Team       `json:"first"`
	Second     Team       `json:"second"`
	Scale      float64    `json:"scale"` // multiplies the chances of an E1 team
	Kill       Kill       `json:"kill,omitempty"`
	Directions Directions `json:"directions,omitempty"`
}

// Standard returns the rules of a game as the paper plays it, between random teams.
func Standard(game Variant) Rules {
	r := Rules{Game: game, Rows: 5, Cols: 6, Line: 4, First: Random(E1), Second: Random(E1), Scale: 1}
	switch game {
	case Pathogen:
		r.Rows, r.Cols, r.Line, r.Kill, r.Directions = 20, 20, 14, KillLone, Horizontal
	case TicTacToe:
		r.Rows, r.Cols, r.Line, r.First, r.Second = 3, 3, 3, Random(D1), Random(D1)
	}
	return r
}

// Validate says what, if anything, keeps the rules from being played.
func (r Rules) Validate() error {
	switch {
	case r.Game != ConnectFour && r.Game != Pathogen && r.Game != TicTacToe:
		return fmt.Errorf("game is %q, want %s, %s or %s", r.Game, ConnectFour, Pathogen, TicTacToe)
	case r.Game == TicTacToe && r != Standard(TicTacToe):
		return errors.New("tic-tac-toe is played on a flat 3x3 board by two random D1 players, and has no settings")
	case min(r.Rows, r.Cols) < 1 || max(r.Rows, r.Cols) > MaxSize:
		return fmt.Errorf("the board is %dx%d, want 1 to %d rows and columns", r.Rows, r.Cols, MaxSize)
	case r.Line < 2:
		return fmt.Errorf("line is %d, want 2 or more", r.Line)
	case r.Cols < r.Line:
		return fmt.Errorf("a line of %d needs at least %d columns, not %d: on a narrower cylinder it would meet itself", r.Line, r.Line, r.Cols)
	case !(r.Scale >= MinScale && r.Scale <= MaxScale):
		return fmt.Errorf("scale is %v, want %v to %v", r.Scale, MinScale, MaxScale)
	case r.Game != Pathogen && (r.Kill != "" || r.Directions != ""):
		return fmt.Errorf("kill and directions belong to the %s game", Pathogen)
	case r.Game == Pathogen && r.Kill != KillLone && r.Kill != KillAny:
		return fmt.Errorf("kill is %q, want %s or %s", r.Kill, KillLone, KillAny)
	case r.Game == Pathogen && r.Directions != Horizontal && r.Directions != AllDirections:
		return fmt.Errorf("directions is %q, want %s or %s", r.Directions, Horizontal, AllDirections)
	}
	return errors.Join(r.First.validate(), r.Second.validate())
}

// String describes the game and its board, without the teams.
func (r Rules) String() string {
	if r.Game == TicTacToe {
		return "Random tic-tac-toe"
	}
	text := fmt.Sprintf("Team Connect Four on a %dx%d cylinder, %d in a line", r.Rows, r.Cols, r.Line)
	if r.Game == Pathogen {
		text = fmt.Sprintf("Pathogens against the immune system on a %dx%d cylinder, %d in a line (directions: %s, kill: %s)",
			r.Rows, r.Cols, r.Line, r.Directions, r.Kill)
	}
	if r.Scale != 1 {
		text += fmt.Sprintf(", E1's chances scaled by %v", r.Scale)
	}
	return text
}

// A Side is a team, the owner of a cell, or the winner of a game.
type Side uint8

// The sides. Pathogens are the First, and the immune system is the Second.
const (
	Nobody Side = iota
	First
	Second
)

func (s Side) other() Side { return First + Second - s }

// Name returns what the game calls a side.
func (r Rules) Name(side Side) string {
	if r.Game == Pathogen {
		return [...]string{"nobody", "pathogens", "immune"}[side]
	}
	return [...]string{"nobody", "first", "second"}[side]
}
