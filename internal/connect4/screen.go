package connect4

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Screen draws frames as text. The zero Screen has no limits and no colour.
type Screen struct {
	Width, Height int // in characters
	Colour        bool
}

const (
	wallsWidth  = 4  // of the board's two sides
	stripLines  = 3  // around the rows of a strip: chances, floor and numbers
	otherLines  = 4  // the turn, the ending, the rows left out and the cursor
	tallestFull = 20 // a taller board is drawn only as high as it is filled
)

// Draw returns lines that fit the screen: the turn, the board, and how the game
// ended if it did. New checkers stand out, or else the winning line does. A board
// too wide is cut into strips, and of one too tall the upper checkers are shown.
func (s Screen) Draw(f Frame) string {
	cols, pitch := f.Rules.Cols, 2
	if s.Width > 0 && cols*pitch+wallsWidth > s.Width {
		pitch = 1
	}
	perStrip := cols
	if s.Width > 0 {
		perStrip = max(1, (s.Width-wallsWidth)/pitch)
	}
	marked := slices.Clone(f.Line)
	if f.Line == nil {
		for _, drop := range f.Drops {
			marked = append(marked, drop.Cell)
		}
	}
	bottom, top := s.window(f, (cols+perStrip-1)/perStrip)

	lines := []string{s.checker(f.Mover, false) + s.clip(fmt.Sprintf(" Turn %d, %s: %s", f.Turn, f.Rules.Name(f.Mover), f.moves()))}
	for from := 0; from < cols; from += perStrip {
		lines = append(lines, s.strip(f, marked, Cell{from, bottom}, Cell{min(from+perStrip, cols), top}, pitch)...)
	}
	if bottom > 0 || top < f.Rules.Rows {
		lines = append(lines, s.clip(fmt.Sprintf("Rows %d to %d of %d", bottom+1, top, f.Rules.Rows)))
	}
	if f.Over {
		lines = append(lines, s.clip(f.ending()))
	}
	return strings.Join(lines, "\n") + "\n"
}

// window picks the rows to show, from bottom up to but not including top.
func (s Screen) window(f Frame, strips int) (bottom, top int) {
	room := f.Rules.Rows
	if s.Height > 0 {
		room = min(room, max(1, (s.Height-otherLines)/strips-stripLines))
	}
	if room == f.Rules.Rows && room <= tallestFull {
		return 0, room
	}
	top = min(room, 6)
	for row, cells := range f.Board {
		if slices.Max(cells) != Nobody {
			top = max(top, row+1)
		}
	}
	bottom = max(0, top-room)
	for _, cell := range f.Line {
		bottom = min(bottom, cell.Row)
	}
	return bottom, min(top, bottom+room)
}

// strip draws the cells from one corner up to, but not including, the other.
func (s Screen) strip(f Frame, marked []Cell, from, to Cell, pitch int) (lines []string) {
	across := func(draw func(col int) string) string {
		var cells []string
		for col := from.Col; col < to.Col; col++ {
			cells = append(cells, draw(col))
		}
		return strings.Join(cells, strings.Repeat(" ", pitch-1))
	}
	wall := "│"
	if f.Chances != nil {
		wall = "┊" // the sides are joined
		bars, most := []rune(" ▁▂▃▄▅▆▇█"), max(slices.Max(f.Chances), 3/float64(f.Rules.Cols))
		lines = append(lines, "  "+across(func(col int) string { return string(bars[int(math.Ceil(f.Chances[col]/most*8))]) }))
	}
	for row := to.Row - 1; row >= from.Row; row-- {
		cells := across(func(col int) string { return s.checker(f.Board[row][col], slices.Contains(marked, Cell{col, row})) })
		lines = append(lines, wall+" "+cells+" "+wall)
	}
	return append(lines,
		"└"+strings.Repeat("─", (to.Col-from.Col-1)*pitch+3)+"┘",
		"  "+across(func(col int) string { return fmt.Sprint((col + 1) % 10) }))
}

func (s Screen) checker(side Side, marked bool) string {
	switch {
	case side == Nobody:
		return "·"
	case !s.Colour && marked:
		return [...]string{First: "X", Second: "O"}[side]
	case !s.Colour:
		return [...]string{First: "x", Second: "o"}[side]
	}
	text := [...]string{First: "\x1b[31m●", Second: "\x1b[36m○"}[side] + "\x1b[0m"
	if marked {
		return "\x1b[1;7m" + text
	}
	return text
}

// clip keeps a line of ASCII, and a checker before it, from wrapping.
func (s Screen) clip(line string) string {
	if s.Width > 2 && len(line) > s.Width-1 {
		return line[:s.Width-2] + "…"
	}
	return line
}
