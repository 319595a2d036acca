package perception

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swarmchess/swarmchess/internal/board"
)

const (
	boardsAcross = 4
	panelWidth   = 19
)

// shades run from a square that no codelet attended to in a stretch to the one that most did.
var shades = []rune("·░▒▓█")

// Text sets out a run for a terminal: the board, its leading roles, the move, and where attention went.
func (r *Result) Text(l *board.Layout, mostRoles int) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n%s\n\n%9s  %-11s\n", board.Diagram(l), r.FEN, "intensity", "role")
	for _, role := range r.Roles[:min(mostRoles, len(r.Roles))] {
		fmt.Fprintf(&out, "%9.3g  %-11s  %s\n", role.Intensity, role.Role, role.Text)
	}
	if hidden := len(r.Roles) - mostRoles; hidden > 0 {
		fmt.Fprintf(&out, "%9s  and %d fainter\n", "", hidden)
	}
	if r.Move == "" {
		out.WriteString("\nNo move is legal.\n")
	} else {
		fmt.Fprintf(&out, "\nMove: %s, as %s.\n", r.SAN, r.Reason)
	}
	fmt.Fprintf(&out, "Understood after %d codelets; stopped after %d. Seed %d.\n", r.Understood, r.Codelets, r.Seed)
	fmt.Fprintf(&out, "\nAttention, by codelets: blank is not seen yet, and %s is none to most.\n", string(shades))
	for row := range slices.Chunk(r.Attention, boardsAcross) {
		var lines [10]string
		for _, stretch := range row {
			for i, line := range stretch.panel(l) {
				lines[i] += fmt.Sprintf("%-*s ", panelWidth, line)
			}
		}
		fmt.Fprintf(&out, "\n%s\n", strings.Join(lines[:], "\n"))
	}
	return trimLines(out.String())
}

// panel draws a stretch: its codelets, the board, and the level at which most of them worked.
func (s *Stretch) panel(l *board.Layout) []string {
	most := 1
	for _, count := range s.Squares {
		most = max(most, count)
	}
	lines := []string{fmt.Sprintf(" %d to %d", s.From, s.To)}
	for rank := 7; rank >= 0; rank-- {
		line := "|"
		for file := range 8 {
			at := board.SquareAt(file, rank)
			shade := string(shades[int(math.Ceil(float64(s.Squares[at.String()]*(len(shades)-1))/float64(most)))])
			switch {
			case !slices.Contains(s.Seen, at.String()):
				line += "  "
			case l.At(at) != board.NoPiece:
				line += l.At(at).String() + shade
			case shade == string(shades[0]):
				line += " " + shade
			default:
				line += shade + shade
			}
		}
		lines = append(lines, line+"|")
	}
	busiest := slices.MaxFunc(Levels[:], func(a, b string) int { return s.Levels[a] - s.Levels[b] })
	return append(lines, fmt.Sprintf(" %s %d%%", busiest, 100*s.Levels[busiest]/(s.To-s.From+1)))
}

func trimLines(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		out.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return out.String()
}
