package learned

import (
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/swarm"
)

const (
	stressLevels = 4
	// Stress is felt from mates this many steps away or fewer.
	stressRange = 2
)

var (
	moveFrom     = define("move.from", 6, 64)
	moveTo       = define("move.to", 6, 64)
	moveVictim   = define("move.victim", 6, kinds, 4)
	moveExchange = define("move.exchange", kinds, gains, yesNo, yesNo)
	movePassing  = define("move.en_passant", 3, yesNo, yesNo, 3)

	stressFelt   = define("stress.felt", 6, stressLevels, stressLevels)
	stressMoving = define("stress.moving", 6, stressLevels, stressLevels)
)

// senseMove appends the rows of the proposal itself, which only the proposer senses.
func (p *picture) senseMove(rows []uint16, view *swarm.View) []uint16 {
	m, kind := p.proposal.Move(), kindIndex(view.Piece().Kind())
	victim, manner := int(p.victim()), yes(m.IsCastling())
	if promotion := m.Promotion(); promotion != board.NoKind {
		manner = 2 + yes(promotion == board.Queen)
	}
	landed := &p.Facts[m.To()]
	if view.Piece().Kind() == board.Pawn && board.Distance(m.From(), m.To()) == 2 {
		rows = p.sensePassing(rows, m)
	}
	return append(rows, moveFrom.row(kind, int(m.From()^p.flip)), moveTo.row(kind, int(m.To()^p.flip)), moveVictim.row(kind, victim, manner),
		moveExchange.row(victim, gain(landed.Loss), yes(landed.Attackers != 0), yes(p.InCheck())),
		stressMoving.row(kind, stressLevel(view.Stress()), stressLevel(stressAround(view, m.To()))))
}

// sensePassing tells a pawn that its double step could be taken in passing, which no attack map shows.
func (p *picture) sensePassing(rows []uint16, m board.Move) []uint16 {
	if board.Beside(board.Bit(m.To()))&p.Pieces(p.them, board.Pawn) == 0 {
		return rows
	}
	ours, passed := &p.Sides[p.us&1], (m.From()+m.To())/2
	threatens := p.Facts[m.To()].Attacks&p.Side(p.them) != 0
	return append(rows, movePassing.row(yes(ours.Held.Has(passed))+yes(ours.HeldBy[board.Pawn].Has(passed)), yes(p.Sides[p.them&1].HeldTwice.Has(passed)),
		yes(threatens), (p.force[p.us&1]+11)/12))
}

// victim returns the kind that the proposal captures, if the piece knows of it.
func (p *picture) victim() board.Kind {
	if m := p.proposal.Move(); m != board.NoMove && !m.IsCastling() {
		return p.known.At(board.CaptureSquare(m)).Kind()
	}
	return board.NoKind
}

func senseStress(rows []uint16, view *swarm.View) []uint16 {
	own, shared := stressLevel(view.Stress()), stressLevel(stressAround(view, view.Square()))
	if own+shared == 0 {
		return rows
	}
	return append(rows, stressFelt.row(kindIndex(view.Piece().Kind()), own, shared))
}

// stressAround adds up the stress that mates near a square have shared.
func stressAround(view *swarm.View, at board.Square) (stress int) {
	for _, signal := range view.Heard() {
		if signal.From != view.Square() && board.Distance(signal.From, at) <= stressRange {
			stress += signal.Stress
		}
	}
	return stress
}

func stressLevel(stress int) int { return yes(stress >= 10) + yes(stress >= 40) + yes(stress >= 64) }
