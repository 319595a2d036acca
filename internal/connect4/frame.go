package connect4

import (
	"fmt"
	"slices"
	"strings"
)

// A Frame is a game just after one turn.
type Frame struct {
	Rules   Rules
	Turn    int // from 1
	Mover   Side
	Chances []float64 // that each column had of a drop; nil in tic-tac-toe
	Drops   []Drop
	Board   [][]Side // by row, the bottom one first
	Over    bool
	Winner  Side
	Line    []Cell // that won the game, if one did
}

// A Drop is where a checker came to rest, and how many enemies it killed.
type Drop struct {
	Cell
	Kills int
}

func newFrame(rules Rules, s *gameState) Frame {
	f := Frame{Rules: rules, Turn: s.turns, Mover: s.mover, Over: s.over, Winner: s.winner}
	f.Board = slices.Collect(slices.Chunk(make([]Side, rules.Rows*rules.Cols), rules.Cols))
	return f
}

func (g *teamGame) frame() Frame {
	f := newFrame(g.rules, &g.gameState)
	f.Drops = slices.Clone(g.drops)
	scale := 1.0
	if g.team().Procedure == E1 {
		scale = g.rules.Scale
	}
	for col, height := range g.board.heights {
		f.Chances = append(f.Chances, min(1, scale*g.activity[col]/g.total))
		for row := range height {
			f.Board[row][col] = g.board.at(col, row)
		}
	}
	if g.winner == Nobody || g.rules.Game == Pathogen && g.winner == immune {
		return f
	}
	cell, along, _ := g.board.lineThrough(g.drops[len(g.drops)-1].Cell, g.rules.Line, g.directions)
	for range g.rules.Line {
		f.Line, cell = append(f.Line, cell), g.board.next(cell, along)
	}
	return f
}

// moves tells what the mover did.
func (f Frame) moves() string {
	var places []string
	for _, drop := range f.Drops {
		place := fmt.Sprint(drop.Col + 1)
		if f.Rules.Game == TicTacToe {
			return fmt.Sprintf("column %s, row %d", place, drop.Row+1)
		}
		if drop.Kills > 0 {
			place += fmt.Sprintf(" (kills %d)", drop.Kills)
		}
		places = append(places, place)
	}
	switch len(places) {
	case 0:
		return "no member moves"
	case 1:
		return "column " + places[0]
	}
	return "columns " + strings.Join(places, ", ")
}

// ending tells how the game ended.
func (f Frame) ending() string {
	switch {
	case f.Winner == Nobody:
		return "A tie: the board is full."
	case f.Rules.Game != Pathogen:
		return fmt.Sprintf("The %s team wins with %d in a line.", f.Rules.Name(f.Winner), len(f.Line))
	case f.Winner == pathogen:
		return fmt.Sprintf("The pathogens win with %d in a line.", len(f.Line))
	case slices.Contains(slices.Concat(f.Board...), pathogen):
		return "The immune system wins: the board is full."
	}
	return "The immune system wins: no pathogen is left."
}
