package board

// A Layout is pieces on squares and nothing more: no turn, no rights, perhaps
// no kings. It holds a whole position's pieces, or the few that one piece knows.
type Layout struct {
	byColor [2]Bitboard
	byKind  [8]Bitboard
	squares [64]Piece
}

// At returns the piece on s, or NoPiece.
func (l *Layout) At(s Square) Piece { return l.squares[s&63] }

// Occupied returns the squares of all pieces.
func (l *Layout) Occupied() Bitboard { return l.byColor[White] | l.byColor[Black] }

// Side returns the squares of c's pieces.
func (l *Layout) Side(c Color) Bitboard { return l.byColor[c&1] }

// OfKind returns the squares of both sides' pieces of kind k.
func (l *Layout) OfKind(k Kind) Bitboard { return l.byKind[k&7] }

// Pieces returns the squares of c's pieces of kind k.
func (l *Layout) Pieces(c Color, k Kind) Bitboard { return l.byColor[c&1] & l.byKind[k&7] }

// King returns the square of c's king, or NoSquare if the layout lacks it.
func (l *Layout) King(c Color) Square { return l.Pieces(c, King).First() }

// Attackers returns both sides' pieces that attack s when only the occupied
// squares block sliders.
func (l *Layout) Attackers(s Square, occupied Bitboard) Bitboard {
	return PawnAttacks(Black, s)&l.byColor[White]&l.byKind[Pawn] |
		PawnAttacks(White, s)&l.byColor[Black]&l.byKind[Pawn] |
		KnightAttacks(s)&l.byKind[Knight] | KingAttacks(s)&l.byKind[King] |
		BishopAttacks(s, occupied)&(l.byKind[Bishop]|l.byKind[Queen]) |
		RookAttacks(s, occupied)&(l.byKind[Rook]|l.byKind[Queen])
}

// Material returns c's lead in pawns, by the kinds' customary values.
func Material(l *Layout, c Color) int {
	lead := 0
	for k := Pawn; k < King; k++ {
		lead += k.Value() * (l.Pieces(c, k).Count() - l.Pieces(c.Other(), k).Count())
	}
	return lead
}

// Snipers returns c's sliders that would attack s on an empty board.
func Snipers(l *Layout, c Color, s Square) Bitboard {
	return l.byColor[c&1] & (rays[s&63].diagonal&(l.byKind[Bishop]|l.byKind[Queen]) |
		rays[s&63].straight&(l.byKind[Rook]|l.byKind[Queen]))
}

// Place puts p on s in place of whatever stood there. NoPiece empties it.
func Place(l *Layout, s Square, p Piece) {
	l.remove(s)
	if p != NoPiece {
		l.put(s, p)
	}
}

// Restrict sets dst to the pieces of src that stand on the given squares.
func Restrict(dst, src *Layout, squares Bitboard) {
	*dst = *src
	for hidden := src.Occupied() &^ squares; hidden != 0; hidden &= hidden - 1 {
		dst.squares[hidden.First()&63] = NoPiece
	}
	dst.byColor[White] &= squares
	dst.byColor[Black] &= squares
	for k := Pawn; k <= King; k++ {
		dst.byKind[k] &= squares
	}
}

// Shift moves the pieces as m says. The mover, the victim and a castling rook
// need not be in the layout beforehand.
func Shift(l *Layout, m Move, mover Piece) {
	l.remove(m.From())
	switch m & flagBits {
	case castlingFlag:
		king, rook := castlingSquares(m)
		l.remove(m.aim())
		l.put(king, mover)
		l.put(rook, NewPiece(mover.Color(), Rook))
		return
	case enPassantFlag:
		l.remove(m.aim() ^ 8)
	case promotionFlag:
		mover = NewPiece(mover.Color(), m.Promotion())
	}
	l.remove(m.aim())
	l.put(m.aim(), mover)
}

func (l *Layout) put(s Square, p Piece) {
	bit := Bitboard(1) << (s & 63)
	l.byColor[p.Color()] |= bit
	l.byKind[p.Kind()] |= bit
	l.squares[s&63] = p
}

func (l *Layout) remove(s Square) {
	p, bit := l.squares[s&63], Bitboard(1)<<(s&63)
	l.byColor[p.Color()] &^= bit
	l.byKind[p.Kind()] &^= bit
	l.squares[s&63] = NoPiece
}
