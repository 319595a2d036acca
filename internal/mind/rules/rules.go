// Package rules is the mind of the hand-made schemes of Kofman, Campitelli and
// Levin (2.2 and 3.2 to 3.6). docs/minds.md says how we read them.
package rules

import (
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/mind"
	"github.com/swarmchess/swarmchess/swarm"
)

// Kind is this mind's registration.
var Kind = mind.Kind{
	Name: "rules",
	Genes: []mind.Gene{
		mind.Radius(2),
		mind.Choice("nerve", "when being defended cancels danger: where it stands, never, or also where it goes", "base", "cautious", "courageous"),
		mind.Choice("ordering", "which need gives a piece the turn when none captures", "both", "hunger", "turn", "none"),
		mind.Switch("long_range", "signals the enemy king, and avoids moving away from it", false),
		mind.Switch("threatening", "prefers moves that attack an enemy", false),
		mind.Switch("indifferent", "bids nothing, so that the lot picks any legal move", false),
	},
	Load: mind.Weightless(newMind),
}

type nerve int

const (
	base nerve = iota
	cautious
	courageous
)

type ordering int

const (
	byBoth ordering = iota
	byHunger
	byTurn
)

// The schemes sort moves by one thing after another, so each tier outweighs all below it.
const (
	captureTier = 1_000_000
	dangerTier  = 400_000
	retreatTier = 200_000
	threatTier  = 100_000
	fleeTier    = 50_000
	needStep    = 20
	maxNeed     = fleeTier/needStep - 1
	victimStep  = 2
)

type ruleMind struct {
	mind.Unconsulted
	radius                              int
	nerve                               nerve
	ordering                            ordering
	longRange, threatening, indifferent bool
}

func newMind(genes mind.Genes) swarm.Mind {
	return &ruleMind{
		radius: genes.Int("radius"), nerve: nerve(genes.Int("nerve")), ordering: ordering(genes.Int("ordering")),
		longRange: genes.On("long_range"), threatening: genes.On("threatening"), indifferent: genes.On("indifferent"),
	}
}

func (r *ruleMind) Traits() swarm.Traits { return swarm.Traits{Radius: r.radius} }

func (r *ruleMind) Signal(view *swarm.View) swarm.Signal {
	if !r.longRange {
		return swarm.Signal{}
	}
	return swarm.Signal{Sightings: view.Seen().Pieces(view.Piece().Color().Other(), board.King)}
}

func (r *ruleMind) Bid(view *swarm.View, bids []swarm.Bid) {
	if r.indifferent {
		return
	}
	here := mind.GlanceHere(view)
	endangered := here.Attackers > 0 && (r.nerve == cautious || here.Defenders == 0)
	enemyKing := view.Known().King(view.Piece().Color().Other())
	for i, m := range view.Moves() {
		there, bid := mind.GlanceAt(view, m), mind.Tally{View: view, Move: m}
		bid.AddIf(m.Promotion() == board.Queen, "becomes a queen", 1)
		if there.Victim != board.NoKind {
			// The orderings are for turns without a capture (the paper's figure 7).
			bid.Add(byBoth.need(view))
			bid.Add(mind.Captures[there.Victim], captureTier+victimStep*there.Victim.Value())
		} else {
			bid.Add(r.ordering.need(view))
			bid.AddIf(there.Attackers > 0 && (r.nerve != courageous || there.Defenders == 0), "walks into danger", -dangerTier)
			bid.AddIf(r.longRange && mind.Nearing(m, enemyKing) < 0, "moves away from the enemy king", -retreatTier)
			bid.AddIf(r.threatening && there.Targets != 0, "threatens an enemy", threatTier)
			bid.AddIf(endangered, "is in danger where it stands", fleeTier)
		}
		bids[i].Value = int32(bid.Total)
	}
}

func (o ordering) need(view *swarm.View) (reason string, value int) {
	turns := 0
	switch o {
	case byBoth:
		reason, turns = "has gone long without food or a turn", view.Hunger()+view.Waited()
	case byHunger:
		reason, turns = "is hungry", view.Hunger()
	case byTurn:
		reason, turns = "has waited for its turn", view.Waited()
	}
	return reason, needStep * min(turns, maxNeed)
}
