package teach

import (
	"math"
	"math/rand/v2"
	"slices"
	"unsafe"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/kernel"
	"github.com/swarmchess/swarmchess/internal/lesson"
	"github.com/swarmchess/swarmchess/internal/mind/learned"
)

const (
	heads       = 6
	layerRows   = kernel.Lanes * kernel.Hidden / kernel.Lanes
	weightLimit = 24
)

// The rows that follow those of the senses and the hidden layer.
var (
	headsRow   = learned.RowCount() + layerRows
	balanceRow = headsRow + heads
	// quickRow is added to any head for a lesson with quick labels alone. It takes up
	// the blind spots of depth 1, which play does without.
	quickRow = balanceRow + 1
	// centreRow is the mean of what the hidden layer is given. Only teaching needs it.
	centreRow = quickRow + 1
	// driftRow is the mean slope of the balanced lanes, which likewise only teaching needs.
	driftRow = centreRow + 1
)

// weights is the network in floats, or anything else of its shape: the rows of
// the senses, then the hidden layer, then a row for each kind's head, then those
// named above. One shape lets one optimiser treat them all alike.
type weights []kernel.Vector

func newWeights() weights { return make(weights, driftRow+1) }

func addTo(sum, values *kernel.Vector) {
	kernel.AddToRows(unsafe.Slice(sum, 1), []uint16{0}, values, nil)
}

func (w weights) layer() *[kernel.Lanes]kernel.Unit {
	return (*[kernel.Lanes]kernel.Unit)(unsafe.Pointer(&w[learned.RowCount():][:layerRows][0]))
}

// halves reads the row of a head.
func halves(row *kernel.Vector) (bias, output *kernel.Unit) {
	return (*kernel.Unit)(row[:kernel.Hidden]), (*kernel.Unit)(row[kernel.Hidden:])
}

// A span is the rows that one of a genome's tables holds.
type span struct {
	name           string
	first, rows    int
	columns, scale int
}

// spans lists the tables of a network that lacks some groups of senses.
func spans(without []string) (all []span) {
	for _, s := range learned.Senses() {
		if !slices.Contains(without, s.Group()) {
			all = append(all, span{s.Name, s.First, s.Rows, kernel.Lanes, learned.SenseScale})
		}
	}
	return append(all,
		span{learned.HiddenTable, learned.RowCount(), layerRows, kernel.Hidden, learned.HeadScale},
		span{learned.KindsTable, headsRow, heads, kernel.Lanes, learned.HeadScale},
		span{learned.BalanceTable, balanceRow, 1, kernel.Lanes, learned.SenseScale})
}

// newborn returns a network that knows only to count material. Rare senses start
// at zero, so that one never met says nothing.
func newborn(seed uint64, without []string) weights {
	w, random := newWeights(), rand.New(rand.NewPCG(seed, 2))
	spread := map[string]float64{
		"safety.bearing": 0.04, "freedom.safe_squares": 0.04, "place.square": 0.01, "move.victim": 0.05,
		"safety.gains": 0.1, "checks.best": 0.1, learned.OutlookSense: 0.1, learned.ProspectSense: 0.06,
		learned.HiddenTable: 0.06, learned.KindsTable: 0.06,
	}
	for _, s := range spans(without) {
		for row := range s.rows {
			for lane := 1; lane < kernel.Lanes; lane++ {
				w[s.first+row][lane] = float32(spread[s.name] * random.NormFloat64())
			}
			switch s.name {
			case learned.OutlookSense, learned.ForecastSense:
				w[s.first+row][0] = float32(worth(lesson.Centipawns(110*(row-learned.MaxLead))) / 2)
			case learned.KindsTable:
				w[s.first+row] = w[s.first] // the kinds begin alike
			}
		}
	}
	return w
}

// newSenses returns a newborn's rows of the senses that a genome lacks. Rectified parts that began at zero would stay there.
func newSenses(g *genomes.Genome, recipe Recipe) weights {
	w := newborn(recipe.Seed, recipe.Without)
	for _, s := range spans(nil) {
		if slices.ContainsFunc(g.Weights(), func(t genomes.Table) bool { return t.Name == s.name }) {
			clear(w[s.first:][:s.rows])
		}
	}
	return w
}

// weightsOf reads the network of a valid learned genome.
func weightsOf(g *genomes.Genome, without []string) weights {
	w := newWeights()
	for _, s := range spans(without) {
		if at := slices.IndexFunc(g.Weights(), func(t genomes.Table) bool { return t.Name == s.name }); at >= 0 {
			for i, value := range g.Weights()[at].Values {
				w[s.first+i/kernel.Lanes][i%kernel.Lanes] = float32(value) / float32(s.scale)
			}
		}
	}
	return w
}

// tables rounds the network to the integers that play uses.
func (w weights) tables(without []string) (tables []genomes.Table) {
	for _, s := range spans(without) {
		values := make([]int16, 0, s.rows*kernel.Lanes)
		for _, row := range w[s.first:][:s.rows] {
			for _, value := range &row {
				values = append(values, int16(math.Round(float64(value)*float64(s.scale))))
			}
		}
		tables = append(tables, genomes.Table{Name: s.name, Columns: s.columns, Values: values})
	}
	return tables
}
