package swarm

import "github.com/swarmchess/swarmchess/internal/board"

// TeamSize is the number of identities on a side.
const TeamSize = 16

// An Identity is one of a side's agents, from 0 to TeamSize-1. A piece keeps it
// for life, through castling and promotion.
type Identity uint8

var identities = [TeamSize]struct {
	name string
	kind Kind
}{
	{"king", King}, {"queen", Queen}, {"queen-rook", Rook}, {"king-rook", Rook},
	{"queen-bishop", Bishop}, {"king-bishop", Bishop}, {"queen-knight", Knight}, {"king-knight", Knight},
	{"a-pawn", Pawn}, {"b-pawn", Pawn}, {"c-pawn", Pawn}, {"d-pawn", Pawn},
	{"e-pawn", Pawn}, {"f-pawn", Pawn}, {"g-pawn", Pawn}, {"h-pawn", Pawn},
}

// String returns the name that genomes and traces use, such as "king-knight" or "e-pawn".
func (id Identity) String() string { return identities[id].name }

// Kind returns the kind that the piece is born as.
func (id Identity) Kind() Kind { return identities[id].kind }

// assignIdentities gives each kind's identities to its pieces in file order.
// A surplus piece, such as a second queen, takes the last identity left over.
func assignIdentities(l *Layout, c Color) (t team) {
	for id := range t {
		t[id].square = board.NoSquare
	}
	var surplus []Square
	for file := range 8 {
		for rank := range 8 {
			s := board.SquareAt(file, rank^(7*int(c)))
			if !l.Side(c).Has(s) {
				continue
			}
			id := 0
			for id < TeamSize && (t[id].alive() || identities[id].kind != l.At(s).Kind()) {
				id++
			}
			if id == TeamSize {
				surplus = append(surplus, s)
			} else {
				t[id].square = s
			}
		}
	}
	for id := TeamSize - 1; len(surplus) > 0; id-- {
		if !t[id].alive() {
			t[id].square, surplus = surplus[0], surplus[1:]
		}
	}
	return t
}
