package swarm

import "github.com/swarmchess/swarmchess/internal/board"

const maxTurnsCounted = 1<<16 - 1

// stressByAge is the stress, out of 100, that an attack leaves so many turns later.
var stressByAge = [8]int{40, 24, 14, 9, 6, 4, 2, 1}

// An agent is the state of one piece, which is a function of the game's history.
type agent struct {
	square         Square
	hasEaten       bool
	hunger, waited uint16
	// attacks holds, four bits a turn and newest lowest, how far off the nearest
	// attacker stood. Distances let each genome's radius decide what was noticed.
	attacks uint32
}

type team [TeamSize]agent

func (a *agent) alive() bool { return a.square != board.NoSquare }

func (a *agent) stress(radius int) int {
	stress := 0
	for age, rest := 0, a.attacks; rest != 0; age, rest = age+1, rest>>4 {
		if distance := int(rest & 15); distance != 0 && distance <= radius {
			stress += stressByAge[age]
		}
	}
	return stress
}

func (t *team) on(s Square) *agent {
	for id := range t {
		if t[id].square == s {
			return &t[id]
		}
	}
	return nil
}

// play ages the team by the turn in which it makes m.
func (t *team) play(m Move, captures bool) {
	for id := range t {
		a := &t[id]
		a.hunger, a.waited = min(a.hunger, maxTurnsCounted-1)+1, min(a.waited, maxTurnsCounted-1)+1
	}
	mover := t.on(m.From())
	if m.IsCastling() {
		from, to := board.CastlingRook(m)
		rook := t.on(from)
		rook.square, rook.waited = to, 0
	}
	mover.square, mover.waited = m.To(), 0
	if captures {
		mover.hunger, mover.hasEaten = 0, true
	}
}

// feel notes who is under attack as the team's turn begins.
func (t *team) feel(p *board.Position) {
	enemies, occupied := p.Side(p.Turn().Other()), p.Occupied()
	for id := range t {
		a := &t[id]
		if !a.alive() {
			continue
		}
		nearest := 8
		for attacker := range (p.Attackers(a.square, occupied) & enemies).Squares() {
			nearest = min(nearest, board.Distance(a.square, attacker))
		}
		a.attacks = a.attacks<<4 | uint32(nearest&7)
	}
}
