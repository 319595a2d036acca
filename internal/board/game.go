package board

// An Ending is the way in which the rules end a game.
type Ending uint8

// The endings. Threefold repetition and the fifty-move rule need no claim.
const (
	Ongoing Ending = iota
	Checkmate
	Stalemate
	DeadMaterial
	FiftyMoves
	Repetition
)

// String names the ending in chess words.
func (e Ending) String() string {
	return [...]string{"ongoing", "checkmate", "stalemate", "insufficient material", "fifty-move rule", "threefold repetition"}[e]
}

// A Game is a position with its history. It accepts moves after a draw, since
// not every referee ends a game there.
type Game struct {
	positions []Position
	keys      []uint64
	moves     []Move
}

// NewGame starts a game from a position.
func NewGame(start Position) *Game {
	return &Game{positions: []Position{start}, keys: []uint64{start.Key()}}
}

// Position returns the current position. Do not change it; it is good until the next Play.
func (g *Game) Position() *Position { return &g.positions[len(g.moves)] }

// PositionAt returns the position after the given number of plies.
func (g *Game) PositionAt(ply int) Position { return g.positions[ply] }

// Moves returns the moves played. Do not change them.
func (g *Game) Moves() []Move { return g.moves }

// Play makes a move, which it trusts to be legal.
func (g *Game) Play(m Move) {
	next := *g.Position()
	next.Play(m)
	g.positions, g.keys, g.moves = append(g.positions, next), append(g.keys, next.Key()), append(g.moves, m)
}

// Rewind takes moves back until at most the given number of plies remain.
func (g *Game) Rewind(plies int) {
	if plies < len(g.moves) {
		g.positions, g.keys, g.moves = g.positions[:plies+1], g.keys[:plies+1], g.moves[:plies]
	}
}

// Ending tells how the rules end the game in its current position, if they do.
func (g *Game) Ending() Ending {
	return ending(g.Position(), occurrences(g.Position(), g.keys[:len(g.moves)]))
}

// After tells how a legal move would end the game, and whether it would bring
// back an earlier position.
func (g *Game) After(m Move) (end Ending, repeats bool) {
	next := *g.Position()
	next.Play(m)
	earlier := occurrences(&next, g.keys)
	return ending(&next, earlier), earlier > 0
}

// occurrences counts p among the keys of the positions that led to it.
func occurrences(p *Position, history []uint64) int {
	oldest := max(len(history)-p.Halfmoves(), 0)
	if len(history)-4 < oldest {
		return 0
	}
	key, count := p.Key(), 0
	for i := len(history) - 4; i >= oldest; i -= 2 {
		if history[i] == key {
			count++
		}
	}
	return count
}

func ending(p *Position, earlier int) Ending {
	switch canMove := p.CanMove(); {
	case !canMove && p.InCheck():
		return Checkmate
	case !canMove:
		return Stalemate
	case !p.CanWin(White) && !p.CanWin(Black):
		return DeadMaterial
	case p.halfmoves >= 100:
		return FiftyMoves
	case earlier >= 2:
		return Repetition
	default:
		return Ongoing
	}
}

// CanWin reports whether c has the material to mate, given the opponent's help.
// A flag that falls against a side that cannot win is a draw.
func (p *Position) CanWin(c Color) bool {
	ours := p.Side(c) &^ p.byKind[King]
	switch bishops := p.byKind[Bishop]; {
	case ours == 0:
		return false
	case ours&^bishops == 0:
		return p.byKind[Pawn]|p.byKind[Knight] != 0 || (bishops&LightSquares != 0 && bishops&^LightSquares != 0)
	case ours&^p.byKind[Knight] == 0:
		return ours.Several() || p.Side(c.Other())&^p.byKind[King]&^p.byKind[Queen] != 0
	default:
		return true
	}
}
