package perception

import "github.com/swarmchess/swarmchess/internal/board"

// A verdict says how a threat stands against the answers to it.
type verdict struct {
	// n is the exponent that the threat deserves.
	n int
	// holders can meet it in time. Those with a duty cannot be spared.
	holders, duty squares
	// late could meet it, but not in time, when nobody can.
	late squares
	// pinned are the pieces whose pins help it, and trapped is the target if it cannot flee.
	pinned, trapped squares
	// via, if set, narrows the first steps to those that make it work.
	via   squares
	stake float64
}

func (w *workspace) judge(r *relation) verdict {
	switch {
	case r.Concept == Mating:
		return w.judgeMate(r)
	case r.Concept == Promoter:
		return w.judgePromotion(r)
	case w.kind(r.target) == board.King:
		return w.judgeCheck(r)
	case r.Moves == 1:
		return w.judgeCapture(r)
	case w.kind(r.target) == board.Pawn:
		return w.judgeSiege(r)
	default:
		return w.judgeHunt(r)
	}
}

// waits is 1 if the other side moves first, and else 0. A threat that must wait is ten times fainter.
func (w *workspace) waits(at square) int {
	if w.side(at) == mover {
		return 0
	}
	return 1
}

// exponentOfGain is the n of a threat that nothing meets. A mere pawn counts for less.
func exponentOfGain(gain int) int {
	if gain > 1 {
		return unanswered
	}
	return fresh
}

// pinnedGuards returns the enemies that would guard a threat's square but for a pin.
func (w *workspace) pinnedGuards(r *relation) (pinned squares) {
	for guard := range (w.known.Attackers(r.target, w.known.Occupied()) & w.enemiesOf(r.Actor)).Squares() {
		facts := &w.scene.Facts[guard]
		if facts.Pinner != board.NoSquare && facts.Pinner != r.Actor && !board.Line(guard, facts.Pinner).Has(r.target) {
			pinned |= board.Bit(guard)
		}
	}
	return pinned
}

func (w *workspace) judgeCheck(r *relation) verdict {
	if r.Moves == 1 {
		return verdict{n: heldByOne}
	}
	for post := range r.posts.Squares() {
		if p := w.picture(r.Actor, post); p.InCheck() && !p.Escape.Flights.Several() && p.Escape.Gain <= 0 {
			return verdict{n: heldByOne + w.waits(r.Actor), via: board.Bit(post), stake: 0.5}
		}
	}
	return verdict{n: futile}
}

func (w *workspace) judgeCapture(r *relation) verdict {
	target := &w.scene.Facts[r.target]
	if !w.playable(r.Actor).Has(r.target) && w.kind(r.Actor) != board.King {
		return verdict{n: futile}
	}
	if gain := w.scene.Exchange(r.Actor, r.target); gain > 0 {
		v := verdict{n: exponentOfGain(gain) + 2*w.waits(r.Actor), stake: float64(gain), pinned: w.pinnedGuards(r)}
		if target.Pinner != board.NoSquare {
			v.pinned |= board.Bit(r.target)
		}
		return v
	}
	v := verdict{n: harmless, holders: target.Defenders}
	for guard := range (target.Defenders).Squares() {
		v.duty |= when(w.scene.Facts[guard].Duties.Has(r.target), board.Bit(guard))
	}
	if v.duty&^w.known.OfKind(board.Pawn) != 0 {
		v.n = heldByOne
	}
	return v
}

