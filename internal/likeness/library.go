package likeness

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/epd"
)

// mostPositions keeps a search within memory, and within an hour or so.
const mostPositions = 1_000_000

// A Candidate is a position of a file.
type Candidate struct {
	Position board.Position
	// ID is the EPD id, or else its place in the file.
	ID string
	// Game is the number of the game that it comes from, or 0 in an EPD file.
	Game int
}

// ReadCandidates returns the positions of an EPD file, or every position of a PGN file's games, each
// once. A bad line or game is a fault and the rest is read, but a file with no position is an error.
func ReadCandidates(ctx context.Context, r io.Reader) (all []Candidate, faults []error, err error) {
	met := map[uint64]bool{}
	for record, err := range epd.Read(r) {
		switch {
		case ctx.Err() != nil:
			return nil, nil, ctx.Err()
		case err != nil:
			faults = append(faults, err)
		case record.Game == nil:
			all = append(all, Candidate{Position: record.Position, ID: record.ID()})
		default:
			for plies, position := range record.Game.Positions() {
				if !met[position.Key()] {
					met[position.Key()] = true
					all = append(all, Candidate{position, placeInGame(&record, plies), record.Game.Number})
				}
			}
		}
		if len(all)+len(faults) > mostPositions {
			return nil, nil, fmt.Errorf("it has more than %d positions: split it", mostPositions)
		}
	}
	if len(all) == 0 {
		if len(faults) > 0 {
			return nil, nil, faults[0]
		}
		return nil, nil, errors.New("it holds no position")
	}
	return all, faults, nil
}

// placeInGame names a position as players do, such as "game 3, move 21 for black".
func placeInGame(record *epd.Record, plies int) string {
	start := &record.Game.Start
	plies += int(start.Turn())
	return fmt.Sprintf("game %d, move %d for %v", record.Game.Number, start.MoveNumber()+plies/2, board.Color(plies%2))
}
