package swarm

// MaxRadius is the radius at which a piece sees the whole board.
const MaxRadius = 7

// A Mind is what one piece wants. It is handed a [View], never a position, so it
// cannot look further than the piece sees. It must keep nothing from one turn
// to the next that changes a bid, and should not allocate unless the view is
// Explaining.
type Mind interface {
	// Traits tells what the piece needs. It is asked once.
	Traits() Traits
	// Signal tells the piece's mates something before anyone bids. The view has heard nothing yet.
	Signal(view *View) Signal
	// Answer tells a mate that consults it how this piece would fare after a
	// proposal. It fills fare, Traits.AnswerSize zeros, or returns false to say nothing.
	Answer(view *View, proposal Proposal, fare []int16) bool
	// Bid sets bids[i] for the move view.Moves()[i].
	Bid(view *View, bids []Bid)
}

// Traits are the fixed needs of a mind.
type Traits struct {
	// Radius is how far the piece sees, from 0 to MaxRadius, in king's steps.
	Radius int
	// AsksReferee lets the piece learn from [View.Verdict] whether a move ends the game or repeats.
	AsksReferee bool
	// Scores says that its bids carry a Score. Otherwise the count of material is shown.
	Scores bool
	// AnswerSize is the length of its answers; 0 if it gives none.
	AnswerSize int
}

// A Bid is how much a piece wants one of its moves.
type Bid struct {
	// Value is all that the arbiter sees. Higher wins.
	Value int32
	// Score is the balance of the game in centipawns, for display only.
	Score int32
}

// A Signal is what a piece tells all its mates. The zero value says nothing.
// Anything else also tells where the sender stands.
type Signal struct {
	// From is the sender's square. The swarm fills it in.
	From Square
	// Sightings are the squares of pieces that its mates come to know. Those that the sender cannot see are dropped.
	Sightings Squares
	// Alarm calls for help.
	Alarm bool
	// Stress shares the sender's stress.
	Stress int
}

// A Proposal is a move that a piece asks its mates about. With no move, it asks how they fare now.
type Proposal struct {
	move  Move
	mover Piece
}

// Move returns the proposed move, or 0.
func (p Proposal) Move() Move { return p.move }

// Mover returns the piece that would make the move.
func (p Proposal) Mover() Piece { return p.mover }

// An Answer is how one mate would fare after a proposal.
type Answer struct {
	From Square
	Fare []int16
}

// A Verdict is what the referee tells a piece about one of its moves.
type Verdict uint8

// The verdicts.
const (
	PlaysOn Verdict = iota // or the piece may not ask
	Repeats                // brings back a position for the first time
	Draws                  // by stalemate, repetition, fifty moves or dead material
	Mates
)
