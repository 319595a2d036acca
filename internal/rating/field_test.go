package rating

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

func TestAFieldOfOneIsTheFitToItsAnchors(t *testing.T) {
	var meetings []Meeting
	anchors := map[int]float64{}
	for i, rung := range example {
		meetings, anchors[i+1] = append(meetings, Meeting{0, i + 1, rung.Sample}), rung.Anchor
	}
	if got, want := FitField(4, meetings, anchors)[0], Fit(example...); math.Abs(got.Elo-want.Elo) > 1e-4 || math.Abs(*got.Low-*want.Low) > 1e-4 {
		t.Errorf("the rating is %s, want %s", got, want)
	}
}

func TestAChainAddsUpLeadsAndErrors(t *testing.T) {
	link := example[1].Sample // +43.66, with a standard error of 15.22
	got := fmt.Sprint(FitField(7, []Meeting{
		{0, 1, link}, {1, 2, link}, {2, 3, Sample{0, 0, 0, 0, 50}}, {3, 4, link}, {5, 0, Sample{0, 0, 0, 0, 50}}, {6, 0, NewPairs()},
	}, map[int]float64{0: 1000}))
	if want := "[1000 (1000 to 1000) 956 (927 to 986) 913 (870 to 955) below 467 unknown above 1446 unknown]"; got != want {
		t.Errorf("the ratings are %s, want %s", got, want)
	}
}

func TestTheIntervalsOfAChainCoverTheTruth(t *testing.T) {
	const players, gap, runs = 6, 200, 400
	random, covered := rand.New(rand.NewPCG(1, 2)), 0
	for range runs {
		var meetings []Meeting
		for a := range players {
			for b := a + 1; b < min(a+3, players); b++ {
				m := Meeting{a, b, NewGames()}
				for range 100 { // each half point is a lot of its own, which makes draws
					p := Expected(float64(b-a) * gap)
					m.Sample[int(p+random.Float64())+int(p+random.Float64())]++
				}
				meetings = append(meetings, m)
			}
		}
		if last := FitField(players, meetings, map[int]float64{0: 1320})[players-1]; *last.Low < 320 && 320 < *last.High {
			covered++
		}
	}
	if share := Wilson(covered, runs); share.Low > 0.95 || share.High < 0.95 {
		t.Errorf("the last player's interval held its true rating in %s of the runs, want 95%%", share)
	}
}

func TestEveryFieldEarnsThePointsThatItsRatingsExpect(t *testing.T) {
	counts := rapid.SliceOfN(rapid.OneOf(rapid.Just(0), rapid.IntRange(0, 3), rapid.IntRange(0, 1000)), 5, 5)
	rapid.Check(t, func(t *rapid.T) {
		players := rapid.IntRange(2, 6).Draw(t, "players")
		anchors := rapid.MapOfN(rapid.IntRange(0, players-1), rapid.Float64Range(0, 3200), 0, 2).Draw(t, "anchors")
		var meetings []Meeting
		for a := range players {
			for b := range a {
				if rapid.Bool().Draw(t, "met") {
					meetings = append(meetings, Meeting{a, b, counts.Draw(t, "counts")})
				}
			}
		}
		ratings, rated := FitField(players, meetings, anchors), newField(players, meetings, anchors).rated
		if _, err := json.Marshal(ratings); err != nil { // JSON refuses NaN and infinity
			t.Fatal(err)
		}
		surplus := make([]float64, players)
		for _, m := range meetings {
			if mean, _ := m.Sample.moments(); rated[m.A] && rated[m.B] {
				points := float64(m.Sample.Games()) * (mean - Expected(ratings[m.A].Elo-ratings[m.B].Elo))
				surplus[m.A], surplus[m.B] = surplus[m.A]+points, surplus[m.B]-points
			}
		}
		for player, r := range ratings {
			if _, fixed := anchors[player]; !fixed && math.Abs(surplus[player]) > 1e-3 || rated[player] != (r.Low != nil && r.High != nil) {
				t.Fatalf("player %d of %v has %g points more than expected", player, ratings, surplus[player])
			}
		}
	})
}
