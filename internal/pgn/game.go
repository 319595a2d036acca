// Package pgn reads and writes games in Portable Game Notation, of standard
// chess and Chess960. It keeps a game's main line and leaves out its variations.
package pgn

import (
	"iter"
	"strings"

	"github.com/swarmchess/swarmchess/internal/board"
)

// The results of a game.
const (
	WhiteWins = "1-0"
	BlackWins = "0-1"
	Draw      = "1/2-1/2"
	Unknown   = "*"
)

// A Tag is a name with a value, such as White and "Kasparov".
type Tag struct{ Name, Value string }

// A Game is the record of one game.
type Game struct {
	// Number is its place in the file that it was read from, from 1. Bad games count too.
	Number int
	Tags   []Tag
	// Start is the first position. For writing, the zero value means the usual one.
	Start    board.Position
	Chess960 bool
	Moves    []board.Move
	// Comments[i], if there is one, follows Moves[i].
	Comments []string
	// Result is one of the four results. For writing, anything else means Unknown.
	Result string
}

// Tag returns the value of a tag, whatever the letter case of its name, or "".
func (g *Game) Tag(name string) string {
	if tag := g.find(name); tag != nil {
		return tag.Value
	}
	return ""
}

func (g *Game) find(name string) *Tag {
	for i := range g.Tags {
		if strings.EqualFold(g.Tags[i].Name, name) {
			return &g.Tags[i]
		}
	}
	return nil
}

// Positions yields the number of plies played and the position they lead to, from the start to the end.
func (g *Game) Positions() iter.Seq2[int, board.Position] {
	return func(yield func(int, board.Position) bool) {
		p := g.start()
		for ply := 0; yield(ply, p) && ply < len(g.Moves); ply++ {
			p.Play(g.Moves[ply])
		}
	}
}

// End returns the position after the last move.
func (g *Game) End() (end board.Position) {
	for _, p := range g.Positions() {
		end = p
	}
	return end
}

func (g *Game) start() board.Position {
	if g.Start.Occupied() == 0 {
		return board.Start()
	}
	return g.Start
}

// resultOf returns the result that a word spells, or "".
func resultOf(word string) string {
	switch word = strings.ReplaceAll(word, "–", "-"); word {
	case WhiteWins, BlackWins, Draw, Unknown:
		return word
	case "½-½", "1/2", "0.5-0.5":
		return Draw
	default:
		return ""
	}
}
