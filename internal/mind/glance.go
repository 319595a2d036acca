package mind

import (
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/swarm"
)

// A Glance is what the paper's pieces notice about a square that they stand on
// or might go to. It counts only pieces in sight.
type Glance struct {
	Attackers, Defenders int
	Victim               board.Kind
	// Targets are the enemies that the piece would attack from there.
	Targets board.Bitboard
}

// GlanceHere looks at the piece's own square.
func GlanceHere(view *swarm.View) Glance {
	return glance(view.Seen(), view.Piece(), view.Square(), view.Seen().Occupied())
}

// GlanceAt looks at the square where a move lands.
func GlanceAt(view *swarm.View, m board.Move) Glance {
	seen, piece := view.Seen(), view.Piece()
	if m.IsCastling() {
		picture := *seen
		board.Shift(&picture, m, piece)
		return glance(&picture, piece, m.To(), picture.Occupied())
	}
	if k := m.Promotion(); k != board.NoKind {
		piece = board.NewPiece(piece.Color(), k)
	}
	prey := board.CaptureSquare(m)
	g := glance(seen, piece, m.To(), seen.Occupied()&^board.Bit(m.From())&^board.Bit(prey))
	g.Victim = seen.At(prey).Kind()
	return g
}

func glance(l *board.Layout, piece board.Piece, s board.Square, occupied board.Bitboard) Glance {
	bearing, enemies := l.Attackers(s, occupied)&occupied, l.Side(piece.Color().Other())&occupied
	return Glance{
		Attackers: (bearing & enemies).Count(),
		Defenders: (bearing &^ enemies).Count(),
		Targets:   board.Attacks(piece, s, occupied) & enemies,
	}
}

// Nearing returns how many king's steps closer a move brings its piece to a
// square: negative if it goes away, and 0 for NoSquare.
func Nearing(m board.Move, target board.Square) int {
	if target == board.NoSquare {
		return 0
	}
	return board.Distance(m.From(), target) - board.Distance(m.To(), target)
}

// Captures is the reason for taking a piece of each kind.
var Captures = [...]string{
	board.Pawn: "captures a pawn", board.Knight: "captures a knight", board.Bishop: "captures a bishop",
	board.Rook: "captures a rook", board.Queen: "captures the queen", board.King: "",
}

// A Tally adds up the parts of one bid, and tells each to the trace.
type Tally struct {
	View  *swarm.View
	Move  board.Move
	Total int
}

// Add adds one part, with the clause that explains it.
func (t *Tally) Add(reason string, value int) {
	t.Total += value
	if t.View.Explaining() {
		t.View.Reason(t.Move, reason, value)
	}
}

// AddIf adds one part if it applies.
func (t *Tally) AddIf(applies bool, reason string, value int) {
	if applies {
		t.Add(reason, value)
	}
}
