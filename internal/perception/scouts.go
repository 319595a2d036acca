package perception

import (
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/roles"
)

// scouts holds the test for each scouted role. Given the role's actor, it fills in the rest, or reports false.
var scouts = [roleCount]func(*workspace, *Role) bool{
	Blocker:     (*workspace).scoutBlocker,
	Tethered:    (*workspace).scoutTethered,
	Overloaded:  (*workspace).scoutOverloaded,
	Pinned:      (*workspace).scoutPinned,
	Skewering:   (*workspace).scoutSkewering,
	Forking:     (*workspace).scoutForking,
	Discovering: (*workspace).scoutDiscovering,
	Confined:    (*workspace).scoutConfined,
	Idle:        (*workspace).scoutIdle,
}

// The intensities of roles that make no threat, and rest on none.
const (
	lockedIntensity  = 0.004
	shutOutIntensity = 0.01
	idleIntensity    = 0.03
	faintIntensity   = 0.001
)

// candidates returns the pieces that are of a kind to play a role.
func (w *workspace) candidates(c Concept) squares {
	all, pawns, kings := w.known.Occupied(), w.known.OfKind(board.Pawn), w.known.OfKind(board.King)
	switch c {
	case Skewering:
		return all &^ pawns &^ kings &^ w.known.OfKind(board.Knight)
	case Tethered, Confined, Idle:
		return all &^ pawns
	case Pinned:
		return all &^ kings
	default:
		return all
	}
}

func (w *workspace) scoutBlocker(role *Role) bool {
	at := role.Actor
	blocked := w.scene.Targets(roles.Blocker, at)
	role.Targets, role.Intensity = blocked, faintIntensity
	if pawn := blocked & w.enemiesOf(at); pawn != 0 && w.kind(at) == board.Pawn &&
		w.scene.Targets(roles.Attacker, at)|w.scene.Targets(roles.Attacker, pawn.First()) == 0 {
		role.Targets, role.Manner, role.Intensity = pawn, Locked, lockedIntensity
	}
	return blocked != 0
}

// scoutTethered finds the most urgent pawn that the piece alone can stop.
func (w *workspace) scoutTethered(role *Role) bool {
	var worst *relation
	for threat := range w.threatsBy(w.side(role.Actor).Other()) {
		if threat.Concept == Promoter && threat.verdict.duty.Has(role.Actor) && (worst == nil || threat.Moves < worst.Moves) {
			worst = threat
		}
	}
	if worst == nil {
		return false
	}
	role.Targets, role.Partners, role.Moves = worst.Targets, board.Bit(worst.Actor), worst.Moves
	role.Within = w.tether(role.Actor, worst.Actor)
	role.Intensity = intensity(heldByOne, board.Pawn, promotionValue, worst.Moves)
	return true
}

// scoutOverloaded looks for two duties, on different squares and against different enemies.
// Duties a move away are those of the shared reading. Slower ones are added.
func (w *workspace) scoutOverloaded(role *Role) bool {
	var room [16]*relation
	duties := room[:0]
	for threat := range w.threatsBy(w.side(role.Actor).Other()) {
		if threat.verdict.duty.Has(role.Actor) || threat.verdict.late.Has(role.Actor) && w.holders[Tethered].Has(role.Actor) {
			duties = append(duties, threat)
		}
	}
	for _, lure := range duties {
		for _, blow := range duties {
			if lure.target == blow.target || lure.Actor == blow.Actor || !lure.verdict.duty.Has(role.Actor) {
				continue
			}
			if pair, found := w.overload(role, lure, blow); found && pair.Intensity > role.Intensity {
				*role = pair
			}
		}
	}
	return role.Targets != 0
}

