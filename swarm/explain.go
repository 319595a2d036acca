package swarm

import (
	"slices"

	"github.com/swarmchess/swarmchess/internal/board"
)

// A tracer gathers what the minds say while a turn is explained.
type tracer struct {
	reasons map[Move][]Reason
	votes   map[Move][]Vote
}

// A RoleTeller is a [Mind] that can also say what its piece does where it stands.
type RoleTeller interface {
	// Roles returns clauses that follow "it", such as "guards f7".
	Roles(view *View) []string
}

// Explaining reports whether this turn is traced. A mind bids the same either way.
func (v *View) Explaining() bool { return v.swarm.trace != nil }

// Reason records, in a traced turn, one part of the bid for one of the piece's
// moves. The text is a clause that follows "it". A value of 0 is left out.
func (v *View) Reason(m Move, text string, value int) {
	if t := v.swarm.trace; t != nil && value != 0 && slices.Contains(v.moves, m) {
		t.reasons[m] = append(t.reasons[m], Reason{text, value})
	}
}

// Vote records, in a traced turn, what the answer of the mate on a square did
// to the bid for one of the piece's moves. A value of 0 is left out.
func (v *View) Vote(m Move, mate Square, value int, why string) {
	if t := v.swarm.trace; t != nil && value != 0 && slices.Contains(v.moves, m) {
		if voter := v.swarm.viewOn(mate); voter != nil {
			t.votes[m] = append(t.votes[m], Vote{voter.id.String(), mate.String(), value, why})
		}
	}
}

// Explain plays one turn as Choose does and returns its trace. With nothing to
// choose, the trace has no move and no bids.
func (s *Swarm) Explain(g *Game, seed uint64, only ...Move) *Trace {
	s.trace = &tracer{reasons: map[Move][]Reason{}, votes: map[Move][]Vote{}}
	defer func() { s.trace = nil }()
	p := g.record.Position()
	trace := &Trace{Version: traceVersion, FEN: p.FEN(), Side: p.Turn().String(), Bids: []BidTrace{}}
	for _, c := range s.Rank(g, seed, only...) {
		bid := BidTrace{
			Move: c.Move.UCI(g.chess960), Piece: c.Piece.String(), Kind: p.At(c.Move.From()).Kind().String(),
			From: c.Move.From().String(), To: c.Move.To().String(), Bid: c.Bid, Score: c.Score, Mates: c.Mates,
			Reasons: append([]Reason{}, s.trace.reasons[c.Move]...), Votes: append([]Vote{}, s.trace.votes[c.Move]...),
		}
		slices.SortStableFunc(bid.Reasons, func(a, b Reason) int { return b.Value - a.Value })
		slices.SortStableFunc(bid.Votes, func(a, b Vote) int { return b.Value - a.Value })
		trace.Bids = append(trace.Bids, bid)
	}
	if len(trace.Bids) > 0 {
		trace.Move = trace.Bids[0].Move
	}
	for i := range s.views {
		trace.Pieces = append(trace.Pieces, s.views[i].trace())
	}
	return trace
}

func (v *View) trace() PieceTrace {
	seen := v.seen.Occupied()
	piece := PieceTrace{
		Piece: v.id.String(), Kind: v.Piece().Kind().String(), Square: v.Square().String(),
		Radius: v.traits.Radius, Hunger: v.Hunger(), Waited: v.Waited(), Stress: v.Stress(),
		Sees: board.Names(seen &^ (1 << v.Square())), Hears: board.Names(v.known.Occupied() &^ seen),
	}
	for _, signal := range v.heard {
		if signal.From == v.Square() {
			piece.Signal = &SignalTrace{board.Names(signal.Sightings), signal.Alarm, signal.Stress}
		}
	}
	if teller, ok := v.mind.(RoleTeller); ok {
		piece.Roles = teller.Roles(v)
	}
	return piece
}
