package learned

import (
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/roles"
)

const (
	// MaxLead is the lead in pawns, either way, at which the rows of OutlookSense end.
	MaxLead = 24
	// OutlookSense is the lead in material once what hangs is counted.
	OutlookSense = "material.outlook"

	checkGrades = int(roles.Mate) + 1
)

var (
	materialLead    = define("material.lead", 2*MaxLead+1)
	materialOutlook = define(OutlookSense, 2*MaxLead+1)
	materialPhase   = define("material.phase", 17, 8)
	materialPieces  = define("material.pieces", sides, 3, 3, 5, yesNo)
	materialPawns   = define("material.pawns", 9, 9)
	materialBishops = define("material.bishops", 3, 3, yesNo, yesNo)

	safetyGains     = define("safety.gains", yesNo, gains, gains)
	safetySeconds   = define("safety.second_gains", yesNo, gains, gains)
	safetyAnswer    = define("safety.counter_threat", gains, gains, yesNo)
	safetyStuck     = define("safety.stuck", gains, gains)
	safetyPromotion = define("safety.promotions", yesNo, gains, gains)

	checksBest     = define("checks.best", yesNo, checkGrades, checkGrades)
	checksCaptures = define("checks.captures", yesNo, gains, gains)
	checksTempo    = define("checks.tempo", 3, gains, 3)
	checksWays     = define("checks.ways_out", 4, 3, 3, yesNo)
	checksCost     = define("checks.cost", 2*gains-1, gains)
	checksDeserts  = define("checks.deserts", gains, yesNo, 3, yesNo)
	checksChecker  = define("checks.checker", 6, yesNo, yesNo, 4)
	checksFlight   = define("checks.flight", 2, yesNo, 5, 16)

	rolesTheirAir     = define("roles.their_tactics", yesNo, gains, gains)
	rolesOurAir       = define("roles.our_tactics", yesNo, gains, gains)
	rolesCombinations = define("roles.combinations", yesNo, gains, gains)
	rolesTraps        = define("roles.traps", gains, gains)
	rolesSkewers      = define("roles.skewers", gains, gains)
)

// senseTeam appends the rows of the two sides as wholes, which the king reports.
func (p *picture) senseTeam(rows []uint16) []uint16 {
	ours, theirs := &p.Sides[p.us&1], &p.Sides[p.them&1]
	check := yes(p.InCheck())
	lasting, stuck := p.lastingThreats()
	rows = append(p.senseMaterial(rows, p.expectedGain(lasting, stuck)),
		safetyGains.row(check, gain(theirs.Gain), gain(ours.Gain)),
		safetySeconds.row(check, gain(theirs.SecondGain), gain(ours.SecondGain)),
		safetyAnswer.row(gain(theirs.Gain), gain(lasting), yes(theirs.CheckingGain > 0)),
		safetyStuck.row(gain(stuck), gain(theirs.Gain)),
		safetyPromotion.row(check, gain(theirs.Promotion), gain(ours.Promotion)),
		checksBest.row(check, int(theirs.Check), int(ours.Check)),
		checksCaptures.row(check, gain(theirs.CheckingGain), gain(ours.CheckingGain)),
		checksTempo.row(int(theirs.SafeChecks), gain(ours.Gain), int(ours.Check)-int(roles.BlockableMate)),
		rolesTheirAir.row(check, gain(theirs.InTheAir), gain(theirs.WithCheck)),
		rolesOurAir.row(check, gain(ours.InTheAir), gain(ours.WithCheck)),
		rolesCombinations.row(check, gain(theirs.Combination), gain(ours.Combination)),
		rolesTraps.row(gain(theirs.Trap), gain(ours.Trap)),
		rolesSkewers.row(gain(theirs.Skewer), gain(ours.Skewer)))
	if p.InCheck() {
		rows = p.senseCheck(rows)
	}
	return rows
}

func (p *picture) senseMaterial(rows []uint16, expected int8) []uint16 {
	ourPawns, theirPawns := p.Pieces(p.us, board.Pawn).Count(), p.Pieces(p.them, board.Pawn).Count()
	lead, force := p.force[p.us&1]+ourPawns-p.force[p.them&1]-theirPawns, p.force[0]+p.force[1]
	bishops := p.OfKind(board.Bishop)
	for side, c := range [2]board.Color{p.us, p.them} {
		minors := p.Pieces(c, board.Knight) | p.Pieces(c, board.Bishop)
		rows = append(rows, materialPieces.row(side, p.Pieces(c, board.Queen).Count(), p.Pieces(c, board.Rook).Count(), minors.Count(), p.Pieces(c, board.Pawn).Count()))
	}
	return append(rows, materialLead.row(lead+MaxLead), materialOutlook.row(lead+int(expected)+MaxLead),
		materialPhase.row(lead+int(expected)+8, (force+7)/8), materialPawns.row(ourPawns, theirPawns),
		materialBishops.row((bishops&p.Side(p.us)).Count(), (bishops&p.Side(p.them)).Count(), (bishops&board.LightSquares).Count()%2, yes(force <= 16)))
}

