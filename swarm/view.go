package swarm

import (
	"slices"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/lot"
)

// A View is all that one piece knows in one turn. It and what it returns are
// good only during the call that it is handed to, and are not to be changed.
type View struct {
	swarm  *Swarm
	mind   Mind
	traits Traits
	id     Identity
	agent  agent
	seen   Layout
	known  Layout
	moves  []Move // its legal moves while it bids
	lent   []Move // the mind's copy of them, which is not trusted
	heard  []Signal
}

// Identity returns who the piece is.
func (v *View) Identity() Identity { return v.id }

// Square returns where it stands.
func (v *View) Square() Square { return v.agent.square }

// Piece returns its present kind and its side.
func (v *View) Piece() Piece { return v.seen.At(v.agent.square) }

// Hunger counts its side's turns since it last captured, or since the game began.
func (v *View) Hunger() int { return int(v.agent.hunger) }

// HasEaten reports whether it has captured in this game.
func (v *View) HasEaten() bool { return v.agent.hasEaten }

// Waited counts its side's turns since it last moved.
func (v *View) Waited() int { return int(v.agent.waited) }

// Stress is 0 to 100: the attacks that it saw in its last eight turns, the latest counting most.
func (v *View) Stress() int { return v.agent.stress(v.traits.Radius) }

// Seen returns the pieces within its radius, itself included.
func (v *View) Seen() *Layout { return &v.seen }

// Known returns the pieces that it sees, with those that its mates have signalled.
func (v *View) Known() *Layout { return &v.known }

// Heard returns this turn's signals, its own among them.
func (v *View) Heard() []Signal { return v.heard }

// Moves returns its legal moves while it bids, and none at other times.
func (v *View) Moves() []Move { return v.lent }

// Lot returns a number drawn afresh for this piece, turn and key.
func (v *View) Lot(key uint64) uint64 { return lot.Mix(v.swarm.turnLot, uint64(v.id), key) }

// BirthLot returns a number drawn once a game for this piece.
func (v *View) BirthLot() uint64 { return lot.Mix(v.swarm.seed, uint64(v.id)) }

// Verdict asks the referee about one of the piece's Moves, if its traits allow.
func (v *View) Verdict(m Move) Verdict {
	if !v.traits.AsksReferee || !slices.Contains(v.moves, m) {
		return PlaysOn
	}
	switch end, repeats := v.swarm.game.record.After(m); {
	case end == board.Checkmate:
		return Mates
	case end != board.Ongoing:
		return Draws
	case repeats:
		return Repeats
	default:
		return PlaysOn
	}
}

// Propose makes a proposal of one of the piece's Moves. Any other move gives
// the proposal to stay as things are.
func (v *View) Propose(m Move) Proposal {
	if !slices.Contains(v.moves, m) {
		return Proposal{}
	}
	return Proposal{m, v.Piece()}
}

// Picture sets picture to what the piece knows, after a proposal. It always
// starts from the present, so pictures cannot be chained.
func (v *View) Picture(picture *Layout, proposal Proposal) {
	*picture = v.known
	if proposal.move != board.NoMove {
		board.Shift(picture, proposal.move, proposal.mover)
	}
}

// Consult asks every mate how it would fare after a proposal. The answers are
// good until the next call. Only a piece that is bidding gets any, and none in a silent team.
func (v *View) Consult(proposal Proposal) []Answer {
	s := v.swarm
	if len(v.moves) == 0 || s.team.Silent {
		return nil
	}
	answers := s.answers[:0]
	for i := range s.views {
		mate := &s.views[i]
		if mate == v || mate.traits.AnswerSize == 0 {
			continue
		}
		fare := s.fares[i][:mate.traits.AnswerSize]
		clear(fare) // or an answer of an earlier turn would show through
		if mate.mind.Answer(mate, proposal, fare) {
			answers = append(answers, Answer{mate.agent.square, fare})
		}
	}
	return answers
}
