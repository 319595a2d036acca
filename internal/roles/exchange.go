package roles

import "github.com/swarmchess/swarmchess/internal/board"

const promotionGain = 8

// Exchange counts, in pawns, what the piece on from gains by going to a square
// if both sides then capture there, cheapest piece first, for as long as it pays.
func (s *Scene) Exchange(from, to square) int { return int(s.exchange(from, to, 0)) }

// exchange counts as if the absent pieces could not capture.
func (s *Scene) exchange(from, to square, absent squares) int8 {
	var gains [34]int8
	c, occupied := s.At(from).Color(), s.Occupied()&^board.Bit(from)
	if s.At(from).Kind() == board.King {
		if s.Attackers(to, occupied)&s.Side(c.Other())&^absent != 0 {
			return -KingPrize
		}
		return s.worth(to)
	}
	gains[0] = s.worth(to)
	standing := s.worth(from)
	if standing == 1 && board.BackRanks.Has(to) {
		gains[0], standing = gains[0]+promotionGain, standing+promotionGain
	}
	if masked := s.of(from).Masked; masked != none && masked == s.side(c.Other()).King && !board.Line(from, masked).Has(to) {
		absent |= s.Side(c.Other()) &^ s.OfKind(board.King) // a discovered check leaves no time to recapture
	}
	for pinned := s.Sides[0].pinned | s.Sides[1].pinned; pinned != 0; pinned &= pinned - 1 {
		if f := s.of(pinned.First()); !f.pinLine.Has(to) && f.Pinner != from {
			absent |= board.Bit(pinned.First())
		}
	}
	depth := 0
	for {
		c = c.Other()
		bearing := s.Attackers(to, occupied) & occupied
		taker := s.Cheapest(bearing & s.Side(c) &^ absent)
		if taker == none || s.At(taker).Kind() == board.King && bearing&s.Side(c.Other()) != 0 {
			break
		}
		depth++
		gains[depth], standing = standing-gains[depth-1], s.worth(taker)
		if standing == KingPrize {
			break
		}
		occupied &^= board.Bit(taker)
	}
	for ; depth > 0; depth-- {
		gains[depth-1] = min(gains[depth-1], -gains[depth])
	}
	return gains[0]
}

// readExchanges counts the exchange on every attacked piece, and finds the defenders it depends on.
func (s *Scene) readExchanges() {
	for c := range board.Color(2) {
		side := s.side(c)
		for prey := side.Held & s.Side(c.Other()) &^ s.OfKind(board.King); prey != 0; prey &= prey - 1 {
			at := prey.First()
			f := s.of(at)
			f.Taker = s.Cheapest(f.Attackers)
			f.Exchange = s.exchange(f.Taker, at, 0)
			for others := f.Attackers &^ board.Bit(f.Taker); others != 0; others &= others - 1 {
				if other := others.First(); s.of(other).Masked != none {
					if gain := s.exchange(other, at, 0); gain > f.Exchange {
						f.Taker, f.Exchange = other, gain
					}
				}
			}
			f.Loss = max(f.Exchange, 0)
			if f.Loss > side.Gain {
				side.Gain, side.SecondGain, side.Prey = f.Loss, side.Gain, at
			} else {
				side.SecondGain = max(side.SecondGain, f.Loss)
			}
			s.readDuties(at)
		}
		for pawns := s.Pieces(c, board.Pawn) & board.RankSet(6-5*int(c)); pawns != 0; pawns &= pawns - 1 {
			for to := range s.of(pawns.First()).Moves.Squares() {
				side.Promotion = max(side.Promotion, s.exchange(pawns.First(), to, 0))
			}
		}
	}
}

func (s *Scene) readDuties(at square) {
	f := s.of(at)
	if f.Loss == s.worth(at) || f.Defenders.Count() > f.Attackers.Count()+1 {
		return
	}
	for guards := f.Defenders; guards != 0; guards &= guards - 1 {
		if stake := s.exchange(f.Taker, at, board.Bit(guards.First())) - f.Loss; stake > 0 {
			f.Stake = max(f.Stake, stake)
			s.of(guards.First()).Duties |= board.Bit(at)
		}
	}
}

// MateStake is what a duty to a mating square counts for, in pawns.
const MateStake = 12

// Duty returns what falls, in pawns, if a piece leaves its duties other than the one to a square.
func (s *Scene) Duty(guard, except square) int {
	var stake int8
	f := s.of(guard)
	mating := s.matingSquares(s.At(guard).Color().Other(), f.GuardsMate)
	for duties := f.Duties &^ board.Bit(except); duties != 0; duties &= duties - 1 {
		if mating.Has(duties.First()) {
			return MateStake
		}
		stake = max(stake, s.of(duties.First()).Stake)
	}
	return int(stake)
}

// readCombinations finds c's captures that remove a guard, or lure one away by making it recapture.
func (s *Scene) readCombinations(c board.Color) {
	side := s.side(c)
	for prey := side.Held & s.Side(c.Other()) &^ s.OfKind(board.King); prey != 0; prey &= prey - 1 {
		at := prey.First()
		f := s.of(at)
		after := s.dutyLeftTo(at, at, f.Taker)
		if f.Defenders != 0 && !f.Defenders.Several() {
			after = max(after, s.dutyLeftTo(f.Defenders.First(), at, f.Taker))
		}
		if after > 0 {
			side.Combination = max(side.Combination, f.Exchange+after)
		}
	}
}

// dutyLeftTo is Duty, less the friends that only the spent attacker could have taken.
func (s *Scene) dutyLeftTo(guard, except, spent square) int8 {
	duty := int8(s.Duty(guard, except))
	if duty == 0 || duty == MateStake {
		return duty
	}
	duty = 0
	for ward := range (s.of(guard).Duties &^ board.Bit(except)).Squares() {
		if s.of(ward).Taker != spent {
			duty = max(duty, s.of(ward).Stake)
		}
	}
	return duty
}
