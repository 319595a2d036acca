package chart

import (
	"image/color"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	legendRow  vg.Length = 19
	legendKey  vg.Length = 22
	legendRows           = 6 // more would leave no room for the data
)

type legendEntry struct {
	name string
	key  func(c draw.Canvas, centre vg.Point)
}

func swatch(name string, fill color.Color) legendEntry {
	return legendEntry{name, func(c draw.Canvas, at vg.Point) { fillBox(c, fill, at.X-6, at.Y-6, at.X+6, at.Y+6) }}
}

// paintLegend sets the named entries in rows above the data, where they hide
// none of it, and returns the height that it took.
func paintLegend(c draw.Canvas, entries []legendEntry) (taken vg.Length) {
	style := lettering(12, text.XLeft, text.YCenter)
	x := c.Min.X
	for _, entry := range entries {
		if entry.name == "" {
			continue
		}
		room := legendKey + 5 + style.Width(entry.name)
		if taken == 0 || x+room > c.Max.X {
			if taken == legendRows*legendRow {
				break
			}
			x, taken = c.Min.X, taken+legendRow
		}
		y := c.Max.Y - taken + legendRow/2
		entry.key(c, vg.Point{X: x + legendKey/2, Y: y})
		c.FillText(style, vg.Point{X: x + legendKey + 5, Y: y + 1}, entry.name)
		x += room + 16
	}
	return taken
}

// A Reference is a dashed line across a chart, such as a paper's figure or an even score.
type Reference struct {
	Label    string
	At       float64
	Vertical bool // At is on the X axis; Bars and heat maps have no such line
}

// referenceValues returns where the references cross one axis.
func referenceValues(references []Reference, vertical bool) (values []float64) {
	for _, r := range references {
		if r.Vertical == vertical {
			values = append(values, r.At)
		}
	}
	return values
}

func (r Reference) paint(a area, f frame, index int) {
	line := dashed(stroke(faintInk, 1))
	switch {
	case r.Vertical && f.x.shows(r.At):
		x, side, gap := a.x(r.At), text.XLeft, vg.Length(4)
		if x > a.Center().X {
			side, gap = text.XRight, -gap
		}
		a.StrokeLine2(line, x, a.Min.Y, x, a.Max.Y)
		a.FillText(lettering(11, side, text.YTop), vg.Point{X: x + gap, Y: a.Max.Y - 14*vg.Length(index%4)}, r.Label)
	case !r.Vertical && f.y.shows(r.At):
		y := a.y(r.At)
		a.StrokeLine2(line, a.Min.X, y, a.Max.X, y)
		a.FillText(lettering(11, text.XRight, text.YBottom), vg.Point{X: a.Max.X - 2, Y: y + 2}, r.Label)
	}
}
