package connect4

// A Cell is a place on the board. Row 0 is the bottom, and column 0 the left.
type Cell struct{ Col, Row int }

// A cylinder is a board on which checkers fall, and whose last column lies left of its first.
type cylinder struct {
	rows, cols int
	cells      []Side // column by column; stale above a column's height
	heights    []int
	tops       []Side
	counts     [3]int // checkers of each side
}

func newCylinder(rows, cols int) cylinder {
	return cylinder{rows: rows, cols: cols, cells: make([]Side, rows*cols), heights: make([]int, cols), tops: make([]Side, cols)}
}

func (b *cylinder) empty() {
	clear(b.heights)
	clear(b.tops)
	b.counts = [3]int{}
}

func (b *cylinder) full() bool { return b.counts[First]+b.counts[Second] == len(b.cells) }

// at returns the owner of a cell, and Nobody above and below the board.
func (b *cylinder) at(col, row int) Side {
	if row < 0 || row >= b.heights[col] {
		return Nobody
	}
	return b.cells[col*b.rows+row]
}

// push drops a checker into a column that has room.
func (b *cylinder) push(col int, side Side) Cell {
	row := b.heights[col]
	b.cells[col*b.rows+row], b.tops[col] = side, side
	b.heights[col]++
	b.counts[side]++
	return Cell{col, row}
}

// pop takes the top checker off a column that has one.
func (b *cylinder) pop(col int) {
	b.counts[b.tops[col]]--
	b.heights[col]--
	b.tops[col] = b.at(col, b.heights[col]-1)
}

// A step leads from a cell to the next in a line.
type step struct{ cols, rows int }

// steps holds the four directions of a line, the horizontal one first.
var steps = []step{{1, 0}, {0, 1}, {1, 1}, {1, -1}}

func (b *cylinder) next(c Cell, s step) Cell {
	c.Col, c.Row = c.Col+s.cols, c.Row+s.rows
	if c.Col == b.cols {
		c.Col = 0
	} else if c.Col < 0 {
		c.Col = b.cols - 1
	}
	return c
}

// run follows a checker's colour for at most limit steps, and returns how many it took and where it ended.
func (b *cylinder) run(from Cell, s step, side Side, limit int) (length int, end Cell) {
	for ; length < limit; length++ {
		c := b.next(from, s)
		if b.at(c.Col, c.Row) != side {
			break
		}
		from = c
	}
	return length, from
}

// lineThrough looks for a line of the given length, no more than the board is
// wide, that holds a checker. It returns the line's first cell and its direction.
func (b *cylinder) lineThrough(c Cell, length int, directions []step) (start Cell, along step, found bool) {
	side := b.at(c.Col, c.Row)
	if b.counts[side] < length {
		return Cell{}, step{}, false
	}
	for _, s := range directions {
		ahead, _ := b.run(c, s, side, length-1)
		behind, end := b.run(c, step{-s.cols, -s.rows}, side, length-1-ahead)
		if behind+1+ahead == length {
			return end, s, true
		}
	}
	return Cell{}, step{}, false
}
