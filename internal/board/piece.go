package board

// A Color is a side.
type Color uint8

// The two sides.
const (
	White Color = iota
	Black
)

// Other returns the opposing side.
func (c Color) Other() Color { return c ^ 1 }

// String returns "white" or "black".
func (c Color) String() string { return [2]string{"white", "black"}[c&1] }

// A Kind is a kind of piece, whatever its side.
type Kind uint8

// The kinds, cheapest first.
const (
	NoKind Kind = iota
	Pawn
	Knight
	Bishop
	Rook
	Queen
	King
)

var (
	kindNames  = [8]string{"", "pawn", "knight", "bishop", "rook", "queen", "king"}
	kindValues = [8]int{Pawn: 1, Knight: 3, Bishop: 3, Rook: 5, Queen: 9}
)

// String returns the kind's name in lower case.
func (k Kind) String() string { return kindNames[k&7] }

// Value returns the kind's customary worth in pawns. A king has none.
func (k Kind) Value() int { return kindValues[k&7] }

// A Piece is a kind and a side.
type Piece uint8

// NoPiece is what an empty square holds.
const NoPiece Piece = 0

const pieceLetters = ".PNBRQK..pnbrqk."

// NewPiece returns c's piece of kind k.
func NewPiece(c Color, k Kind) Piece { return Piece(c)<<3 | Piece(k) }

// Color returns the piece's side.
func (p Piece) Color() Color { return Color(p>>3) & 1 }

// Kind returns the piece's kind.
func (p Piece) Kind() Kind { return Kind(p & 7) }

// String returns the piece's FEN letter, or "." for NoPiece.
func (p Piece) String() string { return pieceLetters[p&15 : p&15+1] }
