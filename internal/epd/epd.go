// Package epd reads files of positions: EPD, plain FEN lines, or the games of a PGN file.
package epd

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/notation"
	"github.com/swarmchess/swarmchess/internal/pgn"
)

// A Record is a position with what its file says about it.
type Record struct {
	Position board.Position
	// Chess960 is set if the game is of Chess960 or a castling right needs it.
	Chess960 bool
	// Operations holds the operands of each opcode, without their quotes. Opcodes are in lower case.
	Operations map[string][]string
	// Line is the record's line in an EPD file.
	Line int
	// Game is set for a PGN file. Position is then where the game ends.
	Game *pgn.Game
}

// Text returns the operands of an opcode such as "c0", joined by spaces.
func (r *Record) Text(opcode string) string { return strings.Join(r.Operations[opcode], " ") }

// ID returns the record's id, or else its place in the file, such as "line 7" or "game 3".
func (r *Record) ID() string {
	switch {
	case r.Text("id") != "":
		return r.Text("id")
	case r.Game != nil:
		return "game " + strconv.Itoa(r.Game.Number)
	default:
		return "line " + strconv.Itoa(r.Line)
	}
}

// Moves returns the alternatives that an opcode such as "bm", "am" or "c9" lists, in SAN or UCI notation.
func (r *Record) Moves(opcode string) ([]board.Move, error) {
	var moves []board.Move
	for word := range strings.FieldsSeq(strings.ReplaceAll(r.Text(opcode), ",", " ")) {
		m, err := notation.Parse(&r.Position, word)
		if err != nil {
			return nil, fmt.Errorf("%.80s: %s: %w", r.ID(), opcode, err)
		}
		moves = append(moves, m)
	}
	return moves, nil
}

// Parse reads one line: four fields of FEN, the move counters if it has them,
// and any operations. The opcodes hmvc and fmvn set the counters too.
func Parse(line string) (Record, error) {
	var fen []string
	for len(fen) < 6 {
		field, rest := cutField(line)
		if field == "" || len(fen) >= 4 && !strings.ContainsAny(field[:1], "-0123456789") {
			break
		}
		fen, line = append(fen, field), rest
	}
	operations, err := parseOperations(line)
	r := Record{Operations: operations}
	if halfmoves, number := r.Text("hmvc"), r.Text("fmvn"); len(fen) == 4 && halfmoves+number != "" {
		fen = append(fen, cmp.Or(halfmoves, "0"), cmp.Or(number, "1"))
	}
	var fenErr error
	if r.Position, fenErr = board.ParseFEN(strings.Join(fen, " ")); fenErr != nil || err != nil {
		return Record{}, cmp.Or(fenErr, err)
	}
	r.Chess960 = r.Position.NeedsChess960()
	return r, nil
}

// cutField returns the first word, which a space or a semicolon ends, and what follows it.
func cutField(text string) (field, rest string) {
	text = strings.TrimSpace(text)
	end := strings.IndexFunc(text, func(r rune) bool { return r == ';' || unicode.IsSpace(r) })
	if end < 0 {
		return text, ""
	}
	return text[:end], text[end:]
}

func parseOperations(text string) (map[string][]string, error) {
	operations, opcode := map[string][]string{}, ""
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		var operand string
		switch {
		case text[0] == ';':
			opcode, text = "", text[1:]
			continue
		case opcode == "":
			opcode, text = cutField(text)
			opcode = strings.ToLower(opcode)
			operations[opcode] = []string{}
			continue
		case text[0] == '"':
			var closed bool
			if operand, text, closed = cutQuoted(text[1:]); !closed {
				return nil, fmt.Errorf("%.20q has a quote that is never closed", opcode)
			}
		default:
			operand, text = cutField(text)
		}
		operations[opcode] = append(operations[opcode], operand)
	}
	return operations, nil
}

func cutQuoted(text string) (operand, rest string, closed bool) {
	var unquoted strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '"' {
			return unquoted.String(), text[i+1:], true
		}
		if strings.HasPrefix(text[i:], `\"`) || strings.HasPrefix(text[i:], `\\`) {
			i++
		}
		unquoted.WriteByte(text[i])
	}
	return "", "", false
}
