package swarm

import (
	"fmt"
	"strings"
)

const traceVersion = 1

// A Trace is one turn laid open: who saw, signalled, bid and voted what, and
// why. Squares are names such as "e4", and moves are in UCI notation.
type Trace struct {
	// Version is that of the JSON form, now 1.
	Version int          `json:"version"`
	FEN     string       `json:"fen"`
	Side    string       `json:"side"`
	Move    string       `json:"move"`
	Pieces  []PieceTrace `json:"pieces"`
	// Bids holds every move: the one played first, then the rest by falling bid.
	Bids []BidTrace `json:"bids"`
}

// A PieceTrace is what one piece of the side to move knew, felt and said.
type PieceTrace struct {
	Piece  string `json:"piece"`
	Kind   string `json:"kind"`
	Square string `json:"square"`
	Radius int    `json:"radius"`
	Hunger int    `json:"hunger"`
	Waited int    `json:"waited"`
	Stress int    `json:"stress"`
	// Sees holds the other pieces in its sight, and Hears those it knows only from signals.
	Sees  []string `json:"sees"`
	Hears []string `json:"hears"`
	// Signal is nil if it said nothing.
	Signal *SignalTrace `json:"signal,omitempty"`
	// Roles are clauses about what it does where it stands, such as "guards f7".
	Roles []string `json:"roles,omitempty"`
}

// A SignalTrace is what a piece told all its mates.
type SignalTrace struct {
	Sightings []string `json:"sightings"`
	Alarm     bool     `json:"alarm"`
	Stress    int      `json:"stress"`
}

// A BidTrace is one piece's bid for one move. Bid, Score and Mates are as in a [Choice].
type BidTrace struct {
	Move  string `json:"move"`
	Piece string `json:"piece"`
	Kind  string `json:"kind"`
	From  string `json:"from"`
	To    string `json:"to"`
	Bid   int    `json:"bid"`
	Score int    `json:"score"`
	Mates bool   `json:"mates"`
	// Reasons and Votes come strongest for the move first, strongest against it last.
	Reasons []Reason `json:"reasons"`
	Votes   []Vote   `json:"votes"`
}

// A Reason is a clause that follows "it", such as "captures a rook", with what it adds to a bid.
type Reason struct {
	Text  string `json:"text"`
	Value int    `json:"value"`
}

// A Vote is what one mate's answer does to a bid. Why is a clause about the mate, and may be empty.
type Vote struct {
	Piece  string `json:"piece"`
	Square string `json:"square"`
	Value  int    `json:"value"`
	Why    string `json:"why,omitempty"`
}

// Why says in one sentence why the move was played.
func (t *Trace) Why() string {
	if len(t.Bids) == 0 {
		return "No piece has a move."
	}
	bid := t.Bids[0]
	var clauses []string
	for _, reason := range bid.Reasons {
		if reason.Value > 0 && len(clauses) < 2 {
			clauses = append(clauses, reason.Text)
		}
	}
	why := "no other piece bid more"
	switch {
	case len(clauses) > 0:
		why = "it " + strings.Join(clauses, " and ")
	case len(t.Bids) == 1:
		why = "it is the only move"
	case t.Bids[1].Bid >= bid.Bid:
		why = "it won the draw of lots"
	}
	action := "goes to " + bid.To
	if bid.From == bid.To { // as a king may in Chess960
		action = "castles in place"
	}
	return fmt.Sprintf("The %s on %s %s: %s.", bid.Kind, bid.From, action, why)
}
