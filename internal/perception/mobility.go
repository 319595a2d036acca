package perception

import "github.com/swarmchess/swarmchess/internal/board"

const (
	// horizon is how many moves ahead a piece's trajectories reach, the blow included.
	horizon = 3
	// longestWalk bounds the maps of kings, which have no horizon.
	longestWalk = 20
	never       = 99
)

// A mobility map says where a piece can be after each number of moves while all else stands still.
type mobility struct {
	// rings[d] are the squares that it first reaches after d moves, and bears[d] those it attacks from there.
	rings, bears [longestWalk]squares
	depth        int
	edition      int
}

// mapOf returns a piece's map, which it first rebuilds if a piece has been found since.
func (w *workspace) mapOf(at square) *mobility {
	m := &w.maps[at]
	if m.edition != w.edition {
		w.chart(m, at, board.Everywhere)
	}
	return m
}

// chart builds a piece's map within some squares. It never passes through a piece or a
// square that an enemy pawn attacks, and its first step is a safe one.
func (w *workspace) chart(m *mobility, at square, within squares) {
	piece := w.known.At(at)
	others := w.known.Occupied() &^ board.Bit(at)
	enemyPawns := w.known.Pieces(piece.Color().Other(), board.Pawn)
	open := within &^ others &^ board.Bit(at)
	limit := horizon
	if piece.Kind() == board.King {
		limit = longestWalk
	}
	if piece.Kind() != board.Pawn {
		open &^= board.Beside(board.Forward(piece.Color().Other(), enemyPawns))
	}
	m.edition, m.depth = w.edition, 0
	for ring := board.Bit(at); ring != 0 && m.depth < limit; m.depth++ {
		m.rings[m.depth], m.bears[m.depth] = ring, attacksOf(piece, ring, others)
		switch {
		case m.depth == 0:
			ring = w.scene.Facts[at].Safe & w.playable(at)
		case piece.Kind() == board.Pawn:
			ring = board.Forward(piece.Color(), ring)
		default:
			ring = m.bears[m.depth]
		}
		ring &= open
		open &^= ring
	}
}

// attacksOf returns the squares that a piece would attack from any of some squares.
func attacksOf(piece board.Piece, from, occupied squares) (attacked squares) {
	for ; from != 0; from &= from - 1 {
		attacked |= board.Attacks(piece, from.First(), occupied)
	}
	return attacked
}

// movesToBear counts the moves before the piece attacks a square, or is never.
func (m *mobility) movesToBear(on square) int {
	for d, bears := range m.bears[:m.depth] {
		if bears.Has(on) {
			return d
		}
	}
	return never
}

// A trajectory is the way by which a piece comes to bear on a square.
type trajectory struct {
	// posts are the squares from which it would bear on it, and firsts the first steps toward them.
	posts, firsts squares
	// path holds every square of one shortest way, both ends included.
	path  squares
	moves int
}

// route finds the shortest trajectories on a map. It reports false if there is none.
func (w *workspace) route(m *mobility, at, target square) (trajectory, bool) {
	steps := m.movesToBear(target)
	if steps == never {
		return trajectory{}, false
	}
	piece, others := w.known.At(at), w.known.Occupied()&^board.Bit(at)
	backward := board.NewPiece(piece.Color().Other(), piece.Kind())
	t := trajectory{posts: m.rings[steps] & board.Attacks(backward, target, others), firsts: board.Bit(target), moves: steps + 1}
	ring, last := t.posts, target
	for d := steps; d >= 0; d-- {
		stop := ring.First()
		if next := ring & board.Attacks(backward, last, others); next != 0 {
			stop = next.First()
		}
		t.path |= board.Bit(last) | board.Between(last, stop) | board.Bit(stop)
		if last = stop; d == 0 {
			break
		}
		t.firsts = ring
		switch {
		case d == 1:
			ring = m.rings[0]
		case piece.Kind() == board.Pawn:
			ring = m.rings[d-1] & board.Forward(backward.Color(), ring)
		default:
			ring = m.rings[d-1] & attacksOf(piece, ring, others)
		}
	}
	return t, true
}

// attackMapOf returns the map on which a piece may look for targets: a tether shrinks it.
func (w *workspace) attackMapOf(at square, spare *mobility) *mobility {
	tether := w.scouted[Tethered][at]
	if tether == nil {
		return w.mapOf(at)
	}
	w.chart(spare, at, tether.Within)
	for d := 1; d < spare.depth; d++ {
		spare.bears[d] &= tether.Within
	}
	return spare
}

// runway returns the squares ahead of a pawn, and how many moves it needs to promote.
func (w *workspace) runway(pawn square) (squares, int) {
	c := w.side(pawn)
	return board.Span(c, board.Bit(pawn)), min(7-board.RelativeRank(c, pawn), 5)
}

// pawnMovesTo counts the moves that a pawn needs to reach a square ahead of it.
func (w *workspace) pawnMovesTo(pawn, to square) int {
	moves := board.Distance(pawn, to)
	if moves > 1 && board.RelativeRank(w.side(pawn), pawn) == 1 {
		moves--
	}
	return moves
}

// tether returns the squares from which a piece still catches a pawn that runs at once.
func (w *workspace) tether(at, pawn square) (within squares) {
	ahead, _ := w.runway(pawn)
	others := w.known.Occupied() &^ board.Bit(at) &^ board.Bit(pawn)
	for stop := range ahead.Squares() {
		near := board.Bit(stop)
		for range w.pawnMovesTo(pawn, stop) {
			near |= attacksOf(w.known.At(at), near&^others|board.Bit(stop), others)
		}
		within |= near
	}
	return within
}
