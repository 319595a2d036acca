package swarm

import "github.com/swarmchess/swarmchess/internal/board"

// The nouns of chess.
type (
	// A Square is a square: a1 is 0, h1 is 7 and h8 is 63. It has File, Rank and String.
	Square = board.Square
	// Squares is a set of squares, bit N for square N. It has Has, Count, Several, First and Squares.
	Squares = board.Bitboard
	// A Color is a side. It has Other and String.
	Color = board.Color
	// A Kind is a kind of piece, or 0 for none. It has Value and String.
	Kind = board.Kind
	// A Piece is a kind and a side, or 0 for none. It has Kind, Color and String.
	Piece = board.Piece
	// A Move is a move, or 0 for none. It has From, To, Promotion, IsCastling, IsEnPassant, UCI and String.
	Move = board.Move
	// A Layout is some pieces on their squares. It has At, Occupied, Side, OfKind,
	// Pieces, King and Attackers, and no way to list or make moves.
	Layout = board.Layout
)

// NoSquare is the first square of an empty set, and the square of a king that a layout lacks.
const NoSquare = board.NoSquare

// The sides.
const (
	White = board.White
	Black = board.Black
)

// The kinds of piece.
const (
	Pawn   = board.Pawn
	Knight = board.Knight
	Bishop = board.Bishop
	Rook   = board.Rook
	Queen  = board.Queen
	King   = board.King
)
