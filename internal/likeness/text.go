package likeness

import (
	"fmt"
	"strings"

	"github.com/swarmchess/swarmchess/internal/textfile"
)

// Text sets out a match for a terminal, with its mapping.
func (m *Match) Text() string {
	var out strings.Builder
	id := textfile.OneLine(m.ID)
	if m.Same {
		fmt.Fprintf(&out, "%.200s: the position itself\n", id)
		return out.String()
	}
	fmt.Fprintf(&out, "%.200s: likeness %.2f, surface %.2f\n    %s\n", id, m.Likeness, m.Surface, m.FEN)
	if m.Essence != "" {
		fmt.Fprintf(&out, "    %s\n", m.Essence)
	}
	for _, pair := range m.Mapping {
		fmt.Fprintf(&out, "      %-12s %s -> %-12s %s  %s\n", pair.FromPiece, pair.From, pair.ToPiece, pair.To, strings.Join(pair.Shared, ", "))
	}
	return out.String()
}