// lastingThreats returns our best threat that outlives their best capture, and our best on a piece that cannot flee.
func (p *picture) lastingThreats() (lasting, stuck int8) {
	prey, taker := p.Sides[p.them&1].Prey, board.NoSquare
	if prey != board.NoSquare {
		taker = p.Facts[prey&63].Taker
	}
	for targets := p.Side(p.them) & p.Sides[p.us&1].Held; targets != 0; targets &= targets - 1 {
		at := targets.First()
		f := &p.Facts[at&63]
		if at == taker || f.Taker == prey {
			continue
		}
		lasting = max(lasting, f.Loss)
		if f.Loss > 0 && (f.Safe == 0 || f.Pinner != board.NoSquare) {
			// Another guard would still leave it to a cheaper attacker.
			stuck = max(stuck, min(f.Loss, int8(p.At(at).Kind().Value()-p.At(f.Taker).Kind().Value())))
		}
	}
	return lasting, stuck
}

// expectedGain is a first guess, in pawns, at what the standing threats come to with them to move.
func (p *picture) expectedGain(lasting, stuck int8) int8 {
	ours, theirs := &p.Sides[p.us&1], &p.Sides[p.them&1]
	sure := max(ours.SecondGain, stuck, ours.Skewer)
	switch taken := max(theirs.Gain, theirs.Promotion); {
	case p.InCheck() && (p.Escape.Gain > 0 || p.Escape.Gain == 0 && p.Escape.Takers != 0):
		return -p.Escape.Gain
	case p.InCheck():
		return max(-p.Escape.Gain, ours.Gain, ours.Skewer)
	case theirs.CheckingGain > 0:
		return min(lasting-taken, -theirs.CheckingGain)
	case taken > 0:
		return min(lasting-taken, sure)
	default:
		return sure
	}
}

func (p *picture) senseCheck(rows []uint16) []uint16 {
	e, ours, king := &p.Escape, &p.Sides[p.us&1], p.Sides[p.them&1].King
	checker, flights := e.Checkers.First(), e.Flights.Count()
	rows = append(rows, checksWays.row(flights, e.Takers.Count(), e.Blockers.Count(), yes(e.Checkers.Several())),
		checksCost.row(signedGain(e.Gain), gain(ours.Gain)),
		checksDeserts.row(gain(e.Deserts), yes(e.Outnumbered), flights, yes(e.Blockers != 0)),
		checksChecker.row(kindIndex(p.At(checker).Kind()), yes(board.Distance(checker, king) == 1), yes(e.Flights.Has(checker)), flights))
	if flights == 0 || flights > 2 {
		return rows
	}
	roomiest, most := board.NoSquare, -1
	for flight := range e.Flights.Squares() {
		if room := p.roomAround(flight); room > most {
			roomiest, most = flight, room
		}
	}
	return append(rows, checksFlight.row(flights-1, yes(e.Takers|e.Blockers != 0), most, p.exposure(roomiest)))
}

// roomAround counts the squares next to one of the enemy king's flights that are neither taken nor attacked.
func (p *picture) roomAround(flight board.Square) (room int) {
	occupied := p.Occupied() &^ p.Pieces(p.them, board.King)
	for at := range (board.KingAttacks(flight) &^ (p.Side(p.them) & occupied)).Squares() {
		room += yes(p.Attackers(at, occupied)&p.Side(p.us)&^board.Bit(flight) == 0)
	}
	return room
}

// exposure has a bit for each way in which our safe squares bear on a flight:
// the queen's next to it, and any on its lines, its diagonals and a knight's leap away.
func (p *picture) exposure(flight board.Square) int {
	var safe [board.King + 1]board.Bitboard
	for at := range (p.Side(p.us) &^ board.Bit(flight)).Squares() {
		safe[p.At(at).Kind()] |= p.Facts[at].Safe
	}
	occupied, ring := p.Occupied()&^p.Pieces(p.them, board.King), board.KingAttacks(flight)
	backed := ^ring | p.Sides[p.us&1].HeldTwice
	return yes(safe[board.Queen]&ring&backed != 0) |
		yes((safe[board.Queen]|safe[board.Rook])&board.RookAttacks(flight, occupied)&backed != 0)<<1 |
		yes((safe[board.Queen]|safe[board.Bishop])&board.BishopAttacks(flight, occupied)&backed != 0)<<2 |
		yes(safe[board.Knight]&board.KnightAttacks(flight) != 0)<<3
}
