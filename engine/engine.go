// Package engine is a chess player at the level of a game: a position or moves
// go in, and a move and its trace come out. Moves are in UCI notation.
//
// The genome, the seed and the game's history decide every move, so an engine
// that is given the same game again plays the same move, on any machine.
package engine

import (
	"errors"
	"fmt"
	"slices"

	"github.com/notnil/chess"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/swarm"
)

// ErrNoMove says that the side to move is mated or stalemated, or that none of the listed moves is legal.
var ErrNoMove = errors.New("no legal move to choose")

// A Position is a start and the moves played from it. The moves matter: they
// give the pieces their hunger, patience and stress, and show repetitions.
type Position struct {
	// FEN is the start; empty means the usual one.
	FEN string
	// Moves may spell castling as the king's two steps or as the king onto its rook.
	Moves []string
	// Chess960 allows its castling rights, and has the engine spell castling as the king onto its rook.
	Chess960 bool
}

// A Choice is a move with the bid that was made for it.
type Choice struct {
	Move string `json:"move"`
	// Piece is the identity of the piece that bid, such as "king-knight".
	Piece string `json:"piece"`
	Bid   int    `json:"bid"`
	// Score is the balance of the game in centipawns for the side to move.
	Score int `json:"score"`
	// Mates tells whether the move gives checkmate.
	Mates bool `json:"mates"`
}

// An Engine plays whichever side is to move. It serves one goroutine at a time;
// engines of one genome share its weights, so make one for each game at hand.
type Engine struct {
	swarm    *swarm.Swarm
	seed     uint64
	game     *swarm.Game
	position Position
}

// New returns an engine at the usual start. A nil genome means the default one.
func New(genome *genomes.Genome, seed uint64) (*Engine, error) {
	var err error
	if genome == nil {
		if genome, err = genomes.Shipped(genomes.Default); err != nil {
			return nil, err
		}
	}
	e := &Engine{seed: seed}
	if e.swarm, err = genome.Swarm(); err != nil {
		return nil, err
	}
	if e.game, err = swarm.NewGame("", false); err != nil {
		return nil, err
	}
	return e, nil
}

// SetSeed changes the seed of the engine's lots.
func (e *Engine) SetSeed(seed uint64) { e.seed = seed }

// SetPosition puts the engine in a position, replaying only the moves that are
// new to it. After an error it stands where it stood.
func (e *Engine) SetPosition(p Position) error {
	game, kept := e.game, 0
	if p.FEN == e.position.FEN && p.Chess960 == e.position.Chess960 {
		for kept < min(len(p.Moves), len(e.position.Moves)) && p.Moves[kept] == e.position.Moves[kept] {
			kept++
		}
	} else {
		var err error
		if game, err = swarm.NewGame(p.FEN, p.Chess960); err != nil {
			return err
		}
	}
	if err := replay(game, p.Moves, kept); err != nil {
		if game == e.game {
			err = errors.Join(err, replay(game, e.position.Moves, kept))
		}
		return err
	}
	e.game, e.position = game, Position{p.FEN, append(e.position.Moves[:kept], p.Moves[kept:]...), p.Chess960}
	return nil
}

// replay brings a game that begins with the first kept moves to the end of them all.
func replay(game *swarm.Game, moves []string, kept int) error {
	game.Rewind(kept)
	for _, text := range moves[kept:] {
		m, err := game.ParseMove(text)
		if err == nil {
			err = game.Play(m)
		}
		if err != nil {
			return fmt.Errorf("ply %d: %w", game.Plies()+1, err)
		}
	}
	return nil
}

// SetGame puts the engine at the end of a game of standard chess.
func (e *Engine) SetGame(game *chess.Game) error {
	if game == nil || len(game.Positions()) == 0 {
		return errors.New("the game is empty: make it with chess.NewGame")
	}
	p := Position{FEN: game.Positions()[0].String()}
	for _, m := range game.Moves() {
		p.Moves = append(p.Moves, m.String())
	}
	return e.SetPosition(p)
}

// Play makes a move for the side to move. An illegal one is an error and changes nothing.
func (e *Engine) Play(move string) error {
	moves := append(e.position.Moves, move)
	if err := replay(e.game, moves, len(moves)-1); err != nil {
		return err
	}
	e.position.Moves = moves
	return nil
}

// FEN returns the current position.
func (e *Engine) FEN() string { return e.game.FEN() }

// Choose returns the swarm's move without playing it. If moves are listed in
// only, it chooses among the legal ones of those; otherwise it allocates
// nothing. A game drawn by rule still gets a move; the error is ErrNoMove or nil.
func (e *Engine) Choose(only ...string) (Choice, error) {
	c, ok := e.swarm.Choose(e.game, e.seed, e.parse(only)...)
	if !ok {
		return Choice{}, ErrNoMove
	}
	return e.spell(c), nil
}

// Rank returns every move that Choose chooses among: its choice first, then the rest by falling bid.
func (e *Engine) Rank(only ...string) ([]Choice, error) {
	var choices []Choice
	for _, c := range e.swarm.Rank(e.game, e.seed, e.parse(only)...) {
		choices = append(choices, e.spell(c))
	}
	if choices == nil {
		return nil, ErrNoMove
	}
	return choices, nil
}

// Explain returns the trace of the turn that Choose plays. With ErrNoMove the trace still shows the pieces.
func (e *Engine) Explain(only ...string) (*swarm.Trace, error) {
	trace := e.swarm.Explain(e.game, e.seed, e.parse(only)...)
	if trace.Move == "" {
		return trace, ErrNoMove
	}
	return trace, nil
}

// parse keeps a place for each illegal move, so that a list of those allows nothing.
func (e *Engine) parse(texts []string) []swarm.Move {
	moves := slices.Grow([]swarm.Move(nil), len(texts))
	for _, text := range texts {
		m, _ := e.game.ParseMove(text)
		moves = append(moves, m)
	}
	return moves
}

func (e *Engine) spell(c swarm.Choice) Choice {
	return Choice{Move: c.Move.UCI(e.position.Chess960), Piece: c.Piece.String(), Bid: c.Bid, Score: c.Score, Mates: c.Mates}
}
