// Package likeness finds positions that are alike in their roles, however
// different they look, and maps the pieces of one onto those of the other.
package likeness

import (
	"math"
	"slices"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/perception"
)

const (
	keptRoles = 12
	// compression is the power of its intensity, relative to the first role's, by which a role is weighted.
	compression = 0.4
)

// A Portrait is a position's leading roles, and the features by which it is compared.
type Portrait struct {
	position board.Position
	parts    []part
	features vector
}

// A part is a role with its weight in the portrait, from 0 to 1.
type part struct {
	perception.Role
	weight float64
}

// Portray perceives a position, and keeps its most intense roles.
func Portray(position *board.Position, seed uint64) *Portrait {
	p := &Portrait{position: *position}
	roles := perception.Roles(position, seed)
	for _, role := range roles {
		if len(p.parts) < keptRoles && !p.repeats(&role) {
			weight := math.Pow(role.Intensity/roles[0].Intensity, compression) / math.Sqrt(float64(len(p.parts)+1))
			p.parts = append(p.parts, part{role, weight})
		}
	}
	p.features = p.describe()
	return p
}

// repeats reports whether a role is a kept mate over again, on another square.
func (p *Portrait) repeats(role *perception.Role) bool {
	return role.Concept == perception.Mating && slices.ContainsFunc(p.parts, func(kept part) bool {
		return kept.Concept == role.Concept && kept.Actor == role.Actor && kept.Manner == role.Manner
	})
}

// cast returns the pieces that a role involves.
func (p *Portrait) cast(role *perception.Role) board.Bitboard {
	return (board.Bit(role.Actor) | role.Targets | role.Partners) & p.position.Occupied()
}

func (p *Portrait) isMover(at board.Square) bool {
	return p.position.At(at).Color() == p.position.Turn()
}
