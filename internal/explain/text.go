package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/notation"
	"github.com/swarmchess/swarmchess/swarm"
)

const (
	mostSquaresListed = 8
	mostStayersListed = 4
	mostBidsListed    = 6
	mostReasonsListed = 4
	mostVotesListed   = 3
)

// Detail says how much of a turn to show.
type Detail struct {
	// Top is how many of each piece's moves come with their weightiest reasons and votes.
	Top int
	// Full shows every move, with every reason and vote.
	Full bool
}

// Line says in one line what the game played, what the swarm plays, and why.
func (t *Turn) Line() string {
	return fmt.Sprintf("%-14s %-8s %s\n", t.numbered(t.spell(t.Played)), t.SAN, t.Why)
}

// Text shows the board, the outcome, and then each piece with its moves, best first.
func (t *Turn) Text(detail Detail) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s with seed %d, %s\n%s\n\n%s\n", t.Genome, t.Seed, place(&t.position), t.FEN, board.Diagram(&t.position.Layout))
	t.writeOutcome(&text)
	pieces := slices.Clone(t.Pieces)
	slices.SortStableFunc(pieces, func(a, b swarm.PieceTrace) int { return t.bestRank(a) - t.bestRank(b) })
	for _, piece := range pieces {
		writePiece(&text, piece)
		t.writeBids(&text, piece, detail)
	}
	return text.String()
}

func (t *Turn) writeOutcome(text *strings.Builder) {
	if t.Move == "" {
		fmt.Fprintf(text, "%s It is %v.\n", t.Why, board.NewGame(t.position).Ending())
		return
	}
	fmt.Fprintf(text, "%s  %s\n", t.numbered(t.SAN), t.Why)
	if rank := slices.IndexFunc(t.Bids, func(bid swarm.BidTrace) bool { return bid.Move == t.Played }); rank == 0 {
		text.WriteString("The game went on with the same move.\n")
	} else if rank > 0 {
		fmt.Fprintf(text, "The game went on with %s, which the swarm ranks %d of %d.\n", t.spell(t.Played), rank+1, len(t.Bids))
	}
	if !t.Bids[0].Mates {
		t.writeStayers(text)
	}
}

func (t *Turn) writeStayers(text *strings.Builder) {
	stayers := slices.DeleteFunc(slices.Clone(t.Pieces), func(piece swarm.PieceTrace) bool {
		return len(piece.Roles) == 0 || slices.Contains(t.movers(), piece.Square)
	})
	slices.SortStableFunc(stayers, func(a, b swarm.PieceTrace) int { return len(b.Roles) - len(a.Roles) })
	for _, piece := range stayers[:min(len(stayers), mostStayersListed)] {
		fmt.Fprintf(text, "The %s on %s stays: it %s.\n", piece.Kind, piece.Square, joinClauses(piece.Roles))
	}
}

// movers returns the squares that the chosen move leaves, which are two for castling.
func (t *Turn) movers() []string {
	if m, err := t.position.ParseMove(t.Move); err == nil && m.IsCastling() {
		rook, _ := board.CastlingRook(m)
		return []string{t.Bids[0].From, rook.String()}
	}
	return []string{t.Bids[0].From}
}

// bestRank puts pieces with no move last.
func (t *Turn) bestRank(piece swarm.PieceTrace) int {
	if rank := slices.IndexFunc(t.Bids, func(bid swarm.BidTrace) bool { return bid.Piece == piece.Piece }); rank >= 0 {
		return rank
	}
	return len(t.Bids)
}

func writePiece(text *strings.Builder, piece swarm.PieceTrace) {
	fmt.Fprintf(text, "\n%s on %s (%s): radius %d, hunger %d, waited %d, stress %d\n",
		piece.Kind, piece.Square, piece.Piece, piece.Radius, piece.Hunger, piece.Waited, piece.Stress)
	knowledge := []string{"sees " + listSquares(piece.Sees)}
	if len(piece.Hears) > 0 {
		knowledge = append(knowledge, "hears of "+listSquares(piece.Hears))
	}
	if signal := piece.Signal; signal != nil {
		if len(signal.Sightings) > 0 {
			knowledge = append(knowledge, "signals "+listSquares(signal.Sightings))
		}
		if signal.Alarm {
			knowledge = append(knowledge, "raises the alarm")
		}
		if signal.Stress != 0 {
			knowledge = append(knowledge, fmt.Sprint("shares stress ", signal.Stress))
		}
	}
	fmt.Fprintf(text, "  %s\n", strings.Join(knowledge, "; "))
	if len(piece.Roles) > 0 {
		fmt.Fprintf(text, "  here it %s\n", joinClauses(piece.Roles))
	}
}

