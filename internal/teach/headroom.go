package teach

import (
	"github.com/swarmchess/swarmchess/internal/kernel"
	"github.com/swarmchess/swarmchess/internal/lesson"
	"github.com/swarmchess/swarmchess/internal/mind/learned"
	"github.com/swarmchess/swarmchess/swarm"
)

const (
	// Play's sums wrap around at 128. This leaves room for positions that are stranger than the sample.
	widestLane = 40
	// sampleVisits is how many visits to games show how wide the lanes are.
	sampleVisits = 400
)

// makeHeadroom narrows each lane that long training has made too wide for play's integers,
// and raises its weights in the hidden layer to match, so that every bid stays as it is.
func (t *trainer) makeHeadroom(d *dealer) error {
	var widths kernel.Vector
	var e example
	w := t.workers[0]
	for n := range min(sampleVisits, len(d.order)) {
		err := d.visit(n, func(game *swarm.Game, l *lesson.Lesson) {
			if w.examine(&e, game, l, nil) {
				w.forward(&e)
				w.widen(&widths)
			}
		})
		if err != nil {
			return err
		}
	}
	t.network.narrow(&widths)
	return nil
}

// widen raises the widths to hold the sums of the last forward pass.
func (l *learner) widen(widths *kernel.Vector) {
	for i := range l.moves {
		for lane, value := range &l.moves[i].total {
			widths[lane] = max(widths[lane], value, -value)
		}
	}
}

// narrow leaves out lane 0, which goes straight to the bid and so is never wide.
func (w weights) narrow(widths *kernel.Vector) {
	for lane := 1; lane < kernel.Lanes; lane++ {
		excess := max(widths[lane]/widestLane, 1)
		for row := range learned.RowCount() {
			w[row][lane] /= excess
		}
		w[balanceRow][lane] /= excess
		for unit := range kernel.Hidden {
			w.layer()[lane][unit] *= excess
		}
	}
}
