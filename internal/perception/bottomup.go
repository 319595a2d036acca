package perception

import (
	"github.com/swarmchess/swarmchess/internal/board"
)

// rolesPerPiece is how many of its relations a piece can have named.
const rolesPerPiece = 3

// look sees one square, and the shadows of what stands around it. Only look and register read the board.
func (r *run) look(at square) {
	r.seen |= board.Bit(at)
	r.looks = append(r.looks, look{r.now, at})
	if r.outside.At(at) != board.NoPiece {
		r.rack.post(codelet{job: registerJob, square: at}, registerUrgency)
	}
	r.urgeLooks(board.KingAttacks(at)&r.outside.Occupied(), shadowUrgency)
	if r.seen == board.Everywhere {
		r.reconsider()
	}
}

func (r *run) urgeLooks(at squares, urgency int32) {
	if r.evenLooks {
		return
	}
	for s := range (at &^ r.seen).Squares() {
		r.rack.post(codelet{job: lookJob, square: s}, urgency)
	}
}

// registerPiece adds a piece to the workspace. Any map may now be wrong, so each is charted again.
func (r *run) registerPiece(at square) {
	r.register(at, r.outside.At(at))
	r.finds = append(r.finds, Find{Codelet: r.now, Seen: r.seen.Count()})
	r.slipnet.activate(pieceConcepts[r.kind(at)])
	r.urgeLooks(r.scene.Facts[at].Attacks, bearingUrgency)
	for piece := range r.known.Occupied().Squares() {
		r.rack.post(codelet{job: mapJob, square: piece}, mapUrgency)
	}
	r.tested = [roleCount]squares{}
	if r.seen == board.Everywhere {
		r.reconsider()
	}
}

// reconsider brings every scouted role to mind, once the whole board has been seen.
func (r *run) reconsider() {
	for c := firstScouted; c < roleCount; c++ {
		r.slipnet.prime(c)
	}
}

func (r *run) chartMap(at square) {
	r.mapOf(at)
	r.rack.post(codelet{job: relateJob, square: at}, relateUrgency)
}

// relate proposes a trace to each square in a piece's reach that has no up-to-date relation.
func (r *run) relate(at square) {
	for target := range (r.inReach(at) | r.related[at]).Squares() {
		if old := r.relations[at][target]; old == nil || old.edition != r.edition {
			r.postTrace(at, target)
		}
	}
}

func (r *run) postTrace(at, target square) {
	urgency := int32(traceUrgency)
	if r.kind(at) == board.Pawn {
		urgency = pawnTraceUrgency
	}
	r.rack.post(codelet{job: traceJob, square: at, target: target}, urgency)
}

// trace builds a trajectory and its relation, with a chance equal to its relevance, or brings an old one up to date.
func (r *run) trace(at, target square) {
	proposal, found := r.imagine(at, target)
	old := r.relations[at][target]
	if old != nil && (!found || old.Concept != proposal.Concept) {
		r.remove(old)
		old = nil
	}
	if !found {
		return
	}
	proposal.Intensity = intensity(fresh, r.kind(at), proposal.value, proposal.Moves)
	switch {
	case old != nil:
		proposal.n, proposal.Since, proposal.verdict = old.n, old.Since, old.verdict
		*old = proposal
		r.setExponent(old, old.n)
	case r.lots.Float64() < r.relevance(proposal.Concept, proposal.Intensity, proposal.imagination, proposal.path):
		built := proposal
		built.Since = r.now
		r.build(&built)
	default:
		r.postTrace(at, target)
		return
	}
	if proposal.isThreat() {
		r.rack.post(codelet{job: interceptJob, square: at, target: target}, topDownUrgency)
	} else {
		r.postRelease(at, target)
	}
	r.postName(at)
}

// restingGoal is the goal of a structure that nothing calls for.
const restingGoal = 0.2

// relevance is the paper's goal x imagination x evidence. A structure is wanted as far as
// its concept is active or it is intense. No global temperature exists.
func (r *run) relevance(c Concept, intensity, imagination float64, rests squares) float64 {
	goal := max(restingGoal, r.slipnet.activation[c], min(intensity, 1))
	return goal * imagination * r.evidence(rests)
}

// remove destroys a relation, and has what rested on it looked at again.
func (r *run) remove(old *relation) {
	r.destroy(old)
	r.postName(old.Actor)
	if old.isThreat() {
		r.threatChanged(old, old.verdict)
	}
}

func (r *run) postName(at square) { r.rack.post(codelet{job: nameJob, square: at}, nameUrgency) }

// name makes roles of a piece's most intense relations, and of no others.
func (r *run) name(at square) {
	var chosen squares
	for range rolesPerPiece {
		var best *relation
		for target := range (r.related[at] &^ chosen).Squares() {
			if rel := r.relations[at][target]; best == nil || rel.Intensity > best.Intensity {
				best = rel
			}
		}
		if best == nil {
			break
		}
		chosen |= best.Targets
		if !r.isNamed(best) {
			r.slipnet.activate(best.Concept)
			r.note(&best.Role)
		}
	}
	r.rolesChanged = r.rolesChanged || chosen != r.named[at]
	r.named[at] = chosen
}
