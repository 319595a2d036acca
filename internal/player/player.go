package player

import (
	"context"
	"fmt"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/uciclient"
	"github.com/swarmchess/swarmchess/swarm"
)

// A Player plays one game at a time, for one goroutine.
type Player interface {
	// ID returns an engine's `id name`. It is empty for a genome.
	ID() string
	// NewGame forgets all earlier games, and sets the seed of the next one's lots.
	NewGame(ctx context.Context, start board.Position, seed uint64) error
	// Move answers the last position of a game, which has a legal move and has
	// only grown since NewGame. The clock may be nil. An engine's answer, in UCI
	// notation, is not checked; when the context ends, the engine is killed.
	Move(ctx context.Context, game *board.Game, clock *uciclient.Clock) (string, error)
	// Release hands an engine back to its pool: for the next game if it behaved, and else to be ended.
	Release(behaved bool)
}

// A collective is a genome's swarm at play.
type collective struct {
	swarm    *swarm.Swarm
	game     *swarm.Game
	seed     uint64
	chess960 bool
}

func (c *collective) ID() string { return "" }

func (c *collective) NewGame(_ context.Context, start board.Position, seed uint64) (err error) {
	c.seed, c.chess960 = seed, start.NeedsChess960()
	c.game, err = swarm.NewGame(start.FEN(), c.chess960)
	return err
}

func (c *collective) Move(_ context.Context, game *board.Game, _ *uciclient.Clock) (string, error) {
	for _, m := range game.Moves()[c.game.Plies():] {
		if err := c.game.Play(m); err != nil {
			return "", err
		}
	}
	choice, ok := c.swarm.Choose(c.game, c.seed)
	if !ok {
		return "", fmt.Errorf("no legal move in %s", c.game.FEN())
	}
	return choice.Move.UCI(c.chess960), nil
}

func (c *collective) Release(bool) {}
