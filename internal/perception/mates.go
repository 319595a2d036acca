package perception

import (
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/roles"
)

// mateCandidates returns the squares on which a piece may give a check that leaves no
// flight: those of the shared reading, and any that unmasks a check by a friend.
func (w *workspace) mateCandidates(at square) squares {
	if w.side(at) != mover && w.scene.InCheck() {
		return 0
	}
	candidates := w.scene.Targets(roles.Mating, at)
	if masked := w.scene.Facts[at].Masked; masked != board.NoSquare && w.kind(masked) == board.King {
		candidates = ^board.Line(at, masked)
	}
	return candidates & w.playable(at)
}

// imagineMate pictures the check, and fills in the relation if the king has no flight.
func (w *workspace) imagineMate(r *relation) bool {
	p := w.picture(r.Actor, r.target)
	if !p.InCheck() || p.Escape.Flights != 0 {
		return false
	}
	king := p.King(p.ToMove)
	unmasked := p.Escape.Checkers &^ board.Bit(r.target)
	if unmasked != 0 && p.Escape.Takers|realBlockers(p) != 0 {
		return false // every move of the mask would count, and none of them mates
	}
	r.Concept, r.value, r.Moves, r.Via = Mating, mateValue, 1, board.Bit(r.target)
	r.path = board.Bit(r.Actor) | board.Between(r.Actor, r.target) | board.Bit(r.target) | board.Bit(king)
	switch kind := p.At(r.target).Kind(); {
	case unmasked != 0:
		r.Manner, r.Partners = Discovered, unmasked
	case kind == board.Knight && isSmothered(&p.Layout, king, king), w.smothers(r, p.Escape.Takers):
		r.Manner = Smothered
	case isShutOnEdge(&p.Layout, king) && r.target.Rank() == king.Rank() && kind >= board.Rook:
		r.Manner = BackRank
	case board.Distance(r.target, king) == 1:
		r.Manner, r.Partners = Supported, p.Facts[r.target].Defenders
	}
	return true
}

// walls returns the squares that are lastingly shut to a king: those of its own men, and those that enemy pawns attack.
func walls(l *board.Layout, king square) squares {
	c := l.At(king).Color()
	return l.Side(c)&^board.Bit(king) | board.Beside(board.Forward(c.Other(), l.Pieces(c.Other(), board.Pawn)))
}

// isSmothered reports whether a king on a cell would have walls on all sides but one at most, with two or more of its own men among them.
func isSmothered(l *board.Layout, king, cell square) bool {
	around, shut := board.KingAttacks(cell), walls(l, king)
	return !(around &^ shut).Several() && (around & shut & l.Side(l.At(king).Color())).Several()
}

// smothers reports whether the one piece that can take a check would wall in its own king, with a knight ready to check.
func (w *workspace) smothers(r *relation, takers squares) bool {
	enemies := w.enemiesOf(r.Actor)
	king := w.known.King(w.side(r.Actor).Other())
	if takers == 0 || takers.Several() || board.KingAttacks(king)&^(walls(&w.known, king)&^takers) != r.Targets {
		return false
	}
	for knight := range (w.known.Pieces(w.side(r.Actor), board.Knight) &^ board.Bit(r.Actor)).Squares() {
		for post := range (w.scene.Facts[knight].Moves & board.KnightAttacks(king)).Squares() {
			if w.known.Attackers(post, w.known.Occupied())&enemies&^takers == 0 {
				return true
			}
		}
	}
	return false
}

// isShutOnEdge reports whether a king is on its first or last rank, behind two or more of its own men.
func isShutOnEdge(l *board.Layout, king square) bool {
	front := board.KingAttacks(king) &^ board.BackRanks
	return board.BackRanks.Has(king) && (front & l.Side(l.At(king).Color())).Several()
}

// realBlockers returns the pieces that can block the check in a picture without being taken with the same mate.
func realBlockers(p *roles.Scene) (blockers squares) {
	king, checker := p.King(p.ToMove), p.Escape.Checkers.First()
	for from := range p.Escape.Blockers.Squares() {
		for to := range (p.Facts[from].Moves & board.Between(checker, king)).Squares() {
			bearing := p.Attackers(to, p.Occupied()&^board.Bit(from)&^board.Bit(checker)) &^ board.Bit(from) &^ board.Bit(checker)
			guards := bearing & p.Side(p.ToMove)
			if bearing != guards {
				guards &^= board.Bit(king)
			}
			if guards != 0 {
				blockers |= board.Bit(from)
			}
		}
	}
	return blockers
}

func (w *workspace) judgeMate(r *relation) verdict {
	pinned := w.pinnedGuards(r)
	p := w.picture(r.Actor, r.target)
	if !p.InCheck() {
		return verdict{n: futile}
	}
	blockers := realBlockers(p)
	v := verdict{holders: p.Escape.Takers | blockers, pinned: pinned, n: harmless}
	switch {
	case v.holders == 0:
		v.n, v.stake = decisive, mateValue
	case blockers == 0 && (p.Escape.Outnumbered || w.smothers(r, p.Escape.Takers)):
		v.n, v.stake = decisive, mateValue/2
	case !v.holders.Several():
		v.n, v.duty = heldByOne, v.holders
	}
	if w.side(r.Actor) != mover {
		v.n = max(v.n+1, fresh)
	}
	return v
}
