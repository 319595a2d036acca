package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// An Axis says how values are laid out. The zero Axis fits the data.
type Axis struct {
	Label    string
	Min, Max float64 // the range, if Min < Max; values beyond it are drawn at its edge
	Log      bool
	Percent  bool // label 0.25 as 25%
}

// huge keeps differences of values from overflowing.
const huge = 1e100

func (a Axis) takes(v float64) bool { return math.Abs(v) < huge && (!a.Log || v > 1/huge) }

// A scale is an axis with its range and ticks settled.
type scale struct {
	Axis
	ticks plot.ConstantTicks
	named bool // its ticks are categories
}

// fit settles an axis around the values that it must show.
func (a Axis) fit(values []float64) scale {
	fixed := a.takes(a.Min) && a.takes(a.Max) && distinct(a.Min, a.Max)
	if !fixed {
		a.Min, a.Max = a.extent(values)
	}
	if a.Log {
		if !fixed {
			pad := math.Pow(a.Max/a.Min, 0.03)
			a.Min, a.Max = a.Min/pad, a.Max*pad
		}
		return scale{Axis: a, ticks: a.logTicks()}
	}
	if !fixed {
		pad := (a.Max - a.Min) * 0.04
		if a.Min != 0 {
			a.Min -= pad
		}
		a.Max += pad
	}
	step := roundStep((a.Max - a.Min) / 8)
	if allWhole(values) && !a.Percent && a.Max-a.Min >= 2 {
		step = max(step, 1)
	}
	return scale{Axis: a, ticks: a.evenTicks(step)}
}

// extent returns a range that holds the values and is never empty.
func (a Axis) extent(values []float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if a.takes(v) {
			low, high = min(low, v), max(high, v)
		}
	}
	switch {
	case distinct(low, high):
		return low, high
	case a.Log && low > high:
		return 1, 10
	case a.Log:
		return low / 2, high * 2
	case low > high || math.Abs(low) < 1e-9:
		return 0, 1
	}
	return low - math.Abs(low)/10, high + math.Abs(high)/10
}

// distinct reports whether there is room for ticks between low and high.
func distinct(low, high float64) bool {
	return high-low > 1e-9*max(math.Abs(low), math.Abs(high), 1e-3)
}

func allWhole(values []float64) bool {
	for _, v := range values {
		if v != math.Trunc(v) {
			return false
		}
	}
	return true
}

// roundStep returns the least of 1, 2 and 5 times a power of ten that reaches the given step.
func roundStep(least float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(least)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= least*(1-1e-9) {
			return factor * power
		}
	}
	return 10 * power
}

func (a Axis) evenTicks(step float64) (ticks plot.ConstantTicks) {
	for n := math.Ceil(a.Min/step - 1e-9); n <= a.Max/step+1e-9; n++ {
		ticks = append(ticks, plot.Tick{Value: min(max(n*step, a.Min), a.Max), Label: a.format(n*step, step)})
	}
	return ticks
}

func (a Axis) logTicks() (ticks plot.ConstantTicks) {
	decades, factors := math.Log10(a.Max/a.Min), []float64{1, 2, 5}
	if decades < 1 {
		return a.evenTicks(roundStep((a.Max - a.Min) / 6))
	} else if decades > 3.5 {
		factors = factors[:1]
	}
	for power := math.Floor(math.Log10(a.Min)); power <= math.Log10(a.Max)+1e-9; power += math.Ceil(decades / 10) {
		for _, factor := range factors {
			if v := factor * math.Pow(10, power); v >= a.Min && v <= a.Max {
				ticks = append(ticks, plot.Tick{Value: v, Label: a.format(v, v)})
			}
		}
	}
	return ticks
}

// format writes a tick's value with as many decimals as the step between ticks needs.
func (a Axis) format(v, step float64) string {
	unit := ""
	if a.Percent {
		v, step, unit = 100*v, 100*step, "%"
	}
	if v == 0 {
		v = 0 // not "-0"
	}
	decimals := max(0, -int(math.Floor(math.Log10(step)+1e-9)))
	if decimals > 9 || math.Abs(v) >= 1e12 {
		return strconv.FormatFloat(v, 'g', 4, 64) + unit
	}
	return strconv.FormatFloat(v, 'f', decimals, 64) + unit
}

// categories returns a scale that has the nth name at n.
func categories(label string, names []string, count int) scale {
	s := scale{Axis: Axis{Label: label, Min: -0.5, Max: float64(max(count, 1)) - 0.5}, named: true}
	for i := 0; i < min(len(names), count); i += 1 + count/40 {
		s.ticks = append(s.ticks, plot.Tick{Value: float64(i), Label: names[i]})
	}
	return s
}

func (s scale) shows(v float64) bool { return !s.named && v >= s.Min && v <= s.Max }

func (s scale) confine(place func(float64) vg.Length) func(float64) vg.Length {
	return func(v float64) vg.Length { return place(min(max(v, s.Min), s.Max)) }
}

func (s scale) apply(axis *plot.Axis) {
	axis.Min, axis.Max, axis.Padding = s.Min, s.Max, 0
	axis.Label.Text, axis.Label.Padding = s.Label, 7
	axis.Label.TextStyle.Font = lettering(12.5, 0, 0).Font
	axis.Tick.Label.Font = lettering(11.5, 0, 0).Font
	axis.LineStyle, axis.Tick.LineStyle = stroke(faintInk, 0.8), stroke(faintInk, 0.8)
	axis.Tick.Marker, axis.Tick.Length = s.ticks, 4
	if s.Log {
		axis.Scale = plot.LogScale{}
	}
}

// makeRoom wraps labels that would touch their neighbours, or slants them if one word is too long.
func (s scale) makeRoom(axis *plot.Axis) {
	style, wrapped := &axis.Tick.Label, slices.Clone(s.ticks)
	room := (width - 100) / vg.Length(max(len(s.ticks), 1))
	for i, tick := range s.ticks {
		label := ""
		for word := range strings.FieldsSeq(tick.Label) {
			if style.Width(word) > room {
				style.Rotation, style.XAlign, style.YAlign = math.Pi/6, text.XRight, text.YTop
				return
			}
			gap := " "
			if style.Width(label+gap+word) > room {
				gap = "\n"
			}
			label = strings.TrimSpace(label + gap + word)
		}
		wrapped[i].Label = label
	}
	axis.Tick.Marker = wrapped
}
