package perception

import (
	"cmp"

	"github.com/swarmchess/swarmchess/internal/board"
)

// A Role is a part that one piece plays.
type Role struct {
	Concept Concept
	Manner  Manner
	Actor   board.Square
	// Targets are the pieces or squares that the role is about.
	Targets board.Bitboard
	// Partners are the other pieces that make it so: a pinner, an unmasked slider, a mate's support.
	Partners board.Bitboard
	// Via are the first steps that bring it about. None means that it needs no move.
	Via board.Bitboard
	// Within is where a tethered piece may go.
	Within board.Bitboard
	// Moves is the length of its trajectory, the last blow included, or 0 if it has none.
	Moves     int
	Intensity float64
	// Stake is what it should win, in pawns, if the other side cannot meet it.
	Stake float64
	// Since is the codelet that built it.
	Since int
}

// A Manner is the way in which a role is played.
type Manner uint8

// The manners, with the roles that have them.
const (
	Plain      Manner = iota
	Smothered         // a king walled in by its own men, and a knight's mate to it
	BackRank          // a king shut on its edge, and a mate along that edge
	Supported         // a mate next to the king; a promoter that a pawn guards
	Discovered        // a mate by the piece behind
	WithCheck         // a fork, skewer or discovery that checks; a pin to the king
	Winning           // an attack that wins its target; a promoter that nobody stops
	Sole              // the one guardian or interceptor that answers a threat
	Locked            // a pawn that blocks an enemy pawn, with no capture
	Slow              // an overload by threats that are still some moves away
	mannerCount
)

// String names the manner, or is empty for Plain.
func (m Manner) String() string {
	return [mannerCount]string{
		"", "smothered", "back rank", "supported", "discovered", "with check", "winning", "sole", "locked", "slow",
	}[m]
}

// The values of the intensity function, in pawns, beside those of the pieces.
const (
	kingAsActor    = 4
	kingAsTarget   = 20
	promotionValue = 9
	mateValue      = 20
)

// The exponents n of the intensity function, by how the threat stands.
const (
	decisive   = -2 // a mate that nothing stops
	unanswered = -1 // it wins material
	fresh      = 0  // not judged yet, or only likely to succeed
	heldByOne  = 1
	harmless   = 2
	futile     = 3
	released   = 4 // a guard that no attacker calls for
)

var powersOfTen = [...]float64{100, 10, 1, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6}

// intensity is the paper's I = 10^-n v(target) / (v(actor) d).
func intensity(n int, actor board.Kind, target float64, moves int) float64 {
	value := actor.Value()
	if actor == board.King {
		value = kingAsActor
	}
	return powersOfTen[n-decisive] * target / float64(value*max(moves, 1))
}

func targetValue(k board.Kind) float64 {
	if k == board.King {
		return kingAsTarget
	}
	return float64(k.Value())
}

// isForcedMate reports whether a role is a mate that no defender holds.
func (r *Role) isForcedMate() bool { return r.Concept == Mating && r.Stake >= mateValue/2 }

// identity tells a role from all others in a workspace.
func (r *Role) identity() uint64 {
	id := uint64(r.Concept)<<16 | uint64(r.Actor)<<8
	if r.Concept < firstScouted {
		id |= uint64(r.Targets.First())
	}
	return id
}

// byIntensity orders roles, the most intense first.
func byIntensity(a, b *Role) int {
	if a.Intensity != b.Intensity {
		return cmp.Compare(b.Intensity, a.Intensity)
	}
	return cmp.Compare(a.identity(), b.identity())
}
