package swarm

import (
	"fmt"
	"slices"

	"github.com/swarmchess/swarmchess/internal/board"
)

// A Game is the referee's record: the position, its history, and the state of
// every piece. It plays on after a draw by rule, since ending the game is the
// caller's business.
type Game struct {
	record   *board.Game
	teams    [][2]team // after each ply
	chess960 bool
}

// NewGame starts a game from a FEN, or from the usual position if fen is empty.
// Unless chess960 is set, castling rights that standard chess cannot have are dropped.
func NewGame(fen string, chess960 bool) (*Game, error) {
	if fen == "" {
		fen = board.StartFEN
	}
	start, err := board.ParseFEN(fen)
	if err != nil {
		return nil, err
	}
	if !chess960 {
		start.DropChess960Castling()
	}
	teams := [2]team{assignIdentities(&start.Layout, White), assignIdentities(&start.Layout, Black)}
	teams[start.Turn()].feel(&start)
	return &Game{record: board.NewGame(start), teams: [][2]team{teams}, chess960: chess960}, nil
}

// FEN returns the current position.
func (g *Game) FEN() string { return g.record.Position().FEN() }

// Plies returns the number of moves played.
func (g *Game) Plies() int { return len(g.record.Moves()) }

// ParseMove finds the legal move that text spells in UCI notation. It reads
// castling both as the king's two steps and as the king onto its rook.
func (g *Game) ParseMove(text string) (Move, error) { return g.record.Position().ParseMove(text) }

// Play makes a move. An illegal one is an error and changes nothing.
func (g *Game) Play(m Move) error {
	before := g.record.Position()
	var buffer [board.MaxMoves]Move
	if !slices.Contains(before.AppendMoves(buffer[:0]), m) {
		return fmt.Errorf("%v is not a legal move in %s", m, before.FEN())
	}
	us, teams := before.Turn(), g.teams[g.Plies()]
	captures := before.Victim(m) != board.NoKind
	teams[us].play(m, captures)
	if captures {
		teams[us.Other()].on(board.CaptureSquare(m)).square = board.NoSquare
	}
	g.record.Play(m)
	teams[us.Other()].feel(g.record.Position())
	g.teams = append(g.teams, teams)
	return nil
}

// Rewind takes moves back until at most the given number remain.
func (g *Game) Rewind(plies int) {
	g.record.Rewind(max(plies, 0))
	g.teams = g.teams[:g.Plies()+1]
}

// IdentityOn tells which agent stands on a square, if one does.
func (g *Game) IdentityOn(s Square) (Identity, bool) {
	for _, team := range &g.teams[g.Plies()] {
		for id, a := range team {
			if a.square == s && a.alive() {
				return Identity(id), true
			}
		}
	}
	return 0, false
}
