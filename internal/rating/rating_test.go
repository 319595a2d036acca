package rating

import (
	"encoding/json"
	"math"
	"testing"

	"pgregory.net/rapid"
)

var example = []Anchored{
	{1608, Sample{8, 14, 58, 40, 80}},
	{1742, Sample{20, 30, 70, 40, 40}},
	{1923, Sample{80, 40, 58, 14, 8}},
}

func TestKnownValues(t *testing.T) {
	middle := example[1].Sample
	lead, fit, wins := middle.Difference(), Fit(example...), Wilson(380, 400)
	normalised, _ := middle.Normalised()
	llr, verdict := SPRT{0, 20, 0.05, 0.05}.Test(middle)
	long, longVerdict := SPRT{0.5, 2.5, 0.05, 0.05}.Test(Sample{223, 9863, 21279, 10037, 246})
	_, upper := SPRT{0, 20, 0.05, 0.05}.Bounds()
	for _, c := range []struct {
		name              string
		got, want, within float64
	}{
		{"score", middle.Score().Value, 0.5625, 1e-12},
		{"Elo", lead.Elo, 43.66, 0.005},
		{"low Elo", *lead.Low, 14.07, 0.005},
		{"high Elo", *lead.High, 73.89, 0.005},
		{"normalised Elo", normalised, 50.36, 0.005},
		{"superiority", middle.Superiority(), 0.9981, 0.00005},
		{"LLR", llr, 2.8887, 0.00005},
		{"LLR of a long test", long, -3.07, 0.005},
		{"upper bound", upper, 2.9444, 0.00005},
		{"first rung alone", example[0].Estimate().Elo, 1765.66, 0.005},
		{"last rung alone", example[2].Estimate().Elo, 1765.34, 0.005},
		{"rating", fit.Elo, 1773.08, 0.005},
		{"margin", *fit.High - fit.Elo, 18.55, 0.005},
		{"low win rate", wins.Low, 0.9240, 0.00005},
		{"high win rate", wins.High, 0.9674, 0.00005},
	} {
		if !(math.Abs(c.got-c.want) <= c.within) {
			t.Errorf("%s = %v, want %v", c.name, c.got, c.want)
		}
	}
	if verdict != Undecided || longVerdict != AcceptElo0 {
		t.Errorf("verdicts = %s and %s, want undecided and H0", verdict, longVerdict)
	}
}

func TestOneSidedSamplesGiveBounds(t *testing.T) {
	for got, want := range map[string]string{
		Sample{0, 0, 0, 0, 50}.Difference().Signed():         "above +446",
		Sample{50, 0, 0}.Difference().Signed():               "below -446",
		Sample{0, 0, 50, 0, 0}.Difference().Signed():         "+0 (-95 to +95)",
		NewPairs().Difference().Signed():                     "unknown",
		Fit(Anchored{1000, Sample{0, 0, 0, 0, 50}}).String(): "above 1446",
		Fit(Anchored{1000, Sample{50, 0, 0, 0, 0}}).String(): "below 554",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEverySampleGivesFiniteMirroredFigures(t *testing.T) {
	counts := rapid.OneOf(rapid.Just(0), rapid.IntRange(0, 3), rapid.IntRange(0, 1e6))
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.SampledFrom([]int{3, 5}).Draw(t, "size")
		s := Sample(rapid.SliceOfN(counts, size, size).Draw(t, "counts"))
		normalised, _ := s.Normalised()
		llr, _ := SPRT{0, 5, 0.05, 0.05}.Test(s)
		// JSON refuses NaN and infinity.
		if _, err := json.Marshal([]any{s.Score(), s.Difference(), s.Superiority(), normalised, llr, Fit(Anchored{1500, s})}); err != nil {
			t.Fatal(err)
		}
		if score := s.Score(); score.Low > score.Value || score.Value > score.High || score.Low >= score.High {
			t.Fatalf("score = %+v", score)
		}
		if a, b := s.Difference().Elo, s.Reversed().Difference().Elo; math.Abs(a+b) > 1e-4 {
			t.Fatalf("Elo = %v, but %v for the opponent", a, b)
		}
	})
}
