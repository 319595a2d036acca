package roles

import "github.com/swarmchess/swarmchess/internal/board"

// A Check grades a check in the air by the ways out that it leaves.
type Check uint8

// The grades, mildest first.
const (
	NoCheck       Check = iota
	CostlyCheck         // the checker would be lost
	GuardedMate         // no flight, but the square is guarded
	LooseCheck          // safe, with three flights or more
	TwoFlights          // safe
	OneFlight           // safe
	BlockableMate       // safe, with no flight
	LastingMate         // no flight, and the guards and blocks are outnumbered
	Mate
)

// readChecks grades each check that c's pieces have in the air.
func (s *Scene) readChecks(c board.Color) {
	side, king, checking := s.side(c), s.side(c.Other()).King, s.checkingSquares(c)
	for rest := s.Side(c); rest != 0; rest &= rest - 1 {
		from := rest.First()
		f := s.of(from)
		for moves := f.Moves & checking[s.At(from).Kind()&7]; moves != 0; moves &= moves - 1 {
			grade := s.gradeCheck(from, moves.First(), king)
			f.Check = max(f.Check, grade)
			if grade >= LooseCheck {
				side.SafeChecks++
			}
		}
		side.Check = max(side.Check, f.Check)
	}
}

// checkingSquares returns, for each of c's kinds, the squares from which it would give check.
func (s *Scene) checkingSquares(c board.Color) (checking [8]squares) {
	if king := s.side(c.Other()).King; king != none {
		checking = s.bearingOn(c, king)
		checking[board.Pawn], checking[board.King] = checking[board.Pawn]&^board.BackRanks|checking[board.Queen]&board.BackRanks, 0
	}
	return checking
}

func (s *Scene) gradeCheck(from, to, king square) Check {
	piece, f := s.At(from), s.of(from)
	side, enemy, theirs := s.side(piece.Color()), s.side(piece.Color().Other()), s.Side(piece.Color().Other())&^board.Bit(to)
	if piece.Kind() == board.Pawn && board.BackRanks.Has(to) {
		piece = board.NewPiece(piece.Color(), board.Queen)
	}
	occupied := s.Occupied()&^board.Bit(from) | board.Bit(to)
	covered := side.Covered&^f.Attacks | side.coveredTwice | board.Attacks(piece, to, occupied&^board.Bit(king))
	flights := board.KingAttacks(king) &^ theirs &^ covered
	if flights.Has(to) {
		return CostlyCheck
	}
	var takers squares
	gain := s.worth(to)
	if enemy.Covered.Has(to) || s.At(from).Kind() != board.Knight {
		if takers = s.takers(to, occupied) & theirs; takers != 0 {
			gain = s.exchange(from, to, 0)
		}
	}
	side.CheckingGain = max(side.CheckingGain, gain)
	switch {
	case flights == 0:
		f.MatingSquares |= board.Bit(to)
		return s.gradeMate(to, king, occupied, takers, gain >= 0)
	case gain < 0:
		return CostlyCheck
	default:
		return OneFlight - Check(min(flights.Count(), 3)-1)
	}
}

// takers returns both sides' pieces, kings aside, that pins leave free to capture on a square.
func (s *Scene) takers(to square, occupied squares) squares {
	takers := s.Attackers(to, occupied) & occupied &^ s.OfKind(board.King)
	for pinned := takers & (s.Sides[0].pinned | s.Sides[1].pinned); pinned != 0; pinned &= pinned - 1 {
		if f := s.of(pinned.First()); !f.pinLine.Has(to) && occupied.Has(f.Pinner) {
			takers &^= board.Bit(pinned.First())
		}
	}
	return takers
}

