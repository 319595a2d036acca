package roles

import "github.com/swarmchess/swarmchess/internal/board"

// prize is what the piece on from would threaten to win by attacking a target.
func (s *Scene) prize(from, target square) int8 {
	f, worth := s.of(target), s.worth(target)
	others := f.Attackers &^ board.Bit(from)
	switch {
	case worth == KingPrize || f.Defenders == 0:
		return worth
	case others.Count() >= f.Defenders.Count() && min(s.worth(from), s.worth(s.Cheapest(others))) <= worth:
		return worth
	default:
		return max(worth-s.worth(from), 0)
	}
}

// prizeBehind is the prize of a target once the piece in front no longer defends it.
func (s *Scene) prizeBehind(from, front, target square) int8 {
	if s.of(target).Defenders == board.Bit(front) && s.At(front).Kind() != board.King {
		return s.worth(target)
	}
	return s.prize(from, target)
}

// readLines finds, along each slider's lines, the pins, skewers and masked threats.
func (s *Scene) readLines() {
	occupied := s.Occupied()
	for rest := s.sliders(); rest != 0; rest &= rest - 1 {
		at := rest.First()
		f, c := s.of(at), s.At(at).Color()
		for backs := f.xray & s.Side(c.Other()); backs != 0; backs &= backs - 1 {
			back := backs.First()
			front := (board.Between(at, back) & occupied).First()
			shield := s.of(front)
			switch {
			case s.At(front).Color() == c:
				if s.prize(at, back) > 0 && (shield.Masked == none || s.worth(back) > s.worth(shield.Masked)) {
					shield.Masked = back
				}
			case s.worth(back) > s.worth(front):
				if shield.Pinner == none && s.prize(at, back) > 0 {
					shield.Pinner, shield.Shielded = at, back
				}
			case s.prize(at, front) > 0 && f.Loss == 0:
				if gain := min(s.prize(at, front), s.prizeBehind(at, front, back)); gain > 0 {
					f.Skewered = back
					s.side(c).Skewer = max(s.side(c).Skewer, gain)
				}
			}
		}
	}
}

// Sequel returns the two best prizes that the piece on from would threaten from another square.
func (s *Scene) Sequel(from, to square) (best, second int8) {
	piece := s.At(from)
	hit := board.Attacks(piece, to, s.Occupied()&^board.Bit(from)) & s.Side(piece.Color().Other())
	for ; hit != 0; hit &= hit - 1 {
		prize := s.prizeBehind(from, to, hit.First())
		best, second = max(best, prize), max(second, min(best, prize))
	}
	return best, second
}

// Burden returns what a piece leaves to be taken, in pawns, by going to a square: its duties, or the friend it shields.
func (s *Scene) Burden(from, to square) int8 {
	f, burden := s.of(from), s.dutyLeftTo(from, to, to)
	if f.Pinner != none && f.Pinner != to && !board.Line(from, f.Pinner).Has(to) {
		burden = max(burden, s.prize(f.Pinner, f.Shielded))
	}
	return burden
}

// An aim holds, for each kind, the squares from which it would attack one target, and two.
type aim struct {
	once, twice [8]squares
	targets     [8]squares
}

// readForks finds c's forks, skewers, discoveries and threats that are one safe move away.
func (s *Scene) readForks(c board.Color) {
	var a aim
	side := s.side(c)
	for rest := s.Side(c.Other()); rest != 0; rest &= rest - 1 {
		at := rest.First()
		f, worth := s.of(at), s.worth(at)
		weak := f.Attackers.Count() >= f.Defenders.Count()
		if !weak && worth == 1 {
			continue
		}
		from := s.bearingOn(c, at)
		for k := board.Pawn; k <= board.King; k++ {
			if weak && (k != board.King || f.Defenders == 0) || worth > worths[k] {
				a.twice[k] |= a.once[k] & from[k]
				a.once[k] |= from[k]
				a.targets[k] |= board.Bit(at)
			}
		}
		if worth >= 9 {
			s.readSkewers(c, at, from[board.Bishop], from[board.Rook])
		}
	}
	enemyKing := board.Bit(s.side(c.Other()).King)
	for rest := s.Side(c); rest != 0; rest &= rest - 1 {
		at := rest.First()
		f, kind := s.of(at), s.At(at).Kind()&7
		if here := f.Attacks & a.targets[kind]; here.Several() && f.Loss == 0 {
			if _, second, forked := s.threats(at, here); second > 0 {
				f.Forked = forked
			}
		}
		for moves := f.Safe & a.once[kind]; moves != 0; moves &= moves - 1 {
			s.readThreatsFrom(at, moves.First(), a.targets[kind])
		}
		if f.Masked != none {
			s.readDiscovery(at, &a)
		}
		side.InTheAir = max(side.InTheAir, f.Fork, f.Skewer, f.Discovery)
		if f.Forked&enemyKing != 0 {
			side.WithCheck = max(side.WithCheck, f.Fork)
		}
	}
}

