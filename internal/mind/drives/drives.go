// Package drives is the mind that Kofman, Campitelli and Levin evolved: a sum
// of 13 drives (their Tables 1 and 2). docs/minds.md says how we read them.
package drives

import (
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/mind"
	"github.com/swarmchess/swarmchess/swarm"
)

// Kind is this mind's registration. The genes are in the order of the paper's chromosome.
var Kind = mind.Kind{
	Name: "drives",
	Genes: []mind.Gene{
		mind.Radius(4),
		drive("imminent_danger", "for each enemy that attacks it where it stands"),
		{Name: "hunger", Help: "for each turn since it captured", Max: 5},
		{Name: "turn", Help: "for each turn since it moved", Max: 5},
		drive("protection", "for each mate that defends it where it stands"),
		drive("capture", "for any capture"),
		drive("favorable_capture", "for taking a piece worth as much as itself or more"),
		drive("unfavorable_capture", "for taking a piece worth less than itself"),
		drive("dangerous_move", "for each enemy that would attack it"),
		drive("defended_move", "for each mate that would defend it"),
		drive("approach_enemy_king", "for nearing the enemy king, if any piece sees it"),
		drive("approach_own_king", "for nearing its own king, if that has raised the alarm"),
		drive("approach_dearest_enemy", "for nearing the dearest enemy that any piece sees"),
	},
	Load: mind.Weightless(newMind),
}

func drive(name, help string) mind.Gene {
	return mind.Gene{Name: name, Help: help, Min: -100, Max: 100}
}

// driveMind holds its genes in hundredths.
type driveMind struct {
	mind.Unconsulted
	radius                                   int
	imminentDanger, hunger, turn, protection int
	capture, favorable, unfavorable          int
	dangerous, defended                      int
	enemyKing, ownKing, dearestEnemy         int
}

func newMind(genes mind.Genes) swarm.Mind {
	gene := genes.Hundredths
	return &driveMind{
		radius:         genes.Int("radius"),
		imminentDanger: gene("imminent_danger"), hunger: gene("hunger"), turn: gene("turn"), protection: gene("protection"),
		capture: gene("capture"), favorable: gene("favorable_capture"), unfavorable: gene("unfavorable_capture"),
		dangerous: gene("dangerous_move"), defended: gene("defended_move"),
		enemyKing: gene("approach_enemy_king"), ownKing: gene("approach_own_king"), dearestEnemy: gene("approach_dearest_enemy"),
	}
}

func (d *driveMind) Traits() swarm.Traits { return swarm.Traits{Radius: d.radius} }

func (d *driveMind) Signal(view *swarm.View) swarm.Signal {
	seen, them := view.Seen(), view.Piece().Color().Other()
	return swarm.Signal{
		Sightings: seen.Pieces(them, board.King) | dearest(seen, them),
		Alarm:     view.Piece().Kind() == board.King && seen.Side(them) != 0,
	}
}

func (d *driveMind) Bid(view *swarm.View, bids []swarm.Bid) {
	known, self := view.Known(), view.Piece()
	here, hunger := mind.GlanceHere(view), hungerOf(view)
	enemyKing, ownKing := known.King(self.Color().Other()), alarmedKing(view)
	prize := nearest(dearest(known, self.Color().Other()), view.Square())
	for i, m := range view.Moves() {
		there, bid := mind.GlanceAt(view, m), mind.Tally{View: view, Move: m}
		bid.Add("is attacked where it stands", d.imminentDanger*here.Attackers)
		bid.Add("is hungry", d.hunger*hunger)
		bid.Add("has waited for its turn", d.turn*view.Waited())
		bid.Add("is defended where it stands", d.protection*here.Defenders)
		if there.Victim != board.NoKind {
			favorable := there.Victim.Value() >= self.Kind().Value()
			bid.Add(mind.Captures[there.Victim], d.capture)
			bid.AddIf(favorable, "takes prey worth as much as itself or more", d.favorable)
			bid.AddIf(!favorable, "takes prey worth less than itself", d.unfavorable)
		}
		bid.Add("goes where it is attacked", d.dangerous*there.Attackers)
		bid.Add("goes where it is defended", d.defended*there.Defenders)
		bid.AddIf(mind.Nearing(m, enemyKing) > 0, "nears the enemy king", d.enemyKing)
		bid.AddIf(mind.Nearing(m, ownKing) > 0, "answers its king's alarm", d.ownKing)
		bid.AddIf(mind.Nearing(m, prize) > 0, "nears the dearest enemy", d.dearestEnemy)
		bid.AddIf(m.Promotion() == board.Queen, "becomes a queen", 1)
		bids[i].Value = int32(bid.Total)
	}
}

// hungerOf adds the hunger that a piece is born with, until its first meal. The
// paper draws it with mean 7.5 and deviation 3; eight uniform bytes make the bell without floats.
func hungerOf(view *swarm.View) int {
	if view.HasEaten() {
		return view.Hunger()
	}
	const sumMean, sumDeviation = 1020, 209
	sum := 0
	for rest := view.BirthLot(); rest != 0; rest >>= 8 {
		sum += int(rest & 255)
	}
	return view.Hunger() + max(8*sumDeviation+3*(sum-sumMean), 0)/sumDeviation
}

func alarmedKing(view *swarm.View) board.Square {
	for _, signal := range view.Heard() {
		if signal.Alarm {
			return signal.From
		}
	}
	return board.NoSquare
}

// dearest returns c's most valuable pieces. A king has no value.
func dearest(l *board.Layout, c board.Color) board.Bitboard {
	for _, pieces := range [...]board.Bitboard{
		l.OfKind(board.Queen), l.OfKind(board.Rook), l.OfKind(board.Bishop) | l.OfKind(board.Knight), l.OfKind(board.Pawn),
	} {
		if pieces&l.Side(c) != 0 {
			return pieces & l.Side(c)
		}
	}
	return 0
}

func nearest(candidates board.Bitboard, from board.Square) board.Square {
	best := candidates.First()
	for s := range candidates.Squares() {
		if board.Distance(from, s) < board.Distance(from, best) {
			best = s
		}
	}
	return best
}
