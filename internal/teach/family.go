package teach

import (
	"slices"
	"sync"

	"github.com/swarmchess/swarmchess/internal/mind/learned"
)

// A family is the rows of a sense that are alike in some way. While it is taught, a row
// is its own weights plus those of its families, so a rare mix of facts starts from what
// each fact means alone. A genome holds only the sums.
type kinship struct {
	// terms lists, for each row of the senses, itself and then its families.
	terms [][]uint16
	// spans are the families of each sense, whose rows follow those of the network.
	spans []span
	rows  int // of the network and the families together
}

var families = sync.OnceValue(func() (k kinship) {
	k.rows = len(newWeights())
	for _, s := range learned.Senses() {
		first, index := k.rows, map[familyKey]uint16{}
		for row := range s.Rows {
			terms := []uint16{uint16(s.First + row)}
			for _, key := range familyKeys(s.Shape, row) {
				if index[key] == 0 {
					index[key], k.rows = uint16(k.rows), k.rows+1
				}
				terms = append(terms, index[key])
			}
			k.terms = append(k.terms, terms)
		}
		k.spans = append(k.spans, span{name: s.Name + "/families", first: first, rows: k.rows - first})
	}
	return k
})

// A familyKey says that the rows agree in a fact, exactly or roughly, and in their owner.
type familyKey struct {
	likeness           string
	owner, fact, value int
}

// familyKeys names a row's families. A first fact of 2 or 12 values tells the side, among
// other things. A fact means the opposite for an enemy piece, so the sides share nothing.
func familyKeys(shape []int, row int) (keys []familyKey) {
	facts := make([]int, len(shape))
	for i, size := range slices.Backward(shape) {
		facts[i], row = row%size, row/size
	}
	side := 0
	if shape[0] == 2 || shape[0] == 12 {
		side = 2 * facts[0] / shape[0]
	}
	for i, value := range facts {
		if len(shape) > 1 && (i > 0 || shape[0] > 2) {
			keys = append(keys, familyKey{"same", side, i, value})
		}
		owner := facts[0] * min(i, 1)
		switch size := shape[i]; {
		case size == 64:
			keys = append(keys, familyKey{"rank", owner, i, value / 8}, familyKey{"file", owner, i, value % 8})
		case size > 12:
			keys = append(keys, familyKey{"near", owner, i, value / 4}, familyKey{"near, staggered", owner, i, (value + 2) / 4})
		case i > 0 && len(shape) > 2 && shape[0] > 2:
			keys = append(keys, familyKey{"same, of one owner", owner, i, value})
		}
	}
	return keys
}
