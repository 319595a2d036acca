package perception

import (
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/roles"
)

// The shared reading says which pieces fork, skewer and discover, and whom. The
// scouts here add the square that does it, and how much it matters.

func (w *workspace) scoutForking(role *Role) bool {
	at := role.Actor
	if role.Targets = w.scene.Targets(roles.Forking, at); role.Targets == 0 {
		return false
	}
	facts := &w.scene.Facts[at]
	if facts.Fork == 0 {
		return w.weighDoubleThreat(role, w.leastValue(role.Targets))
	}
	for to := range (facts.Safe & w.playable(at)).Squares() {
		if role.Targets&^w.attacksFrom(at, to) == 0 {
			role.Via |= board.Bit(to)
		}
	}
	return w.keepSoundSteps(role) && w.weighDoubleThreat(role, int(facts.Fork))
}

func (w *workspace) scoutSkewering(role *Role) bool {
	at := role.Actor
	behind := w.scene.Targets(roles.Skewering, at)
	if behind == 0 {
		return false
	}
	facts := &w.scene.Facts[at]
	if front := w.frontOf(at, at, behind.First()); front != 0 {
		role.Targets = front | behind
		return w.weighDoubleThreat(role, w.leastValue(role.Targets))
	}
	for to := range (facts.Safe & w.playable(at)).Squares() {
		if front := w.frontOf(at, to, behind.First()); front&(w.known.OfKind(board.King)|w.known.OfKind(board.Queen)) != 0 {
			role.Targets, role.Via = front|behind, role.Via|board.Bit(to)
		}
	}
	return w.keepSoundSteps(role) && w.weighDoubleThreat(role, int(facts.Skewer))
}

// frontOf returns the one enemy that would stand between a slider on a post and a target, if there is just one.
func (w *workspace) frontOf(slider, post, target square) squares {
	front := board.Between(post, target) & w.known.Occupied() &^ board.Bit(slider)
	return when(!front.Several(), front&w.enemiesOf(slider)&w.attacksFrom(slider, post))
}

func (w *workspace) scoutDiscovering(role *Role) bool {
	at := role.Actor
	masked := w.scene.Facts[at].Masked
	if masked == board.NoSquare {
		return false
	}
	gain := int(w.scene.Facts[at].Discovery)
	unmasksCheck := w.kind(masked) == board.King
	if w.scene.Targets(roles.Discovering, at) == 0 && !unmasksCheck {
		return false
	}
	opened := w.known.Occupied() &^ board.Bit(at)
	role.Partners = w.known.Attackers(masked, opened) &^ w.known.Attackers(masked, w.known.Occupied()) & opened & w.known.Side(w.side(at))
	best, second := -never, squares(0)
	for to := range (w.playable(at) &^ board.Line(at, masked)).Squares() {
		p := w.picture(at, to)
		own := p.Threatened(to) &^ board.Bit(masked)
		worth := w.kind(to).Value() - w.costOfDiscovery(p, to, role.Partners.First())
		if own != 0 {
			own = board.Bit(w.dearest(own))
			worth += int(targetValue(w.kind(own.First())))
		}
		if p.InCheck() && p.Escape.Checkers.Several() {
			worth++ // a double check leaves only the king to move
		}
		if worth > best {
			best, second, role.Via = worth, own|board.Bit(to)&w.enemiesOf(at), board.Bit(to)
		}
	}
	role.Targets = board.Bit(masked) | second
	if w.drivesToSmothering(at) {
		gain = max(gain, 1)
	}
	return role.Via != 0 && w.weighDoubleThreat(role, max(min(gain, best), 0))
}

// costOfDiscovery is what the mask or the slider behind it loses at once, if no check gives them time.
func (w *workspace) costOfDiscovery(p *roles.Scene, mask, slider square) int {
	if p.InCheck() {
		return int(max(p.Escape.Gain, 0))
	}
	return int(max(p.Facts[mask].Loss, p.Facts[slider&63].Loss))
}

func (w *workspace) attacksFrom(at, post square) squares {
	return board.Attacks(w.known.At(at), post, w.known.Occupied()&^board.Bit(at))
}

// keepSoundSteps drops the steps on which the piece would be taken after all, and reports whether any is left.
func (w *workspace) keepSoundSteps(role *Role) bool {
	for to := range role.Via.Squares() {
		if w.scene.Exchange(role.Actor, to) < 0 {
			role.Via &^= board.Bit(to)
		}
	}
	return role.Via != 0
}

func (w *workspace) dearest(pieces squares) square {
	dearest := pieces.First()
	for at := range pieces.Squares() {
		if w.kind(at) > w.kind(dearest) {
			dearest = at
		}
	}
	return dearest
}

func (w *workspace) leastValue(pieces squares) int { return w.kind(w.scene.Cheapest(pieces)).Value() }

// weighDoubleThreat gives two threats at once their summed intensity. Unless one of them
// is a check or the prize is large, one move may well meet both.
func (w *workspace) weighDoubleThreat(role *Role, gain int) bool {
	role.Moves, role.Stake = 1, float64(gain)
	if role.Via != 0 {
		role.Moves = 2
	}
	n := exponentOfGain(gain) + w.waits(role.Actor)*role.Moves
	if role.Targets&w.known.OfKind(board.King) != 0 {
		role.Manner = WithCheck
	} else {
		n, role.Stake = n+1, role.Stake/2
	}
	if gain == 0 {
		n++
	}
	for target := range role.Targets.Squares() {
		role.Intensity += intensity(n, w.kind(role.Actor), targetValue(w.kind(target)), role.Moves)
	}
	return true
}