// threats returns the two best prizes among some targets, and the targets that have one.
func (s *Scene) threats(from square, targets squares) (best, second int8, threatened squares) {
	for ; targets != 0; targets &= targets - 1 {
		if prize := s.prize(from, targets.First()); prize > 0 {
			best, second = max(best, prize), max(second, min(best, prize))
			threatened |= board.Bit(targets.First())
		}
	}
	return best, second, threatened
}

func (s *Scene) readThreatsFrom(from, to square, targets squares) {
	f, side := s.of(from), s.side(s.At(from).Color())
	hit := board.Attacks(s.At(from), to, s.Occupied()&^board.Bit(from)) & targets &^ board.Bit(to)
	for fresh := hit &^ f.Attacks &^ s.OfKind(board.King); fresh != 0; fresh &= fresh - 1 {
		target, prize := s.of(fresh.First()), s.prize(from, fresh.First())
		target.Harassed = max(target.Harassed, prize)
		if target.Pinner != none && target.Pinner != from || target.Safe == 0 && s.worth(fresh.First()) > 1 {
			side.Trap = max(side.Trap, prize)
		}
	}
	if hit.Several() {
		if _, second, forked := s.threats(from, hit); second > f.Fork {
			f.Fork, f.Forked = second, forked
		}
	}
}

// readSkewers finds c's safe moves onto a line that holds an enemy king or queen and another piece.
func (s *Scene) readSkewers(c board.Color, dear square, diagonal, straight squares) {
	occupied := s.Occupied()
	for others := (diagonal | straight) & s.Side(c.Other()) &^ s.OfKind(board.Pawn) &^ s.OfKind(board.King); others != 0; others &= others - 1 {
		other := others.First()
		sliders, past := s.OfKind(board.Rook), board.RookAttacks(other, occupied)
		if diagonal.Has(other) {
			sliders, past = s.OfKind(board.Bishop), board.BishopAttacks(other, occupied)
		}
		skewering, pinning := (diagonal|straight)&s.beyond(other, dear), past&s.beyond(dear, other)
		for rest := (sliders | s.OfKind(board.Queen)) & s.Side(c); rest != 0; rest &= rest - 1 {
			at := rest.First()
			f := s.of(at)
			if f.Safe&(skewering|pinning) == 0 {
				continue
			}
			gain := min(s.prize(at, dear), s.prize(at, other))
			if f.Safe&skewering != 0 {
				gain = min(s.prize(at, dear), s.prizeBehind(at, dear, other))
				if gain > 0 {
					f.Skewered = other
				}
				if s.worth(dear) == KingPrize {
					s.side(c).WithCheck = max(s.side(c).WithCheck, gain)
				}
			}
			f.Skewer = max(f.Skewer, gain)
		}
	}
}

// readDiscovery weighs what a masking piece could threaten or take as it leaves the line.
func (s *Scene) readDiscovery(at square, a *aim) {
	f, piece, occupied := s.of(at), s.At(at), s.Occupied()
	behind := s.Attackers(f.Masked, occupied&^board.Bit(at)) & s.sliders() & s.Side(piece.Color()) & s.beyond(f.Masked, at)
	if behind == 0 {
		return
	}
	slider, side := behind.First(), s.side(piece.Color())
	masked := s.prize(slider, f.Masked)
	for moves := f.Moves &^ board.Line(at, f.Masked) & (a.once[piece.Kind()&7] | occupied); moves != 0; moves &= moves - 1 {
		to := moves.First()
		own, _, _ := s.threats(at, board.Attacks(piece, to, occupied&^board.Bit(at))&a.targets[piece.Kind()&7]&^board.Bit(f.Masked))
		gain := min(max(own, s.worth(to)), masked)
		if masked != KingPrize && !f.Safe.Has(to) {
			gain = min(gain, masked+s.worth(to)-s.worth(at))
		}
		if own == KingPrize || masked == KingPrize {
			side.WithCheck = max(side.WithCheck, gain)
		}
		f.Discovery = max(f.Discovery, gain)
	}
}

// Runner is 2 if the side to move has a pawn that can step safely to the last rank but one with its
// promotion unstopped, 1 if that is stopped, and otherwise 0.
func (s *Scene) Runner() (best int) {
	c := s.ToMove
	side, enemy := s.side(c), s.side(c.Other())
	for pawn := range (s.Pieces(c, board.Pawn) & board.RankSet(5-3*int(c))).Squares() {
		if steps := s.of(pawn).Safe; board.Forward(c, steps)&^s.Occupied()&(^enemy.Held|side.Held) != 0 {
			return 2
		} else if steps != 0 {
			best = 1
		}
	}
	return best
}
