package perception

import "github.com/swarmchess/swarmchess/internal/board"

// intercept asks who can meet a threat in time, and moves its n one step toward what it deserves.
func (r *run) intercept(at, target square) {
	threat := r.relations[at][target]
	if threat == nil || !threat.isThreat() {
		return
	}
	if !threat.judged {
		before := threat.verdict
		threat.verdict, threat.judged = r.judge(threat), true
		if threat.verdict.via != 0 {
			threat.Via = threat.verdict.via
		}
		r.setManner(threat)
		r.threatChanged(threat, before)
	}
	deserved, stake := threat.verdict.n, threat.verdict.stake
	for guard := range ((threat.verdict.duty | threat.verdict.late) & r.holders[Overloaded]).Squares() {
		if overload := r.scouted[Overloaded][guard]; overload.Targets.Has(target) {
			deserved = min(deserved, r.exponentOfOverload(overload))
			if overload.Manner == Slow && threat.Concept == Attacker {
				stake = 1 / float64(threat.Moves)
			}
		}
	}
	threat.Stake = stake
	if r.step(threat, deserved) {
		r.rack.post(codelet{job: interceptJob, square: at, target: target}, topDownUrgency)
		r.threatChanged(threat, threat.verdict)
	}
}

func (r *run) setManner(threat *relation) {
	switch {
	case threat.Concept == Mating:
	case threat.verdict.stake > 0 && r.kind(threat.target) != board.King:
		threat.Manner = Winning
	case threat.Concept == Promoter && r.pawnGuarded().Has(threat.Actor):
		threat.Manner = Supported
	default:
		threat.Manner = Plain
	}
}

// step moves a relation's n by one toward a goal, and reports whether it moved.
func (r *run) step(rel *relation, goal int) bool {
	if rel.n == goal {
		return false
	}
	r.setExponent(rel, rel.n+max(-1, min(1, goal-rel.n)))
	r.postName(rel.Actor)
	return true
}

// threatChanged sends codelets to all that depends on a threat: its answers, and the roles that rest on it.
func (r *run) threatChanged(threat *relation, before verdict) {
	now, defender := threat.verdict, r.side(threat.Actor).Other()
	for guard := range now.duty.Squares() {
		if old := r.relations[guard][threat.target]; old == nil || old.value < threat.value {
			r.rack.post(codelet{job: traceJob, square: guard, target: threat.target}, topDownUrgency)
		}
	}
	for guard := range (r.aimedAt[threat.target] & r.known.Side(defender)).Squares() {
		r.postRelease(guard, threat.target)
	}
	r.doubt(Overloaded, now.duty|before.duty|now.late|before.late)
	r.doubt(Pinned, now.pinned|before.pinned)
	r.doubt(Confined, now.trapped|before.trapped)
	if threat.Concept == Promoter {
		r.doubt(Tethered, now.duty|before.duty)
	}
	if threat.value == kingAsTarget {
		r.doubt(Confined, r.known.Pieces(defender, board.King))
	}
}

// doubt brings a role to mind, and lets its scouts test some pieces again.
func (r *run) doubt(c Concept, pieces squares) {
	if pieces != 0 {
		r.tested[c] &^= pieces
		r.slipnet.prime(c)
	}
}

func (r *run) postRelease(at, target square) {
	urgency := topDownUrgency * max(r.slipnet.activation[Guardian], primed)
	r.rack.post(codelet{job: releaseJob, square: at, target: target}, int32(urgency))
}

// release sets a guard against the threat that calls for it. The guard fades
// by one step if others serve as well, or if no attacker is left.
func (r *run) release(at, target square) {
	guard := r.relations[at][target]
	if guard == nil || guard.isThreat() {
		return
	}
	deserved := released
	guard.Manner = Plain
	for threat := range r.threatsTo(target, r.side(at).Other()) {
		switch {
		case threat.verdict.duty.Has(at) && threat.Concept == Attacker && threat.Moves > 1:
			deserved, guard.Manner = min(deserved, threat.n+1), Sole
		case threat.verdict.duty.Has(at):
			deserved, guard.Manner = min(deserved, max(threat.n, fresh)), Sole
		case threat.verdict.holders.Has(at):
			deserved = min(deserved, max(threat.n+1, harmless))
		}
	}
	if r.step(guard, deserved) {
		r.postRelease(at, target)
	}
}