// overload weighs two duties of a piece: the lure draws it away, and then the blow falls.
func (w *workspace) overload(role *Role, lure, blow *relation) (Role, bool) {
	pair := *role
	pair.Targets, pair.Partners = lure.Targets|blow.Targets, board.Bit(lure.Actor)|board.Bit(blow.Actor)
	pair.Manner, pair.Stake, pair.Via = Plain, 0, 0
	if lure.Moves > 1 || blow.Moves > 1 {
		if lure.Concept == Promoter && blow.Concept == Promoter && board.Distance(lure.target, blow.target) < 3 {
			return pair, false // from one place it watches both
		}
		pair.Manner = Slow
	} else {
		left := w.known.Occupied() &^ board.Bit(role.Actor) &^ board.Bit(lure.Actor)
		if board.Attacks(w.known.At(role.Actor), lure.target, left).Has(blow.target) {
			return pair, false // it takes the lure, and still guards
		}
		prize := float64(w.scene.Facts[blow.target].Stake)
		if blow.Concept != Attacker {
			prize = blow.value
		}
		pair.Stake = max(prize+float64(w.scene.Exchange(lure.Actor, lure.target)), 0)
		pair.Via = lure.Via
	}
	n := w.exponentOfOverload(&pair)
	pair.Intensity = intensity(n, w.kind(lure.Actor), lure.value, lure.Moves) + intensity(n, w.kind(blow.Actor), blow.value, blow.Moves)
	if pair.Via != 0 {
		pair.Intensity += pair.Stake * 1e-9 // of the two orders, the one that wins more
	}
	return pair, true
}

// exponentOfOverload is the n to which an overload lifts both of its threats.
func (w *workspace) exponentOfOverload(overload *Role) int {
	switch {
	case overload.Manner == Slow && w.kind(overload.Actor) == board.King && w.isQuiet():
		return fresh
	case overload.Manner == Slow || overload.Stake == 0 || w.side(overload.Actor) == mover:
		return heldByOne
	default:
		return exponentOfGain(int(overload.Stake))
	}
}

// isQuiet reports whether the queens and rooks are gone, so that slow plans have time.
func (w *workspace) isQuiet() bool {
	return w.known.OfKind(board.Queen)|w.known.OfKind(board.Rook) == 0
}

// scoutPinned finds a pin that stands or is one move away. It is as intense as the threat that it helps.
func (w *workspace) scoutPinned(role *Role) bool {
	at := role.Actor
	if role.Targets = w.scene.Targets(roles.Pinned, at); role.Targets != 0 {
		role.Partners = board.Bit(w.scene.Facts[at].Pinner)
		role.Intensity = intensity(heldByOne+1-w.waits(at), w.kind(role.Partners.First()), targetValue(w.kind(at)), 1)
	}
	for threat := range w.threatsBy(w.side(at).Other()) {
		if !threat.verdict.pinned.Has(at) || threat.Intensity <= role.Intensity {
			continue
		}
		if role.Partners == 0 || role.Moves == 2 {
			facts := &w.picture(threat.Actor, threat.Via.First()).Facts[at]
			role.Targets, role.Partners, role.Moves = board.Bit(facts.Shielded), board.Bit(threat.Actor), 2
		}
		role.Intensity = threat.Intensity * restingOnThreat
	}
	if role.Targets&w.known.OfKind(board.King) != 0 {
		role.Manner = WithCheck
	}
	return role.Targets != 0
}

// restingOnThreat sets a role that explains a threat just above that threat.
const restingOnThreat = 1.1

// scoutIdle finds a piece that has no trajectory to any enemy without a pawn's guard.
// A king is expected to find one only in a quiet position.
func (w *workspace) scoutIdle(role *Role) bool {
	if w.kind(role.Actor) == board.King && !w.isQuiet() {
		return false
	}
	m := w.mapOf(role.Actor)
	targets := w.enemiesOf(role.Actor) &^ w.pawnGuarded() &^ w.known.OfKind(board.King)
	for _, bears := range m.bears[:m.depth] {
		if bears&targets != 0 {
			return false
		}
	}
	role.Targets, role.Intensity = board.Bit(role.Actor), faintIntensity
	if w.kind(role.Actor) == board.King {
		role.Intensity = shutOutIntensity
	} else if w.isQuiet() {
		role.Intensity = idleIntensity
	}
	return true
}
