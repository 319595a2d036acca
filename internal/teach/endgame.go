package teach

import "github.com/swarmchess/swarmchess/internal/board"

// An endgame holds the exact distances to mate of White's king and one or two
// pieces of a kind against Black's king. It is only ever a teacher.
type endgame struct {
	piece board.Piece
	// Each table holds 1 + White's moves to mate, or 0 where there is no mate.
	whiteToMove, blackToMove []uint8
}

// A hunt is a position of an endgame. A piece that is gone stands on its king's square.
type hunt struct {
	prey, king board.Square
	pieces     [2]board.Square
}

func (h hunt) index() int {
	f := board.FoldFor(h.prey)
	return board.FoldedIndex(f.Apply(h.prey))<<18 | int(f.Apply(h.king))<<12 | int(f.Apply(h.pieces[0]))<<6 | int(f.Apply(h.pieces[1]))
}

func (h hunt) white() board.Bitboard {
	return board.Bit(h.king) | board.Bit(h.pieces[0]) | board.Bit(h.pieces[1])
}

func (g *endgame) covered(h hunt) board.Bitboard {
	covered := board.KingAttacks(h.king)
	for _, at := range h.pieces {
		if at != h.king {
			covered |= board.Attacks(g.piece, at, h.white())
		}
	}
	return covered
}

// solveEndgame works back from the mates, one move at a time.
func solveEndgame(kind board.Kind, count int) *endgame {
	const size = board.FoldedSquares << 18
	g := &endgame{board.NewPiece(board.White, kind), make([]uint8, size), make([]uint8, size)}
	var black, white []hunt // still unsolved, by the side to move
	for prey := range board.NoSquare {
		for n := 0; n < 1<<18 && board.FoldFor(prey).Apply(prey) == prey; n++ {
			h := hunt{prey, board.Square(n >> 12), [2]board.Square{board.Square(n >> 6 & 63), board.Square(n & 63)}}
			pieces := h.white().Count() - 1
			if board.Distance(prey, h.king) < 2 || h.white().Has(prey) || pieces == 0 || pieces > count || h.pieces[0] == h.pieces[1] {
				continue
			}
			if black = append(black, h); !g.covered(h).Has(prey) {
				white = append(white, h)
			}
		}
	}
	for distance, unsolved := uint8(1), 0; unsolved != len(black)+len(white); distance++ {
		unsolved = len(black) + len(white)
		black = settle(black, g.blackToMove, distance, g.blackIsLost)
		white = settle(white, g.whiteToMove, distance+1, g.whiteWins)
	}
	return g
}

func settle(hunts []hunt, table []uint8, distance uint8, solved func(hunt) bool) []hunt {
	rest := hunts[:0]
	for _, h := range hunts {
		if solved(h) {
			table[h.index()] = distance
		} else {
			rest = append(rest, h)
		}
	}
	return rest
}

func (g *endgame) blackIsLost(h hunt) bool {
	covered := g.covered(h)
	flights := board.KingAttacks(h.prey) &^ covered
	for to := range flights.Squares() {
		next := h
		next.prey = to
		for i, at := range h.pieces {
			if at == to {
				next.pieces[i] = h.king
			}
		}
		if g.whiteToMove[next.index()] == 0 {
			return false
		}
	}
	return flights != 0 || covered.Has(h.prey)
}

func (g *endgame) whiteWins(h hunt) bool {
	occupied := h.white() | board.Bit(h.prey)
	for to := range (board.KingAttacks(h.king) &^ occupied &^ board.KingAttacks(h.prey)).Squares() {
		next := h
		next.king = to
		for i, at := range h.pieces {
			if at == h.king {
				next.pieces[i] = to
			}
		}
		if g.blackToMove[next.index()] != 0 {
			return true
		}
	}
	for i, at := range h.pieces {
		for to := range (board.Attacks(g.piece, at, occupied) &^ occupied).Squares() {
			next := h
			if next.pieces[i] = to; at != h.king && g.blackToMove[next.index()] != 0 {
				return true
			}
		}
	}
	return false
}

// mateAfter returns in how many moves White mates by playing m, that one included, or 0 if it only draws.
func (g *endgame) mateAfter(p board.Position, m board.Move) int {
	p.Play(m)
	h := hunt{prey: p.King(board.Black), king: p.King(board.White)}
	h.pieces = [2]board.Square{h.king, h.king}
	i := 0
	for at := range p.Pieces(board.White, g.piece.Kind()).Squares() {
		h.pieces[i] = at
		i++
	}
	return int(g.blackToMove[h.index()])
}
