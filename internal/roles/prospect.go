package roles

import "github.com/swarmchess/swarmchess/internal/board"

// A Prospect is a capture, check or threat that the side to move has in the air, or one of its ways
// out of a check. Like every reading, it comes from the maps as they stand. Gains are in pawns.
type Prospect struct {
	From, To square
	// Taker is the cheapest piece that could take it back, and Met says that doing so would pay.
	Taker    square
	Met      bool
	Exchange int8

	// Target is the piece, the king aside, on which it would make its best threat, of Prize. Room counts that piece's safe squares.
	Target      square
	Prize, Room int8
	// Grab is the dearest piece that it would attack, guarded or not.
	Grab int8
	// Front and Back are the two pieces of its best pin or skewer.
	Front, Back square
	Entry       Entry
	// Lure is the duty of the piece that it takes or that must take back, and Unbarred counts the checks that those two alone bar.
	Lure, Unbarred int8
	// Standing is its side's best other threat. Threat and SecondThreat are the best of all those above.
	Standing, Threat, SecondThreat int8

	// Lasting and SecondLasting are the other side's threats that outlive it. Desperado is the most that the first one's prey could take.
	Lasting, SecondLasting, Desperado int8
	// Burden is what it leaves unguarded, and Counter the fork that taking it back would make.
	Burden, Counter int8

	Checks bool
	// Deserts is the least duty that the king leaves by one of the Flights from its check. Blocks are the squares that could stop it.
	Deserts         int8
	Flights, Blocks squares

	// Net is a guess at what all that comes to.
	Net int8
}

// An Entry grades a threat to bring the queen next to the enemy king.
type Entry uint8

// The grades, by the flights that the king would have.
const (
	NoEntry Entry = iota
	EntryWithAFlight
	MatingEntry
)

func (p *Prospect) threaten(prize int8) {
	p.Threat, p.SecondThreat = max(p.Threat, prize), max(p.SecondThreat, min(p.Threat, prize))
}

// A landing is a piece as it would stand on a prospect's square.
type landing struct {
	piece                      board.Piece
	attacks, occupied, enemies squares
	king                       square // the enemy's
}

func (s *Scene) weigh(from, to square, doors squares) Prospect {
	c, taken := s.ToMove, s.worth(to)
	l := landing{piece: s.At(from), occupied: s.Occupied()&^board.Bit(from) | board.Bit(to), enemies: s.Side(c.Other()) &^ board.Bit(to), king: s.side(c.Other()).King}
	if l.piece.Kind() == board.Pawn && board.BackRanks.Has(to) {
		l.piece, taken = board.NewPiece(c, board.Queen), taken+promotionGain
	}
	l.attacks = board.Attacks(l.piece, to, l.occupied&^board.Bit(l.king))
	p := Prospect{From: from, To: to, Taker: none, Target: none, Front: none, Back: none, Exchange: taken, Checks: l.attacks.Has(l.king)}
	if s.side(c.Other()).Held.Has(to) || s.of(from).Attackers != 0 {
		p.Exchange = s.exchange(from, to, 0)
	}
	p.Met, p.Burden = p.Exchange < taken, s.Burden(from, to)
	s.weighTargets(&p, &l)
	s.weighLines(&p, &l)
	s.weighLures(&p, &l)
	s.weighLasting(&p, &l)
	if p.Checks {
		s.weighCheck(&p, &l)
	} else {
		s.weighEntry(&p, &l, doors)
	}
	p.Net = p.net(taken)
	return p
}

// net supposes that the other side either meets the best threat or carries out its own.
func (p *Prospect) net(taken int8) int8 {
	answer := max(p.Lasting, p.Burden)
	afterTrade := p.Exchange + max(p.Threat-answer, 0) - p.Counter
	switch {
	case p.Checks && p.Met:
		return afterTrade
	case p.Checks:
		return p.Exchange + max(p.Threat-answer, p.Prize)
	case p.Met:
		return min(afterTrade, taken+max(p.Threat, p.Prize)-answer)
	default:
		return p.Exchange + min(p.SecondThreat, p.Threat-answer)
	}
}

func (s *Scene) weighTargets(p *Prospect, l *landing) {
	for hit := l.attacks & l.enemies &^ board.Bit(l.king); hit != 0; hit &= hit - 1 {
		prize := s.prizeBehind(p.From, p.To, hit.First())
		if p.Grab = max(p.Grab, s.worth(hit.First())); prize > p.Prize {
			p.Target, p.Prize = hit.First(), prize
		}
		if !p.Met {
			p.threaten(prize)
		}
	}
	if p.Target != none {
		covered := board.Attacks(l.piece, p.To, l.occupied&^board.Bit(p.Target)) | board.Bit(p.To) | s.beyond(p.Target, p.To)
		p.Room = int8((s.of(p.Target).Safe &^ covered).Count())
		if p.Room == 0 && !p.Met && !p.Checks {
			p.threaten(s.worth(p.Target) - s.worth(p.From)) // it cannot flee, and a guard would save no more than this
		}
	}
	for prey := s.side(s.ToMove).Held & l.enemies &^ l.attacks; prey != 0; prey &= prey - 1 {
		if f := s.of(prey.First()); f.Taker != p.From {
			p.Standing = max(p.Standing, f.Loss)
			p.threaten(f.Loss)
		}
	}
}

