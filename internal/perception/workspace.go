package perception

import (
	"iter"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/roles"
)

type (
	square  = board.Square
	squares = board.Bitboard
)

// mover is the side to move: a run sees only the standard form.
const mover = board.White

// A workspace is short-term memory. It starts empty, and learns of the board only from codelets that look.
type workspace struct {
	seen  squares
	known board.Layout
	// scene is the reading of the known pieces, and imagined that of the last move pictured.
	scene, imagined roles.Scene
	// edition counts the pieces found. A structure built in an earlier one may have become false.
	edition int

	maps      [64]mobility
	relations [64][64]*relation // by actor and target
	related   [64]squares       // each actor's targets
	aimedAt   [64]squares       // each target's actors
	named     [64]squares       // each actor's targets whose relations are roles
	scouted   [roleCount][64]*Role
	holders   [roleCount]squares
	// rolesChanged is set when a role comes, goes or changes its intensity.
	rolesChanged bool
}

func (w *workspace) side(at square) board.Color { return w.known.At(at).Color() }

func (w *workspace) kind(at square) board.Kind { return w.known.At(at).Kind() }

func (w *workspace) enemiesOf(at square) squares { return w.known.Side(w.side(at).Other()) }

func (w *workspace) register(at square, piece board.Piece) {
	board.Place(&w.known, at, piece)
	w.scene.Read(&w.known, mover)
	w.edition++
}

// picture reads the known pieces after one move. The reading is good until the next picture.
func (w *workspace) picture(from, to square) *roles.Scene {
	layout, piece := w.known, w.known.At(from)
	if piece.Kind() == board.Pawn && board.BackRanks.Has(to) {
		piece = board.NewPiece(piece.Color(), board.Queen)
	}
	board.Place(&layout, from, board.NoPiece)
	board.Place(&layout, to, piece)
	w.imagined.Read(&layout, piece.Color().Other())
	return &w.imagined
}

// playable returns the squares to which a piece can go at once: pins count, and so does a check to its king.
func (w *workspace) playable(at square) squares {
	moves := w.scene.Facts[at].Moves
	if w.side(at) != mover || w.kind(at) == board.King || !w.scene.InCheck() {
		return moves
	}
	checkers := w.scene.Escape.Checkers
	if checkers.Several() {
		return 0
	}
	return moves & (checkers | board.Between(checkers.First(), w.known.King(mover)))
}

// evidence is the share of some squares that has been seen.
func (w *workspace) evidence(of squares) float64 {
	return float64((of & w.seen).Count()) / float64(of.Count())
}

func (w *workspace) build(r *relation) {
	w.relations[r.Actor][r.target] = r
	w.related[r.Actor] |= board.Bit(r.target)
	w.aimedAt[r.target] |= board.Bit(r.Actor)
}

func (w *workspace) destroy(r *relation) {
	w.unname(r)
	w.relations[r.Actor][r.target] = nil
	w.related[r.Actor] &^= board.Bit(r.target)
	w.aimedAt[r.target] &^= board.Bit(r.Actor)
}

func (w *workspace) unname(r *relation) {
	w.rolesChanged = w.rolesChanged || w.isNamed(r)
	w.named[r.Actor] &^= board.Bit(r.target)
}

func (w *workspace) isNamed(r *relation) bool { return w.named[r.Actor].Has(r.target) }

// cast gives a piece a scouted role, or takes it away if role is nil.
func (w *workspace) cast(c Concept, at square, role *Role) {
	w.scouted[c][at], w.rolesChanged = role, true
	if w.holders[c] &^= board.Bit(at); role != nil {
		w.holders[c] |= board.Bit(at)
	}
}

// threatsTo yields the threats that a side aims at a square.
func (w *workspace) threatsTo(target square, by board.Color) iter.Seq[*relation] {
	return func(yield func(*relation) bool) {
		for actor := range (w.aimedAt[target] & w.known.Side(by)).Squares() {
			if r := w.relations[actor][target]; r.isThreat() && !yield(r) {
				return
			}
		}
	}
}

// threatsBy yields all the threats of a side.
func (w *workspace) threatsBy(side board.Color) iter.Seq[*relation] {
	return func(yield func(*relation) bool) {
		for actor := range w.known.Side(side).Squares() {
			for target := range w.related[actor].Squares() {
				if r := w.relations[actor][target]; r.isThreat() && !yield(r) {
					return
				}
			}
		}
	}
}

// appendRoles adds every role to a list.
func (w *workspace) appendRoles(list []*Role) []*Role {
	for actor := range w.known.Occupied().Squares() {
		for target := range w.named[actor].Squares() {
			list = append(list, &w.relations[actor][target].Role)
		}
	}
	for c := firstScouted; c < roleCount; c++ {
		for at := range w.holders[c].Squares() {
			list = append(list, w.scouted[c][at])
		}
	}
	return list
}
