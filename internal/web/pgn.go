package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/swarmchess/swarmchess/internal/pgn"
)

const maxGamesRead = 200

type tag struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

type taggedLine struct {
	line
	Tags []tag `json:"tags"`
}

type readGame struct {
	taggedLine
	// Error says why the game cannot be shown. The games around it still can.
	Error string `json:"error,omitempty"`
}

type readGames struct {
	Games []readGame `json:"games"`
	// More says that the text has games past the limit.
	More bool `json:"more"`
}

func readPGN(text []byte) (read readGames, err error) {
	for game, err := range pgn.Read(bytes.NewReader(text)) {
		if read.More = len(read.Games) == maxGamesRead; read.More {
			break
		}
		if err == nil && len(game.Moves) > maxPlies {
			err = fmt.Errorf("game %d is longer than the limit of %d plies", game.Number, maxPlies)
		}
		next := readGame{taggedLine: taggedLine{line{Moves: []string{}}, []tag{}}}
		if err != nil {
			next.Error = err.Error()
		} else {
			next.line, next.Tags = lineOf(game.Start, game.Moves, game.Chess960), tagsOf(game)
		}
		read.Games = append(read.Games, next)
	}
	switch {
	case len(read.Games) == 0:
		return read, errors.New("there is no game in that text")
	case len(read.Games) == 1 && read.Games[0].Error != "":
		return read, errors.New(read.Games[0].Error)
	}
	return read, nil
}

func tagsOf(game *pgn.Game) []tag {
	tags := []tag{{"Result", game.Result}}
	for _, t := range game.Tags {
		if t.Name != "Result" {
			tags = append(tags, tag(t))
		}
	}
	return tags
}

func writePGN(_ context.Context, request taggedLine) (map[string]string, error) {
	game, err := request.replay()
	if err != nil {
		return nil, err
	}
	record := pgn.Game{Start: game.PositionAt(0), Chess960: request.Chess960, Moves: game.Moves(), Result: resultOf(game)}
	for _, t := range request.Tags {
		record.Tags = append(record.Tags, pgn.Tag(t))
	}
	if record.Result == pgn.Unknown { // a resignation or an agreed draw is only in the tags
		record.Result = record.Tag("Result")
	}
	return map[string]string{"pgn": record.String()}, nil
}
