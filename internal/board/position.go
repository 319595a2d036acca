package board

import (
	"fmt"
	"math/bits"
	"strings"
)

// A Position is a valid state of a game. It is a small value: copy it freely.
// The zero value is not valid; start from Start or ParseFEN.
type Position struct {
	Layout
	castling  Bitboard // the rooks that may still castle
	turn      Color
	enPassant Square // set only when the capture is legal
	halfmoves int32
	fullmoves int32
}

// Turn returns the side to move.
func (p *Position) Turn() Color { return p.turn }

// CastlingRooks returns the squares of the rooks that may still castle.
func (p *Position) CastlingRooks() Bitboard { return p.castling }

// Halfmoves counts the plies since the last capture or pawn move.
func (p *Position) Halfmoves() int { return int(p.halfmoves) }

// MoveNumber returns the number of the move to be played, from 1.
func (p *Position) MoveNumber() int { return int(p.fullmoves) }

// Checkers returns the pieces that give check to the side to move.
func (p *Position) Checkers() Bitboard {
	return p.Attackers(p.King(p.turn), p.Occupied()) & p.Side(p.turn.Other())
}

// InCheck reports whether the side to move is in check.
func (p *Position) InCheck() bool { return p.Checkers() != 0 }

// Victim returns the kind that m captures, or NoKind.
func (p *Position) Victim(m Move) Kind {
	if m.IsCastling() {
		return NoKind
	}
	return p.At(CaptureSquare(m)).Kind()
}

// NeedsChess960 reports whether a castling right is one that standard chess lacks.
func (p *Position) NeedsChess960() bool {
	for rook := range p.castling.Squares() {
		if !(fileA | fileH).Has(rook) || p.King(p.At(rook).Color()).File() != 4 {
			return true
		}
	}
	return false
}

// Play makes a move, which it trusts to be legal.
func (p *Position) Play(m Move) {
	from, to, us := m.From(), m.aim(), p.turn
	mover := p.At(from)
	p.halfmoves++
	if mover.Kind() == Pawn || p.Side(us.Other()).Has(to) {
		p.halfmoves = 0
	}
	Shift(&p.Layout, m, mover)
	p.castling &^= Bit(from) | Bit(to)
	if mover.Kind() == King {
		p.castling &^= RankSet(7 * int(us))
	}
	p.fullmoves += int32(us)
	p.turn = us.Other()
	p.enPassant = NoSquare
	if mover.Kind() == Pawn && from^to == 16 && p.enPassantTakers(to^8) != 0 {
		p.enPassant = to ^ 8
	}
}

// Key is equal for positions that count as the same under the repetition rule.
func (p *Position) Key() uint64 {
	key := uint64(p.turn)<<8 | uint64(p.enPassant)
	stir := func(b Bitboard) {
		high, low := bits.Mul64(key^uint64(b)^0xa0761d6478bd642f, 0x9e3779b97f4a7c15)
		key = high ^ low
	}
	stir(0)
	stir(p.castling)
	stir(p.byColor[White])
	for k := Pawn; k <= King; k++ {
		stir(p.byKind[k])
	}
	return key
}

// ParseMove finds the legal move that text spells in UCI notation, in either
// letter case. Castling may be the king's two steps or the king onto its rook.
func (p *Position) ParseMove(text string) (Move, error) {
	var buffer [MaxMoves]Move
	castling := NoMove
	for _, m := range p.AppendMoves(buffer[:0]) {
		if strings.EqualFold(m.UCI(true), text) {
			return m, nil
		}
		if m.IsCastling() && Distance(m.From(), m.To()) > 1 && strings.EqualFold(newMove(m.From(), m.To()).String(), text) {
			castling = m
		}
	}
	if castling == NoMove {
		return NoMove, fmt.Errorf("%.40q is not a legal move in %s", text, p.FEN())
	}
	return castling, nil
}

// Diagram draws the pieces as text, White at the bottom.
func Diagram(l *Layout) string {
	var text strings.Builder
	for rank := 7; rank >= 0; rank-- {
		fmt.Fprintf(&text, "%d ", rank+1)
		for file := range 8 {
			text.WriteString(" " + l.At(SquareAt(file, rank)).String())
		}
		text.WriteByte('\n')
	}
	return text.String() + "   a b c d e f g h\n"
}
