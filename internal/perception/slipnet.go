package perception

import "github.com/swarmchess/swarmchess/internal/board"

// A Concept is a node of the slipnet: a kind of role or, unexported, a kind of piece.
type Concept uint8

// The roles that a piece can play.
const (
	Attacker Concept = iota
	Guardian
	Promoter
	Interceptor
	Mating
	Blocker
	Tethered
	Overloaded
	Pinned
	Skewering
	Forking
	Discovering
	Confined
	Idle
	roleCount
)

// The roles before firstScouted are named relations. Scouts find the rest.
const firstScouted = Blocker

const (
	pawnConcept = roleCount + iota
	knightConcept
	sliderConcept
	kingConcept
	conceptCount
)

var roleNames = [roleCount]string{
	"attacker", "guardian", "promoter", "interceptor", "mating", "blocker", "tethered",
	"overloaded", "pinned", "skewering", "forking", "discovering", "confined", "idle",
}

// String names a role in one word.
func (c Concept) String() string { return roleNames[c] }

var pieceConcepts = [...]Concept{
	board.Pawn: pawnConcept, board.Knight: knightConcept, board.Bishop: sliderConcept,
	board.Rook: sliderConcept, board.Queen: sliderConcept, board.King: kingConcept,
}

// neighbours lists the concepts that each concept brings to mind.
var neighbours = [conceptCount][]Concept{
	sliderConcept: {Pinned, Skewering, Discovering, Idle},
	knightConcept: {Forking, Idle},
	pawnConcept:   {Promoter, Blocker},
	kingConcept:   {Confined, Mating},
	Attacker:      {Guardian, Forking},
	Guardian:      {Attacker, Overloaded},
	Promoter:      {Interceptor},
	Interceptor:   {Tethered, Overloaded},
	Tethered:      {Overloaded},
	Overloaded:    {Guardian},
	Pinned:        {Skewering},
	Skewering:     {Pinned, Discovering},
	Discovering:   {Skewering},
	Confined:      {Mating},
	Mating:        {Confined},
}

const (
	primed          = 0.5
	firingThreshold = 0.1
	leftByFiring    = 0.4
)

// A slipnet holds how active each concept is, from 0 to 1.
type slipnet struct {
	activation [conceptCount]float64
	turn       Concept
}

// activate answers the building of an instance of c.
func (s *slipnet) activate(c Concept) {
	s.activation[c] = 1
	for _, neighbour := range neighbours[c] {
		s.prime(neighbour)
	}
}

func (s *slipnet) prime(c Concept) { s.activation[c] = max(s.activation[c], primed) }

// fire gives the next node its turn. It returns the node and the activation it fired with, or 0.
func (s *slipnet) fire() (Concept, float64) {
	c := s.turn
	s.turn = (c + 1) % conceptCount
	activation := s.activation[c]
	if activation <= firingThreshold {
		return c, 0
	}
	s.activation[c] *= leftByFiring
	return c, activation
}

func (s *slipnet) atRest() bool {
	for _, activation := range s.activation {
		if activation > firingThreshold {
			return false
		}
	}
	return true
}
