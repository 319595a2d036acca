package board

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// StartFEN is the usual start of a game.
const StartFEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

const (
	maxPiecesASide = 16
	maxMoveCounter = 1_000_000
)

// Start returns the usual start of a game.
func Start() Position {
	p, _ := ParseFEN(StartFEN) // a constant, which the tests read
	return p
}

// ParseFEN reads a position in FEN, Shredder FEN or X-FEN. The move counters
// may be missing. Castling rights and an en passant square that the board
// cannot back are dropped. The error quotes the text and names the fault.
func ParseFEN(text string) (Position, error) {
	var p Position
	if err := p.readFields(strings.Fields(text)); err != nil {
		return Position{}, fmt.Errorf("bad FEN %.120q: %w", text, err)
	}
	return p, nil
}

func (p *Position) readFields(fields []string) error {
	if len(fields) < 4 || len(fields) > 6 {
		return fmt.Errorf("%d fields, want 4 to 6", len(fields))
	}
	if err := p.readPieces(fields[0]); err != nil {
		return err
	}
	switch strings.ToLower(fields[1]) {
	case "w":
	case "b":
		p.turn = Black
	default:
		return fmt.Errorf("the side to move is %.10q, want w or b", fields[1])
	}
	if err := p.validate(); err != nil {
		return err
	}
	if err := p.readCastling(fields[2]); err != nil {
		return err
	}
	if err := p.readEnPassant(fields[3]); err != nil {
		return err
	}
	for i, field := range fields[4:] {
		n, err := strconv.Atoi(field)
		if err != nil || n < 0 || n > maxMoveCounter {
			return fmt.Errorf("a move counter is %.20q, want 0 to %d", field, maxMoveCounter)
		}
		*[2]*int32{&p.halfmoves, &p.fullmoves}[i] = int32(n)
	}
	p.fullmoves = max(p.fullmoves, 1)
	return nil
}

func (p *Position) readPieces(field string) error {
	ranks := strings.Split(field, "/")
	if len(ranks) != 8 {
		return fmt.Errorf("%d ranks, want 8", len(ranks))
	}
	for i, letters := range ranks {
		file, rank := 0, 7-i
		for _, letter := range letters {
			if letter >= '1' && letter <= '8' {
				file += int(letter - '0')
				continue
			}
			piece := strings.IndexRune(pieceLetters, letter)
			if piece <= 0 {
				return fmt.Errorf("%q on rank %d is not a piece", letter, rank+1)
			}
			if file < 8 {
				p.put(SquareAt(file, rank), Piece(piece))
			}
			file++
		}
		if file != 8 {
			return fmt.Errorf("rank %d has %d squares, want 8", rank+1, file)
		}
	}
	return nil
}

func (p *Position) validate() error {
	for _, c := range [2]Color{White, Black} {
		if kings := p.Pieces(c, King).Count(); kings != 1 {
			return fmt.Errorf("%v has %d kings, want 1", c, kings)
		}
		if pieces := p.Side(c).Count(); pieces > maxPiecesASide {
			return fmt.Errorf("%v has %d pieces, want at most %d", c, pieces, maxPiecesASide)
		}
	}
	if stray := p.byKind[Pawn] & BackRanks; stray != 0 {
		return fmt.Errorf("a pawn stands on %v, on a back rank", stray.First())
	}
	if p.Attackers(p.King(p.turn.Other()), p.Occupied())&p.Side(p.turn) != 0 {
		return errors.New("the side that is not to move is in check")
	}
	return nil
}

func (p *Position) readCastling(field string) error {
	if field == "-" {
		return nil
	}
	for _, letter := range field {
		c, upper := White, letter
		if letter >= 'a' {
			c, upper = Black, letter-'a'+'A'
		}
		king := p.King(c)
		var rook Square
		switch {
		case upper == 'K' || upper == 'Q':
			rook = p.outermostRook(c, upper == 'K')
		case upper >= 'A' && upper <= 'H':
			rook = SquareAt(int(upper-'A'), 7*int(c))
		default:
			return fmt.Errorf("%q is not a castling right", letter)
		}
		if RelativeRank(c, king) == 0 && p.Pieces(c, Rook).Has(rook) {
			p.castling = p.castling&^p.wing(c, rook > king) | Bit(rook)
		}
	}
	return nil
}

// wing returns c's home squares on one side of its king.
func (p *Position) wing(c Color, kingside bool) Bitboard {
	below := Bit(p.King(c)) - 1
	if kingside {
		return RankSet(7*int(c)) &^ below
	}
	return RankSet(7*int(c)) & below
}

func (p *Position) outermostRook(c Color, kingside bool) Square {
	rooks := p.Pieces(c, Rook) & p.wing(c, kingside)
	for kingside && rooks.Several() {
		rooks &= rooks - 1
	}
	return rooks.First()
}

func (p *Position) readEnPassant(field string) error {
	p.enPassant = NoSquare
	if field == "-" {
		return nil
	}
	s, err := ParseSquare(strings.ToLower(field))
	if err != nil {
		return fmt.Errorf("the en passant square is %.10q, want a square or -", field)
	}
	if RelativeRank(p.turn, s) == 5 && p.Pieces(p.turn.Other(), Pawn).Has(s^8) &&
		p.Occupied()&(Bit(s)|Bit(Ahead(p.turn, s))) == 0 && p.enPassantTakers(s) != 0 {
		p.enPassant = s
	}
	return nil
}

// DropChess960Castling removes the castling rights that standard chess cannot have.
func (p *Position) DropChess960Castling() {
	p.castling &= fileA | fileH
	for _, c := range [2]Color{White, Black} {
		if p.King(c).File() != 4 {
			p.castling &^= p.Side(c)
		}
	}
}

// FEN writes the position in X-FEN, which is plain FEN for standard chess. The
// en passant square appears only when the capture is legal.
func (p *Position) FEN() string {
	text := make([]byte, 0, 90)
	for rank := 7; rank >= 0; rank-- {
		for file := range 8 {
			piece, last := p.At(SquareAt(file, rank)), len(text)-1
			switch {
			case piece != NoPiece:
				text = append(text, pieceLetters[piece])
			case file > 0 && text[last] < '8':
				text[last]++
			default:
				text = append(text, '1')
			}
		}
		text = append(text, '/')
	}
	text[len(text)-1] = ' '
	text = p.appendCastling(append(text, "wb"[p.turn], ' '))
	return string(fmt.Appendf(text, " %v %d %d", p.enPassant, p.halfmoves, p.fullmoves))
}

func (p *Position) appendCastling(text []byte) []byte {
	if p.castling == 0 {
		return append(text, '-')
	}
	for _, c := range [2]Color{White, Black} {
		for i, kingside := range [2]bool{true, false} {
			rook := (p.castling & p.wing(c, kingside)).First()
			if rook == NoSquare {
				continue
			}
			letter := "KQ"[i]
			if rook != p.outermostRook(c, kingside) {
				letter = 'A' + byte(rook.File())
			}
			text = append(text, letter+byte(c)*('a'-'A'))
		}
	}
	return text
}
