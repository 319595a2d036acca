package connect4

import (
	"math/rand/v2"

	"github.com/swarmchess/swarmchess/internal/lot"
)

// A game is a board on which many games are played, one after another.
type game interface {
	// restart empties the board for the game with that number.
	restart(seed uint64, number int)
	// playTurn plays the next turn of a game that is not over.
	playTurn()
	state() *gameState
	// frame pictures the last turn.
	frame() Frame
}

func newGame(rules Rules) game {
	if rules.Game == TicTacToe {
		return &ticTacToe{}
	}
	g := &teamGame{rules: rules, board: newCylinder(rules.Rows, rules.Cols), activity: make([]float64, rules.Cols), directions: steps}
	if rules.Directions == Horizontal {
		g.directions = steps[:1]
	}
	return g
}

// A gameState is how far a game of any variant has come.
type gameState struct {
	dice   rand.PCG
	turns  int
	mover  Side // of the last turn
	opener Side // who landed the first checker
	winner Side
	over   bool
}

// startState gives each game dice of its own, so that it is the same whichever worker plays it.
func startState(seed uint64, number int) gameState {
	s := gameState{mover: Second}
	key := lot.Mix(seed, uint64(number))
	s.dice.Seed(key, lot.Mix(key))
	return s
}

func (s *gameState) state() *gameState { return s }

func (s *gameState) beginTurn() {
	s.turns++
	s.mover = s.mover.other()
}

func (s *gameState) end(winner Side) { s.winner, s.over = winner, true }

// roll returns a number from 0 up to, but not including, 1.
func (s *gameState) roll() float64 { return float64(int64(s.dice.Uint64()>>11)) / (1 << 53) }

// A teamGame is Team Connect Four, or the pathogen game.
type teamGame struct {
	gameState
	rules      Rules
	directions []step
	board      cylinder
	activity   []float64 // of the mover's members, fixed when the turn begins
	total      float64
	drops      []Drop // of the last turn
}

func (g *teamGame) restart(seed uint64, number int) {
	g.gameState = startState(seed, number)
	g.board.empty()
}

func (g *teamGame) team() *Team {
	if g.mover == First {
		return &g.rules.First
	}
	return &g.rules.Second
}

func (g *teamGame) playTurn() {
	g.beginTurn()
	g.drops = g.drops[:0]
	team := g.team()
	if g.sense(&team.activity); g.total == 0 {
		g.sense(&[4]float64{1, 1, 1, 1})
	}
	if team.Procedure == D1 {
		g.drop(g.drawColumn())
		return
	}
	total, scale := g.total, g.rules.Scale
	for col, activity := range g.activity {
		if g.roll()*total < scale*activity {
			if g.drop(col); g.over {
				return
			}
		}
	}
}

// sense sets the activity of each of the mover's members. Over a full column it is zero.
func (g *teamGame) sense(table *[4]float64) {
	tops, heights, activity := g.board.tops, g.board.heights, g.activity
	var own [3]int
	own[g.mover] = 1
	left, total := own[tops[len(tops)-1]], 0.0
	for col, top := range tops {
		a := table[own[top]*ownColumn|left*leftColumn]
		if heights[col] == g.board.rows {
			a = 0
		}
		activity[col], left, total = a, own[top], total+a
	}
	g.total = total
}

// drawColumn picks one column, in proportion to activity.
func (g *teamGame) drawColumn() (drawn int) {
	rest := float64(g.roll() * g.total) // the conversion stops a CPU from fusing this with the subtraction
	for col, activity := range g.activity {
		if activity > 0 {
			drawn = col
			if rest -= activity; rest < 0 {
				break
			}
		}
	}
	return drawn
}

func (g *teamGame) drop(col int) {
	if g.opener == Nobody {
		g.opener = g.mover
	}
	if g.rules.Game == Pathogen {
		g.dropInHost(col)
		return
	}
	cell := g.board.push(col, g.mover)
	g.drops = append(g.drops, Drop{Cell: cell})
	if g.makesLine(cell) {
		g.end(g.mover)
	} else if g.board.full() {
		g.end(Nobody)
	}
}

func (g *teamGame) makesLine(cell Cell) bool {
	_, _, found := g.board.lineThrough(cell, g.rules.Line, g.directions)
	return found
}
