package web

import (
	"context"

	"github.com/swarmchess/swarmchess/internal/perception"
)

type perceiving struct {
	line
	Seed uint64 `json:"seed,string"`
}

// perceive has Capyblanca look at the last position of a line.
func perceive(_ context.Context, request perceiving) (perception.Result, error) {
	game, err := request.replay()
	if err != nil {
		return perception.Result{}, err
	}
	return perception.Perceive(game.Position(), request.Seed), nil
}
