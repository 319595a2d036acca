package roles

import (
	"fmt"
	"strings"

	"github.com/swarmchess/swarmchess/internal/board"
)

// A Role is a part that a piece plays in one picture. These are Capyblanca's
// roles at a distance of one move.
type Role uint8

// The roles, each with its targets.
const (
	Attacker    Role = iota // the enemies that it attacks
	Guardian                // the friends and mating squares that it bears on
	Blocker                 // the friendly sliders and the enemy pawn that it stands before
	Promoter                // the square where the passed pawn promotes
	Overloaded              // its two or more duties
	Pinned                  // the king or dearer friend behind it
	Skewering               // the enemy that it would win behind another, here or one move away
	Forking                 // the enemies of its fork, here or one move away
	Discovering             // the enemy that it would unmask, with a threat of its own
	Confined                // its own square
	Mating                  // the squares where its check leaves no flight, guarded or not
	// Count is the number of roles.
	Count
)

// String returns the role's name.
func (r Role) String() string {
	return [Count]string{
		"attacker", "guardian", "blocker", "promoter", "overloaded", "pinned",
		"skewering", "forking", "discovering", "confined", "mating",
	}[r]
}

// Holders returns the pieces of both sides that play a role.
func (s *Scene) Holders(role Role) (holders squares) {
	for at := range s.Occupied().Squares() {
		if s.Targets(role, at) != 0 {
			holders |= board.Bit(at)
		}
	}
	return holders
}

// Targets returns the squares toward which the piece on a square plays a role: none if it does not play it.
func (s *Scene) Targets(role Role, at square) squares {
	piece, f := s.At(at), s.of(at)
	if piece == board.NoPiece {
		return 0
	}
	c := piece.Color()
	switch role {
	case Attacker:
		return f.Attacks & s.Side(c.Other())
	case Guardian:
		return f.Attacks & (s.Side(c)&^s.OfKind(board.King) | s.matingSquares(c.Other(), true))
	case Blocker:
		return s.Blocked(at)
	case Promoter:
		return when(s.IsPassed(at), board.Bit(board.SquareAt(at.File(), 7-7*int(c))))
	case Overloaded:
		return when(f.Duties.Several(), f.Duties)
	case Pinned:
		return board.Bit(f.Shielded)
	case Skewering:
		return board.Bit(f.Skewered)
	case Forking:
		return f.Forked
	case Discovering:
		return when(f.Discovery > 0, board.Bit(f.Masked))
	case Confined:
		return when(s.IsConfined(at), board.Bit(at))
	default:
		return f.MatingSquares
	}
}

func when(holds bool, targets squares) squares {
	if holds {
		return targets
	}
	return 0
}

// Blocked returns the friendly sliders and the enemy pawn whose way a piece stands in.
func (s *Scene) Blocked(at square) squares {
	c := s.At(at).Color()
	return s.of(at).Defenders&s.sliders() | board.Forward(c, board.Bit(at))&s.Pieces(c.Other(), board.Pawn)
}

// IsPassed reports whether a piece is a pawn with no enemy pawn ahead on its own or a next file.
func (s *Scene) IsPassed(at square) bool {
	c, bit := s.At(at).Color(), board.Bit(at)
	return s.At(at).Kind() == board.Pawn && board.Span(c, bit|board.Beside(bit))&s.Pieces(c.Other(), board.Pawn) == 0
}

// IsConfined reports whether a piece is a king with at most one flight, or another, not a pawn, with no safe square.
func (s *Scene) IsConfined(at square) bool {
	if s.At(at).Kind() == board.King {
		return !s.of(at).Safe.Several()
	}
	return s.At(at).Kind() != board.Pawn && s.of(at).Safe == 0
}

// Threatened returns the enemies that the piece on a square attacks and that lose the exchange, or are the king.
func (s *Scene) Threatened(at square) (threatened squares) {
	for target := range s.Targets(Attacker, at).Squares() {
		if s.of(target).Loss > 0 && s.of(target).Attackers.Has(at) || s.At(target).Kind() == board.King {
			threatened |= board.Bit(target)
		}
	}
	return threatened
}

// Describe returns the roles of a piece that matter, most telling first, as clauses that follow "it".
func (s *Scene) Describe(at square) (clauses []string) {
	say := func(format string, targets squares) {
		if targets != 0 {
			clauses = append(clauses, fmt.Sprintf(format, s.Name(targets)))
		}
	}
	f := s.of(at)
	if overload := s.Targets(Overloaded, at); overload != 0 {
		say("is overloaded, guarding %s", overload)
	} else if f.Duties != 0 {
		clauses = append(clauses, "guards "+f.Duties.First().String())
	}
	say("is pinned to %s", s.Targets(Pinned, at))
	if f.Check >= LastingMate {
		clauses = append(clauses, "threatens mate on "+s.mateSquare(at).String())
	}
	if forked := s.Targets(Forking, at); forked&^f.Attacks == 0 {
		say("forks %s", forked)
	} else {
		say("could fork %s", forked)
	}
	say("has a skewer on %s", s.Targets(Skewering, at))
	say("masks an attack on %s", s.Targets(Discovering, at))
	say("threatens %s", s.Threatened(at)&^f.Forked)
	say("is passed, and heads for %s", s.Targets(Promoter, at))
	say("blocks %s", when(s.At(at).Kind() != board.Pawn, s.Blocked(at)&s.OfKind(board.Pawn)))
	if s.IsConfined(at) && (f.Attackers != 0 || f.Harassed > 0) {
		clauses = append(clauses, "has nowhere safe to go")
	}
	return clauses
}

// mateSquare returns the one of a piece's mating squares that the fewest enemies bear on.
func (s *Scene) mateSquare(at square) (best square) {
	fewest := 64
	for to := range s.of(at).MatingSquares.Squares() {
		if guards := (s.takers(to, s.Occupied()&^board.Bit(at)) & s.Side(s.At(at).Color().Other())).Count(); guards < fewest {
			best, fewest = to, guards
		}
	}
	return best
}

// Name lists some squares in words, each with the piece on it: "the rook on a8 and f7".
func (s *Scene) Name(set squares) string {
	var names []string
	for at := range set.Squares() {
		if kind := s.At(at).Kind(); kind == board.NoKind {
			names = append(names, at.String())
		} else {
			names = append(names, fmt.Sprintf("the %v on %v", kind, at))
		}
	}
	return strings.Join(names, " and ")
}
