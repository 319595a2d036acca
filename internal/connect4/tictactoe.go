package connect4

import "math/bits"

// A grid is a set of the nine cells of tic-tac-toe, row by row.
type grid uint16

const (
	gridCells      = 9
	wholeGrid grid = 1<<gridCells - 1
)

var gridLines = [...]grid{0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124}

// line returns a line that the cells hold, or the empty set.
func (g grid) line() grid {
	for _, line := range gridLines {
		if g&line == line {
			return line
		}
	}
	return 0
}

func (g grid) cells() (cells []Cell) {
	for ; g != 0; g &= g - 1 {
		i := bits.TrailingZeros16(uint16(g))
		cells = append(cells, Cell{Col: i % 3, Row: i / 3})
	}
	return cells
}

// A ticTacToe is the ordinary game, in which each side marks any free cell with equal chance.
type ticTacToe struct {
	gameState
	marks [3]grid
	last  grid
}

func (t *ticTacToe) restart(seed uint64, number int) {
	*t = ticTacToe{gameState: startState(seed, number)}
	t.opener = First
}

func (t *ticTacToe) playTurn() {
	free := wholeGrid &^ (t.marks[First] | t.marks[Second])
	for range int(t.roll() * float64(gridCells-t.turns)) {
		free &= free - 1
	}
	t.beginTurn()
	t.last = free & -free
	t.marks[t.mover] |= t.last
	if t.marks[t.mover].line() != 0 {
		t.end(t.mover)
	} else if t.turns == gridCells {
		t.end(Nobody)
	}
}

func (t *ticTacToe) frame() Frame {
	f := newFrame(Standard(TicTacToe), &t.gameState)
	for _, side := range []Side{First, Second} {
		for _, c := range t.marks[side].cells() {
			f.Board[c.Row][c.Col] = side
		}
	}
	f.Drops, f.Line = []Drop{{Cell: t.last.cells()[0]}}, t.marks[t.mover].line().cells()
	return f
}

// An Enumeration is the exact account of tic-tac-toe, in two ways that differ.
type Enumeration struct {
	// Counted holds each distinct game once, as if all were equally likely.
	Counted Outcomes `json:"counted"`
	// Weighted holds each game as often as random play comes to it, in lowest terms.
	Weighted Outcomes `json:"weighted"`
}

// EnumerateTicTacToe plays out every game of tic-tac-toe.
func EnumerateTicTacToe() Enumeration {
	var e Enumeration
	e.extend(0, 0, First, gridCells)
	w := &e.Weighted
	divisor := gcd(gcd(w.First, w.Second), w.Ties)
	*w = Outcomes{w.Games / divisor, w.First / divisor, w.Second / divisor, w.Ties / divisor}
	return e
}

func (e *Enumeration) extend(movers, others grid, mover Side, free int) {
	winner := Nobody
	if others.line() != 0 {
		winner = mover.other()
	} else if free > 0 {
		for open := wholeGrid &^ (movers | others); open != 0; open &= open - 1 {
			e.extend(others, movers|open&-open, mover.other(), free-1)
		}
		return
	}
	// Of the 9! equally likely orders of the cells, free! begin with this game.
	orders := 1
	for n := 2; n <= free; n++ {
		orders *= n
	}
	e.Counted.count(winner, 1)
	e.Weighted.count(winner, orders)
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
