package learned

import (
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/roles"
)

const (
	// MaxLead is the lead in pawns, either way, at which the rows of these two senses end.
	MaxLead = 24
	// OutlookSense is the lead in material once what hangs is counted.
	OutlookSense = "material.outlook"
	// ForecastSense is the same once what is in the air is counted too.
	ForecastSense = "roles.forecast"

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
	safetySequel    = define("safety.sequel", gains, gains, gains)
	safetyDesperado = define("safety.desperado", gains, gains, 3)
	safetyStuck     = define("safety.stuck", gains, gains)
	safetyPromotion = define("safety.promotions", yesNo, gains, gains)

	checksBest     = define("checks.best", yesNo, checkGrades, checkGrades)
	checksCaptures = define("checks.captures", yesNo, gains, gains)
	checksTempo    = define("checks.tempo", 3, gains, 3)

	rolesForecast     = define(ForecastSense, 2*MaxLead+1)
	rolesSurprise     = define("roles.surprise", yesNo, 2*gains-1, gains)
	rolesBurden       = define("roles.burden", yesNo, gains, gains)
	rolesTheirAir     = define("roles.their_tactics", yesNo, gains, gains)
	rolesOurAir       = define("roles.our_tactics", yesNo, gains, gains)
	rolesCombinations = define("roles.combinations", yesNo, gains, gains)
	rolesTraps        = define("roles.traps", gains, gains)
	rolesSkewers      = define("roles.skewers", gains, gains)

	pawnsRunner = define("pawns.runner", 3, 5)
)

// senseTeam appends the rows of the two sides as wholes, which the king reports.
func (p *picture) senseTeam(rows []uint16) []uint16 {
	ours, theirs := &p.Sides[p.us&1], &p.Sides[p.them&1]
	check := yes(p.InCheck())
	t := p.weighThreats()
	lasting, stuck, expected := t.lasting, t.stuck, p.expectedGain(&t)
	forecast := p.forecast(&t, expected)
	rows = append(p.senseMaterial(rows, expected, forecast),
		safetySequel.row(gain(theirs.Gain), gain(t.sequel), gain(lasting)),
		safetyDesperado.row(gain(ours.Gain), gain(t.desperado), t.preySquares),
		rolesBurden.row(check, gain(theirs.Gain), gain(t.burden)),
		rolesSurprise.row(check, signedGain(forecast-expected), gain(lasting)),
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
	} else {
		rows = append(rows, pawnsRunner.row(p.Runner(), (p.force[p.us&1]+4)/5))
	}
	return p.senseBestProspects(rows)
}

// lead is our lead in material, in pawns.
func (p *picture) lead() int {
	return p.force[p.us&1] + p.Pieces(p.us, board.Pawn).Count() - p.force[p.them&1] - p.Pieces(p.them, board.Pawn).Count()
}

func (p *picture) senseMaterial(rows []uint16, expected, forecast int8) []uint16 {
	ourPawns, theirPawns := p.Pieces(p.us, board.Pawn).Count(), p.Pieces(p.them, board.Pawn).Count()
	lead, force := p.lead(), p.force[0]+p.force[1]
	bishops := p.OfKind(board.Bishop)
	for side, c := range [2]board.Color{p.us, p.them} {
		minors := p.Pieces(c, board.Knight) | p.Pieces(c, board.Bishop)
		rows = append(rows, materialPieces.row(side, p.Pieces(c, board.Queen).Count(), p.Pieces(c, board.Rook).Count(), minors.Count(), p.Pieces(c, board.Pawn).Count()))
	}
	return append(rows, materialLead.row(lead+MaxLead), materialOutlook.row(lead+int(expected)+MaxLead),
		rolesForecast.row(lead+int(forecast)+MaxLead), materialPhase.row(lead+int(expected)+8, (force+7)/8), materialPawns.row(ourPawns, theirPawns),
		materialBishops.row((bishops&p.Side(p.us)).Count(), (bishops&p.Side(p.them)).Count(), (bishops&board.LightSquares).Count()%2, yes(force <= 16)))
}
