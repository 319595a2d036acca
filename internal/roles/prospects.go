package roles

import "github.com/swarmchess/swarmchess/internal/board"

// AppendProspects appends the prospects of the side to move, as far as the slice's capacity allows.
// They are read only on request, since they cost as much as all the other readings.
func (s *Scene) AppendProspects(prospects []Prospect) []Prospect {
	c, inCheck := s.ToMove, s.InCheck()
	doors := s.doors()
	var posts [8]squares
	if inCheck {
		posts = s.waysOut()
	} else {
		posts = s.posts(doors)
	}
	checking := s.checkingSquares(c)
	checking[board.Pawn] |= board.BackRanks
	for rest := s.Side(c); rest != 0; rest &= rest - 1 {
		from := rest.First()
		f, kind := s.of(from), s.At(from).Kind()&7
		moves := f.Moves & posts[kind]
		if !inCheck {
			if f.Masked == none {
				moves &= f.Safe
			}
			moves |= f.Moves & (s.Side(c.Other()) | checking[kind])
		}
		for ; moves != 0 && len(prospects) < cap(prospects); moves &= moves - 1 {
			if p := s.weigh(from, moves.First(), doors); inCheck || s.matters(&p) {
				prospects = append(prospects, p)
			}
		}
	}
	return prospects
}

// waysOut returns, for each kind, the squares on which it would end the check.
func (s *Scene) waysOut() [8]squares {
	var ways squares
	if checkers := s.Escape.Checkers; !checkers.Several() {
		ways = board.Between(s.side(s.ToMove).King, checkers.First()) | checkers
	}
	return [8]squares{0, ways, ways, ways, ways, ways, board.Everywhere}
}

// doors returns the squares that the side to move bears on, and that only the enemy king guards. Without a queen there are none.
func (s *Scene) doors() squares {
	c := s.ToMove
	enemy := s.side(c.Other())
	if enemy.King == none || s.Pieces(c, board.Queen) == 0 {
		return 0
	}
	return board.KingAttacks(enemy.King) & s.side(c).Held &^ enemy.HeldTwice &^ s.Side(c)
}

// posts returns, for each kind of the side to move, the squares from which it would threaten something.
func (s *Scene) posts(doors squares) (posts [8]squares) {
	c := s.ToMove
	for rest := s.Side(c.Other()) &^ s.OfKind(board.King); rest != 0; rest &= rest - 1 {
		at := rest.First()
		f, worth := s.of(at), s.worth(at)
		if worth > 1 {
			s.addPinningPosts(&posts, at)
		}
		if f.Harassed == 0 {
			continue
		}
		from, weak := s.bearingOn(c, at), f.Attackers.Count() >= f.Defenders.Count()
		for k := board.Pawn; k <= board.King; k++ {
			if weak || worth > worths[k] {
				posts[k] |= from[k]
			}
		}
	}
	for ; doors != 0; doors &= doors - 1 {
		from := s.bearingOn(c, doors.First())
		for k := board.Pawn; k <= board.Queen; k++ {
			if k == board.Queen || s.side(c).HeldBy[board.Queen].Has(doors.First()) {
				posts[k] |= from[k]
			}
		}
	}
	posts[board.Pawn] |= board.RankSet(6-5*int(c)) | board.RankSet(5-3*int(c))
	return posts
}

// addPinningPosts adds the squares on a line that holds a piece and, behind it, another worth winning.
func (s *Scene) addPinningPosts(posts *[8]squares, front square) {
	for k := board.Bishop; k <= board.Rook; k++ {
		lines := board.Attacks(board.NewPiece(s.ToMove, k), front, s.Occupied())
		for backs := lines & s.Side(s.ToMove.Other()) &^ s.OfKind(board.Pawn); backs != 0; backs &= backs - 1 {
			back := backs.First()
			line, loose := lines&s.beyond(back, front), s.of(back).Defenders&^board.Bit(front) == 0
			for _, pinner := range [...]board.Kind{k, board.Queen} {
				if loose || s.worth(back) > worths[pinner] {
					posts[pinner] |= line
				}
			}
		}
	}
}

// matters leaves out what is plainly bad, and the threats that one easy step would meet.
func (s *Scene) matters(p *Prospect) bool {
	worth, threatened := s.worth(p.From), s.of(p.From).Loss > 0
	switch {
	case p.Checks:
		return p.Net >= 0 || p.Flights == 0 || !p.Flights.Several() && worth-s.worth(p.To) <= worths[board.Rook]
	case s.worth(p.To) > 0 || worth == 1 && board.BackRanks.Has(p.To):
		return p.Net >= 0 || p.Exchange >= 0 || threatened
	case p.Net > 0 || p.Entry != NoEntry || p.Front != none && s.worth(p.Front) > 1:
		return true
	case worth == 1 && board.RelativeRank(s.ToMove, p.To) >= 5:
		return true
	case p.Target == none:
		return false
	}
	target := s.of(p.Target)
	return threatened && p.Prize > 1 || target.Duties != 0 || target.Pinner != none || p.Room <= 1 && s.worth(p.Target) > 1
}
