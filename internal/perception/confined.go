package perception

import (
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/roles"
)

// scoutConfined finds a piece with nowhere to go, now or once it is attacked. It is as intense as the threats to it.
func (w *workspace) scoutConfined(role *Role) bool {
	at, isKing := role.Actor, w.kind(role.Actor) == board.King
	confined := w.scene.Targets(roles.Confined, at) != 0
	cornered := confined && w.scene.Targets(roles.Pinned, at) == 0 // a pin is a role of its own
	role.Targets, role.Intensity = board.Bit(at), faintIntensity
	for threat := range w.threatsBy(w.side(at).Other()) {
		mates := isKing && threat.Concept == Mating
		if mates || threat.verdict.trapped.Has(at) || cornered && threat.target == at && (isKing || threat.Manner == Winning) {
			confined = true
			if threat.Intensity > role.Intensity {
				role.Intensity, role.Partners = threat.Intensity, board.Bit(threat.Actor)
			}
		}
	}
	if !isKing {
		role.Intensity *= restingOnThreat
		return confined
	}
	role.Manner = w.mannerOfCage(at)
	for mask := range (w.holders[Discovering] & w.enemiesOf(at)).Squares() {
		discovery := w.scouted[Discovering][mask]
		urgency := discovery.Intensity
		if w.drivesToSmothering(mask) {
			confined, urgency = true, max(urgency, intensity(decisive, board.Knight, mateValue, 2))
		}
		if discovery.Manner == WithCheck && urgency > role.Intensity {
			role.Intensity, role.Partners = urgency, board.Bit(mask)
		}
	}
	role.Intensity /= restingOnThreat
	return confined
}

func (w *workspace) facesSmotheredMate(king square) bool {
	for threat := range w.threatsBy(w.side(king).Other()) {
		if threat.Concept == Mating && threat.Manner == Smothered {
			return true
		}
	}
	return false
}

func (w *workspace) mannerOfCage(king square) Manner {
	switch {
	case w.risksSmothering(king) || w.facesSmotheredMate(king):
		return Smothered
	case isShutOnEdge(&w.known, king):
		return BackRank
	default:
		return Plain
	}
}

// drivesToSmothering reports whether a knight has a double check to a king that risks smothering: a mate in the making.
func (w *workspace) drivesToSmothering(knight square) bool {
	king := w.scene.Facts[knight].Masked
	return w.kind(knight) == board.Knight && king == w.known.King(w.side(knight).Other()) && king != board.NoSquare &&
		w.playable(knight)&board.KnightAttacks(king) != 0 && w.risksSmothering(king)
}

// risksSmothering reports whether an enemy knight is about to check a king
// where its own men wall it in: on its square, or in a corner to which it can be driven.
func (w *workspace) risksSmothering(king square) bool {
	own := w.known.Side(w.side(king))
	var checks squares
	for cell := range (board.Bit(king) | board.KingAttacks(king)&corners&^own).Squares() {
		if isSmothered(&w.known, king, cell) {
			checks |= board.KnightAttacks(cell)
		}
	}
	for knight := range (w.enemiesOf(king) & w.known.OfKind(board.Knight)).Squares() {
		if (board.KnightAttacks(knight)|board.Bit(knight))&checks != 0 {
			return true
		}
	}
	return false
}

const corners squares = 1<<0 | 1<<7 | 1<<56 | 1<<63
