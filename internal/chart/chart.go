// Package chart draws plots as SVG, for a page or a file of their own.
//
// Text, axes and grids take the colour of the page's text, so a chart reads on
// light and dark pages alike. Any data can be drawn: values that are not finite,
// or not positive on a logarithmic axis, are left out.
package chart

import (
	"fmt"
	"html"
	"image/color"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Chart is a Plot, Bars, a Histogram or a HeatMap.
type Chart interface{ frame() frame }

const (
	width  vg.Length = 680
	height vg.Length = 360
	margin vg.Length = 8
)

// Black stands for the page's text colour until SVG swaps them.
var (
	ink      = color.NRGBA{A: 255}
	faintInk = color.NRGBA{A: 140}
	gridInk  = color.NRGBA{A: 28}
)

// palette's colours have contrast on both white and near-black.
var palette = []color.NRGBA{
	{0x2f, 0x7e, 0xd8, 255}, {0xe8, 0x7d, 0x1e, 255}, {0x1f, 0xa1, 0x7a, 255}, {0xc9, 0x5b, 0xa5, 255},
	{0x8b, 0x72, 0xe0, 255}, {0xb5, 0x9a, 0x1c, 255}, {0xdb, 0x4f, 0x4f, 255}, {0x7b, 0x8a, 0x99, 255},
}

func colour(series int) color.NRGBA { return palette[series%len(palette)] }

func tint(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

// A frame is what every kind of chart comes down to.
type frame struct {
	title      string
	x, y       scale
	legend     []legendEntry
	references []Reference
	height     vg.Length // zero for the usual one
	paint      func(area)
}

// An area is where the data goes.
type area struct {
	draw.Canvas
	x, y func(float64) vg.Length
}

func (a area) at(x, y float64) vg.Point { return vg.Point{X: a.x(x), Y: a.y(y)} }

// Plot makes a frame a gonum plotter.
func (f frame) Plot(canvas draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&canvas)
	a := area{canvas, f.x.confine(x), f.y.confine(y)}
	if !f.y.named {
		for _, tick := range f.y.ticks {
			a.StrokeLine2(stroke(gridInk, 1), a.Min.X, a.y(tick.Value), a.Max.X, a.y(tick.Value))
		}
	}
	f.paint(a)
	for i, reference := range f.references {
		reference.paint(a, f, i)
	}
}

// SVG returns the chart as one svg element, which fills the width it is given.
func SVG(c Chart) string {
	f := c.frame()
	if f.height == 0 {
		f.height = height
	}
	svg := vgsvg.New(width, f.height)
	canvas := draw.Crop(draw.New(svg), margin, -2*margin, margin, -margin)
	if f.title != "" {
		canvas.FillText(lettering(15, text.XLeft, text.YTop), vg.Point{X: canvas.Min.X, Y: canvas.Max.Y}, f.title)
		canvas.Max.Y -= 26
	}
	canvas.Max.Y -= paintLegend(canvas, f.legend) + margin

	p := plot.New()
	p.BackgroundColor = nil
	f.x.apply(&p.X)
	f.y.apply(&p.Y)
	f.x.makeRoom(&p.X)
	p.Add(f)
	p.Draw(canvas)

	var out strings.Builder
	_, _ = svg.WriteTo(&out) // a Builder never fails
	_, body, _ := strings.Cut(out.String(), "<g ")
	body = strings.NewReplacer(
		`"fill:none;stroke:#000000`, `"fill:none;stroke:currentColor`,
		`"font-family:Liberation Sans;font-variant:normal;font-weight:normal;font-style:normal;`, `"`,
	).Replace(body)
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %g %g" role="img" aria-label="%s" `+
		`fill="currentColor" stroke-linejoin="round" font-family="Liberation Sans, Arial, Helvetica, sans-serif">`+"\n<g %s",
		width, f.height, html.EscapeString(f.title), body)
}

func lettering(size vg.Length, x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{
		Color: ink, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		XAlign: x, YAlign: y, Handler: plot.DefaultTextHandler,
	}
}

func stroke(c color.Color, width vg.Length) draw.LineStyle {
	return draw.LineStyle{Color: c, Width: width}
}

func dashed(style draw.LineStyle) draw.LineStyle {
	style.Dashes = []vg.Length{6, 4}
	return style
}

func fillBox(c draw.Canvas, fill color.Color, left, bottom, right, top vg.Length) {
	c.FillPolygon(fill, []vg.Point{{X: left, Y: bottom}, {X: right, Y: bottom}, {X: right, Y: top}, {X: left, Y: top}})
}

func paintErrorBar(c draw.Canvas, tone color.Color, x, low, high vg.Length) {
	const serif = 3
	c.StrokeLines(stroke(tone, 1.2),
		[]vg.Point{{X: x, Y: low}, {X: x, Y: high}},
		[]vg.Point{{X: x - serif, Y: low}, {X: x + serif, Y: low}},
		[]vg.Point{{X: x - serif, Y: high}, {X: x + serif, Y: high}})
}
