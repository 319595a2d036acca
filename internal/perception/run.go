package perception

import (
	"math/rand/v2"
	"slices"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/lot"
)

const (
	// leadingRoles is how many of the most intense roles make up an understanding.
	leadingRoles = 8
	// calm is how many codelets the leading roles must outlast.
	calm         = 300
	mostCodelets = 20_000
)

// A run is one act of perceiving a position in its standard form.
type run struct {
	workspace
	// outside is the board. It is not part of the workspace.
	outside board.Layout
	rack    coderack
	slipnet slipnet
	lots    *rand.Rand
	// tested holds the pieces on which a role's scout need not be spent again.
	tested [roleCount]squares
	// evenLooks leaves all looks equally urgent, as a control.
	evenLooks bool

	now, understood int
	leading         uint64
	ranking         []*Role

	history
}

// A history is what a run did, for the pictures and the paper's measures.
type history struct {
	looks []look
	finds []Find
	acts  []act
	// births are the roles as they were first built, in order.
	births []Role
}

type look struct {
	codelet int
	at      square
}

type act struct {
	job job
	at  square
}

func newRun(layout *board.Layout, seed uint64) *run {
	r := &run{outside: *layout, lots: rand.New(rand.NewPCG(lot.Mix(seed), lot.Mix(seed, 1)))}
	r.scene.Read(&r.known, mover)
	for at := range board.Everywhere.Squares() {
		r.rack.post(codelet{job: lookJob, square: at}, lookUrgency)
	}
	r.rack.post(codelet{job: reviewJob}, reviewUrgency)
	return r
}

func (r *run) finish() {
	for !r.isOver() {
		r.advance()
	}
}

// isOver reports whether no urge is left but to review, and the leading roles have stood for a while.
func (r *run) isOver() bool {
	return r.now >= mostCodelets || r.now >= r.understood+calm && len(r.rack.waiting) == 1 && r.slipnet.atRest()
}

// advance runs one codelet, and lets one concept fire.
func (r *run) advance() {
	r.now++
	c := r.rack.draw(r.lots)
	focus := c.square
	switch c.job {
	case lookJob:
		r.look(c.square)
	case registerJob:
		r.registerPiece(c.square)
	case mapJob:
		r.chartMap(c.square)
	case relateJob:
		r.relate(c.square)
	case traceJob:
		r.trace(c.square, c.target)
	case nameJob:
		r.name(c.square)
	case interceptJob:
		r.intercept(c.square, c.target)
		focus = c.target
	case releaseJob:
		r.release(c.square, c.target)
	case scoutJob:
		r.scout(c.concept, c.square)
	default:
		focus = r.review()
	}
	r.acts = append(r.acts, act{c.job, focus})
	r.fireSlipnet()
	if r.rolesChanged {
		r.watchLeadingRoles()
	}
}

// watchLeadingRoles notes when the set of the most intense roles changes. It only observes: no codelet reads it.
func (r *run) watchLeadingRoles() {
	r.rolesChanged = false
	r.ranking = r.appendRoles(r.ranking[:0])
	var room [leadingRoles + 1]*Role
	best := room[:0]
	for _, role := range r.ranking {
		if len(best) == leadingRoles && role.Intensity < best[leadingRoles-1].Intensity {
			continue
		}
		place, _ := slices.BinarySearchFunc(best, role, byIntensity)
		best = slices.Insert(best, place, role)
		best = best[:min(len(best), leadingRoles)]
	}
	var leading uint64
	for _, role := range best {
		leading += lot.Mix(role.identity())
	}
	if leading != r.leading {
		r.leading, r.understood = leading, r.now
	}
}

func (r *run) note(role *Role) {
	birth := *role
	birth.Since = r.now
	r.births = append(r.births, birth)
}

// roles returns the roles, the most intense first, turned by a frame.
func (r *run) roles(f frame) []Role {
	r.ranking = r.appendRoles(r.ranking[:0])
	slices.SortFunc(r.ranking, byIntensity)
	list := make([]Role, len(r.ranking))
	for i, role := range r.ranking {
		list[i] = f.role(*role)
	}
	return list
}
