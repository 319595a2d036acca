// Package board is the rules of chess and Chess960: bitboards, attacks, legal
// moves, FEN and the end of a game. Text is validated once, when it is parsed;
// after that the types are trusted.
package board

import "fmt"

// A Square is a square of the board: a1 is 0, h1 is 7 and h8 is 63.
type Square uint8

// NoSquare stands for the lack of a square.
const NoSquare Square = 64

// SquareAt returns the square on a file and a rank, both counted from 0.
func SquareAt(file, rank int) Square { return Square(rank<<3 | file) }

// ParseSquare reads a square such as "e4".
func ParseSquare(text string) (Square, error) {
	if len(text) != 2 || text[0] < 'a' || text[0] > 'h' || text[1] < '1' || text[1] > '8' {
		return NoSquare, fmt.Errorf("%q is not a square", text)
	}
	return SquareAt(int(text[0]-'a'), int(text[1]-'1')), nil
}

// File returns 0 for the a-file up to 7 for the h-file.
func (s Square) File() int { return int(s & 7) }

// Rank returns 0 for the first rank up to 7 for the eighth.
func (s Square) Rank() int { return int(s >> 3) }

// String returns the square's name, or "-" for NoSquare.
func (s Square) String() string {
	const names = "a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4" +
		"a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8"
	if s >= NoSquare {
		return "-"
	}
	return names[2*s : 2*s+2]
}

// Distance counts the king's steps between two squares.
func Distance(a, b Square) int { return int(distances[a&63][b&63]) }

// RelativeRank returns the rank of s as c sees it: 0 is its home rank.
func RelativeRank(c Color, s Square) int { return s.Rank() ^ int(c)*7 }

// Ahead returns the square in front of s for c. It must not be on c's last rank.
func Ahead(c Color, s Square) Square { return s + 8 - Square(c)*16 }
