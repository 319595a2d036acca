package explain

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/swarmchess/swarmchess/internal/epd"
	"github.com/swarmchess/swarmchess/internal/pgn"
)

// FromFEN returns a game that starts at a position and goes on with moves, which
// are written as in PGN or in UCI notation. The FEN may be a line of EPD.
func FromFEN(fen, moves string, chess960 bool) (*pgn.Game, error) {
	record, err := epd.Parse(fen)
	if err != nil {
		return nil, err
	}
	// KQkq is sloppy more often than it is Chess960, so only the files of rooks speak for themselves.
	if fields := strings.Fields(fen); !chess960 && strings.Trim(fields[2], "KQkq") == "" {
		record.Position.DropChess960Castling()
	}
	start := pgn.Game{Start: record.Position, Chess960: chess960 || record.Position.NeedsChess960()}
	tags, _, _ := strings.Cut(start.String(), "\n\n")
	game, err := FromFile(strings.NewReader(tags+"\n\n"+moves), 1)
	if bad, ok := errors.AsType[*pgn.GameError](err); ok {
		err = bad.Err // its line is not one that the user wrote
	}
	return game, err
}

// FromFile returns the game of a PGN file with the given number, from 1, or
// that position of an EPD file. Faults in the others do not matter.
func FromFile(r io.Reader, number int) (*pgn.Game, error) {
	count := 0
	var last error
	for record, err := range epd.Read(r) {
		if count, last = count+1, err; count < number {
			continue
		}
		if err != nil || record.Game != nil {
			return record.Game, err
		}
		return &pgn.Game{Start: record.Position, Chess960: record.Chess960}, nil
	}
	if _, ofOneGame := errors.AsType[*pgn.GameError](last); last != nil && !ofOneGame {
		return nil, last
	}
	return nil, fmt.Errorf("there is no game %d: it holds %d", number, count)
}
