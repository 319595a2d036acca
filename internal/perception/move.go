package perception

import (
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/lot"
	"github.com/swarmchess/swarmchess/internal/roles"
)

// The worth, in pawns, of what is not material.
const (
	mateWorth = 1000
	// desertion is the cost of letting a pawn run to promotion.
	desertion = 6
	// planShare is how much of a threat's stake a step toward it earns.
	planShare = 0.9
	// leaning lets the most intense role choose among moves that win and lose nothing.
	leaning = 0.2
)

// A choice is a legal move, with the role that it serves, if any.
type choice struct {
	move  board.Move
	worth float64
	role  *Role
	lot   uint64
}

// choose returns the legal move that best serves the roles. Each move is pictured once, and no reply is tried.
func (r *run) choose(position *board.Position, f frame, seed uint64) choice {
	var best choice
	all := r.appendRoles(nil)
	for _, move := range position.Moves() {
		from, to := f.square(move.From()), f.square(move.To())
		next := *position
		next.Play(move)
		c := choice{move: move, lot: lot.Mix(seed, uint64(from), uint64(to), uint64(move.Promotion()))}
		c.role, c.worth = r.served(all, from, to)
		switch {
		case next.CanMove():
			c.worth += r.balance(position, &next, move, f, c.role)
		case next.InCheck():
			c.worth += mateWorth
		default:
			c.worth = -float64(board.Material(&position.Layout, position.Turn()))
		}
		if best.move == board.NoMove || c.worth > best.worth || c.worth == best.worth && c.lot > best.lot {
			best = c
		}
	}
	return best
}

// served returns the role that a move best serves, and what that is worth.
func (r *run) served(all []*Role, from, to square) (best *Role, worth float64) {
	for _, role := range all {
		plays := role.Actor == from
		if role.Concept == Overloaded {
			plays = role.Partners.Has(from) && r.side(role.Actor) != mover && r.relations[from][to] != nil && r.relations[from][to].Moves == 1
		}
		if !plays || !role.Via.Has(to) {
			continue
		}
		gain := leaning * role.Intensity / (1 + role.Intensity)
		switch {
		case role.Concept == Overloaded:
			gain += planShare * role.Stake
		case role.Concept == Promoter && role.Stake == 0 && r.tethers(from):
			continue // it serves where it stands, and running would only lose it
		case role.Concept == Guardian || role.Concept == Interceptor:
			if role.Manner != Sole || role.Moves == 1 {
				continue
			}
		case role.Moves > 1 || role.Concept == Mating:
			gain += planShare * role.Stake
		}
		if gain > worth {
			best, worth = role, gain
		}
	}
	return best, worth
}

// tethers reports whether a pawn ties down an enemy.
func (w *workspace) tethers(pawn square) bool {
	for at := range w.holders[Tethered].Squares() {
		if w.scouted[Tethered][at].Partners.Has(pawn) {
			return true
		}
	}
	return false
}

// balance is what a move takes, less what it leaves to be taken, mated or promoted.
func (r *run) balance(before, after *board.Position, move board.Move, f frame, served *Role) float64 {
	from, to := f.square(move.From()), f.square(move.To())
	gain := board.Material(&after.Layout, before.Turn()) - board.Material(&before.Layout, before.Turn())
	layout := f.layout(&after.Layout)
	p := &r.imagined
	p.Read(&layout, mover.Other())
	enemy := &p.Sides[mover.Other()]
	loss := int(max(enemy.Gain, enemy.Promotion))
	switch {
	case p.InCheck():
		loss = int(max(p.Escape.Gain, 0))
		if served == nil || served.Stake < 1 {
			loss = max(loss, int(enemy.Gain)/2)
		}
	case enemy.Check >= roles.LastingMate:
		loss = mateValue
	}
	if served != nil && served.Stake > 0 && loss < mateValue &&
		(served.Concept == Overloaded || served.Concept == Discovering && p.InCheck() || served.isForcedMate()) {
		gain, loss = max(gain-loss, 0), 0 // the stake has counted what the exchange costs
	}
	if tether := r.scouted[Tethered][from]; tether != nil && !tether.Partners.Has(to) && !tether.Within.Has(to) {
		loss = max(loss, desertion)
	}
	return float64(gain - loss)
}
