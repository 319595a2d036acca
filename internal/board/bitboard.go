package board

import (
	"iter"
	"math/bits"
)

// A Bitboard is a set of squares.
type Bitboard uint64

// Sets that come up often.
const (
	Everywhere   Bitboard = 1<<64 - 1
	LightSquares Bitboard = 0x55aa55aa55aa55aa
	BackRanks    Bitboard = 0xff000000000000ff
	fileA        Bitboard = 0x0101010101010101
	fileH                 = fileA << 7
)

// Bit returns the set of s alone, which is empty for NoSquare.
func Bit(s Square) Bitboard { return 1 << s }

// FileSet returns the squares of a file.
func FileSet(file int) Bitboard { return fileA << (file & 7) }

// RankSet returns the squares of a rank.
func RankSet(rank int) Bitboard { return 0xff << (8 * (rank & 7)) }

// Has reports whether s is in the set.
func (b Bitboard) Has(s Square) bool { return b>>s&1 != 0 }

// Count returns the size of the set.
func (b Bitboard) Count() int { return bits.OnesCount64(uint64(b)) }

// Several reports whether the set holds two squares or more.
func (b Bitboard) Several() bool { return b&(b-1) != 0 }

// First returns the lowest square of the set, or NoSquare if it is empty.
func (b Bitboard) First() Square { return Square(bits.TrailingZeros64(uint64(b))) }

// Squares yields the squares of the set from a1 to h8.
func (b Bitboard) Squares() iter.Seq[Square] {
	return func(yield func(Square) bool) {
		for rest := b; rest != 0; rest &= rest - 1 {
			if !yield(rest.First()) {
				return
			}
		}
	}
}

// Names lists the squares of a set by name. The list is never nil.
func Names(set Bitboard) []string {
	names := make([]string, 0, set.Count())
	for s := range set.Squares() {
		names = append(names, s.String())
	}
	return names
}

// Forward moves every square one rank ahead for c.
func Forward(c Color, b Bitboard) Bitboard {
	if c == White {
		return b << 8
	}
	return b >> 8
}

// Beside returns the squares to the left and right of the set's.
func Beside(b Bitboard) Bitboard { return (b&^fileA)>>1 | (b&^fileH)<<1 }

// Grow returns the set with every square that touches it.
func Grow(b Bitboard) Bitboard {
	b |= Beside(b)
	return b | b<<8 | b>>8
}

// Span returns every square ahead of the set's for c, on the same files.
func Span(c Color, b Bitboard) Bitboard {
	if c == White {
		b |= b << 8
		b |= b << 16
		return (b | b<<32) << 8
	}
	b |= b >> 8
	b |= b >> 16
	return (b | b>>32) >> 8
}
