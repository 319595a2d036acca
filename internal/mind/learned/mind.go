// Package learned is the mind that is taught: named senses, signals summed over
// the team, and a small network for each kind of piece. docs/learned.md describes it.
package learned

import (
	"math"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/kernel"
	"github.com/swarmchess/swarmchess/internal/mind"
	"github.com/swarmchess/swarmchess/swarm"
)

// Kind is this mind's registration.
var Kind = mind.Kind{
	Name: "learned",
	Genes: append([]mind.Gene{
		mind.Radius(swarm.MaxRadius),
		mind.Switch("consults", "asks its mates how they would fare after each of its moves", true),
		mind.Switch("shares_sightings", "tells its mates every piece that it sees", false),
		mind.Switch("shares_stress", "tells its mates its stress", true),
		{Name: "whim", Help: "the typical size of a chance part of each bid", Max: 2000},
		{Name: "opening_whim", Help: "the same, added in the first six moves so that games vary", Max: 200},
		tasteGene("contempt", "against a draw"),
	}, tasteGenes()...),
	Load: func(weights []mind.Table) (mind.Breed, error) {
		n, err := loadNetwork(weights)
		if err != nil {
			return nil, err
		}
		return func() func(mind.Genes) swarm.Mind { return (&studio{network: n}).newMind }, nil
	},
}

const (
	maxOpinion   = 10_000
	mateBid      = 1_000_000
	maxScore     = 9_000
	openingTurns = 6
)

// A studio is the room to work in that a team's minds share. Nothing in it
// carries knowledge from one piece to another: the picture is only a cache.
type studio struct {
	network  *network
	recorder Recorder
	picture  picture
	rows     [128]uint16
}

type learnedMind struct {
	*studio
	radius                                  int
	consults, sharesSightings, sharesStress bool
	// The rest are in hundredths of a point.
	whim, openingWhim, contempt int
	tastes                      [len(tastes)]int
}

func (s *studio) newMind(genes mind.Genes) swarm.Mind {
	l := &learnedMind{
		studio: s, radius: genes.Int("radius"),
		consults: genes.On("consults"), sharesSightings: genes.On("shares_sightings"), sharesStress: genes.On("shares_stress"),
		whim: genes.Hundredths("whim"), openingWhim: genes.Hundredths("opening_whim"), contempt: genes.Hundredths("contempt"),
	}
	for i, t := range tastes {
		l.tastes[i] = genes.Hundredths(t.name)
	}
	return l
}

func (l *learnedMind) Traits() swarm.Traits {
	return swarm.Traits{Radius: l.radius, AsksReferee: true, Scores: true, AnswerSize: kernel.Lanes}
}

func (l *learnedMind) Signal(view *swarm.View) (signal swarm.Signal) {
	if l.sharesSightings {
		signal.Sightings = view.Seen().Occupied()
	}
	if l.sharesStress {
		signal.Stress = view.Stress()
	}
	return signal
}

// Answer is the piece's signal in a picture: itself, its wards and their prospects and, for the king, the team.
func (l *learnedMind) Answer(view *swarm.View, proposal swarm.Proposal, fare []int16) bool {
	signal := (*kernel.Signal)(fare)
	*signal = kernel.Signal{}
	l.picture.show(view, proposal)
	l.sense(signal, view, l.picture.wards[view.Square()], view.Piece().Kind() == board.King)
	return true
}

func (l *learnedMind) sense(signal *kernel.Signal, view *swarm.View, wards board.Bitboard, team bool) {
	p := &l.picture
	l.add(signal, senseStress(p.sensePiece(l.rows[:0], p.place(view.Square())), view))
	for rest := wards & p.Side(p.them); rest != 0; rest &= rest - 1 {
		l.add(signal, p.sensePiece(l.rows[:0], rest.First()))
	}
	for i := 0; wards != 0 && i < len(p.prospects); i++ {
		if wards.Has(p.prospects[i].From) {
			l.add(signal, p.senseProspect(l.rows[:0], &p.prospects[i]))
		}
	}
	if team {
		l.add(signal, p.senseTeam(l.rows[:0]))
	}
}

func (s *studio) add(signal *kernel.Signal, rows []uint16) {
	if s.recorder != nil {
		s.recorder.Sensed(rows)
	} else {
		kernel.AddSignal(signal, s.network.rows, rows)
	}
}

func (l *learnedMind) Bid(view *swarm.View, bids []swarm.Bid) {
	var account *account
	if view.Explaining() {
		account = l.newAccount(view)
	}
	for i, m := range view.Moves() {
		bid, opinion := mind.Tally{View: view, Move: m}, 0
		switch verdict := view.Verdict(m); verdict {
		case swarm.Mates:
			bid.Add("gives checkmate", mateBid)
			opinion = maxOpinion
		case swarm.Draws:
			bid.Add("draws the game", -l.contempt/100)
			l.addWhim(&bid)
		default:
			opinion = l.opine(view, m, account)
			bid.Total = opinion
			// A side that is ahead gains nothing by coming back to a position.
			bid.AddIf(verdict == swarm.Repeats && opinion > 0, "repeats a position", -opinion/4-1)
			l.addTastes(&bid, opinion)
			l.addWhim(&bid)
		}
		bids[i] = swarm.Bid{Value: int32(bid.Total), Score: centipawns(opinion)}
	}
}

// opine pictures a move, hears the mates, and judges the sum of the signals.
func (l *learnedMind) opine(view *swarm.View, m board.Move, account *account) int {
	var total kernel.Signal
	var answers []swarm.Answer
	proposal, kind := view.Propose(m), view.Piece().Kind()
	if l.consults {
		answers = view.Consult(proposal)
	}
	for _, answer := range answers {
		if len(answer.Fare) == kernel.Lanes {
			kernel.Add(&total, (*kernel.Signal)(answer.Fare))
		}
	}
	p := &l.picture
	p.show(view, proposal)
	if len(answers) == 0 { // with nobody to hear, every enemy in sight is its own business
		l.sense(&total, view, board.Everywhere, true)
	} else {
		l.sense(&total, view, p.wards[view.Square()], kind == board.King)
	}
	l.add(&total, p.senseMove(l.rows[:0], view))
	if l.recorder != nil {
		l.recorder.Judged(m, kindIndex(kind))
		return 0
	}
	if account != nil {
		account.explain(m, &total, answers)
	}
	return l.network.bid(&total, kind)
}

// addWhim adds a bell-shaped chance part, made of four uniform bytes.
func (l *learnedMind) addWhim(bid *mind.Tally) {
	const mean, deviation = 510, 148
	view, size := bid.View, l.whim
	if !view.HasEaten() && view.Hunger() < openingTurns && view.Known().OfKind(board.Pawn).Count() >= 15 {
		size += l.openingWhim
	}
	if size > 0 {
		lot := view.Lot(uint64(bid.Move))
		sum := int(lot&255 + lot>>8&255 + lot>>16&255 + lot>>24&255)
		bid.Add("varies its play", size*(sum-mean)/(100*deviation))
	}
}

// centipawns undoes the squeezing of large leads. It is for display, so floats do no harm.
func centipawns(opinion int) int32 {
	const knee = 4 * BidScale
	return int32(min(max(knee*math.Sinh(float64(opinion)/knee), -maxScore), maxScore))
}

// Roles tells what the piece does where it stands, as far as it can see.
func (l *learnedMind) Roles(view *swarm.View) []string {
	l.picture.show(view, swarm.Proposal{})
	return l.picture.Describe(view.Square())
}
