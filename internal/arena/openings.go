package arena

import (
	_ "embed"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/epd"
)

//go:generate go run ./makeopenings

//go:embed openings.txt
var builtinText string

// An Opening is a start and the moves that are played for both sides. The zero value is the usual start.
type Opening struct {
	FEN   string   `json:"fen,omitempty"`
	Moves []string `json:"moves,omitempty"`
}

// Game returns the game at the end of the opening.
func (o Opening) Game() (*board.Game, error) {
	start := board.Start()
	if o.FEN != "" {
		var err error
		if start, err = board.ParseFEN(o.FEN); err != nil {
			return nil, err
		}
	}
	game := board.NewGame(start)
	for _, text := range o.Moves {
		m, err := game.Position().ParseMove(text)
		if err != nil {
			return nil, err
		}
		game.Play(m)
	}
	return game, nil
}

// BuiltinOpenings returns our own level openings of four moves a side.
func BuiltinOpenings() (openings []Opening) {
	for line := range strings.Lines(builtinText) {
		openings = append(openings, Opening{Moves: strings.Fields(line)})
	}
	return openings
}

// Shuffled returns a copy of the openings in an order that the seed decides.
func Shuffled(openings []Opening, seed uint64) []Opening {
	openings = slices.Clone(openings)
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(openings), func(i, j int) { openings[i], openings[j] = openings[j], openings[i] })
	return openings
}

// LoadOpenings returns the openings that a user names: "builtin", "startpos", or
// an EPD or PGN file. Lines of moves are cut to at most plies, unless that is 0.
func LoadOpenings(source string, plies int) ([]Opening, error) {
	cut := func(o Opening) Opening {
		if plies > 0 {
			o.Moves = o.Moves[:min(plies, len(o.Moves))]
		}
		return o
	}
	var openings []Opening
	switch strings.ToLower(source) {
	case "startpos":
		return []Opening{{}}, nil
	case "builtin":
		for _, o := range BuiltinOpenings() {
			openings = append(openings, cut(o))
		}
		return openings, nil
	}
	records, err := epd.ReadFile(source)
	if err != nil {
		return nil, fmt.Errorf("openings: %w", err)
	}
	for _, record := range records {
		o := cut(openingOf(record))
		game, err := o.Game()
		if err == nil && game.Ending() != board.Ongoing {
			err = fmt.Errorf("the game is already over, by %s", game.Ending())
			if len(o.Moves) > 0 {
				err = fmt.Errorf("%w; --opening-plies cuts whole games short", err)
			}
		}
		if err != nil {
			return nil, fmt.Errorf("openings: %s: %.60q: %w", source, record.ID(), err)
		}
		openings = append(openings, o)
	}
	return openings, nil
}

func openingOf(record epd.Record) Opening {
	if record.Game == nil {
		return Opening{FEN: record.Position.FEN()}
	}
	var o Opening
	if fen := record.Game.Start.FEN(); fen != board.StartFEN {
		o.FEN = fen
	}
	for _, m := range record.Game.Moves {
		o.Moves = append(o.Moves, m.UCI(record.Game.Start.NeedsChess960()))
	}
	return o
}
