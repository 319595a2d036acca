package study

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/chart"
	"github.com/swarmchess/swarmchess/internal/perception"
	"github.com/swarmchess/swarmchess/internal/report"
)

// What the paper tells of its run.
const (
	paperFound      = 11
	paperSeen       = 24
	paperFoundAt    = 55
	paperOverloadAt = 405
	paperStopAt     = paperOverloadAt + 300
	paperGuardShare = 1e-4
)

// A sought is a role of position 6: its concept, its actor, and its targets in the order of the squares.
type sought struct {
	concept        perception.Concept
	actor, targets string
}

var (
	kingsRoute  = sought{perception.Attacker, "h3", "e5"}
	promotion   = sought{perception.Promoter, "f5", "f8"}
	tether      = sought{perception.Tethered, "h6", "f8"}
	overload    = sought{perception.Overloaded, "h6", "e5 f8"}
	bishopGuard = sought{perception.Guardian, "h1", "g4"}
)

func (s sought) is(role perception.Role) bool {
	var targets []string
	for at := range role.Targets.Squares() {
		targets = append(targets, at.String())
	}
	return s == sought{role.Concept, role.Actor.String(), strings.Join(targets, " ")}
}

func (s sought) in(roles []perception.Role) (perception.Role, bool) {
	if i := slices.IndexFunc(roles, s.is); i >= 0 {
		return roles[i], true
	}
	return perception.Role{}, false
}

// A trial is one run on position 6, and the finds of a control whose looks are all equally urgent.
type trial struct {
	perception.Course
	control []perception.Find
}

func newTrial(seed uint64) trial {
	return trial{perception.Follow(numbered(6), seed, false), perception.Follow(numbered(6), seed, true).Finds}
}

func (s *study) finding(runs []trial) {
	ours, control := func(t *trial) []perception.Find { return t.Finds }, func(t *trial) []perception.Find { return t.control }
	seenAt := func(pieces int, finds func(*trial) []perception.Find) []float64 {
		return collect(runs, func(t *trial) (float64, bool) { return float64(finds(t)[pieces-1].Seen), true })
	}
	curve := func(name string, finds func(*trial) []perception.Find) chart.Series {
		series := chart.Series{Name: name}
		for pieces := 1; pieces <= numbered(6).Occupied().Count(); pieces++ {
			seen := spreadOf(seenAt(pieces, finds))
			series.Points = append(series.Points, chart.Point{X: float64(pieces), Y: seen.Median, Low: seen.Low, High: seen.High})
		}
		return series
	}
	foundAt := collect(runs, func(t *trial) (float64, bool) { return float64(t.Finds[paperFound-1].Codelet), true })
	s.page.Add("Finding the pieces",
		report.Code(board.Diagram(&numbered(6).Layout)),
		report.Prose("Position 6, White to move. Our figures are medians, with the middle 95% of runs."),
		report.Comparisons{
			s.measure("squares_seen", seenAt(paperFound, ours)).compare("Squares seen when 11 of the 12 pieces are found", paperSeen),
			{What: "The same, with all looks equally urgent", Ours: s.measure("squares_seen_control", seenAt(paperFound, control)).String()},
			s.measure("pieces_found_at", foundAt).compare("Codelets until 11 pieces are found", paperFoundAt),
		},
		report.Figure{Chart: chart.Plot{
			Title: "Pieces found against squares seen", X: chart.Axis{Label: "pieces found"}, Y: chart.Axis{Label: "squares seen", Max: 64},
			Series: []chart.Series{
				curve("shadows and pieces draw the eye", ours), curve("all looks equally urgent", control),
				{Name: "the paper", Style: chart.Dots, Points: []chart.Point{{X: paperFound, Y: paperSeen}}},
			},
		}, Caption: "Lines are medians, and bands the middle 95% of runs."})
}

