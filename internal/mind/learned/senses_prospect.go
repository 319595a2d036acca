package learned

import (
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/roles"
)

const (
	// maxProspects is several times what a real game has.
	maxProspects = 48
	// A prospect is plain, a check, or a way out of one.
	sorts = 3
	// ProspectSense is the one that every prospect has of what it comes to.
	ProspectSense = "prospects.net"
)

var (
	prospectMove   = define("prospects.move", 6, kinds, yesNo, yesNo)
	prospectTo     = define("prospects.to", 6, 64)
	prospectNear   = define("prospects.near_king", sorts, 6, 6, yesNo)
	prospectTaker  = define("prospects.taker", 6, 6, kinds)
	prospectNet    = define(ProspectSense, sorts, 2*gains-1, 2*gains-1)
	prospectRunner = define("prospects.runner", 3, 3, 3, 3)

	prospectThreats = define("prospects.threats", 4, gains, gains)
	prospectTarget  = define("prospects.target", 5, 4, yesNo, 3, 3)
	prospectFight   = define("prospects.fight", 3, gains, 4, 3)
	prospectLine    = define("prospects.line", 3, 6, 6, 3, yesNo)
	prospectLure    = define("prospects.lure", sorts, gains, gains)
	prospectEntry   = define("prospects.entry", 6, 3, 3, 3)
	prospectTempo   = define("prospects.tempo", sorts, gains, gains)

	prospectAnswer = define("prospects.answer", sorts, gains, gains)
	prospectMelee  = define("prospects.melee", gains, gains, 4, yesNo)
	prospectSecond = define("prospects.second_answer", sorts, gains, gains)

	prospectCheck  = define("prospects.check", 6, 4, 3, yesNo, yesNo)
	prospectDrive  = define("prospects.drive", gains, 3, 3, yesNo)
	prospectFlight = define("prospects.flight", 3, 5, 16)

	prospectsReckoning = define("prospects.reckoning", 2*MaxLead+1)
	prospectsBest      = define("prospects.best", yesNo, 2*gains-1, 2*gains-1)
)

// senseProspect appends the rows of one thing that an enemy has in the air.
func (p *picture) senseProspect(rows []uint16, o *roles.Prospect) []uint16 {
	kind, victim, wayOut := kindIndex(p.At(o.From).Kind()), int(p.At(o.To).Kind()), p.InCheck()
	sort, king := max(yes(o.Checks), 2*yes(wayOut)), p.Sides[p.us&1].King
	rows = append(rows, prospectMove.row(kind, victim, yes(o.Met), yes(wayOut)), prospectTo.row(kind, int(o.To^p.flip)),
		prospectNet.row(sort, signedGain(o.Net), signedGain(o.Exchange)))
	if king != board.NoSquare {
		rows = append(rows, prospectNear.row(sort, kind, board.Distance(king, o.To)-1, yes(p.Pieces(p.them, board.Queen) != 0)))
	}
	if o.Taker != board.NoSquare {
		rows = append(rows, prospectTaker.row(kind, kindIndex(p.At(o.Taker).Kind()), victim))
	}
	rows = p.senseItsAnswers(p.senseItsThreats(rows, o, sort), o, sort)
	switch mover := p.At(o.From).Kind(); {
	case o.Checks:
		return p.senseItsCheck(rows, o)
	case mover == board.King && wayOut:
		return append(rows, prospectFlight.row(2, p.roomAround(o.To), p.exposure(p.us, o.To, p.safeByKind(p.Side(p.us)&^board.Bit(o.To)))))
	case mover == board.Pawn && board.RelativeRank(p.them, o.To) >= 5:
		path, force := board.Span(p.them, board.Bit(o.To)), p.force[p.us&1]
		return append(rows, prospectRunner.row(board.RelativeRank(p.them, o.To)-5, yes(path&p.Occupied() != 0)+yes(path&(p.Occupied()|p.Sides[p.us&1].Held) != 0),
			yes(force > 3)+yes(force > 10), yes(path&p.Sides[p.them&1].Held != 0)+yes(o.Threat > 0)))
	default:
		return rows
	}
}

