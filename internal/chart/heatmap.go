package chart

import (
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// A HeatMap shows a table of values as colours, and as figures where they fit.
type HeatMap struct {
	Title          string
	XLabel, YLabel string
	Columns, Rows  []string
	Values         [][]float64 // by row, the top one first; NaN leaves a cell blank
	Format         string      // of a value, as fmt has it; "%.3g" if empty
}

var heat = []color.NRGBA{
	{0xf3, 0xf7, 0xd4, 255}, {0xa5, 0xdb, 0xb8, 255}, {0x46, 0xb0, 0xc4, 255}, {0x26, 0x68, 0xae, 255}, {0x22, 0x30, 0x7c, 255},
}

func (h HeatMap) frame() frame {
	if h.Format == "" {
		h.Format = "%.3g"
	}
	columns, rows := len(h.Columns), max(len(h.Rows), len(h.Values))
	for _, row := range h.Values {
		columns = max(columns, len(row))
	}
	f := frame{
		title: h.Title, height: min(max(140+30*vg.Length(rows), 220), 560),
		x: categories(h.XLabel, h.Columns, columns), y: categories(h.YLabel, h.Rows, rows),
	}
	for i := range f.y.ticks {
		f.y.ticks[i].Value = float64(rows-1) - f.y.ticks[i].Value
	}
	low, high := Axis{}.extent(slices.Concat(h.Values...))
	for i, tone := range heat {
		f.legend = append(f.legend, swatch(fmt.Sprintf(h.Format, low+(high-low)*float64(i)/float64(len(heat)-1)), tone))
	}
	f.paint = func(a area) {
		for r, row := range h.Values {
			for c, v := range row {
				if (Axis{}).takes(v) {
					paintCell(a, float64(c), float64(rows-1-r), min(max((v-low)/(high-low), 0), 1), fmt.Sprintf(h.Format, v))
				}
			}
		}
	}
	return f
}

func paintCell(a area, x, y, warmth float64, label string) {
	corner, opposite := a.at(x-0.49, y-0.48), a.at(x+0.49, y+0.48)
	fillBox(a.Canvas, heatColour(warmth), corner.X, corner.Y, opposite.X, opposite.Y)
	style := lettering(11, text.XCenter, text.YCenter)
	style.Color = color.NRGBA{0x14, 0x1c, 0x24, 255}
	if warmth > 0.62 {
		style.Color = color.White
	}
	if room := opposite.Sub(corner); style.Width(label)+2 < room.X && room.Y > 12 {
		a.FillText(style, a.at(x, y), label)
	}
}

func heatColour(warmth float64) color.NRGBA {
	place := warmth * float64(len(heat)-1)
	i := min(int(place), len(heat)-2)
	blend := func(from, to uint8) uint8 {
		return uint8(float64(from) + (float64(to)-float64(from))*(place-float64(i)))
	}
	from, to := heat[i], heat[i+1]
	return color.NRGBA{blend(from.R, to.R), blend(from.G, to.G), blend(from.B, to.B), 255}
}