// gradeMate grades a check from a square that leaves the king no flight.
func (s *Scene) gradeMate(to, king square, occupied, takers squares, safe bool) Check {
	enemy := s.side(s.At(king).Color())
	blocks := board.Between(to, king) & enemy.blocks
	for at := range blocks.Squares() {
		// A piece that reaches the line through the checker's square is a taker, not a blocker.
		theirs := s.Side(s.At(king).Color())
		pawns := theirs & s.OfKind(board.Pawn)
		if s.takers(at, occupied)&theirs&^pawns&^board.Bit(to) == 0 && !board.Span(s.At(king).Color(), pawns).Has(at) {
			blocks &^= board.Bit(at)
		}
	}
	switch {
	case takers == 0 && blocks == 0:
		return Mate
	case blocks&enemy.HeldTwice&^(board.KingAttacks(king)&s.side(s.At(king).Color().Other()).Covered) == 0 &&
		s.checkersOn(to, king, occupied&^takers) >= takers.Count():
		return LastingMate
	case takers != 0 && !takers.Several() && blocks == 0:
		guard := s.of(takers.First())
		guard.GuardsMate, guard.Duties = true, guard.Duties|board.Bit(to)
	}
	if safe {
		return BlockableMate
	}
	return GuardedMate
}

// checkersOn counts the pieces that could recapture on a square and check the king from it.
func (s *Scene) checkersOn(to, king square, occupied squares) int {
	var kinds squares
	switch {
	case board.RookAttacks(king, 0).Has(to):
		kinds = s.OfKind(board.Rook) | s.OfKind(board.Queen)
	case board.BishopAttacks(king, 0).Has(to):
		kinds = s.OfKind(board.Bishop) | s.OfKind(board.Queen)
	default:
		kinds = s.OfKind(board.Knight)
	}
	kinds &= s.Side(s.At(king).Color().Other()) &^ board.Bit(to)
	first := s.takers(to, occupied) & kinds
	return (first | s.takers(to, occupied&^first)&kinds).Count()
}

// matingSquares returns all of c's mating squares, if they are wanted.
func (s *Scene) matingSquares(c board.Color, wanted bool) (all squares) {
	if wanted {
		for rest := s.Side(c); rest != 0; rest &= rest - 1 {
			all |= s.of(rest.First()).MatingSquares
		}
	}
	return all
}

// An Escape counts the ways out of a check.
type Escape struct {
	Checkers, Flights squares
	// Takers can capture the checker and Blockers can step in its way; the king is neither.
	Takers, Blockers squares
	// Gain is the best exchange that a way out gets, in pawns. It is negative when every way loses something.
	Gain int8
	// Deserts is the least duty that a way out leaves behind.
	Deserts int8
	// Outnumbered says that each taker would be taken back with the same check.
	Outnumbered bool
}

func (s *Scene) readEscape() {
	if !s.InCheck() {
		return
	}
	c, king := s.ToMove, s.side(s.ToMove).King
	e := &s.Escape
	*e = Escape{
		Checkers: s.Attackers(king, s.Occupied()) & s.Side(c.Other()), Flights: s.of(king).Moves,
		Gain: -KingPrize, Deserts: MateStake,
	}
	for to := range e.Flights.Squares() {
		e.Gain, e.Deserts = max(e.Gain, s.worth(to)), min(e.Deserts, s.kingDeserts(king, to))
	}
	if e.Checkers.Several() {
		return
	}
	checker := e.Checkers.First()
	between := board.Between(king, checker)
	for from := range (s.Side(c) &^ board.Bit(king)).Squares() {
		for to := range (s.of(from).Moves & (between | e.Checkers)).Squares() {
			if to == checker {
				e.Takers |= board.Bit(from)
			} else {
				e.Blockers |= board.Bit(from)
			}
			e.Gain, e.Deserts = max(e.Gain, s.exchange(from, to, 0)), min(e.Deserts, int8(s.Duty(from, to)))
		}
	}
	e.Outnumbered = e.Takers != 0 && s.checkersOn(checker, king, s.Occupied()&^e.Takers) >= e.Takers.Count()
}

func (s *Scene) kingDeserts(king, to square) (stake int8) {
	for ward := range (s.of(king).Duties &^ board.Within(to, 1)).Squares() {
		if s.of(ward).Taker != to {
			stake = max(stake, s.of(ward).Stake)
		}
	}
	return stake
}
