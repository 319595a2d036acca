package arena

import (
	"testing"
	"time"

	"github.com/swarmchess/swarmchess/internal/board"
)

func TestParseTimeControl(t *testing.T) {
	for text, want := range map[string]string{
		"10+0.1": "10+0.1", "2:30": "150", "40/60+1": "40/60+1", "0.5": "0.5",
		"": "-", "0+1": "-", "0/60": "-", "-5": "-", "1+-1": "-", "NaN": "-", "1e30": "-", "10s": "-",
	} {
		if got, err := ParseTimeControl(text); got.String() != want || (err != nil) != (want == "-") {
			t.Errorf("%q = %s, %v; want %s", text, got, err, want)
		}
	}
}

func FuzzParseTimeControl(f *testing.F) {
	f.Add("40/2:30.5+0.25")
	f.Fuzz(func(t *testing.T, text string) {
		if c, err := ParseTimeControl(text); err == nil {
			if again, err := ParseTimeControl(c.String()); again != c || c.Base <= 0 || c.Increment < 0 {
				t.Fatalf("%q = %+v, and again %+v, %v", text, c, again, err)
			}
		}
	})
}

func TestTheClockAddsIncrementsAndPeriods(t *testing.T) {
	const s = time.Second
	c := TimeControl{Moves: 2, Base: 10 * s, Increment: s, Margin: s}.start()
	for _, step := range []struct {
		spent, left time.Duration
		toGo        int
	}{{4 * s, 7 * s, 1}, {8 * s, 11 * s, 2}} {
		inTime := c.charge(board.Black, step.spent)
		if shown := c.show(board.Black); !inTime || shown.Left != [2]time.Duration{10 * s, step.left} || shown.MovesToGo != step.toGo {
			t.Fatalf("after %v: in time %t, %+v", step.spent, inTime, shown)
		}
	}
	if c.charge(board.Black, 12*s+1) {
		t.Error("a move past the margin was in time")
	}
}
