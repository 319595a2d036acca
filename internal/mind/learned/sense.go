package learned

import (
	"slices"
	"strings"

	"github.com/swarmchess/swarmchess/internal/board"
)

// A Sense is a named, bucketed fact, with one row of weights for each value.
// Stored genomes rely on its meaning: to change one, add another.
type Sense struct {
	// Name is a group and a fact, such as "safety.exchange".
	Name string
	// First is the index of its first row among all rows, of which it has Rows.
	First, Rows int
	// Shape is the size of each fact that numbers the rows, the slowest first.
	Shape []int
}

var catalogue []Sense

// Senses returns every sense, in the order of their rows.
func Senses() []Sense { return catalogue }

// RowCount returns the number of rows of all senses.
func RowCount() int {
	if len(catalogue) == 0 {
		return 0
	}
	last := catalogue[len(catalogue)-1]
	return last.First + last.Rows
}

// Group returns the first part of the sense's name.
func (s Sense) Group() string {
	group, _, _ := strings.Cut(s.Name, ".")
	return group
}

// Groups returns the names of the groups of senses, sorted.
func Groups() (groups []string) {
	for _, s := range catalogue {
		groups = append(groups, s.Group())
	}
	slices.Sort(groups)
	return slices.Compact(groups)
}

// A sense numbers its rows by up to six facts. Each fact is clamped to its
// size, so the top value reads "or more" and the bottom "or less".
type sense struct {
	first int
	sizes [6]int
}

func define(name string, sizes ...int) *sense {
	s, rows := &sense{first: RowCount()}, 1
	for i, size := range sizes {
		s.sizes[i], rows = size, rows*size
	}
	catalogue = append(catalogue, Sense{name, s.first, rows, sizes})
	return s
}

func (s *sense) row(facts ...int) uint16 {
	index := 0
	for i, fact := range facts {
		index = index*s.sizes[i] + min(max(fact, 0), s.sizes[i]-1)
	}
	return uint16(s.first + index)
}

// Common sizes of facts.
const (
	yesNo  = 2
	sides  = 2  // ours, theirs
	pieces = 12 // our six kinds, then theirs
	kinds  = 7  // none, then the six
	gains  = 7  // see gain
)

func yes(fact bool) int {
	if fact {
		return 1
	}
	return 0
}

// gain buckets pawns won: none, 1, 2, a minor piece, a rook, most of a queen, a queen or more.
func gain(pawns int8) int { return int([...]int8{0, 1, 2, 3, 4, 4, 5, 5, 6}[min(max(pawns, 0), 8)]) }

// signedGain buckets pawns won or lost, into 2*gains-1 values.
func signedGain(pawns int8) int { return gains - 1 + gain(pawns) - gain(-pawns) }

func abs(n int) int { return max(n, -n) }

func kindIndex(k board.Kind) int { return int(k - board.Pawn) }