func (s *study) understanding(runs []trial) {
	born := func(role sought) []float64 {
		return collect(runs, func(t *trial) (float64, bool) {
			birth, found := role.in(t.Births)
			return float64(birth.Since), found
		})
	}
	share := func(name string, holds func(final []perception.Role) bool) Spread {
		return s.measure(name, collect(runs, func(t *trial) (float64, bool) { return oneIf(holds(t.Final)) }))
	}
	understood := collect(runs, func(t *trial) (float64, bool) { return float64(t.Understood), true })
	stopped := collect(runs, func(t *trial) (float64, bool) { return float64(t.Codelets), true })
	s.page.Add("Understanding the position",
		report.Comparisons{
			nearlyAlways("The overloaded black king is the most intense role", "yes",
				share("overloaded_first", func(final []perception.Role) bool { return overload.is(final[0]) })),
			nearlyAlways("The black king is tethered", "inside c5-h8", share("tethered_inside", func(final []perception.Role) bool {
				role, found := tether.in(final)
				return found && perception.Bounds(role.Within) == "inside c5-h8"
			})),
			nearlyAlways("The bishop's guard of g4 fades", "under 1/10,000 of the promotion", share("guard_faded", func(final []perception.Role) bool {
				guard, found := bishopGuard.in(final)
				runner, _ := promotion.in(final)
				return found && guard.Intensity < paperGuardShare*runner.Intensity
			})),
			s.measure("route_at", born(kingsRoute)).compare("Codelets until the white king's route to e5", 220),
			s.measure("promotion_at", born(promotion)).compare("Codelets until the promotion", 384),
			s.measure("tether_at", born(tether)).compare("Codelets until the tether", 388),
			s.measure("overload_at", born(overload)).compare("Codelets until the overloaded king", paperOverloadAt),
			s.measure("understood_at", understood).compare("Codelets until the leading roles last change", paperOverloadAt),
			s.measure("stopped_at", stopped).compare("Codelets until the run stops", paperStopAt),
		},
		report.Figure{Chart: chart.Histogram{
			Title: "Codelets until the position is understood", X: chart.Axis{Label: "codelets"}, YLabel: "runs",
			Samples:    []chart.Sample{{Name: "the king is seen to be overloaded", Values: born(overload)}, {Name: "the leading roles last change", Values: understood}},
			References: []chart.Reference{{At: paperOverloadAt, Vertical: true, Label: "the paper"}},
		}, Caption: "In the paper's run the two are the same codelet."})
}

// attention pictures one run: the levels at which it worked, and the squares of its first and last stretches of work.
func (s *study) attention(seed uint64) {
	result := perception.Perceive(numbered(6), seed)
	levels := chart.HeatMap{Title: "Levels of perception over one run", XLabel: "up to codelet", Rows: perception.Levels[:], Format: "%.0f%%"}
	levels.Values = make([][]float64, len(levels.Rows))
	for _, stretch := range result.Attention {
		levels.Columns = append(levels.Columns, fmt.Sprint(stretch.To))
		for i, level := range levels.Rows {
			levels.Values[i] = append(levels.Values[i], 100*float64(stretch.Levels[level])/float64(stretch.To-stretch.From+1))
		}
	}
	third := len(result.Attention) / 3
	s.page.Add("Where attention went",
		report.Figure{Chart: levels, Caption: "The share of each stretch's codelets. As in the paper's Figure 2, work moves from the concrete to the abstract."},
		report.Figure{Chart: squaresMap(result.Attention[:third]), Caption: "A blank square has had no codelet."},
		report.Figure{Chart: squaresMap(result.Attention[third:]), Caption: fmt.Sprintf("`swarmlab perceive --seed %d \"%s\"` repeats this run.", seed, result.FEN)})
}

func squaresMap(stretches []perception.Stretch) chart.HeatMap {
	heat := chart.HeatMap{
		Title:   fmt.Sprintf("Codelets %d to %d, by square", stretches[0].From, stretches[len(stretches)-1].To),
		Columns: strings.Split("abcdefgh", ""), Rows: strings.Split("87654321", ""), Format: "%.0f",
	}
	for _, rank := range heat.Rows {
		row := make([]float64, len(heat.Columns))
		for i, file := range heat.Columns {
			for _, stretch := range stretches {
				row[i] += float64(stretch.Squares[file+rank])
			}
			if row[i] == 0 {
				row[i] = math.NaN()
			}
		}
		heat.Values = append(heat.Values, row)
	}
	return heat
}
