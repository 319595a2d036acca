package chart

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Plot shows series of points against two numeric axes.
type Plot struct {
	Title      string
	X, Y       Axis
	Series     []Series
	References []Reference
}

// A Series is one curve or cloud, in a colour of its own.
type Series struct {
	Name   string // for the legend; may be empty
	Points []Point
	Style  Style
}

// A Point has an interval around Y if Low < High.
type Point struct{ X, Y, Low, High float64 }

// A Style is a way to draw a Series.
type Style int

// The styles. Intervals are a band around a plain line, and error bars on dots.
const (
	Line Style = iota
	DashedLine
	LineWithDots
	Dots
)

func (p Plot) frame() frame {
	f := frame{title: p.Title, references: p.References}
	xs, ys := referenceValues(p.References, true), referenceValues(p.References, false)
	drawn := slices.Clone(p.Series)
	for i, s := range drawn {
		drawn[i].Points = slices.DeleteFunc(slices.Clone(s.Points), func(pt Point) bool {
			return !p.X.takes(pt.X) || !p.Y.takes(pt.Y)
		})
		for _, pt := range drawn[i].Points {
			low, high := interval(pt.Y, pt.Low, pt.High)
			xs, ys = append(xs, pt.X), append(ys, pt.Y, low, high)
		}
		f.legend = append(f.legend, legendEntry{s.Name, func(c draw.Canvas, at vg.Point) {
			s.Style.paintLine(c, colour(i), []vg.Point{at.Sub(vg.Point{X: legendKey / 2}), at.Add(vg.Point{X: legendKey / 2})})
			if s.Style.dotted() {
				paintDot(c, colour(i), at, 3.2)
			}
		}})
	}
	f.x, f.y = p.X.fit(xs), p.Y.fit(ys)
	f.paint = func(a area) {
		for i, s := range drawn {
			s.paint(a, colour(i))
		}
	}
	return f
}

// interval returns the ends of a value's interval, which are the value itself if it has none.
func interval(value, low, high float64) (float64, float64) {
	if low < high {
		return low, high
	}
	return value, value
}

func (s Series) paint(a area, tone color.NRGBA) {
	var line, lows, highs []vg.Point
	for _, pt := range s.Points {
		low, high := interval(pt.Y, pt.Low, pt.High)
		line, lows, highs = append(line, a.at(pt.X, pt.Y)), append(lows, a.at(pt.X, low)), append(highs, a.at(pt.X, high))
	}
	s.Style.paintLine(a.Canvas, tone, line)
	if !s.Style.dotted() && len(line) > 1 {
		if !slices.Equal(lows, highs) {
			slices.Reverse(highs)
			a.FillPolygon(tint(tone, 51), append(lows, highs...))
		}
		return
	}
	radius := vg.Length(3.2)
	if len(line) > 100 {
		radius, tone = 2, tint(tone, 153)
	}
	for i, at := range line {
		if highs[i].Y-lows[i].Y > 2*radius { // a shorter one would only blur the dot
			paintErrorBar(a.Canvas, tone, at.X, lows[i].Y, highs[i].Y)
		}
		paintDot(a.Canvas, tone, at, radius)
	}
}

func (s Style) dotted() bool { return s == LineWithDots || s == Dots }

func (s Style) paintLine(c draw.Canvas, tone color.Color, line []vg.Point) {
	if s == DashedLine {
		c.StrokeLines(dashed(stroke(tone, 2)), line)
	} else if s != Dots {
		c.StrokeLines(stroke(tone, 2), line)
	}
}

func paintDot(c draw.Canvas, tone color.Color, at vg.Point, radius vg.Length) {
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: tone, Radius: radius, Shape: draw.CircleGlyph{}}, at)
}
