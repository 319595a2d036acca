package standin

import (
	"github.com/swarmchess/swarmchess/engine"
	"github.com/swarmchess/swarmchess/genomes"
)

// A Brain chooses an opponent's move. For one that is not legal the stand-in draws another.
type Brain func(fen string, moves []string) string

// Collective returns a brain for one game that plays as a genome does.
func Collective(genome *genomes.Genome, seed uint64) (Brain, error) {
	player, err := engine.New(genome, seed)
	return func(fen string, moves []string) string {
		if player.SetPosition(engine.Position{FEN: fen, Moves: moves, Chess960: true}) != nil {
			return ""
		}
		choice, _ := player.Choose() // a live game has a move
		return choice.Move
	}, err
}