// judgeHunt judges an attack on a piece that is still a move away. It is worth
// something only if the piece could not then step aside, being pinned or trapped.
func (w *workspace) judgeHunt(r *relation) verdict {
	best := verdict{n: futile}
	prey := &w.scene.Facts[r.target]
	if r.Moves > 2 || prey.Defenders.Count() > prey.Attackers.Count() && w.kind(r.Actor).Value() >= w.kind(r.target).Value() {
		return best
	}
	for post := range r.posts.Squares() {
		p := w.picture(r.Actor, post)
		facts := &p.Facts[r.target]
		gain := int(facts.Loss) - int(prey.Loss)
		if gain <= 0 || p.Facts[post].Loss > 0 {
			continue
		}
		v := verdict{n: harmless, via: board.Bit(post)}
		switch {
		case facts.Pinner != board.NoSquare && facts.Safe&board.Bit(facts.Pinner) == 0:
			v.pinned = board.Bit(r.target)
		case facts.Safe == 0:
			v.trapped = board.Bit(r.target)
		}
		if v.pinned|v.trapped != 0 {
			v.n, v.stake = exponentOfGain(gain)+2*w.waits(r.Actor), float64(gain)
			if cheapest := p.At(facts.Taker).Kind(); cheapest == board.King || cheapest.Value() >= w.kind(r.target).Value() {
				v.holders = w.canGuard(r.target, 1) &^ prey.Defenders
			}
			if v.holders != 0 {
				v.n, v.stake = max(v.n, heldByOne), 0
			}
		}
		if v.n < best.n || v.n == best.n && v.stake > best.stake {
			best = v
		}
	}
	return best
}

// canGuard returns the friends of a piece that can bear on its square within some moves.
func (w *workspace) canGuard(ward square, moves int) (guards squares) {
	for friend := range (w.known.Side(w.side(ward)) &^ board.Bit(ward)).Squares() {
		if w.mapOf(friend).movesToBear(ward) <= moves {
			guards |= board.Bit(friend)
		}
	}
	return guards
}

// judgeSiege judges a slow attack on a pawn, which cannot run: someone must guard it in time.
func (w *workspace) judgeSiege(r *relation) verdict {
	if w.kind(r.Actor) == board.Pawn {
		return verdict{n: futile} // a lever, which the target can answer in kind
	}
	v := verdict{n: futile, holders: w.canGuard(r.target, r.Moves-1+w.waits(r.Actor))}
	switch {
	case v.holders&w.known.OfKind(board.Pawn) != 0:
	case v.holders.Several() && w.isQuiet() && w.kind(r.Actor) != board.King:
		v.n = heldByOne // a minor piece can switch its aim faster than the guards can follow
	case v.holders.Several():
	case v.holders != 0:
		v.n, v.duty = heldByOne, v.holders
	default:
		v.n, v.stake, v.late = fresh, 1/float64(r.Moves), w.canGuard(r.target, longestWalk)
	}
	if mobile := w.scene.Facts[r.target].Safe != 0; mobile && v.n < futile {
		v.n++
	}
	return v
}

// catches returns the square where a piece can stop a running pawn soonest, or NoSquare.
func (w *workspace) catches(at, pawn square) square {
	ahead, _ := w.runway(pawn)
	if ahead.Has(at) {
		return at
	}
	m, best, soonest := w.mapOf(at), board.NoSquare, never
	behind := board.Attacks(w.known.At(at), at, w.known.Occupied()&^board.Bit(pawn))
	for stop := range ahead.Squares() {
		moves := m.movesToBear(stop)
		if behind.Has(stop) {
			moves = 0
		}
		if moves < w.pawnMovesTo(pawn, stop)+w.waits(pawn) && moves < soonest {
			best, soonest = stop, moves
		}
	}
	return best
}

func (w *workspace) interceptorsOf(pawn square) (holders squares) {
	for enemy := range (w.enemiesOf(pawn) &^ w.known.OfKind(board.Pawn)).Squares() {
		if w.catches(enemy, pawn) != board.NoSquare {
			holders |= board.Bit(enemy)
		}
	}
	return holders
}

func (w *workspace) judgePromotion(r *relation) verdict {
	v := verdict{n: harmless, holders: w.interceptorsOf(r.Actor)}
	switch {
	case r.Moves == 1 && r.Via != 0 && w.scene.Exchange(r.Actor, r.target) > 1:
		v.n, v.stake = unanswered+2*w.waits(r.Actor), float64(w.scene.Exchange(r.Actor, r.target))
	case v.holders == 0 && (w.scene.Facts[r.Actor].Loss > 0 && w.side(r.Actor) != mover || r.imagination < 1):
		v.n = heldByOne
	case v.holders == 0:
		v.n, v.stake = unanswered+w.waits(r.Actor), float64(promotionValue-r.Moves)
	case !v.holders.Several():
		v.n, v.duty = heldByOne, v.holders
	}
	return v
}

func when(holds bool, set squares) squares {
	if holds {
		return set
	}
	return 0
}