// fireSlipnet lets one concept fire. A role's concept posts a scout for each piece not yet tested for it.
func (r *run) fireSlipnet() {
	c, activation := r.slipnet.fire()
	if activation == 0 || c < firstScouted || c >= roleCount {
		return
	}
	for at := range (r.candidates(c) &^ r.tested[c]).Squares() {
		r.rack.post(codelet{job: scoutJob, square: at, concept: c}, int32(topDownUrgency*activation))
	}
}

// scout tests one piece for one role, and builds, revises or destroys that role.
func (r *run) scout(c Concept, at square) {
	r.tested[c] |= board.Bit(at)
	old := r.scouted[c][at]
	role := Role{Concept: c, Actor: at, Since: r.now}
	if !scouts[c](&r.workspace, &role) {
		if old != nil {
			r.cast(c, at, nil)
			r.roleChanged(old)
		}
		return
	}
	switch {
	case old != nil:
		if role.Since = old.Since; role == *old {
			return
		}
		if r.roleChanged(old); role.Targets != old.Targets {
			r.note(&role)
		}
	case r.lots.Float64() < r.relevance(c, role.Intensity, 1, role.Targets|board.Bit(at)):
		r.slipnet.activate(c)
		r.note(&role)
	default:
		r.doubt(c, board.Bit(at))
		return
	}
	built := role
	r.cast(c, at, &built)
	r.roleChanged(&built)
}

// roleChanged sends codelets to what a role bears on, when it is built and when it goes.
func (r *run) roleChanged(role *Role) {
	switch role.Concept {
	case Overloaded:
		for target := range role.Targets.Squares() {
			for threat := range r.threatsTo(target, r.side(role.Actor).Other()) {
				r.rack.post(codelet{job: interceptJob, square: threat.Actor, target: target}, topDownUrgency)
			}
		}
	case Tethered:
		r.doubt(Overloaded, board.Bit(role.Actor))
		for target := range r.related[role.Actor].Squares() {
			if r.relations[role.Actor][target].Concept == Attacker {
				r.rack.post(codelet{job: traceJob, square: role.Actor, target: target}, topDownUrgency)
			}
		}
		r.rack.post(codelet{job: relateJob, square: role.Actor}, relateUrgency)
	case Discovering:
		r.doubt(Confined, r.enemiesOf(role.Actor)&r.known.OfKind(board.King))
	}
}

// review picks a relation, and destroys it if it is false, or else with a chance of 1 - relevance.
// One that is a role, or that a role may rest on, is a goal in itself and stays.
func (r *run) review() (focus square) {
	r.rack.post(codelet{job: reviewJob}, reviewUrgency)
	at := r.pick(r.known.Occupied())
	if at == board.NoSquare || r.related[at] == 0 {
		return at
	}
	rel := r.relations[at][r.pick(r.related[at])]
	if rel.edition != r.edition {
		r.trace(at, rel.target)
		return at
	}
	wanted := r.isNamed(rel) || rel.n < harmless || rel.verdict.duty|rel.verdict.late != 0 || len(r.rack.waiting) > 1 && !rel.isThreat()
	if !wanted && r.lots.Float64() >= r.relevance(rel.Concept, rel.Intensity, rel.imagination, rel.path) {
		r.remove(rel)
	}
	return at
}

// pick draws one of some squares, or NoSquare from none.
func (r *run) pick(from squares) square {
	if from != 0 {
		for range r.lots.IntN(from.Count()) {
			from &= from - 1
		}
	}
	return from.First()
}
