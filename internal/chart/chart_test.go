package chart

import (
	"encoding/xml"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

type drawing struct {
	Groups []drawing `xml:"g"`
	Texts  []string  `xml:"text"`
}

func (d drawing) texts() []string {
	for _, group := range d.Groups {
		d.Texts = append(d.Texts, group.texts()...)
	}
	return d.Texts
}

// textsOf draws a chart, which must be sound XML with finite coordinates, and returns its lettering.
func textsOf(t rapid.TB, c Chart) []string {
	t.Helper()
	svg := SVG(c)
	var d drawing
	if err := xml.Unmarshal([]byte(svg), &d); err != nil || strings.Contains(svg, "NaN") || strings.Contains(svg, "Inf") {
		t.Fatalf("%+v is drawn unsoundly (%v):\n%s", c, err, svg)
	}
	return d.texts()
}

func TestAnyDataIsDrawn(t *testing.T) {
	number := rapid.OneOf(rapid.Float64(), rapid.Float64Range(-3, 3),
		rapid.SampledFrom([]float64{0, 1, 1, 1e17, math.NaN(), math.Inf(1), math.Inf(-1)}))
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(number, 0, 4).Draw(t, "values")
		axis := Axis{Min: number.Draw(t, "min"), Max: number.Draw(t, "max"), Log: rapid.Bool().Draw(t, "log")}
		references := []Reference{{At: number.Draw(t, "reference"), Vertical: rapid.Bool().Draw(t, "vertical")}}
		series, bars := Series{Style: Style(rapid.IntRange(0, 3).Draw(t, "style"))}, BarSeries{}
		for _, v := range values {
			low, high := number.Draw(t, "low"), number.Draw(t, "high")
			series.Points, bars.Bars = append(series.Points, Point{v, v, low, high}), append(bars.Bars, Bar{v, low, high})
		}
		textsOf(t, Plot{X: axis, Y: axis, Series: []Series{series}, References: references})
		textsOf(t, Bars{Y: axis, Series: []BarSeries{bars}, References: references})
		textsOf(t, Histogram{X: axis, Samples: []Sample{{Values: values}}, References: references})
		textsOf(t, HeatMap{Rows: []string{"a"}, Values: [][]float64{values, nil}})
	})
}

func TestEmptyChartsKeepTheirTitlesAsText(t *testing.T) {
	const title = `<script>"a" & b</script>`
	for _, c := range []Chart{Plot{Title: title}, Bars{Title: title}, Histogram{Title: title}, HeatMap{Title: title}} {
		if texts := textsOf(t, c); !slices.Contains(texts, title) {
			t.Errorf("%T shows %q, want its title", c, texts)
		}
	}
}

func TestTicksAreRound(t *testing.T) {
	for _, c := range []struct {
		axis   Axis
		values []float64
		want   string
	}{
		{Axis{}, []float64{0, 3}, "0 1 2 3"},
		{Axis{Min: 0.4, Max: 0.7}, nil, "0.40 0.45 0.50 0.55 0.60 0.65 0.70"},
		{Axis{Percent: true}, []float64{0, 1}, "0% 20% 40% 60% 80% 100%"},
		{Axis{Log: true}, []float64{1, 100}, "1 2 5 10 20 50 100"},
	} {
		var labels []string
		for _, tick := range c.axis.fit(c.values).ticks {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("%+v over %v has ticks %q, want %q", c.axis, c.values, got, c.want)
		}
	}
}

func TestInkFollowsThePage(t *testing.T) {
	if svg := SVG(Plot{}); strings.Contains(svg, "#000000") || !strings.Contains(svg, "stroke:currentColor") {
		t.Errorf("black would vanish on a dark page:\n%s", svg)
	}
}

func TestLongCategoriesAreWrapped(t *testing.T) {
	texts := textsOf(t, Bars{Categories: []string{"a rather long category name", "b", "c", "d", "e"}})
	if !slices.Contains(texts, "a rather long category") || !slices.Contains(texts, "name") {
		t.Errorf("the chart shows %q", texts)
	}
}
