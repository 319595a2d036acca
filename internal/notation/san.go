// Package notation spells and reads moves in standard algebraic notation (SAN),
// for standard chess and Chess960 alike.
package notation

import (
	"encoding/binary"
	"math/bits"

	"github.com/notnil/chess"

	"github.com/swarmchess/swarmchess/internal/board"
)

// SAN spells a move, which it trusts to be legal, such as "Nbd7", "exd8=Q+" or "O-O".
func SAN(p *board.Position, m board.Move) string {
	after := *p
	after.Play(m)
	switch {
	case !after.InCheck():
		return unmarked(p, m)
	case after.CanMove():
		return unmarked(p, m) + "+"
	default:
		return unmarked(p, m) + "#"
	}
}

// FromUCI respells a move of a trace or an engine. Text that is no legal move comes back as it is.
func FromUCI(p *board.Position, text string) string {
	m, err := p.ParseMove(text)
	if err != nil {
		return text
	}
	return SAN(p, m)
}

func unmarked(p *board.Position, m board.Move) string {
	if m.IsCastling() {
		if m.To().File() == shortCastlingFile {
			return "O-O"
		}
		return "O-O-O"
	}
	position := sketch(p, m)
	move, err := chess.UCINotation{}.Decode(position, m.String())
	if err != nil {
		return m.String()
	}
	return chess.AlgebraicNotation{}.Encode(position, move)
}

// sketch hands notnil only what decides the spelling: the pieces of the mover's
// kind that can go to the square, and a victim. It lists every move of the
// position that it is given, which on a full board costs ten times as much.
func sketch(p *board.Position, m board.Move) *chess.Position {
	var buffer [board.MaxMoves]board.Move
	var rivals board.Bitboard
	for _, other := range p.AppendMoves(buffer[:0]) {
		if other.To() == m.To() && !other.IsCastling() && p.At(other.From()) == p.At(m.From()) {
			rivals |= board.Bit(other.From())
		}
	}
	// Its binary form: White's sets from king to pawn, then Black's, then five bytes of state.
	const setSize, blackPawns = 8, 11
	var data [12*setSize + 5]byte
	put := func(index int, set board.Bitboard) {
		binary.BigEndian.PutUint64(data[index*setSize:], bits.Reverse64(uint64(set)))
	}
	put(int(board.King-p.At(m.From()).Kind()), rivals)
	if p.Victim(m) != board.NoKind {
		put(blackPawns, board.Bit(m.To()))
	}
	position := &chess.Position{}
	_ = position.UnmarshalBinary(data[:]) // only a wrong length fails
	return position
}
