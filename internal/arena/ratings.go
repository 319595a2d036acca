package arena

import (
	"slices"

	"github.com/swarmchess/swarmchess/internal/player"
	"github.com/swarmchess/swarmchess/internal/rating"
)

// GivenScale names the scale of ratings that rest on a user's anchors.
const GivenScale = "the Elo of the anchors given"

// anchors returns the fixed ratings, by place among the players, and their scale.
func (t Tournament) anchors() (anchors map[int]float64, scale string) {
	if len(t.Anchors) > 0 {
		return t.Anchors, GivenScale
	}
	if rules := t.Pairing.Rules; t.Pairing.Colours != Swapped || rules != (Rules{MoveTimeout: rules.MoveTimeout}) {
		return nil, "" // the rungs' ratings do not hold under other rules
	}
	anchors = map[int]float64{}
	for i, p := range t.Players {
		if rung, ok := p.AsRung(); ok {
			anchors[i] = rating.RungElo(rung)
		}
	}
	return anchors, rating.Scale
}

// rate fits ratings to standings whose players are still in the order of entry, if there is an anchor.
func (t Tournament) rate(s *Standings) {
	anchors, scale := t.anchors()
	if len(anchors) == 0 {
		return
	}
	players := DistinctNames(t.Players)
	place := func(c Contestant) int {
		return slices.IndexFunc(players, func(p player.Spec) bool { return p.Name == c.Name })
	}
	var meetings []rating.Meeting
	for _, m := range s.Matches {
		meetings = append(meetings, rating.Meeting{A: place(m.A), B: place(m.B), Sample: m.Sample()})
	}
	s.Scale = scale
	for i, estimate := range rating.FitField(len(players), meetings, anchors) {
		if _, s.Players[i].Anchor = anchors[i]; estimate.Known() {
			s.Players[i].Rating = &estimate
		}
	}
}
