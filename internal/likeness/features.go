package likeness

import (
	"maps"
	"math"
	"slices"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/lot"
	"github.com/swarmchess/swarmchess/internal/perception"
)

// A feature is a hash of some facts about a role or two. No square and no colour is among them.
type feature uint64

// A vector is features with their weights, in the features' order.
type vector []entry

type entry struct {
	feature feature
	weight  float64
}

// A tally gathers a vector. A feature that comes again adds in quadrature, so that many faint roles do not drown a strong one.
type tally map[feature]float64

func (t tally) add(weight float64, facts ...uint64) {
	t[feature(lot.Mix(0, facts...))] += weight * weight
}

func (t tally) vector() vector {
	v := make(vector, 0, len(t))
	for _, f := range slices.Sorted(maps.Keys(t)) {
		v = append(v, entry{f, math.Sqrt(t[f])})
	}
	return v
}

// The sorts of feature.
const (
	bare uint64 = iota
	withManner
	withCast
	eitherSide
	sharing
	asTarget
	asPartner
)

var weights = [...]float64{bare: 1, withManner: 1.5, withCast: 0.5, eitherSide: 0.5, sharing: 0.5}

// The classes of what stands on a square.
const (
	emptyClass uint64 = iota
	pawnClass
	pieceClass
	kingClass
)

func (p *Portrait) class(at board.Square) uint64 {
	switch p.position.At(at).Kind() {
	case board.NoKind:
		return emptyClass
	case board.Pawn:
		return pawnClass
	case board.King:
		return kingClass
	default:
		return pieceClass
	}
}

// gist is a role's concept and whose it is: the mover's or the other side's.
func (p *Portrait) gist(role *perception.Role) uint64 {
	if p.isMover(role.Actor) {
		return 2*uint64(role.Concept) + 1
	}
	return 2 * uint64(role.Concept)
}

// addRole describes a role at several grains, so that roles which differ in detail are still somewhat alike.
func (p *Portrait) addRole(t tally, part *part) {
	gist, manner := p.gist(&part.Role), uint64(part.Manner)
	var targets, far, royal uint64
	if part.Concept != perception.Mating {
		for target := range part.Targets.Squares() {
			targets |= 1 << p.class(target)
		}
	}
	if part.Moves > 1 && (part.Concept == perception.Attacker || part.Concept == perception.Guardian) {
		far = 1
	}
	if p.class(part.Actor) == kingClass {
		royal = 1
	}
	t.add(part.weight*weights[bare], bare, gist)
	t.add(part.weight*weights[withManner], withManner, gist, manner, far, royal)
	t.add(part.weight*weights[withCast], withCast, gist, manner, far, p.class(part.Actor), targets)
	t.add(part.weight*weights[eitherSide], eitherSide, uint64(part.Concept), manner)
}

// describe returns the features of each role, and of each pair of roles that share a piece.
func (p *Portrait) describe() vector {
	t := tally{}
	for i := range p.parts {
		a := &p.parts[i]
		p.addRole(t, a)
		for j := range i {
			if b := &p.parts[j]; p.cast(&a.Role)&p.cast(&b.Role) != 0 {
				x, y := p.gist(&a.Role), p.gist(&b.Role)
				t.add(weights[sharing]*min(a.weight, b.weight), sharing, min(x, y), max(x, y))
			}
		}
	}
	return t.vector()
}

// describePiece returns the features of all that one piece does and has done to it.
func (p *Portrait) describePiece(at board.Square) vector {
	t := tally{}
	for i := range p.parts {
		switch part := &p.parts[i]; {
		case part.Actor == at:
			p.addRole(t, part)
		case part.Targets.Has(at):
			t.add(part.weight, asTarget, p.gist(&part.Role))
		case part.Partners.Has(at):
			t.add(part.weight, asPartner, p.gist(&part.Role))
		}
	}
	return t.vector()
}

func dot(a, b vector) (sum float64) {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].feature < b[0].feature:
			a = a[1:]
		case a[0].feature > b[0].feature:
			b = b[1:]
		default:
			sum += a[0].weight * b[0].weight
			a, b = a[1:], b[1:]
		}
	}
	return sum
}

// Between returns how alike two positions are in their roles, from 0 to 1: the cosine of their features.
func Between(a, b *Portrait) float64 {
	shared := dot(a.features, b.features)
	if shared == 0 {
		return 0
	}
	return min(shared/math.Sqrt(dot(a.features, a.features)*dot(b.features, b.features)), 1)
}
