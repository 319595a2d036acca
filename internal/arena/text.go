package arena

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/swarmchess/swarmchess/internal/rating"
	"github.com/swarmchess/swarmchess/internal/textfile"
)

// Words names the ending for people.
func (e Ending) Words() string { return strings.ReplaceAll(string(e), "_", " ") }

// DescribeEndings lists how games ended, the commonest way first.
func DescribeEndings(counts map[Ending]int) string {
	var parts []string
	for _, e := range slices.SortedFunc(maps.Keys(counts), func(a, b Ending) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }) {
		parts = append(parts, fmt.Sprintf("%s %d", e.Words(), counts[e]))
	}
	return cmp.Or(strings.Join(parts, ", "), "none")
}

// Table lines rows up in columns. Control characters, which an engine's name might hold, become spaces.
func Table(rows [][]string) string {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = textfile.OneLine(cell)
		}
		_, _ = fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
	_ = w.Flush()
	return text.String()
}

func (c Contestant) String() string {
	if c.Engine == "" {
		return c.Name
	}
	return c.Name + " (" + c.Engine + ")"
}

func (t Test) String() string {
	verdict := map[rating.Verdict]string{
		rating.Undecided:  "undecided",
		rating.AcceptElo0: fmt.Sprintf("H0 accepted: the lead is nearer %+g than %+g", t.Elo0, t.Elo1),
		rating.AcceptElo1: fmt.Sprintf("H1 accepted: the lead is nearer %+g than %+g", t.Elo1, t.Elo0),
	}[t.Verdict]
	return fmt.Sprintf("%s; LLR %.2f (bounds %.2f, %.2f) for %g against %g logistic Elo", verdict, t.LLR, t.Lower, t.Upper, t.Elo0, t.Elo1)
}

// Status gives a few words on how the match stands.
func (t *Tally) Status() string {
	wins, draws, losses := t.Counts()
	status := fmt.Sprintf("+%d =%d -%d", wins, draws, losses)
	if test := t.test(); test != nil {
		status += fmt.Sprintf(" LLR %.2f", test.LLR)
	}
	return status
}

func cutShort(complete bool) string {
	if complete {
		return ""
	}
	return ", cut short"
}

// String gives the summary for people. Ranges are 95% intervals.
func (s Summary) String() string {
	rows := [][]string{
		{"Match", s.A.String() + " against " + s.B.String()},
		{"Games", fmt.Sprintf("%d%s (seed %d, %.0f plies on average)", s.Games, cutShort(s.Complete), s.Seed, s.MeanPlies)},
		{"Result", fmt.Sprintf("%d won, %d drawn, %d lost", s.Wins, s.Draws, s.Losses)},
		{"Score", s.ScoreInterval.String()},
		{"Win rate", s.WinRate.String()},
		{"Elo", fmt.Sprintf("%s, likelihood of superiority %.1f%%", s.Difference.Signed(), 100*s.Superiority)},
	}
	if p := s.Pairs; p.Trials() > 0 {
		rows = append(rows, []string{"Pairs", fmt.Sprintf("%d, %d, %d, %d, %d (worth 0 to 2 points)", p[0], p[1], p[2], p[3], p[4])})
	}
	rows = append(rows, []string{"Endings", DescribeEndings(s.Endings)})
	if s.SPRT != nil {
		rows = append(rows, []string{"SPRT", s.SPRT.String()})
	}
	if repeats := s.Games - s.Distinct; repeats > 0 {
		rows = append(rows, []string{"Repeats", fmt.Sprintf("%d of the games repeated another move for move, which the intervals ignore", repeats)})
	}
	for _, f := range s.Faults[:min(len(s.Faults), 5)] {
		rows = append(rows, []string{"Forfeit", fmt.Sprintf("game %d: %s", f.Game, f.What)})
	}
	return Table(rows) + "Ranges are 95% intervals.\n"
}

// String gives the standings and the crosstable for people.
func (s Standings) String() string {
	rows := [][]string{{"", "Player", "Games", "Won", "Drawn", "Lost", "Score", "Elo over its opponents"}}
	cross, notes := [][]string{{"", "Points against"}}, "Ranges are 95% intervals.\n"
	if s.Scale != "" {
		rows[0][len(rows[0])-1] = "Rating"
		notes = "Ratings are in " + s.Scale + ".\nRanges are 95% intervals, which leave out the anchors' own error.\n"
	}
	for i, p := range s.Players {
		place := strconv.Itoa(i + 1)
		rows = append(rows, []string{
			place, p.String(), strconv.Itoa(p.Games), strconv.Itoa(p.Wins), strconv.Itoa(p.Draws), strconv.Itoa(p.Losses),
			p.Score.String(), s.strengthOf(p),
		})
		row := []string{place, p.Name}
		for _, points := range s.Crosstable[i] {
			if points == nil {
				row = append(row, "-")
			} else {
				row = append(row, strconv.FormatFloat(*points, 'f', -1, 64))
			}
		}
		cross[0] = append(cross[0], place)
		cross = append(cross, append(row, strconv.FormatFloat(p.Points, 'f', -1, 64)))
	}
	cross[0] = append(cross[0], "All")
	return fmt.Sprintf("%s\n%s\n%d games%s (seed %d). Endings: %s.\n%s",
		Table(rows), Table(cross), s.Games, cutShort(s.Complete), s.Seed, DescribeEndings(s.Endings), notes)
}

func (s Standings) strengthOf(p Standing) string {
	switch {
	case s.Scale == "":
		return p.Difference.Signed()
	case p.Rating == nil:
		return "unknown"
	case p.Anchor:
		return fmt.Sprintf("%.0f (anchor)", p.Rating.Elo)
	default:
		return p.Rating.String()
	}
}
