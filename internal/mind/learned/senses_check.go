package learned

import "github.com/swarmchess/swarmchess/internal/board"

var (
	checksWays    = define("checks.ways_out", 4, 3, 3, yesNo)
	checksCost    = define("checks.cost", 2*gains-1, gains)
	checksDeserts = define("checks.deserts", gains, yesNo, 3, yesNo)
	checksChecker = define("checks.checker", 6, yesNo, yesNo, 4)
)

// senseCheck appends the rows of the ways out of our check.
func (p *picture) senseCheck(rows []uint16) []uint16 {
	e, ours, king := &p.Escape, &p.Sides[p.us&1], p.Sides[p.them&1].King
	checker, flights := e.Checkers.First(), e.Flights.Count()
	return append(rows, checksWays.row(flights, e.Takers.Count(), e.Blockers.Count(), yes(e.Checkers.Several())),
		checksCost.row(signedGain(e.Gain), gain(ours.Gain)),
		checksDeserts.row(gain(e.Deserts), yes(e.Outnumbered), flights, yes(e.Blockers != 0)),
		checksChecker.row(kindIndex(p.At(checker).Kind()), yes(board.Distance(checker, king) == 1), yes(e.Flights.Has(checker)), flights))
}

// roomAround counts the squares next to one of the enemy king's flights that are neither taken nor attacked.
func (p *picture) roomAround(flight board.Square) (room int) {
	occupied := p.Occupied() &^ p.Pieces(p.them, board.King)
	for at := range (board.KingAttacks(flight) &^ (p.Side(p.them) & occupied)).Squares() {
		room += yes(p.Attackers(at, occupied)&p.Side(p.us)&^board.Bit(flight) == 0)
	}
	return room
}

func (p *picture) safeByKind(some board.Bitboard) (safe [board.King + 1]board.Bitboard) {
	for at := range some.Squares() {
		safe[p.At(at).Kind()] |= p.Facts[at].Safe
	}
	return safe
}

// exposure has a bit for each way in which the hunters' safe squares bear on a king's flight:
// the queen's next to it, and any on its lines, its diagonals and a knight's leap away.
func (p *picture) exposure(hunters board.Color, flight board.Square, safe [board.King + 1]board.Bitboard) int {
	occupied, ring := p.Occupied()&^p.Pieces(hunters.Other(), board.King), board.KingAttacks(flight)
	backed := ^ring | p.Sides[hunters&1].HeldTwice
	return yes(safe[board.Queen]&ring&backed != 0) |
		yes((safe[board.Queen]|safe[board.Rook])&board.RookAttacks(flight, occupied)&backed != 0)<<1 |
		yes((safe[board.Queen]|safe[board.Bishop])&board.BishopAttacks(flight, occupied)&backed != 0)<<2 |
		yes(safe[board.Knight]&board.KnightAttacks(flight) != 0)<<3
}
