package report

import (
	"fmt"
	"strings"
)

var plain = strings.NewReplacer("`", "", "**", "")

// Text returns the report's comparisons for a terminal, section by section.
func (r *Report) Text() string {
	var out strings.Builder
	fmt.Fprintln(&out, r.Title)
	for _, section := range r.Sections {
		comparisons := section.Comparisons()
		if len(comparisons) > 0 {
			fmt.Fprintf(&out, "\n%s\n", section.Title)
		}
		for _, c := range comparisons {
			fmt.Fprintf(&out, "  %-12s  %s\n", c.Verdict, plain.Replace(c.What))
			for _, line := range []Fact{{"paper:", c.Paper}, {"ours:", c.Ours}, {"note:", c.Note}} {
				if line.Value != "" {
					fmt.Fprintf(&out, "%18s%-7s%s\n", "", line.Name, plain.Replace(line.Value))
				}
			}
		}
	}
	var counts []string
	for _, t := range r.Comparisons().tallies() {
		counts = append(counts, fmt.Sprintf("%s: %d", t.Verdict, t.Count))
	}
	if len(counts) > 0 {
		fmt.Fprintf(&out, "\n%s\n", strings.Join(counts, ", "))
	}
	return out.String()
}
