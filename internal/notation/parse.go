package notation

import (
	"fmt"
	"strings"

	"github.com/swarmchess/swarmchess/internal/board"
)

const (
	shortCastlingFile = 6
	longCastlingFile  = 2
	anyLine           = -1
)

// plain drops what does not tell one move from another, and respells figurines.
var plain = strings.NewReplacer(
	"e.p.", "", "+", "", "#", "", "!", "", "?", "", " ", "", "x", "", "X", "", "×", "", ":", "",
	"-", "", "–", "", "‑", "", "=", "", "/", "", "(", "", ")", "", "†", "", "‡", "",
	"♔", "K", "♕", "Q", "♖", "R", "♗", "B", "♘", "N", "♙", "P",
	"♚", "K", "♛", "Q", "♜", "R", "♝", "B", "♞", "N", "♟", "P",
)

// Parse finds the legal move that text spells. Besides SAN it takes what people
// and programs write: 0-0, wrong or missing marks of check and capture, needless
// origins (Ng1-f3), e8Q, figurines, UCI moves, and the wrong letter case where
// that leaves one reading. The error quotes the text and the position.
func Parse(p *board.Position, text string) (board.Move, error) {
	switch strings.TrimRight(text, "!?+") {
	case "--", "Z0", "0000", "@@@@":
		return board.NoMove, fmt.Errorf("%q is a null move, which chess does not allow", text)
	}
	word := plain.Replace(text)
	found := castlings(p, word)
	// Each reading is tried only if those before it found nothing, so "bc4" is a pawn's move if it can be.
	if len(found) == 0 {
		found = matches(p, word)
	}
	if len(found) == 0 {
		if m, err := p.ParseMove(word); err == nil {
			return m, nil
		}
	}
	if len(found) == 0 && word != "" {
		found = matches(p, strings.ToUpper(word[:1])+strings.ToLower(word[1:]))
	}
	// An illegal move of a bishop must not pass for a move of the b-pawn.
	if len(found) == 0 && (len(word) == 2 || !strings.HasPrefix(word, "B")) {
		found = matches(p, strings.ToLower(word))
	}
	switch len(found) {
	case 0:
		return board.NoMove, fmt.Errorf("%.40q is not a legal move in %s", text, p.FEN())
	case 1:
		return found[0], nil
	default:
		return board.NoMove, fmt.Errorf("%.40q could be %s or %s in %s", text, SAN(p, found[0]), SAN(p, found[1]), p.FEN())
	}
}

func castlings(p *board.Position, word string) []board.Move {
	if len(word) < 2 || len(word) > 3 || strings.Trim(word, "Oo0") != "" {
		return nil
	}
	file := shortCastlingFile
	if len(word) == 3 {
		file = longCastlingFile
	}
	return legalMoves(p, func(m board.Move) bool { return m.IsCastling() && m.To().File() == file })
}

// matches returns the moves that fit [piece][file][rank]square[promotion].
func matches(p *board.Position, word string) []board.Move {
	kind, promotion, file, rank := board.Pawn, board.NoKind, anyLine, anyLine
	if word != "" && kindOf(word[0]) != board.NoKind {
		kind, word = kindOf(word[0]), word[1:]
	}
	if last := len(word) - 1; last >= 2 && word[last] >= 'A' {
		if promotion, word = kindOf(word[last]&^('a'-'A')), word[:last]; promotion == board.NoKind {
			return nil
		}
	}
	if len(word) > 2 && word[0] >= 'a' && word[0] <= 'h' {
		file, word = int(word[0]-'a'), word[1:]
	}
	if len(word) > 2 && word[0] >= '1' && word[0] <= '8' {
		rank, word = int(word[0]-'1'), word[1:]
	}
	to, err := board.ParseSquare(word)
	if err != nil {
		return nil
	}
	if kind == board.Pawn && file == anyLine {
		file = to.File()
	}
	return legalMoves(p, func(m board.Move) bool {
		from := m.From()
		return m.To() == to && !m.IsCastling() && p.At(from).Kind() == kind &&
			(promotion == board.NoKind || m.Promotion() == promotion) &&
			(file == anyLine || from.File() == file) && (rank == anyLine || from.Rank() == rank)
	})
}

func kindOf(letter byte) board.Kind { return board.Kind(strings.IndexByte("PNBRQK", letter) + 1) }

func legalMoves(p *board.Position, fits func(board.Move) bool) (found []board.Move) {
	var buffer [board.MaxMoves]board.Move
	for _, m := range p.AppendMoves(buffer[:0]) {
		if fits(m) {
			found = append(found, m)
		}
	}
	return found
}
