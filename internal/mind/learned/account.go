package learned

import (
	"slices"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/kernel"
	"github.com/swarmchess/swarmchess/swarm"
)

// Reasons worth fewer points than this are noise.
const leastReason = 4

// An account tells the trace why one piece bids as it does. Both votes and
// reasons are measured alike: how far the bid moves when one thing is put back
// to what it was before the move. For a vote that is a mate's signal, and for
// a reason a topic's senses, as the proposer itself can picture them.
type account struct {
	mind   *learnedMind
	view   *swarm.View
	before picture
	parts  [64][]uint16 // each piece's rows before the move
	team   []uint16
	// prospects are the rows of each of the enemy's before the move.
	prospects [][]uint16
	signals   map[board.Square]kernel.Signal
}

func (l *learnedMind) newAccount(view *swarm.View) *account {
	a := &account{mind: l, view: view, signals: map[board.Square]kernel.Signal{}}
	for _, answer := range view.Consult(swarm.Proposal{}) {
		if len(answer.Fare) == kernel.Lanes {
			a.signals[answer.From] = kernel.Signal(answer.Fare)
		}
	}
	a.before.show(view, swarm.Proposal{})
	for at := range a.before.Occupied().Squares() {
		a.parts[at] = a.before.sensePiece(nil, at)
	}
	a.team, a.prospects = a.before.senseTeam(nil), a.before.prospectRows()
	return a
}

func (p *picture) prospectRows() (all [][]uint16) {
	for i := range p.prospects {
		all = append(all, p.senseProspect(nil, &p.prospects[i]))
	}
	return all
}

func (a *account) bid(total *kernel.Signal) int {
	return a.mind.network.bid(total, a.view.Piece().Kind())
}

func (a *account) explain(m board.Move, total *kernel.Signal, answers []swarm.Answer) {
	c := change{before: &a.before, after: &a.mind.picture, move: m}
	bid := a.bid(total)
	for _, answer := range answers {
		if was, answered := a.signals[answer.From]; answered {
			without := *total
			for lane := range without {
				without[lane] += was[lane] - answer.Fare[lane]
			}
			vote := bid - a.bid(&without)
			a.view.Vote(m, answer.From, vote, c.mateWords(answer.From, vote > 0))
		}
	}

	pairs := a.pairs(c.after, len(answers) == 0)
	whole := a.bidPuttingBack(pairs, nil)
	values := map[*topic]int{}
	for i := range topics {
		values[c.speaker(&topics[i])] += whole - a.bidPuttingBack(pairs, &topics[i])
	}
	for i := range topics {
		if value := values[&topics[i]]; abs(value) >= leastReason {
			a.view.Reason(m, topics[i].words(c, value > 0), value)
		}
	}
}

// A pair is one part's rows before and after the move. A part that is there only before or
// only after, such as a captured piece, belongs wholly to one topic.
type pair struct {
	before, after []uint16
	topic         *topic
}

func (a *account) pairs(after *picture, alone bool) []pair {
	pairs := []pair{{before: a.team, after: after.senseTeam(nil)}, {after: after.senseMove(nil, a.view)}}
	for at := range a.before.Occupied().Squares() {
		switch ours := a.before.side(at) == 0; {
		case ours && (!alone || at == a.view.Square()):
			pairs = append(pairs, pair{before: a.parts[at], after: after.sensePiece(nil, after.place(at))})
		case ours:
		case after.Side(after.them).Has(at):
			pairs = append(pairs, pair{before: a.parts[at], after: after.sensePiece(nil, at)})
		default:
			pairs = append(pairs, pair{before: a.parts[at], topic: material})
		}
	}
	for i, rows := range a.prospects {
		pairs = append(pairs, pair{before: rows, topic: a.before.topicOfProspect(i)})
	}
	for i, rows := range after.prospectRows() {
		pairs = append(pairs, pair{after: rows, topic: after.topicOfProspect(i)})
	}
	return pairs
}

func (a *account) bidPuttingBack(pairs []pair, t *topic) int {
	var total kernel.Signal
	for _, p := range pairs {
		rows := a.mind.rows[:0]
		switch {
		case p.topic != nil && p.topic == t:
			rows = p.before
		case p.topic != nil:
			rows = p.after
		default:
			for _, row := range p.after {
				if rowTopics()[row] != t || t == nil {
					rows = append(rows, row)
				}
			}
			for _, row := range p.before {
				if rowTopics()[row] == t && t != nil {
					rows = append(rows, row)
				}
			}
		}
		kernel.AddSignal(&total, a.mind.network.rows, rows)
	}
	return a.bid(&total)
}

func topicOf(s Sense) *topic {
	for _, name := range []string{s.Name, s.Group()} {
		for i := range topics {
			if slices.Contains(topics[i].senses, name) {
				return &topics[i]
			}
		}
	}
	return nil
}

// topicOfProspect sorts a prospect with the senses that speak of such things.
func (p *picture) topicOfProspect(i int) *topic {
	switch o := &p.prospects[i]; {
	case p.At(o.To) != board.NoPiece:
		return safety
	case o.Checks || p.InCheck():
		return checks
	default:
		return tactics
	}
}
