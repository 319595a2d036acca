package perception

import (
	"slices"
	"testing"

	"github.com/swarmchess/swarmchess/internal/epd"
)

// Win at Chess is other people's work, so it lives beside the checkout.
func TestTheMoveSolvesSomeOfWinAtChess(t *testing.T) {
	records, err := epd.ReadFile("../../../shared/data/wac.epd")
	if err != nil {
		t.Skip(err)
	}
	solved := 0
	for _, record := range records {
		best, _ := record.Moves("bm")
		if move, err := record.Position.ParseMove(Perceive(&record.Position, 1).Move); err == nil && slices.Contains(best, move) {
			solved++
		}
	}
	if t.Logf("%d of %d", solved, len(records)); solved < len(records)/10 {
		t.Error("want a tenth or more")
	}
}
