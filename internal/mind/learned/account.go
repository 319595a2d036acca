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
	mind    *learnedMind
	view    *swarm.View
	before  picture
	parts   [64][]uint16 // each piece's rows before the move
	team    []uint16
	signals map[board.Square]kernel.Signal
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
	a.team = a.before.senseTeam(nil)
	return a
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

// A pair is one part's rows before and after the move. A captured piece has none after.
type pair struct{ before, after []uint16 }

func (a *account) pairs(after *picture, alone bool) []pair {
	pairs := []pair{{a.team, after.senseTeam(nil)}, {nil, after.senseMove(nil, a.view)}}
	for at := range a.before.Occupied().Squares() {
		switch ours := a.before.side(at) == 0; {
		case ours && (!alone || at == a.view.Square()):
			pairs = append(pairs, pair{a.parts[at], after.sensePiece(nil, after.place(at))})
		case ours:
		case after.Side(after.them).Has(at):
			pairs = append(pairs, pair{a.parts[at], after.sensePiece(nil, at)})
		default:
			pairs = append(pairs, pair{a.parts[at], nil})
		}
	}
	return pairs
}

func (a *account) bidPuttingBack(pairs []pair, t *topic) int {
	var total kernel.Signal
	for _, p := range pairs {
		rows := a.mind.rows[:0]
		if p.after == nil && t == material {
			rows = p.before
		} else if p.after != nil {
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
