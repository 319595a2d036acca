package perception

import (
	"github.com/swarmchess/swarmchess/internal/board"
)

// asideImagination is how well a way can be imagined when a friend must first step aside.
const asideImagination = 0.3

// A relation ties a piece to a square that it can attack, guard, promote on or mate on.
// Its Role is what it becomes when it is named.
type relation struct {
	Role
	target square
	// posts and path are those of its trajectory.
	posts, path squares
	imagination float64
	value       float64 // of the target
	n           int
	edition     int
	// verdict is good for a threat once it is judged.
	verdict verdict
	judged  bool
}

func (r *relation) isThreat() bool {
	return r.Concept == Attacker || r.Concept == Promoter || r.Concept == Mating
}

// setExponent changes n, and with it the intensity.
func (w *workspace) setExponent(r *relation, n int) {
	r.n, r.Intensity = n, intensity(n, w.kind(r.Actor), r.value, r.Moves)
	w.rolesChanged = w.rolesChanged || w.isNamed(r)
}

// inReach returns the squares to which a piece may have a relation worth tracing.
func (w *workspace) inReach(at square) squares {
	var spare mobility
	m, facts := w.attackMapOf(at, &spare), &w.scene.Facts[at]
	friends, enemies := w.known.Side(w.side(at))&^w.known.OfKind(board.King), w.enemiesOf(at)
	reach := facts.Attacks&(friends|enemies) | w.mateCandidates(at) | w.promotionSquare(at)
	for d := 1; d < m.depth; d++ {
		reach |= m.bears[d] & w.weakPawns() & enemies
	}
	if m.depth > 1 {
		reach |= m.bears[1] & (enemies&^w.known.OfKind(board.Pawn) | friends&w.weakPawns())
	}
	return reach &^ board.Bit(at)
}

// pawnGuarded returns the pieces that a pawn of their own side guards.
func (w *workspace) pawnGuarded() (guarded squares) {
	for c := range board.Color(2) {
		guarded |= w.known.Side(c) & board.Beside(board.Forward(c, w.known.Pieces(c, board.Pawn)))
	}
	return guarded
}

func (w *workspace) weakPawns() squares { return w.known.OfKind(board.Pawn) &^ w.pawnGuarded() }

func (w *workspace) promotionSquare(at square) squares {
	if !w.scene.IsPassed(at) {
		return 0
	}
	ahead, _ := w.runway(at)
	return ahead & board.BackRanks
}

// imagine proposes the relation of a piece to a square, by what is known so far. It reports false if there is none.
func (w *workspace) imagine(at, target square) (relation, bool) {
	r := relation{
		Role:   Role{Actor: at, Targets: board.Bit(target)},
		target: target, imagination: 1, edition: w.edition,
	}
	var found bool
	switch {
	case w.mateCandidates(at).Has(target) && w.imagineMate(&r):
		found = true
	case w.promotionSquare(at).Has(target):
		found = w.imaginePromotion(&r)
	case w.imagineAnswer(&r):
		found = true
	case w.enemiesOf(at).Has(target):
		found = w.imagineAttack(&r)
	case w.known.At(target) != board.NoPiece && w.kind(target) != board.King && target != at:
		r.Concept, r.value = Guardian, targetValue(w.kind(target))
		found = w.follow(&r, w.mapOf(at), target)
	}
	return r, found
}

func (w *workspace) follow(r *relation, m *mobility, to square) bool {
	t, found := w.route(m, r.Actor, to)
	if found {
		r.posts, r.path, r.Via, r.Moves = t.posts, t.path, t.firsts, t.moves
	}
	return found
}

func (w *workspace) imagineAttack(r *relation) bool {
	var spare mobility
	r.Concept, r.value = Attacker, targetValue(w.kind(r.target))
	if w.kind(r.Actor) == board.King && w.kind(r.target) == board.King {
		return false
	}
	return w.follow(r, w.attackMapOf(r.Actor, &spare), r.target)
}

func (w *workspace) imaginePromotion(r *relation) bool {
	ahead, moves := w.runway(r.Actor)
	r.Concept, r.value, r.Moves = Promoter, promotionValue, moves
	r.path, r.Via = ahead|board.Bit(r.Actor), ahead&w.playable(r.Actor)
	if via := r.Via; via.Several() {
		r.Via = via &^ board.Forward(w.side(r.Actor), board.Bit(r.Actor))
	}
	switch friends := ahead & w.known.Side(w.side(r.Actor)); {
	case friends.Several() || friends&w.known.OfKind(board.Pawn) != 0:
		return false
	case friends != 0:
		r.imagination = asideImagination
	}
	return true
}

// imagineAnswer proposes the relation by which a piece meets an enemy mate or promotion on the square.
func (w *workspace) imagineAnswer(r *relation) bool {
	for threat := range w.threatsTo(r.target, w.side(r.Actor).Other()) {
		if threat.Concept == Attacker || !threat.verdict.holders.Has(r.Actor) {
			continue
		}
		r.Concept, r.value, r.Moves = Interceptor, threat.value, 1
		r.path, r.Partners = threat.path|board.Bit(r.Actor), board.Bit(threat.Actor)
		// A slider behind the other piece bears on the square already.
		bears := board.Attacks(w.known.At(r.Actor), r.Actor, w.known.Occupied()&^board.Bit(threat.Actor))
		if threat.Concept == Promoter {
			if stop := w.catches(r.Actor, threat.Actor); stop != board.NoSquare && stop != r.Actor && !bears.Has(stop) {
				w.follow(r, w.mapOf(r.Actor), stop)
			}
		} else if bears.Has(r.target) {
			r.Concept = Guardian
		}
		return true
	}
	return false
}
