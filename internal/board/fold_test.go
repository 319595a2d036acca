package board_test

import (
	"testing"

	"github.com/swarmchess/swarmchess/internal/board"
)

func TestAFoldIsASymmetryThatEndsInTheTriangle(t *testing.T) {
	squareOf := map[int]board.Square{}
	for s := range board.NoSquare {
		fold := board.FoldFor(s)
		image := fold.Apply(s)
		index := board.FoldedIndex(image)
		if other, taken := squareOf[index]; image.File() > 3 || image.Rank() > image.File() || index >= board.FoldedSquares || taken && other != image {
			t.Errorf("%v folds to %v, numbered %d", s, image, index)
		}
		squareOf[index] = image
		for a := range board.NoSquare {
			for b := range board.NoSquare {
				if x, y := fold.Apply(a), fold.Apply(b); board.Distance(x, y) != board.Distance(a, b) || board.RookAttacks(x, 0).Has(y) != board.RookAttacks(a, 0).Has(b) {
					t.Fatalf("the fold for %v takes %v and %v to %v and %v", s, a, b, x, y)
				}
			}
		}
	}
	if len(squareOf) != board.FoldedSquares {
		t.Errorf("the board folds to %v, want %d squares", squareOf, board.FoldedSquares)
	}
}
