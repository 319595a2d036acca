package optimise

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

var summit = Point{0.2, 0.9, 0, 0.6, 1, 0.35}

func distance(p Point) float64 {
	inside := slices.Clone(p)
	for i, x := range inside {
		inside[i] = min(max(x, 0), 1)
	}
	return floats.Distance(inside, summit, 2)
}

func newCloud(population int) *CMA {
	return NewCMA(slices.Repeat(Point{0.5}, len(summit)), 0.24, population, func(int, int) float64 { return 0 })
}

func climb(o Optimiser, generations int, lots *rand.Rand, fitness func(Point) float64) {
	for range generations {
		generation := o.Ask(lots)
		for i, c := range generation {
			if !c.Known {
				generation[i].Fitness = fitness(c.Point)
			}
		}
		o.Tell(generation)
	}
}

func TestBothOptimisersClimbAHill(t *testing.T) {
	for _, o := range []Optimiser{newCloud(24), &Genetic{Dimensions: len(summit), Population: 24}} {
		climb(o, 150, rand.New(rand.NewPCG(1, 1)), func(p Point) float64 { return -distance(p) })
		if d := distance(o.Favourite()); d > 0.05 {
			t.Errorf("%T ends at %.2f, which is %.2f from the summit", o, o.Favourite(), d)
		}
	}
}

func TestTheCloudLearnsFromSingleWinsAndLosses(t *testing.T) {
	for seed := range uint64(5) {
		cloud, lots := newCloud(100), rand.New(rand.NewPCG(seed, 1))
		climb(cloud, 80, lots, func(p Point) float64 {
			return math.Floor(lots.Float64() + 0.6*math.Exp(-2*distance(p)))
		})
		if d := distance(cloud.Favourite()); d > 0.2 {
			t.Errorf("seed %d ends %.2f from the summit, having started 0.88 from it", seed, d)
		}
	}
}

func TestAGenerationOfEqualsLeavesTheCloudAlone(t *testing.T) {
	cloud := newCloud(8)
	climb(cloud, 3, rand.New(rand.NewPCG(1, 1)), func(Point) float64 { return 0.1 })
	if !reflect.DeepEqual(cloud, newCloud(8)) {
		t.Errorf("the cloud became %+v", cloud)
	}
}

func TestTiedCoordinatesMoveTogether(t *testing.T) {
	cloud := NewCMA(Point{0.5, 0.5}, 0.1, 4000, func(int, int) float64 { return 0.8 })
	covariance := 0.0
	for _, c := range cloud.Ask(rand.New(rand.NewPCG(1, 1))) {
		covariance += (c.Point[0] - 0.5) * (c.Point[1] - 0.5) / 4000
	}
	if math.Abs(covariance-0.008) > 0.001 {
		t.Errorf("the covariance is %.4f, want 0.8 × 0.1²", covariance)
	}
}

func TestChildrenAreCrossedAtOnePointAndATenthMutated(t *testing.T) {
	const genes = 13
	g := &Genetic{Dimensions: genes, Population: 2000, Parents: []Candidate{
		{Point: slices.Repeat(Point{2}, genes), Fitness: 0.7}, {Point: slices.Repeat(Point{3}, genes)},
	}}
	generation := g.Ask(rand.New(rand.NewPCG(1, 1)))
	if elite := generation[0]; !elite.Known || elite.Fitness != 0.7 || !slices.Equal(elite.Point, g.Parents[0].Point) {
		t.Errorf("the elite is %+v", elite)
	}
	mutated, crossed := 0, 0
	for _, child := range generation[1:] {
		inherited := slices.DeleteFunc(slices.Clone(child.Point), func(x float64) bool { return x <= 1 })
		mutated += genes - len(inherited)
		stretches := len(slices.Compact(inherited))
		if crossed += stretches - 1; stretches > 2 || child.Known {
			t.Fatalf("a child is %+v", child)
		}
	}
	if rate := float64(mutated) / (1999 * genes); math.Abs(rate-0.1) > 0.01 || crossed < 1500 {
		t.Errorf("%.3f of the genes mutated, and %d of 1999 children have two parents", rate, crossed)
	}
}

func TestAnOptimiserSurvivesJSON(t *testing.T) {
	for saved, read := range map[Optimiser]Optimiser{newCloud(8): &CMA{}, &Genetic{Dimensions: len(summit), Population: 8}: &Genetic{}} {
		climb(saved, 5, rand.New(rand.NewPCG(1, 1)), distance)
		text, err := json.Marshal(saved)
		if err != nil || json.Unmarshal(text, read) != nil || read.Check(len(summit)) != nil || read.Check(len(summit)+1) == nil {
			t.Fatalf("%T does not come back from %s (%v)", saved, text, err)
		}
		for _, o := range []Optimiser{saved, read} {
			climb(o, 5, rand.New(rand.NewPCG(2, 2)), distance)
		}
		if !slices.Equal(saved.Favourite(), read.Favourite()) {
			t.Errorf("%T goes on to %v, and to %v once read back", saved, saved.Favourite(), read.Favourite())
		}
	}
}
