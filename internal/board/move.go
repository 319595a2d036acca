package board

import "sync"

// A Move is a move in 16 bits. Castling is held as the king going to its own
// rook's square, which serves Chess960 too.
type Move uint16

// NoMove stands for the lack of a move.
const NoMove Move = 0

// MaxMoves is more than the legal moves of any position with 16 pieces a side.
const MaxMoves = 384

const (
	promotionFlag Move = 1 << 14
	enPassantFlag Move = 2 << 14
	castlingFlag  Move = 3 << 14
	flagBits           = castlingFlag
)

func newMove(from, to Square) Move { return Move(from) | Move(to)<<6 }

func newPromotion(from, to Square, k Kind) Move {
	return newMove(from, to) | Move(k-Knight)<<12 | promotionFlag
}

// From returns the square that the piece leaves.
func (m Move) From() Square { return Square(m & 63) }

// To returns the square where the piece lands: for castling, the king's.
func (m Move) To() Square {
	if m.IsCastling() {
		king, _ := castlingSquares(m)
		return king
	}
	return m.aim()
}

func (m Move) aim() Square { return Square(m >> 6 & 63) }

// Promotion returns the kind that a pawn becomes, or NoKind.
func (m Move) Promotion() Kind {
	if m&flagBits != promotionFlag {
		return NoKind
	}
	return Knight + Kind(m>>12&3)
}

// IsCastling reports whether the move castles.
func (m Move) IsCastling() bool { return m&flagBits == castlingFlag }

// IsEnPassant reports whether the move captures en passant.
func (m Move) IsEnPassant() bool { return m&flagBits == enPassantFlag }

// CastlingRook returns the squares that the rook leaves and lands on when m castles.
func CastlingRook(m Move) (from, to Square) {
	_, to = castlingSquares(m)
	return m.aim(), to
}

// CaptureSquare returns the square of the piece that m would capture, which
// differs from m.To() only en passant. It is NoSquare for castling.
func CaptureSquare(m Move) Square {
	switch m & flagBits {
	case castlingFlag:
		return NoSquare
	case enPassantFlag:
		return m.aim() ^ 8
	default:
		return m.aim()
	}
}

func castlingSquares(m Move) (king, rook Square) {
	home := m.From() & 56
	if m.aim() > m.From() {
		return home + 6, home + 5
	}
	return home + 2, home + 3
}

// UCI spells the move for the UCI protocol without allocating. Castling is the
// king onto its rook in Chess960 and wherever the pieces start off their usual
// squares, and the king's two steps otherwise. NoMove is "0000".
func (m Move) UCI(chess960 bool) string {
	if m == NoMove {
		return "0000"
	}
	to := m.aim()
	if m.IsCastling() && !chess960 && m.From().File() == 4 && (to.File() == 0 || to.File() == 7) {
		to = m.To()
	}
	at := (int(m>>12&3)<<12 | int(newMove(m.From(), to))) * 5
	if m.Promotion() != NoKind {
		return moveNames()[at : at+5]
	}
	return moveNames()[at : at+4]
}

// String spells the move as UCI does in standard chess.
func (m Move) String() string { return m.UCI(false) }

var moveNames = sync.OnceValue(func() string {
	names := make([]byte, 0, 5<<14)
	for m := range Move(1 << 14) {
		names = append(append(append(names, m.From().String()...), m.aim().String()...), "nbrq"[m>>12])
	}
	return string(names)
})
