// Package explain lays the turns of a game open for people and for scripts.
package explain

import (
	"errors"
	"fmt"

	"github.com/swarmchess/swarmchess/engine"
	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/notation"
	"github.com/swarmchess/swarmchess/internal/pgn"
	"github.com/swarmchess/swarmchess/swarm"
)

// A Turn is a trace with its place in a game.
type Turn struct {
	Genome string `json:"genome"`
	Seed   uint64 `json:"seed"`
	// Ply counts the moves played before this turn.
	Ply        int `json:"ply"`
	MoveNumber int `json:"move_number"`
	// SAN is the swarm's move, and Why says in a sentence why it won.
	SAN string `json:"san"`
	Why string `json:"why"`
	// Played is the move that the game went on with, in UCI notation, if it went on.
	Played string `json:"played,omitempty"`
	*swarm.Trace

	position board.Position
}

// An Explainer shows what one genome makes of one game.
type Explainer struct {
	engine    *engine.Engine
	genome    string
	seed      uint64
	game      *pgn.Game
	positions []board.Position
	moves     []string
}

// New prepares to explain a game, which may have no moves.
func New(genome *genomes.Genome, seed uint64, game *pgn.Game) (*Explainer, error) {
	player, err := engine.New(genome, seed)
	if err != nil {
		return nil, err
	}
	e := &Explainer{engine: player, genome: genome.Name, seed: seed, game: game}
	for _, p := range game.Positions() {
		e.positions = append(e.positions, p)
	}
	for _, m := range game.Moves {
		e.moves = append(e.moves, m.UCI(game.Chess960))
	}
	return e, nil
}

// PlyOf finds the turn at which a side plays a numbered move. With no side, it
// is the first turn of that number. The turn after the last move counts.
func (e *Explainer) PlyOf(number int, sides ...board.Color) (int, error) {
	for ply := range e.positions {
		if p := &e.positions[ply]; p.MoveNumber() == number && (len(sides) == 0 || p.Turn() == sides[0]) {
			return ply, nil
		}
	}
	wanted := fmt.Sprint("move ", number)
	if len(sides) > 0 {
		wanted += " for " + sides[0].String()
	}
	return 0, fmt.Errorf("the game has no %s: its turns run from %s to %s", wanted, place(&e.positions[0]), place(&e.positions[len(e.moves)]))
}

func place(p *board.Position) string { return fmt.Sprintf("%v's move %d", p.Turn(), p.MoveNumber()) }

// Turn explains the turn after so many plies of the game, with the state that those gave the pieces.
func (e *Explainer) Turn(ply int) (*Turn, error) {
	start, p := &e.positions[0], e.positions[ply]
	if err := e.engine.SetPosition(engine.Position{FEN: start.FEN(), Moves: e.moves[:ply], Chess960: e.game.Chess960}); err != nil {
		return nil, err
	}
	trace, err := e.engine.Explain()
	if err != nil && !errors.Is(err, engine.ErrNoMove) {
		return nil, err
	}
	turn := &Turn{
		Genome: e.genome, Seed: e.seed, Ply: ply, MoveNumber: p.MoveNumber(),
		SAN: notation.FromUCI(&p, trace.Move), Why: trace.Why(), Trace: trace, position: p,
	}
	if ply < len(e.moves) {
		turn.Played = e.moves[ply]
	}
	return turn, nil
}
