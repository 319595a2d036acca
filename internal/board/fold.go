package board

// A Fold is one of the eight symmetries of a board with no pawns.
type Fold struct {
	mirror    Square
	transpose bool
}

// FoldedSquares is the number of squares in the triangle a1-d1-d4.
const FoldedSquares = 10

// FoldFor returns the symmetry that takes s into the triangle a1-d1-d4.
func FoldFor(s Square) Fold {
	mirror := s>>2&1*7 | s>>5&1*56
	return Fold{mirror, (s ^ mirror).Rank() > (s ^ mirror).File()}
}

// Apply returns the image of a square.
func (f Fold) Apply(s Square) Square {
	if s ^= f.mirror; f.transpose {
		return SquareAt(s.Rank(), s.File())
	}
	return s
}

// FoldedIndex numbers the squares of the triangle from 0.
func FoldedIndex(s Square) int { return s.File()*(s.File()+1)/2 + s.Rank() }