// weighLines finds what it would unmask, pin or skewer.
func (s *Scene) weighLines(p *Prospect, l *landing) {
	switch masked := s.of(p.From).Masked; {
	case masked == none || board.Line(p.From, masked).Has(p.To):
	case masked == l.king:
		p.Checks = true
	default:
		if slider := s.Attackers(masked, l.occupied) & s.sliders() & s.Side(s.ToMove) & s.beyond(masked, p.From); slider != 0 {
			p.threaten(s.prize(slider.First(), masked))
		}
	}
	if kind := l.piece.Kind(); kind < board.Bishop || kind > board.Queen {
		return
	}
	seen, best := board.Attacks(l.piece, p.To, l.occupied), int8(0)
	for backs := board.Attacks(l.piece, p.To, l.occupied&^(seen&l.enemies)) &^ seen & l.enemies; backs != 0; backs &= backs - 1 {
		back := backs.First()
		front := (board.Between(p.To, back) & l.occupied).First()
		prize := s.prizeBehind(p.From, front, back)
		if prize > best {
			p.Front, p.Back, best = front, back, prize
		}
		if !p.Met && front != l.king {
			p.threaten(min(prize, s.prizeBehind(p.From, p.To, front)))
		}
	}
}

func (s *Scene) weighLures(p *Prospect, l *landing) {
	if s.worth(p.To) > 0 {
		p.Lure, p.Unbarred = s.dutyLeftTo(p.To, p.To, p.From), s.barredChecks(p.To, p.From, l.king)
	}
	if s.side(s.ToMove.Other()).Held.Has(p.To) {
		takers := s.Attackers(p.To, l.occupied) & l.enemies
		if p.Taker = s.Cheapest(takers); p.Taker != none {
			_, p.Counter = s.Sequel(p.Taker, p.To)
		}
		if p.Met && takers.Count() == 1 {
			p.Lure, p.Unbarred = max(p.Lure, s.Burden(p.Taker, p.To)), p.Unbarred+s.barredChecks(p.Taker, p.From, l.king)
		}
	}
	p.threaten(p.Lure)
}

// barredChecks counts the squares from which one guard alone keeps a piece, other than the spent one, from checking.
func (s *Scene) barredChecks(guard, spent, king square) int8 {
	if king == none {
		return 0
	}
	side, occupied := s.side(s.ToMove), s.Occupied()&^board.Bit(guard)
	checks := board.KnightAttacks(king)&side.HeldBy[board.Knight] |
		board.BishopAttacks(king, occupied)&(side.HeldBy[board.Bishop]|side.HeldBy[board.Queen]) |
		board.RookAttacks(king, occupied)&(side.HeldBy[board.Rook]|side.HeldBy[board.Queen])
	barred := s.of(guard).Attacks &^ s.side(s.ToMove.Other()).HeldTwice &^ s.Side(s.ToMove)
	return int8((checks & barred & (^s.of(spent).Attacks | side.HeldTwice)).Count())
}

// weighLasting finds the threats to its friends that it would not take, block or guard against.
func (s *Scene) weighLasting(p *Prospect, l *landing) {
	for prey := s.side(s.ToMove.Other()).Held & s.Side(s.ToMove) &^ board.Bit(p.From); prey != 0; prey &= prey - 1 {
		at := prey.First()
		f := s.of(at)
		loss := f.Loss
		if loss == 0 || f.Attackers == board.Bit(p.To) || board.Between(at, f.Taker).Has(p.To) {
			continue
		}
		if l.attacks.Has(at) && !f.Defenders.Has(p.From) {
			loss = min(loss, s.worth(at)-s.worth(f.Taker))
		}
		if loss > p.Lasting {
			p.Desperado = s.Dearest(f.Moves & l.enemies)
		}
		p.Lasting, p.SecondLasting = max(p.Lasting, loss), max(p.SecondLasting, min(p.Lasting, loss))
	}
}

func (s *Scene) weighCheck(p *Prospect, l *landing) {
	side := s.side(s.ToMove)
	covered := side.Covered&^s.of(p.From).Attacks | side.coveredTwice | l.attacks
	p.Flights = board.KingAttacks(l.king) &^ l.enemies &^ covered &^ board.Bit(p.To)
	p.Blocks = board.Between(p.To, l.king) & s.side(s.ToMove.Other()).blocks
	if p.Flights == 0 || s.of(l.king).Duties == 0 {
		return
	}
	p.Deserts = MateStake
	for flight := range p.Flights.Squares() {
		p.Deserts = min(p.Deserts, s.kingDeserts(l.king, flight))
	}
	if !p.Met && p.Blocks == 0 {
		p.threaten(p.Deserts)
	}
}

// weighEntry looks for a door on which it would be a second piece, one of the two being the queen.
func (s *Scene) weighEntry(p *Prospect, l *landing, doors squares) {
	side := s.side(s.ToMove)
	if doors &= l.attacks &^ s.of(p.From).Attacks; l.piece.Kind() != board.Queen {
		doors &= side.HeldBy[board.Queen]
	}
	for ; doors != 0; doors &= doors - 1 {
		door := doors.First()
		covered := side.Covered | l.attacks | board.Attacks(board.NewPiece(s.ToMove, board.Queen), door, l.occupied&^board.Bit(l.king))
		flights := board.KingAttacks(l.king) &^ l.enemies &^ covered
		p.Entry = max(p.Entry, MatingEntry-Entry(min(flights.Count(), 2)))
	}
	if p.Entry == MatingEntry && !p.Met {
		p.threaten(MateStake)
	}
}
