package perception

import (
	"math"

	"github.com/swarmchess/swarmchess/internal/board"
)

const (
	stretchCount = 8
	firstStretch = 20
)

// Levels names the levels of perception at which codelets work, from the concrete to the abstract.
var Levels = [...]string{"squares", "pieces", "mobility", "relations", "roles", "review"}

var levelOf = [jobCount]int{
	lookJob: 0, registerJob: 1, mapJob: 2, relateJob: 2, traceJob: 3, interceptJob: 3, releaseJob: 3,
	nameJob: 4, scoutJob: 4, reviewJob: 5,
}

// A Stretch is where attention went from one codelet to another, both included.
type Stretch struct {
	From int `json:"from"`
	To   int `json:"to"`
	// Squares counts the codelets that attended to each square, and Levels those at each level.
	Squares map[string]int `json:"squares"`
	Levels  map[string]int `json:"levels"`
	// Seen holds the squares that had been looked at by its end.
	Seen []string `json:"seen"`
}

// stretches cuts a run into parts whose ends grow by a constant factor.
func (r *run) stretches(f frame) []Stretch {
	all := make([]Stretch, stretchCount)
	growth, done := float64(r.now)/firstStretch, 0
	for i := range all {
		end := int(math.Round(firstStretch * math.Pow(growth, float64(i)/(stretchCount-1))))
		s := Stretch{From: done + 1, To: end, Squares: map[string]int{}, Levels: map[string]int{}}
		for _, a := range r.acts[done:end] {
			s.Levels[Levels[levelOf[a.job]]]++
			if a.at != board.NoSquare {
				s.Squares[f.square(a.at).String()]++
			}
		}
		s.Seen = board.Names(f.squares(r.seenBy(end)))
		all[i], done = s, end
	}
	return all
}

func (h *history) seenBy(codelet int) (seen squares) {
	for _, l := range h.looks {
		if l.codelet <= codelet {
			seen |= board.Bit(l.at)
		}
	}
	return seen
}
