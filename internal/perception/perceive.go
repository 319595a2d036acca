// Package perception is Capyblanca (Linhares, "The emergence of choice"): a model
// of how a player comes to see what the pieces of a position are doing. Small
// codelets, drawn by lot from a coderack and urged on by a slipnet of concepts,
// build squares, pieces, mobility maps, relations and roles in a workspace. No
// game tree is built. A position and a seed decide a run, and mirroring the
// board or swapping its colours changes nothing but the names of the squares.
package perception

import (
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/notation"
)

// A Result is one run, ready to be written as JSON.
type Result struct {
	FEN  string `json:"fen"`
	Seed uint64 `json:"seed"`
	// Roles are all that stood at the end, the most intense first.
	Roles []NamedRole `json:"roles"`
	// Move is the suggestion in UCI notation. It, SAN and Reason are empty when no move is legal.
	Move   string `json:"move"`
	SAN    string `json:"san"`
	Reason string `json:"reason"`
	// Codelets is how many ran, and Understood the last that changed the leading roles.
	Codelets   int `json:"codelets"`
	Understood int `json:"understood"`
	// Attention covers the run in stretches that grow longer, since the early ones differ most.
	Attention []Stretch `json:"attention"`
}

// A NamedRole is a Role in words.
type NamedRole struct {
	Role      string   `json:"role"`
	Manner    string   `json:"manner,omitempty"`
	Side      string   `json:"side"`
	Piece     string   `json:"piece"`
	Square    string   `json:"square"`
	Targets   []string `json:"targets"`
	Moves     int      `json:"moves"`
	Intensity float64  `json:"intensity"`
	// Since is the codelet that built it.
	Since int    `json:"since"`
	Text  string `json:"text"`
}

// Perceive runs the architecture once on a position. It takes a few milliseconds.
func Perceive(position *board.Position, seed uint64) Result {
	f, layout := standardForm(position)
	r := newRun(&layout, seed)
	r.finish()
	result := Result{
		FEN: position.FEN(), Seed: seed, Roles: []NamedRole{},
		Codelets: r.now, Understood: r.understood, Attention: r.stretches(f),
	}
	for _, role := range r.roles(f) {
		result.Roles = append(result.Roles, role.named(&position.Layout))
	}
	if chosen := r.choose(position, f, seed); chosen.move != board.NoMove {
		result.Move, result.SAN = chosen.move.UCI(position.NeedsChess960()), notation.SAN(position, chosen.move)
		result.Reason = reason(position, chosen, f)
	}
	return result
}

// Roles runs the architecture once, and returns only the roles, the most intense first.
func Roles(position *board.Position, seed uint64) []Role {
	f, layout := standardForm(position)
	r := newRun(&layout, seed)
	r.finish()
	return r.roles(f)
}

func reason(position *board.Position, chosen choice, f frame) string {
	switch {
	case chosen.worth >= mateWorth:
		return "it mates"
	case chosen.role != nil:
		role := f.role(*chosen.role)
		return role.Sentence(&position.Layout)
	case position.InCheck():
		return "it meets the check"
	default:
		return "it serves no role, and no move seems to keep more"
	}
}

func (r *Role) named(l *board.Layout) NamedRole {
	piece := l.At(r.Actor)
	return NamedRole{
		Role: r.Concept.String(), Manner: r.Manner.String(),
		Side: piece.Color().String(), Piece: piece.Kind().String(), Square: r.Actor.String(),
		Targets: board.Names(r.Targets), Moves: r.Moves, Intensity: r.Intensity, Since: r.Since, Text: r.Sentence(l),
	}
}
