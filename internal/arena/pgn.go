package arena

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"github.com/swarmchess/swarmchess/internal/pgn"
)

// terminations are the values that the PGN standard gives the Termination tag.
var terminations = map[Ending]string{
	PlyCap: "adjudication", OutOfTime: "time forfeit", IllegalMove: "rules infraction", Crash: "abandoned", Hang: "abandoned",
}

// PGN returns the game for a file.
func (p Played) PGN(event string, date time.Time) (*pgn.Game, error) {
	game, err := Opening{p.Game.Opening.FEN, p.Record.Moves}.Game()
	if err != nil {
		return nil, fmt.Errorf("the record of game %d: %w", p.Number, err)
	}
	start := game.PositionAt(0)
	g := &pgn.Game{Start: start, Chess960: start.NeedsChess960(), Moves: game.Moves(), Result: p.Record.Result}
	for _, tag := range [][2]string{
		{"Event", event}, {"Date", date.Format("2006.01.02")}, {"Round", strconv.Itoa(p.Number)},
		{"White", p.Game.White.Name}, {"Black", p.Game.Black.Name},
		{"WhiteEngine", p.Record.Engines[0]}, {"BlackEngine", p.Record.Engines[1]},
		{"Seed", strconv.FormatUint(p.Game.Seed, 10)}, {"TimeControl", p.Game.Rules.Clock.String()},
		{"PlyCount", strconv.Itoa(len(g.Moves))},
		{"Termination", cmp.Or(terminations[p.Record.Ending], "normal")}, {"Ending", p.Record.Ending.Words()},
	} {
		if tag[1] != "" {
			g.Tags = append(g.Tags, pgn.Tag{Name: tag[0], Value: tag[1]})
		}
	}
	if len(g.Moves) > 0 {
		g.Comments = make([]string, len(g.Moves))
		if book := len(p.Game.Opening.Moves); book > 0 && book <= len(g.Moves) {
			g.Comments[book-1] = "end of the opening"
		}
		g.Comments[len(g.Moves)-1] = cmp.Or(p.Record.Fault, p.Record.Ending.Words())
	}
	return g, nil
}
