package likeness

import "github.com/swarmchess/swarmchess/internal/board"

// Surface returns how alike two positions look, from 0 to 1: the mean of two Jaccard overlaps,
// of pieces on squares and of material, from the mover's side and on the better mirror.
func Surface(a, b *board.Position) float64 {
	var flip board.Square
	if a.Turn() != b.Turn() {
		flip = 56
	}
	var sameMaterial, straight, mirrored int
	for c := range board.Color(2) {
		twin := c
		if flip != 0 {
			twin = c.Other()
		}
		for kind := board.Pawn; kind <= board.King; kind++ {
			ours, theirs := a.Pieces(c, kind), b.Pieces(twin, kind)
			sameMaterial += min(ours.Count(), theirs.Count())
			for at := range ours.Squares() {
				straight += (theirs & board.Bit(at^flip)).Count()
				mirrored += (theirs & board.Bit(at^flip^7)).Count()
			}
		}
	}
	pieces := a.Occupied().Count() + b.Occupied().Count()
	jaccard := func(shared int) float64 { return float64(shared) / float64(pieces-shared) }
	return (jaccard(max(straight, mirrored)) + jaccard(sameMaterial)) / 2
}
