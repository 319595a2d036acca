package bench

import (
	"fmt"
	"strings"
	"text/tabwriter"
)

// Text shows the figures as two tables.
func (r *Result) Text() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 3, ' ', 0)
	line := func(format string, args ...any) { _, _ = fmt.Fprintf(table, format+"\n", args...) } // memory does not fail
	line("Beside %s on %s, best of %d rounds.\n", r.Stockfish, r.Platform, r.Rounds)
	line("perft\tnodes\tmillion nodes/s\tspeed over Stockfish's")
	for _, row := range r.Perft {
		line("%s\t%d\t%.1f\t%s", row.Name, row.Nodes, row.NodesPerSecond/1e6, times(row.Ratio))
	}
	line("\na move, over %d positions\tmind\tmicroseconds\tallocations\tspeed over Stockfish's", r.Positions)
	for _, row := range r.Players {
		mind, allocations := row.Mind, ""
		if row.Kernel != "" {
			mind += " (" + row.Kernel + ")"
		}
		if row.Allocations != nil {
			allocations = fmt.Sprintf("%.3g", *row.Allocations)
		}
		line("%s\t%s\t%.1f\t%s\t%s", row.Name, mind, row.Microseconds, allocations, times(row.Ratio))
	}
	for _, row := range r.Players {
		if row.OverPortable > 0 {
			line("\n%s plays %s as fast with %s as on the portable path.", row.Name, times(row.OverPortable), row.Kernel)
		}
	}
	_ = table.Flush()
	return text.String()
}

func times(ratio float64) string {
	if ratio >= 100 {
		return fmt.Sprintf("%.0fx", ratio)
	}
	return fmt.Sprintf("%.3gx", ratio)
}
