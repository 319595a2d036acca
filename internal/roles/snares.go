package roles

import "github.com/swarmchess/swarmchess/internal/board"

// Snares are the slower threats that a side has one safe move away, in pawns. They are
// read only on request, since only those of the side to move are worth their cost.
type Snares struct {
	// Net is its best attack on a piece that would have no safe square left, and Squeeze on one that would have one.
	Net, Squeeze int8
	// Pile is its best further attack on a pinned piece.
	Pile int8
	// Pin is its best pin or skewer of a piece that the pinner would threaten.
	Pin int8
	// Chase is its best attack on a guard that has a duty to leave.
	Chase int8
	// Entry is 1 if it can threaten mate beside the king, and 1 more than the prize if the same move attacks something.
	Entry int8
	// Raid is its best exchange that ends with its second attacker forking, less what the exchange costs.
	Raid int8
	// Runner is 2 for a pawn that can step safely to the last rank but one with its promotion unstopped, and 1 if that is stopped.
	Runner int8
}

// ReadSnares reads the snares of the side to move.
func (s *Scene) ReadSnares() (n Snares) {
	c, occupied := s.ToMove, s.Occupied()
	for rest := s.Side(c.Other()) &^ s.OfKind(board.King); rest != 0; rest &= rest - 1 {
		at := rest.First()
		f := s.of(at)
		if f.Harassed > 0 && f.Duties != 0 {
			n.Chase = max(n.Chase, min(f.Harassed, int8(s.Duty(at, none))))
		}
		if f.Attackers.Several() || f.Attackers != 0 && f.Defenders != 0 {
			n.Raid = max(n.Raid, s.raid(at))
		}
		if s.worth(at) > 1 {
			s.readPins(&n, at)
		}
		if f.Harassed == 0 || f.Pinner == none && (s.worth(at) == 1 || f.Safe.Count() > 5) {
			continue
		}
		diagonal, straight := board.BishopAttacks(at, occupied), board.RookAttacks(at, occupied)
		posts := [8]squares{0, board.PawnAttacks(c.Other(), at), board.KnightAttacks(at), diagonal, straight, diagonal | straight, board.KingAttacks(at)}
		for hunters := s.Side(c) &^ f.Attackers; hunters != 0; hunters &= hunters - 1 {
			from := hunters.First()
			for moves := s.of(from).Safe & posts[s.At(from).Kind()&7]; moves != 0; moves &= moves - 1 {
				s.readNet(&n, from, moves.First(), at)
			}
		}
	}
	n.Entry, n.Runner = s.entry(c), s.runner(c)
	return n
}

// readNet weighs the attack on a prey by the piece on from, were it on to.
func (s *Scene) readNet(n *Snares, from, to, prey square) {
	f, prize := s.of(prey), s.prize(from, prey)
	if f.Pinner != none && f.Pinner != from && !board.Line(prey, f.Pinner).Has(to) {
		n.Pile = max(n.Pile, min(prize, s.prize(f.Pinner, f.Shielded)))
	}
	if s.worth(prey) == 1 {
		return
	}
	covered := board.Attacks(s.At(from), to, s.Occupied()&^board.Bit(from)&^board.Bit(prey))
	if s.worth(from) >= s.worth(prey) {
		covered &^= s.side(s.At(prey).Color()).HeldTwice
		prize = min(prize, 1) // a guard would do
	}
	switch (f.Safe &^ covered &^ board.Bit(to) &^ s.beyond(prey, to)).Count() {
	case 0:
		n.Net = max(n.Net, prize)
	case 1:
		n.Squeeze = max(n.Squeeze, prize)
	}
}

// readPins finds the safe moves onto a line that holds a piece and, behind it, another worth winning.
func (s *Scene) readPins(n *Snares, front square) {
	c, occupied := s.ToMove, s.Occupied()
	for _, kind := range [...]board.Kind{board.Bishop, board.Rook} {
		lines := board.Attacks(board.NewPiece(c, kind), front, occupied)
		for backs := lines & s.Side(c.Other()) &^ s.OfKind(board.Pawn); backs != 0; backs &= backs - 1 {
			back := backs.First()
			posts := lines & s.beyond(back, front)
			for sliders := (s.OfKind(kind) | s.OfKind(board.Queen)) & s.Side(c); sliders != 0; sliders &= sliders - 1 {
				if from := sliders.First(); s.of(from).Safe&posts != 0 {
					gain := s.prize(from, front)
					if s.of(front).Attackers.Count()+1 >= s.of(front).Defenders.Count() || s.of(front).Harassed > 0 {
						gain = max(gain, 1)
					}
					n.Pin = max(n.Pin, min(gain, s.prizeBehind(from, front, back)))
				}
			}
		}
	}
}