func (t *Turn) writeBids(text *strings.Builder, piece swarm.PieceTrace, detail Detail) {
	count, others := 0, []string(nil)
	for _, bid := range t.Bids {
		if bid.Piece != piece.Piece {
			continue
		}
		if count++; count <= detail.Top || detail.Full || bid.Move == t.Played {
			t.writeBid(text, bid, detail.Full)
		} else {
			others = append(others, fmt.Sprint(t.spell(bid.Move), " ", bid.Bid))
		}
	}
	if len(others) > mostBidsListed {
		others = append(others[:mostBidsListed-1], fmt.Sprint("and ", len(others)-mostBidsListed+1, " more"))
	}
	if count == 0 {
		text.WriteString("  has no legal move\n")
	} else if len(others) > 0 {
		fmt.Fprintf(text, "  also %s\n", strings.Join(others, ", "))
	}
}

// A part is a reason or a vote, in words.
type part struct {
	value int
	words string
}

func (t *Turn) writeBid(text *strings.Builder, bid swarm.BidTrace, full bool) {
	var reasons, votes []part
	for _, reason := range bid.Reasons {
		reasons = append(reasons, part{reason.Value, "it " + reason.Text})
	}
	for _, vote := range bid.Votes {
		votes = append(votes, part{vote.Value, t.describe(vote)})
	}
	if !full {
		reasons, votes = weightiest(reasons, mostReasonsListed), weightiest(votes, mostVotesListed)
	}
	fmt.Fprintf(text, "  %-7s bids %d\n", t.spell(bid.Move), bid.Bid)
	for _, p := range slices.Concat(reasons, votes) {
		fmt.Fprintf(text, "    %+9d  %s\n", p.value, p.words)
	}
}

// weightiest keeps the parts that move a bid most, either way, in their order.
func weightiest(parts []part, most int) []part {
	for len(parts) > most {
		lightest := 0
		for i, p := range parts {
			if max(p.value, -p.value) <= max(parts[lightest].value, -parts[lightest].value) {
				lightest = i
			}
		}
		parts = slices.Delete(parts, lightest, lightest+1)
	}
	return parts
}

func (t *Turn) describe(vote swarm.Vote) string {
	voter, answer := vote.Piece, "yes"
	if at := slices.IndexFunc(t.Pieces, func(piece swarm.PieceTrace) bool { return piece.Piece == vote.Piece }); at >= 0 {
		voter = t.Pieces[at].Kind
	}
	if vote.Value < 0 {
		answer = "no"
	}
	if vote.Why != "" {
		answer += ": it " + vote.Why
	}
	return fmt.Sprintf("the %s on %s votes %s", voter, vote.Square, answer)
}

func (t *Turn) spell(move string) string { return notation.FromUCI(&t.position, move) }

func (t *Turn) numbered(san string) string {
	return fmt.Sprintf("%d%s %s", t.MoveNumber, [...]string{board.White: ".", board.Black: "..."}[t.position.Turn()], san)
}

func listSquares(squares []string) string {
	switch {
	case len(squares) == 0:
		return "no other piece"
	case len(squares) > mostSquaresListed:
		return fmt.Sprint(len(squares), " pieces")
	default:
		return strings.Join(squares, " ")
	}
}

func joinClauses(clauses []string) string {
	last := len(clauses) - 1
	if last == 0 {
		return clauses[0]
	}
	if slices.ContainsFunc(clauses, func(clause string) bool { return strings.Contains(clause, " and ") }) {
		return strings.Join(clauses, "; it ")
	}
	return strings.Join(clauses[:last], ", ") + " and " + clauses[last]
}
