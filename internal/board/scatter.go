package board

import (
	"math/rand/v2"
	"strings"
)

// Scatter draws evenly among the legal positions of some pieces, given by their FEN letters. Both kings must be among them.
func Scatter(random *rand.Rand, pieces string, turn Color) Position {
	for {
		squares := []byte(strings.Repeat("11111111/", 8))
		for i, at := range random.Perm(64)[:len(pieces)] {
			squares[at+at/8] = pieces[i]
		}
		if p, err := ParseFEN(string(squares[:len(squares)-1]) + [2]string{" w - -", " b - -"}[turn]); err == nil {
			return p
		}
	}
}
