package teach

import (
	"slices"
	"sync"

	"github.com/swarmchess/swarmchess/internal/mind/learned"
)

// A family is the rows of a sense that agree in one fact. While it is taught, a row is
// its own weights plus those of its families, so a rare mix of facts starts from what
// each fact means alone. A genome holds only the sums.
type kinship struct {
	// terms lists, for each row of the senses, itself and its families.
	terms [][]uint16
	// spans are the families of each sense, whose rows follow those of the network.
	spans []span
	rows  int // of the network and the families together
}

var families = sync.OnceValue(func() (k kinship) {
	k.rows = len(newWeights())
	for _, s := range learned.Senses() {
		first, index := k.rows, map[[3]int]uint16{}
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

// familyKeys names a row's families by side, fact and value. A fact means the
// opposite for an enemy piece, so the two sides share nothing.
func familyKeys(shape []int, row int) (keys [][3]int) {
	if len(shape) < 2 {
		return nil
	}
	facts := make([]int, len(shape))
	for i, size := range slices.Backward(shape) {
		facts[i], row = row%size, row/size
	}
	side := 0
	if shape[0] == 2 || shape[0] == 12 {
		side = 2 * facts[0] / shape[0]
	}
	for i, value := range facts {
		if i > 0 || shape[0] > 2 {
			keys = append(keys, [3]int{side, i, value})
		}
	}
	return keys
}
