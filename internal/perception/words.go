package perception

import (
	"fmt"
	"math/bits"
	"strings"

	"github.com/swarmchess/swarmchess/internal/board"
)

// PieceName names the piece on a square in full, such as "black king on h6".
func PieceName(l *board.Layout, at board.Square) string {
	return fmt.Sprintf("%v %v on %v", l.At(at).Color(), l.At(at).Kind(), at)
}

// list names some squares, each with the piece on it, if there is one.
func list(l *board.Layout, set squares) string {
	var names []string
	for at := range set.Squares() {
		if kind := l.At(at).Kind(); kind == board.NoKind {
			names = append(names, at.String())
		} else {
			names = append(names, fmt.Sprintf("the %v on %v", kind, at))
		}
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return strings.Join(names, "")
}

// Sentence says a role in chess words, given the pieces of its position.
func (r *Role) Sentence(l *board.Layout) string {
	return "the " + PieceName(l, r.Actor) + " " + r.clause(l)
}

func (r *Role) clause(l *board.Layout) string {
	targets, partners, target := list(l, r.Targets), list(l, r.Partners), r.Targets.First()
	switch r.Concept {
	case Attacker:
		return r.attackClause(l, targets)
	case Guardian:
		if r.Partners != 0 {
			targets = target.String() + " against mate"
		}
		return r.alone() + r.soon("guards "+targets, "can guard "+targets)
	case Promoter:
		return fmt.Sprintf("is passed, %s from promoting on %v", moves(r.Moves), target) + r.mannerWords()
	case Interceptor:
		if l.At(r.Partners.First()).Kind() != board.Pawn || !board.BackRanks.Has(target) {
			return r.alone() + "can block the check from " + target.String()
		}
		return r.alone() + "can stop " + partners
	case Mating:
		if !r.isForcedMate() {
			return fmt.Sprintf("would mate on %v%s, but for a defender", target, r.mannerWords())
		}
		return fmt.Sprintf("threatens mate on %v%s", target, r.mannerWords())
	case Blocker:
		if r.Manner == Locked {
			return "is locked with " + targets
		}
		return "stands in the way of " + targets
	case Tethered:
		return "is tethered: it must stay " + Bounds(r.Within) + " to stop " + partners
	case Overloaded:
		if r.Targets.Has(r.Actor) {
			targets = r.Actor.String() + " and " + list(l, r.Targets&^board.Bit(r.Actor))
		}
		return "is overloaded: it alone holds " + targets + ", against " + partners
	case Pinned:
		if r.Moves > 1 {
			return "can be pinned to " + targets + " by " + partners
		}
		return "is pinned to " + targets + " by " + partners
	case Skewering:
		return r.fromPost("skewers", "can skewer", targets)
	case Forking:
		return r.fromPost("forks", "can fork", targets)
	case Discovering:
		return fmt.Sprintf("can unmask %s by going to %v, against %s", partners, r.Via.First(), targets)
	case Confined:
		if l.At(r.Actor).Kind() == board.King {
			return "is short of flights" + r.mannerWords()
		}
		return "has nowhere safe to go"
	default:
		return "is idle: it can reach no target"
	}
}

func (r *Role) attackClause(l *board.Layout, targets string) string {
	switch {
	case l.At(r.Targets.First()).Kind() == board.King:
		return r.soon("checks "+targets, "can check "+targets)
	case r.Manner == Winning:
		return r.soon("threatens to win "+targets, "can go after "+targets)
	default:
		return r.soon("attacks "+targets, "can attack "+targets)
	}
}

// soon picks the words for a role that holds now, or says how many moves it still needs.
func (r *Role) soon(now, later string) string {
	if r.Moves <= 1 {
		return now
	}
	return later + " in " + moves(r.Moves-1)
}

func (r *Role) fromPost(now, later, targets string) string {
	if r.Via == 0 {
		return now + " " + targets
	}
	return fmt.Sprintf("%s %s from %v", later, targets, r.Via.First())
}

func (r *Role) alone() string {
	if r.Manner == Sole {
		return "alone "
	}
	return ""
}

func (r *Role) mannerWords() string {
	switch r.Manner {
	case Plain:
		return ""
	case Winning:
		return ", and nothing stops it"
	default:
		return " (" + r.Manner.String() + ")"
	}
}

// Bounds describes a tether: "inside c5-h8" if its squares make a rectangle, and else "in reach".
func Bounds(within board.Bitboard) string {
	low, high := within.First(), board.Square(bits.Len64(uint64(within))-1)
	files, ranks := high.File()-low.File()+1, high.Rank()-low.Rank()+1
	for at := range within.Squares() {
		if at.File() < low.File() || at.File() > high.File() {
			return "in reach"
		}
	}
	if files*ranks != within.Count() || within == board.Everywhere {
		return "in reach"
	}
	return fmt.Sprintf("inside %v-%v", low, high)
}

func moves(n int) string {
	if n == 1 {
		return "1 move"
	}
	return fmt.Sprintf("%d moves", n)
}
