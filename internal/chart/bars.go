package chart

import "math"

// Bars shows a group of bars for each category: one bar from each series. They rise from zero.
type Bars struct {
	Title      string
	XLabel     string
	Y          Axis
	Categories []string
	Series     []BarSeries
	References []Reference
}

// A BarSeries has a bar for each category, in their order.
type BarSeries struct {
	Name string
	Bars []Bar
}

// A Bar has an error bar if Low < High. A Value of NaN leaves a gap.
type Bar struct{ Value, Low, High float64 }

func (b Bars) frame() frame {
	f := frame{title: b.Title, references: b.References}
	values, count := append(referenceValues(b.References, false), 0), len(b.Categories)
	for i, s := range b.Series {
		count = max(count, len(s.Bars))
		f.legend = append(f.legend, swatch(s.Name, colour(i)))
		for _, bar := range s.Bars {
			low, high := interval(bar.Value, bar.Low, bar.High)
			values = append(values, bar.Value, low, high)
		}
	}
	f.x, f.y = categories(b.XLabel, b.Categories, count), b.Y.fit(values)
	f.paint = func(a area) {
		slot := 0.74 / float64(len(b.Series))
		for i, s := range b.Series {
			for category, bar := range s.Bars {
				if !b.Y.takes(bar.Value) {
					continue
				}
				x := float64(category) + slot*(float64(i)-float64(len(b.Series)-1)/2)
				fillBox(a.Canvas, colour(i), a.x(x-0.46*slot), a.y(0), a.x(x+0.46*slot), a.y(bar.Value))
				if bar.Low < bar.High {
					paintErrorBar(a.Canvas, ink, a.x(x), a.y(bar.Low), a.y(bar.High))
				}
			}
		}
	}
	return f
}

// A Histogram counts samples in equal bins. Several samples are laid over each other.
type Histogram struct {
	Title      string
	X          Axis // a range puts what lies beyond it in the outer bins; Log is ignored
	YLabel     string
	Samples    []Sample
	Bins       int // about how many; zero for 30
	References []Reference
}

// A Sample is a named set of observations.
type Sample struct {
	Name   string
	Values []float64
}

func (h Histogram) frame() frame {
	f := frame{title: h.Title, references: h.References}
	h.X.Log = false
	start, step, bins := h.binning()
	counts, heights := make([][]float64, len(h.Samples)), append(referenceValues(h.References, false), 0)
	for i, s := range h.Samples {
		counts[i] = make([]float64, bins)
		for _, v := range s.Values {
			if h.X.takes(v) {
				counts[i][int(min(max((v-start)/step+1e-9, 0), float64(bins-1)))]++
			}
		}
		heights = append(heights, counts[i]...)
		f.legend = append(f.legend, swatch(s.Name, colour(i)))
	}
	f.x = h.X.fit(append(referenceValues(h.References, true), start, start+step*float64(bins)))
	f.y = Axis{Label: h.YLabel}.fit(heights)
	f.paint = func(a area) {
		for i := range counts {
			tone := colour(i)
			if len(counts) > 1 {
				tone = tint(tone, 153)
			}
			for bin, count := range counts[i] {
				if left := start + step*float64(bin); count > 0 {
					fillBox(a.Canvas, tone, a.x(left+0.03*step), a.y(0), a.x(left+0.97*step), a.y(count))
				}
			}
		}
	}
	return f
}

// binning picks bins with round edges, which never split whole numbers unevenly.
func (h Histogram) binning() (start, step float64, bins int) {
	var all []float64
	for _, s := range h.Samples {
		all = append(all, s.Values...)
	}
	low, high := h.X.extent(all)
	fixed := h.X.takes(h.X.Min) && h.X.takes(h.X.Max) && distinct(h.X.Min, h.X.Max)
	if fixed {
		low, high = h.X.Min, h.X.Max
	}
	if h.Bins <= 0 {
		h.Bins = 30
	}
	step = roundStep((high - low) / float64(min(h.Bins, 200)) / 1.5)
	start = math.Floor(low/step) * step
	switch {
	case step <= 1 && allWhole(all):
		step, start = 1, math.Ceil(low)-0.5
	case fixed:
		return start, step, int(math.Ceil((high-start)/step - 1e-9))
	}
	return start, step, max(1, int((high-start)/step)+1)
}