func (s *Scene) raid(at square) (best int8) {
	f := s.of(at)
	if f.Defenders == 0 || f.Defenders.Several() {
		return 0
	}
	guard := f.Defenders.First()
	after := s.Occupied() &^ board.Bit(f.Taker) &^ board.Bit(guard)
	bearing := s.Attackers(at, after) & after
	if bearing&s.Side(s.At(at).Color()) != 0 {
		return 0
	}
	for ; bearing != 0; bearing &= bearing - 1 {
		second := bearing.First()
		hit := board.Attacks(s.At(second), at, after&^board.Bit(second)) & after & s.Side(s.At(at).Color())
		if _, fork, _ := s.threats(second, hit); fork > 0 {
			best = max(best, s.worth(at)-s.worth(f.Taker)+min(s.worth(guard), 3)+fork)
		}
	}
	return best
}

// entry looks for a move that brings a second piece to bear on a square that only the king guards, one of the two being the queen.
func (s *Scene) entry(c board.Color) (best int8) {
	side, enemy, queens := s.side(c), s.side(c.Other()), s.Pieces(c, board.Queen)
	if enemy.King == none || queens == 0 {
		return 0
	}
	occupied, ring := s.Occupied(), board.KingAttacks(enemy.King)
	for doors := ring & side.Held &^ enemy.HeldTwice &^ s.Side(c); doors != 0; doors &= doors - 1 {
		door := doors.First()
		if ring&^s.Side(c.Other())&^side.Covered&^board.Attacks(board.NewPiece(c, board.Queen), door, occupied&^board.Bit(enemy.King))&^board.Bit(door) != 0 {
			continue
		}
		diagonal, straight := board.BishopAttacks(door, occupied), board.RookAttacks(door, occupied)
		posts := [8]squares{0, board.PawnAttacks(c.Other(), door), board.KnightAttacks(door), diagonal, straight, diagonal | straight}
		there, comers := s.Attackers(door, occupied)&s.Side(c), queens
		if there&queens != 0 {
			comers = s.Side(c)
		}
		for comers &^= there; comers != 0; comers &= comers - 1 {
			from := comers.First()
			for moves := s.of(from).Safe & posts[s.At(from).Kind()&7]; moves != 0; moves &= moves - 1 {
				hit := board.Attacks(s.At(from), moves.First(), occupied) & s.Side(c.Other()) &^ s.OfKind(board.King) &^ board.Bit(door)
				prize, _, _ := s.threats(from, hit)
				best = max(best, 1+max(prize, s.worth(moves.First())))
			}
		}
	}
	return best
}

func (s *Scene) runner(c board.Color) (best int8) {
	side, enemy := s.side(c), s.side(c.Other())
	for pawns := s.Pieces(c, board.Pawn) & board.RankSet(5-3*int(c)); pawns != 0; pawns &= pawns - 1 {
		if steps := s.of(pawns.First()).Safe; steps != 0 {
			best = max(best, 1)
			if board.Forward(c, steps)&^s.Occupied()&(^enemy.Held|side.Held) != 0 {
				return 2
			}
		}
	}
	return best
}

// Riposte returns the best prize that a way out of the check would attack. A check in return counts as the king.
func (s *Scene) Riposte() (best int8) {
	c, e, occupied := s.ToMove, &s.Escape, s.Occupied()
	king := s.side(c).King
	line := board.Between(king, e.Checkers.First())
	for ways := e.Blockers | board.Bit(king); ways != 0; ways &= ways - 1 {
		from, moves := ways.First(), e.Flights
		if from != king {
			moves = s.of(from).Moves & line
		}
		for ; moves != 0; moves &= moves - 1 {
			to := moves.First()
			if from == king || s.exchange(from, to, 0) >= 0 {
				prize, _, _ := s.threats(from, board.Attacks(s.At(from), to, occupied&^board.Bit(from))&s.Side(c.Other())&^s.of(from).Attacks)
				best = max(best, prize)
			}
		}
	}
	return best
}
