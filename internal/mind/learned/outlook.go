package learned

import (
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/roles"
)

// threats is how the two sides' standing threats bear on each other, in pawns. The enemy is to move.
type threats struct {
	// lasting is our best threat that outlives their best capture, and stuck our best on a piece that cannot flee.
	lasting, stuck int8
	// burden is what their best capture leaves unguarded, and sequel what it goes on to threaten.
	burden, sequel int8
	// loaded is their best capture that lands with a fork.
	loaded int8
	// desperado is the most that our best prey can take with it, and preySquares its safe squares.
	desperado   int8
	preySquares int
}

func (p *picture) weighThreats() (t threats) {
	ours, theirs := &p.Sides[p.us&1], &p.Sides[p.them&1]
	prey, taker := theirs.Prey, board.NoSquare
	if prey != board.NoSquare {
		taker, t.burden = p.Facts[prey&63].Taker, roles.MateStake
		for from := range p.Facts[prey&63].Attackers.Squares() {
			if from == taker || p.Exchange(from, prey) > 0 {
				t.burden = min(t.burden, p.Burden(from, prey))
			}
		}
	}
	for at := range (p.Side(p.us) & theirs.Held).Squares() {
		if f := &p.Facts[at&63]; f.Loss > 0 && int(f.Loss) == p.At(at).Kind().Value() {
			best, second := p.Sequel(f.Taker, at)
			if t.loaded = max(t.loaded, f.Loss+second); at == prey {
				t.sequel = best
			}
		}
	}
	for at := range (p.Side(p.them) & ours.Held).Squares() {
		f := &p.Facts[at&63]
		if at == taker || f.Taker == prey {
			continue
		}
		t.lasting = max(t.lasting, f.Loss)
		if f.Loss > 0 && (f.Safe == 0 || f.Pinner != board.NoSquare) {
			// Another guard would still leave it to a cheaper attacker.
			t.stuck = max(t.stuck, min(f.Loss, int8(p.At(at).Kind().Value()-p.At(f.Taker).Kind().Value())))
		}
	}
	if ours.Prey != board.NoSquare {
		f := &p.Facts[ours.Prey&63]
		t.preySquares, t.desperado = f.Safe.Count(), p.Dearest(f.Moves&p.Side(p.us))
	}
	return t
}

// expectedGain is a first guess at what the standing threats come to.
func (p *picture) expectedGain(t *threats) int8 {
	ours, theirs := &p.Sides[p.us&1], &p.Sides[p.them&1]
	sure := max(ours.SecondGain, t.stuck, ours.Skewer)
	switch taken := max(theirs.Gain, theirs.Promotion); {
	case p.InCheck() && (p.Escape.Gain > 0 || p.Escape.Gain == 0 && p.Escape.Takers != 0):
		return -p.Escape.Gain
	case p.InCheck():
		return max(-p.Escape.Gain, ours.Gain, ours.Skewer)
	case theirs.CheckingGain > 0:
		return min(t.lasting-taken, -theirs.CheckingGain)
	case taken > 0:
		return min(t.lasting-taken, sure)
	default:
		return sure
	}
}

// forecast is a second guess, which also counts deserted duties and what is in the air.
func (p *picture) forecast(t *threats, expected int8) int8 {
	ours, theirs, e := &p.Sides[p.us&1], &p.Sides[p.them&1], &p.Escape
	if p.InCheck() {
		if e.Flights == 0 && e.Blockers == 0 && e.Outnumbered {
			return roles.KingPrize
		}
		if expected < 0 {
			return expected + max(e.Deserts, t.lasting)
		}
		return max(expected, e.Deserts)
	}
	switch {
	case theirs.Check == roles.Mate:
		return -roles.KingPrize
	case theirs.Check == roles.LastingMate:
		return min(expected, 0) - roles.MateStake/2
	case theirs.Gain > 0:
		expected = min(expected+t.burden, max(expected, 0))
	case ours.Check >= roles.LastingMate:
		expected = max(expected, ours.Gain) // they cannot meet both
	}
	for _, trick := range [...]int8{theirs.WithCheck, theirs.InTheAir - t.lasting, theirs.Combination - t.lasting, t.loaded - max(t.lasting, t.burden)} {
		if trick > 0 {
			expected = min(expected, -trick)
		}
	}
	return expected
}
