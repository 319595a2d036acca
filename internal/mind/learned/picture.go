package learned

import (
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/roles"
	"github.com/swarmchess/swarmchess/swarm"
)

// A picture is what a piece knows after one proposal, read and ready to be sensed.
type picture struct {
	roles.Scene
	us, them board.Color
	// flip turns a square so that our side is at the bottom and our king on the left.
	flip board.Square
	// force is each side's material in pawns, pawns themselves left out.
	force [2]int
	// wards holds, for each mate where it stands now, the enemies to which it is the nearest.
	wards [64]board.Bitboard
	// prospects are the enemy's, held in room.
	prospects []roles.Prospect
	room      [maxProspects]roles.Prospect

	known    board.Layout
	proposal swarm.Proposal
	imagined board.Layout
}

// show sets the picture to a piece's knowledge after a proposal. Mates that know
// the same things see the same picture, so the work is done once for them all.
func (p *picture) show(view *swarm.View, proposal swarm.Proposal) {
	us := view.Piece().Color()
	if us != p.us || *view.Known() != p.known {
		p.known, p.us, p.them = *view.Known(), us, us.Other()
		p.assignWards()
	} else if proposal == p.proposal {
		return
	}
	p.proposal = proposal
	view.Picture(&p.imagined, proposal)
	p.Read(&p.imagined, p.them)
	p.prospects = p.AppendProspects(p.room[:0])
	p.flip = 56 * board.Square(us)
	if king := p.Sides[us].King; king != board.NoSquare && king.File() > 3 {
		p.flip |= 7
	}
	for c := range board.Color(2) {
		p.force[c] = 3*(p.Pieces(c, board.Knight)|p.Pieces(c, board.Bishop)).Count() +
			5*p.Pieces(c, board.Rook).Count() + 9*p.Pieces(c, board.Queen).Count()
	}
}

func (p *picture) assignWards() {
	clear(p.wards[:])
	for enemy := range p.known.Side(p.them).Squares() {
		var nearest board.Bitboard
		for radius := 1; nearest == 0; radius++ { // the piece itself is always known
			nearest = board.Within(enemy, radius) & p.known.Side(p.us)
		}
		p.wards[nearest.First()] |= board.Bit(enemy)
	}
}

// place returns where the mate that now stands on a square stands in the picture.
func (p *picture) place(now board.Square) board.Square {
	switch m := p.proposal.Move(); {
	case m == board.NoMove:
	case now == m.From():
		return m.To()
	case m.IsCastling():
		if from, to := board.CastlingRook(m); now == from {
			return to
		}
	}
	return now
}

// side is 0 for our pieces and 1 for theirs.
func (p *picture) side(at board.Square) int { return int(p.At(at).Color() ^ p.us) }

// offset returns the files and ranks from one square to another, as our side sees them.
func (p *picture) offset(from, to board.Square) (files, ranks int) {
	return (to ^ p.flip).File() - (from ^ p.flip).File(), (to ^ p.flip).Rank() - (from ^ p.flip).Rank()
}

func (p *picture) cheapestKind(some board.Bitboard) int {
	if some == 0 {
		return 0
	}
	return int(p.At(p.Cheapest(some)).Kind())
}
