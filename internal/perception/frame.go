package perception

import "github.com/swarmchess/swarmchess/internal/board"

// A frame turns a position into its standard form: White to move, and the lesser of
// its two mirror images. A run sees only that form, so a position, its mirror image and
// their twins with colours swapped all get the same run. A frame is its own inverse.
type frame struct {
	swapped, mirrored bool
}

func standardForm(position *board.Position) (frame, board.Layout) {
	plain := frame{swapped: position.Turn() == board.Black}
	mirror := frame{swapped: plain.swapped, mirrored: true}
	a, b := plain.layout(&position.Layout), mirror.layout(&position.Layout)
	for s := range board.Everywhere.Squares() {
		if b.At(s) < a.At(s) {
			return mirror, b
		}
		if a.At(s) < b.At(s) {
			break
		}
	}
	return plain, a
}

func (f frame) layout(l *board.Layout) (turned board.Layout) {
	for s := range l.Occupied().Squares() {
		board.Place(&turned, f.square(s), f.piece(l.At(s)))
	}
	return turned
}

func (f frame) square(s board.Square) board.Square {
	if s == board.NoSquare {
		return s
	}
	if f.swapped {
		s ^= 56
	}
	if f.mirrored {
		s ^= 7
	}
	return s
}

func (f frame) squares(set board.Bitboard) (turned board.Bitboard) {
	for s := range set.Squares() {
		turned |= board.Bit(f.square(s))
	}
	return turned
}

func (f frame) piece(p board.Piece) board.Piece {
	if !f.swapped {
		return p
	}
	return board.NewPiece(p.Color().Other(), p.Kind())
}

func (f frame) role(r Role) Role {
	r.Actor, r.Targets, r.Partners, r.Via = f.square(r.Actor), f.squares(r.Targets), f.squares(r.Partners), f.squares(r.Via)
	r.Within = f.squares(r.Within)
	return r
}