func (p *picture) senseItsThreats(rows []uint16, o *roles.Prospect, sort int) []uint16 {
	kind := p.At(o.From).Kind()
	rows = append(rows, prospectThreats.row(2*yes(o.Checks)+yes(o.Met), gain(o.Threat), gain(o.SecondThreat)))
	if o.Target != board.NoSquare {
		target, duty := &p.Facts[o.Target&63], gain(int8(p.Duty(o.Target, o.To)))
		rows = append(rows, prospectTarget.row(kindIndex(p.At(o.Target).Kind()), int(o.Room), yes(target.Pinner != board.NoSquare), (duty+2)/3, (gain(o.Prize)-1)/2),
			prospectFight.row(yes(target.Check != roles.NoCheck)+yes(target.Check >= roles.LooseCheck),
				gain(p.Dearest(target.Moves&p.Side(p.them)&^board.Bit(o.From))), (gain(o.SecondThreat)+1)/2, int(o.Room)))
	}
	if o.Front != board.NoSquare {
		front := &p.Facts[o.Front&63]
		rows = append(rows, prospectLine.row(int(kind)-int(board.Bishop), kindIndex(p.At(o.Front).Kind()), kindIndex(p.At(o.Back).Kind()),
			front.Defenders.Count()-front.Attackers.Count(), yes(o.Met)))
	}
	if o.Lure|o.Counter != 0 {
		rows = append(rows, prospectLure.row(sort, gain(o.Lure), gain(o.Counter)))
	}
	if o.Entry != roles.NoEntry || o.Unbarred != 0 {
		rows = append(rows, prospectEntry.row(kindIndex(kind), int(o.Entry), int(o.Unbarred), yes(o.Threat > 0)+yes(o.SecondThreat > 0)))
	}
	if escaped := p.Facts[o.From&63].Loss; escaped|o.Standing != 0 {
		rows = append(rows, prospectTempo.row(sort, gain(escaped), gain(o.Standing)))
	}
	return rows
}

// senseItsAnswers appends what our side would still have against a prospect.
func (p *picture) senseItsAnswers(rows []uint16, o *roles.Prospect, sort int) []uint16 {
	rows = append(rows, prospectAnswer.row(sort, gain(o.Lasting), gain(o.Burden)))
	if answer := max(o.Lasting, o.Burden); answer > 0 {
		rows = append(rows, prospectMelee.row(gain(answer), gain(o.Desperado), (gain(o.Grab)+1)/2, yes(o.Met)))
	}
	if o.SecondLasting > 0 {
		rows = append(rows, prospectSecond.row(sort, gain(o.SecondLasting), gain(o.Threat)))
	}
	return rows
}

func (p *picture) senseItsCheck(rows []uint16, o *roles.Prospect) []uint16 {
	ours, checker, flights := &p.Sides[p.us&1], p.At(o.From), o.Flights.Count()
	rows = append(rows, prospectCheck.row(kindIndex(checker.Kind()), flights, o.Blocks.Count(), yes(board.Distance(o.To, ours.King) == 1), yes(o.Met)),
		prospectDrive.row(gain(o.Deserts), yes(o.Blocks != 0)+yes(o.Blocks&ours.HeldTwice != 0), flights, yes(p.Facts[o.From&63].Loss > 0)))
	if flights == 0 || flights > 2 || o.Met {
		return rows
	}
	attacks := board.Attacks(checker, o.To, p.Occupied()&^board.Bit(ours.King))
	free := ^(p.Side(p.us) | p.Sides[p.them&1].Covered | attacks)
	roomiest, most := board.NoSquare, -1
	for flight := range o.Flights.Squares() {
		if room := (board.KingAttacks(flight) & free).Count(); room > most {
			roomiest, most = flight, room
		}
	}
	safe := p.safeByKind(p.Side(p.them) &^ board.Bit(roomiest) &^ board.Bit(o.From))
	safe[checker.Kind()] |= attacks &^ p.Side(p.them) &^ ours.HeldTwice &^ (ours.Held &^ ours.HeldBy[board.King])
	return append(rows, prospectFlight.row(flights-1, most, p.exposure(p.them, roomiest, safe)))
}

// senseBestProspects appends the team's rows of the enemy's two best prospects.
func (p *picture) senseBestProspects(rows []uint16) []uint16 {
	best, second := int8(0), int8(-roles.KingPrize) // it need take none of them, unless in check
	if p.InCheck() {
		best = second
	}
	for i := range p.prospects {
		best, second = max(best, p.prospects[i].Net), max(second, min(best, p.prospects[i].Net))
	}
	return append(rows, prospectsReckoning.row(p.lead()-int(best)+MaxLead), prospectsBest.row(yes(p.InCheck()), signedGain(best), signedGain(second)))
}
