package learned

import "github.com/swarmchess/swarmchess/internal/board"

var (
	kingShelter  = define("king.shelter", sides, yesNo, 4, 4, 4)
	kingStorm    = define("king.storm", sides, 4, 4, 4)
	kingPressure = define("king.pressure", sides, yesNo, 6, 5, 4)
	kingWeakness = define("king.weak_squares", sides, yesNo, 4, 4, 4)
	kingHunt     = define("king.nearest_pawn", sides, 3, 7)

	endingRoom    = define("endings.room", 24, 7)
	endingKings   = define("endings.kings", 4, 15, 15)
	endingSquare  = define("endings.square", 3, 10, 64)
	endingEscort  = define("endings.escort", 2, 7, 7)
	endingPattern = define("endings.pattern", 2, 5, 5, 5, 7)
)

func (p *picture) senseKing(rows []uint16, at board.Square) []uint16 {
	c, side := p.At(at).Color(), p.side(at)
	ours, theirs, force := &p.Sides[c&1], &p.Sides[c.Other()&1], p.force[c.Other()&1]
	if force <= 13 {
		if prey := p.Pieces(c.Other(), board.Pawn) &^ theirs.HeldBy[board.Pawn]; prey != 0 {
			distance := 1
			for board.Within(at, distance)&prey == 0 {
				distance++
			}
			rows = append(rows, kingHunt.row(side, yes(force > 0)+yes(force > 5), distance-1))
		}
	}
	if force < 8 {
		return rows
	}

	queen := yes(p.Pieces(c.Other(), board.Queen) != 0)
	var shelter, storm [3]int
	for i := range 3 {
		file := at.File() + (i-1)*(1-2*yes(at.File() > 3)) // from the edge to the centre
		if file >= 0 && file < 8 {
			ahead := board.Span(c, board.Bit(board.SquareAt(file, at.Rank())))
			shelter[i] = closeness(at, ahead&p.Pieces(c, board.Pawn), 1)
			storm[i] = closeness(at, ahead&p.Pieces(c.Other(), board.Pawn), 2)
		}
	}
	ring := board.KingAttacks(at)
	zone := ring | board.Forward(c, ring)
	attackers, guards := 0, 0
	for rest := p.Occupied() &^ p.OfKind(board.Pawn) &^ p.OfKind(board.King); rest != 0; rest &= rest - 1 {
		if attacks := p.Facts[rest.First()&63].Attacks; p.Side(c).Has(rest.First()) {
			guards += yes(attacks&ring != 0)
		} else {
			attackers += yes(attacks&zone != 0)
		}
	}
	weak := ring & theirs.Held &^ ours.HeldTwice
	return append(rows, kingShelter.row(side, queen, shelter[0], shelter[1], shelter[2]), kingStorm.row(side, storm[0], storm[1], storm[2]),
		kingPressure.row(side, queen, (ring&theirs.Covered).Count(), attackers, guards),
		kingWeakness.row(side, queen, weak.Count(), (ring&theirs.HeldTwice).Count(), int(theirs.SafeChecks)))
}

// closeness is 3 for a pawn within some steps of the king, one less for each step more, and 0 at the least.
func closeness(king board.Square, pawns board.Bitboard, steps int) int {
	return yes(pawns&board.Within(king, steps) != 0) + yes(pawns&board.Within(king, steps+1) != 0) + yes(pawns&board.Within(king, steps+2) != 0)
}

// senseEnding tells how a piece stands in the hunt of a king that has no pieces left.
func (p *picture) senseEnding(rows []uint16, at board.Square) []uint16 {
	hunter, prey := p.Sides[p.us&1].King, p.Sides[p.them&1].King
	if p.force[p.them&1] > 0 || p.force[p.us&1] < 5 || hunter == board.NoSquare || prey == board.NoSquare {
		return rows
	}
	if at == prey {
		free, room := ^p.Sides[p.us&1].Covered, board.Bit(prey)
		for grown := board.Grow(room) & free; grown&^room != 0; grown = board.Grow(room) & free {
			room |= grown
		}
		size := room.Count()
		rows = append(rows, endingRoom.row(min(size, 9+size/4), board.Distance(hunter, prey)-2))
	}
	if p.Side(p.them).Several() || p.Side(p.us).Count() > 3 {
		return rows
	}

	// With no pawns to speak of, the board can be turned until the lone king is in one eighth of it.
	fold := board.FoldFor(prey)
	self, hunter, prey := fold.Apply(at), fold.Apply(hunter), fold.Apply(prey)
	files, ranks := hunter.File()-prey.File(), hunter.Rank()-prey.Rank()
	kind := p.At(at).Kind()
	switch {
	case self == prey:
		return append(rows, endingKings.row(prey.Rank(), files+7, ranks+7))
	case kind < board.Rook:
		return rows
	case kind != board.King:
		rows = append(rows, endingEscort.row(int(kind-board.Rook), self.File()-hunter.File()+3, self.Rank()-hunter.Rank()+3),
			endingPattern.row(int(kind-board.Rook), self.File()-prey.File()+2, self.Rank()-prey.Rank()+2, ranks+2, files+3))
	}
	return append(rows, endingSquare.row(int(kind-board.Rook), board.FoldedIndex(prey), int(self)))
}
