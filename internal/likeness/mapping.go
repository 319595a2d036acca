package likeness

import (
	"cmp"
	"math"
	"slices"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/perception"
)

const (
	// sameKindBonus only settles ties.
	sameKindBonus = 1e-3
	// leastShare of the best pair's gain is what a pair needs to be worth naming.
	leastShare = 0.02
)

// A Pair is a piece of one position and its counterpart in another.
type Pair struct {
	From      string `json:"from"`
	To        string `json:"to"`
	FromPiece string `json:"from_piece"`
	ToPiece   string `json:"to_piece"`
	// Shared is what both do, or have done to them, the weightiest first.
	Shared []string `json:"shared"`
}

// Map pairs the pieces that play like parts in two positions, the most telling pair first.
// Mover maps to mover and king to king. A piece with no counterpart is left out.
func Map(a, b *Portrait) []Pair {
	from, to := a.players(), b.players()
	size := max(len(from), len(to))
	gains := make([][]float64, size)
	for i := range gains {
		gains[i] = make([]float64, size)
	}
	for i, x := range from {
		features := a.describePiece(x)
		for j, y := range to {
			if a.isMover(x) != b.isMover(y) || (a.class(x) == kingClass) != (b.class(y) == kingClass) {
				continue
			}
			if gains[i][j] = math.Sqrt(dot(features, b.describePiece(y))); gains[i][j] > 0 && a.position.At(x).Kind() == b.position.At(y).Kind() {
				gains[i][j] += sameKindBonus
			}
		}
	}
	rewardLikeRoles(a, b, gains, assign(gains))
	columns, rows := assign(gains), make([]int, len(from))
	for i := range rows {
		rows[i] = i
	}
	slices.SortStableFunc(rows, func(i, j int) int { return cmp.Compare(gains[j][columns[j]], gains[i][columns[i]]) })
	pairs := []Pair{}
	for _, i := range rows {
		if gains[i][columns[i]] <= leastShare*gains[rows[0]][columns[rows[0]]] {
			break
		}
		x, y := from[i], to[columns[i]]
		if shared := intersect(a.partsOf(x), b.partsOf(y)); len(shared) > 0 {
			pairs = append(pairs, Pair{x.String(), y.String(), pieceWords(a, x), pieceWords(b, y), shared})
		}
	}
	return pairs
}

// players returns the pieces that any kept role involves.
func (p *Portrait) players() []board.Square {
	var all board.Bitboard
	for i := range p.parts {
		all |= p.cast(&p.parts[i].Role)
	}
	return slices.Collect(all.Squares())
}

// rewardLikeRoles favours pairs that keep the structure: where a first assignment maps the
// actor of a role to the actor of a like one, their targets gain, and so do their partners.
func rewardLikeRoles(a, b *Portrait, gains [][]float64, columns []int) {
	from, to := a.players(), b.players()
	for _, x := range a.parts {
		for _, y := range b.parts {
			if a.gist(&x.Role) != b.gist(&y.Role) || columns[slices.Index(from, x.Actor)] != slices.Index(to, y.Actor) {
				continue
			}
			for i, s := range from {
				for j, t := range to {
					if gains[i][j] > 0 && (x.Targets.Has(s) && y.Targets.Has(t) || x.Partners.Has(s) && y.Partners.Has(t)) {
						gains[i][j] += min(x.weight, y.weight)
					}
				}
			}
		}
	}
}

// The words for a role's target and for its partner.
var (
	targetWords = map[perception.Concept]string{
		perception.Attacker: "attacked", perception.Guardian: "guarded", perception.Overloaded: "guarded",
		perception.Blocker: "blocked", perception.Pinned: "behind the pin", perception.Skewering: "skewered",
		perception.Forking: "forked", perception.Discovering: "hit by the discovery", perception.Mating: "taken with mate",
	}
	partnerWords = map[perception.Concept]string{
		perception.Overloaded: "overloading", perception.Pinned: "pinning", perception.Discovering: "unmasked",
		perception.Mating: "supporting the mate", perception.Confined: "cornering", perception.Tethered: "tethering",
	}
)

// partsOf names what a piece does and has done to it, the weightiest first.
func (p *Portrait) partsOf(at board.Square) (words []string) {
	for _, part := range p.parts {
		var word string
		switch {
		case part.Actor == at:
			word = part.Concept.String()
		case part.Targets.Has(at):
			word = targetWords[part.Concept]
		case part.Partners.Has(at):
			word = partnerWords[part.Concept]
		}
		if word != "" && !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	return words
}

func intersect(a, b []string) []string {
	return slices.DeleteFunc(a, func(word string) bool { return !slices.Contains(b, word) })
}

func pieceWords(p *Portrait, at board.Square) string {
	piece := p.position.At(at)
	return piece.Color().String() + " " + piece.Kind().String()
}

// Essence says a position's most intense role in chess words, or nothing if it has no role.
func (p *Portrait) Essence() string {
	if len(p.parts) == 0 {
		return ""
	}
	return p.parts[0].Sentence(&p.position.Layout)
}
