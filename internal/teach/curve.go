package teach

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/swarmchess/swarmchess/internal/atomicfile"
	"github.com/swarmchess/swarmchess/internal/chart"
)

// A Point is one measurement on the learning curve.
type Point struct {
	Round    int `json:"round"`
	Examples int `json:"examples"`
	// TrainingLoss is the cross-entropy over the sampled moves of the examples since the last point.
	TrainingLoss float64 `json:"training_loss"`
	// HeldOut counts the lessons, never trained on, behind the rest. With none, the rest are 0.
	HeldOut int     `json:"held_out"`
	Loss    float64 `json:"loss"`
	// Regret is the mean of the bid points that the collective's choice gives away, by the labels.
	Regret float64 `json:"regret"`
	// Agreement is how often its choice is the teacher's.
	Agreement float64 `json:"agreement"`
}

func writeCurve(dir string, curve []Point) error {
	table := []byte("examples,training_loss,held_out_loss,held_out_regret,held_out_agreement\n")
	training, heldOut := chart.Series{Name: "training (sampled moves)"}, chart.Series{Name: "held out (all moves)", Style: chart.LineWithDots}
	for _, p := range curve {
		table = fmt.Appendf(table, "%d,%.4f,", p.Examples, p.TrainingLoss)
		training.Points = append(training.Points, chart.Point{X: float64(p.Examples), Y: p.TrainingLoss})
		if p.HeldOut == 0 {
			table = append(table, ",,\n"...)
			continue
		}
		table = fmt.Appendf(table, "%.4f,%.2f,%.4f\n", p.Loss, p.Regret, p.Agreement)
		heldOut.Points = append(heldOut.Points, chart.Point{X: float64(p.Examples), Y: p.Loss})
	}
	plot := chart.Plot{Title: "Learning curve", X: chart.Axis{Label: "examples"}, Y: chart.Axis{Label: "cross-entropy"}, Series: []chart.Series{training, heldOut}}
	return errors.Join(
		atomicfile.Write(filepath.Join(dir, "curve.csv"), table),
		atomicfile.Write(filepath.Join(dir, "curve.svg"), []byte(chart.SVG(plot))))
}
