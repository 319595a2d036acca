package perception

import "github.com/swarmchess/swarmchess/internal/board"

// A Course is how one run unfolded: what the paper measures.
type Course struct {
	// Looks holds the codelet of each look, and Finds the finding of each piece, in order.
	Looks []int
	Finds []Find
	// Births are the roles as they were built, the false and the fleeting too. Final are those that stood at the end.
	Births, Final        []Role
	Understood, Codelets int
}

// A Find is the registering of a piece: at which codelet, and with how many squares seen.
type Find struct{ Codelet, Seen int }

// Follow runs the architecture once and reports its course. With evenLooks neither shadows
// nor found pieces draw the eye, which shows what attention is worth.
func Follow(position *board.Position, seed uint64, evenLooks bool) Course {
	f, layout := standardForm(position)
	r := newRun(&layout, seed)
	r.evenLooks = evenLooks
	r.finish()
	course := Course{Finds: r.finds, Final: r.roles(f), Understood: r.understood, Codelets: r.now}
	for _, l := range r.looks {
		course.Looks = append(course.Looks, l.codelet)
	}
	for _, birth := range r.births {
		course.Births = append(course.Births, f.role(birth))
	}
	return course
}
