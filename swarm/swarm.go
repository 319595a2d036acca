package swarm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/lot"
)

// A Team describes a swarm.
type Team struct {
	// Mind makes the mind of a piece while it is of a kind. New calls it for
	// every pair, since promotion and set-up positions change kinds.
	Mind func(Identity, Kind) Mind
	// Arbiter picks among the bids.
	Arbiter Arbiter
	// Silent turns off all signals and consulting.
	Silent bool
}

// A Swarm is a team ready to play either side. It remembers nothing between
// turns, and serves one goroutine at a time.
type Swarm struct {
	team   Team
	minds  [TeamSize][King + 1]Mind
	traits [TeamSize][King + 1]Traits

	// The rest is room for one turn, kept so that a turn allocates nothing.
	game          *Game
	seed, turnLot uint64
	trace         *tracer
	views         []View
	signals       []Signal
	answers       [TeamSize]Answer
	fares         [TeamSize][]int16
	moves, lent   []Move // the legal moves piece by piece, and the copy lent to a mind
	bids          []Bid
	values        []int32
}

// New makes a swarm.
func New(team Team) (*Swarm, error) {
	if team.Mind == nil {
		return nil, errors.New("the team has no minds")
	}
	s := &Swarm{
		team: team, views: make([]View, 0, TeamSize), signals: make([]Signal, 0, TeamSize),
		moves: make([]Move, 0, board.MaxMoves), lent: make([]Move, 0, board.MaxMoves),
		bids: make([]Bid, 0, board.MaxMoves), values: make([]int32, 0, board.MaxMoves),
	}
	answerSize := 0
	for id := range Identity(TeamSize) {
		for k := Pawn; k <= King; k++ {
			mind := team.Mind(id, k)
			if mind == nil {
				return nil, fmt.Errorf("%v has no mind as a %v", id, k)
			}
			traits := mind.Traits()
			if traits.Radius < 0 || traits.Radius > MaxRadius || traits.AnswerSize < 0 {
				return nil, fmt.Errorf("%v: radius is %d and answer size %d, want 0 to %d and no less than 0", id, traits.Radius, traits.AnswerSize, MaxRadius)
			}
			s.minds[id][k], s.traits[id][k] = mind, traits
			answerSize = max(answerSize, traits.AnswerSize)
		}
	}
	for i := range s.fares {
		s.fares[i] = make([]int16, answerSize)
	}
	return s, nil
}

// A Choice is a move with the bid that was made for it.
type Choice struct {
	Move  Move
	Piece Identity
	Bid   int
	// Score is the balance of the game in centipawns for the side to move: the
	// mind's own estimate if it has one, or else the material after the move.
	Score int
	// Mates tells whether the move gives checkmate.
	Mates bool
}

// Choose plays one turn for the side to move, without changing the game or
// allocating. If moves are listed in only, the choice is among the legal ones
// of those. It returns false when there is nothing to choose.
func (s *Swarm) Choose(g *Game, seed uint64, only ...Move) (Choice, bool) {
	winner, ok := s.turn(g, seed, only)
	if !ok {
		return Choice{}, false
	}
	return s.choice(winner), true
}

// Rank plays one turn as Choose does, and returns every move: the chosen one
// first, then the rest by falling bid.
func (s *Swarm) Rank(g *Game, seed uint64, only ...Move) []Choice {
	winner, ok := s.turn(g, seed, only)
	if !ok {
		return nil
	}
	choices := append(make([]Choice, 0, len(s.moves)), s.choice(winner))
	for i := range s.moves {
		if i != winner {
			choices = append(choices, s.choice(i))
		}
	}
	slices.SortStableFunc(choices[1:], func(a, b Choice) int { return b.Bid - a.Bid })
	return choices
}

func (s *Swarm) turn(g *Game, seed uint64, only []Move) (winner int, ok bool) {
	s.game, s.seed = g, seed
	s.turnLot = lot.Mix(seed, uint64(g.record.Position().MoveNumber()), uint64(g.Plies()))
	s.look()
	s.signal()
	s.bid(only)
	if len(s.values) == 0 {
		return 0, false
	}
	return s.team.Arbiter.choose(s.values, s.turnLot), true
}

func (s *Swarm) look() {
	p := s.game.record.Position()
	s.views = s.views[:0]
	for id, a := range &s.game.teams[s.game.Plies()][p.Turn()] {
		if !a.alive() {
			continue
		}
		s.views = s.views[:len(s.views)+1]
		v, k := &s.views[len(s.views)-1], p.At(a.square).Kind()
		v.swarm, v.mind, v.traits, v.id, v.agent = s, s.minds[id][k], s.traits[id][k], Identity(id), a
		v.heard, v.moves, v.lent = nil, nil, nil
		board.Restrict(&v.seen, &p.Layout, board.Within(a.square, v.traits.Radius))
		v.known = v.seen
	}
}

func (s *Swarm) signal() {
	s.signals = s.signals[:0]
	if s.team.Silent {
		return
	}
	var sighted Squares
	for i := range s.views {
		v := &s.views[i]
		signal := v.mind.Signal(v)
		signal.From, signal.Sightings = 0, signal.Sightings&v.seen.Occupied()
		if signal != (Signal{}) {
			signal.From = v.agent.square
			s.signals, sighted = append(s.signals, signal), sighted|signal.Sightings
		}
	}
	for i := range s.views {
		v := &s.views[i]
		v.heard = s.signals
		if sighted&^v.seen.Occupied() != 0 {
			board.Restrict(&v.known, &s.game.record.Position().Layout, sighted|v.seen.Occupied())
		}
	}
}

func (s *Swarm) bid(only []Move) {
	var buffer [board.MaxMoves]Move
	legal := s.game.record.Position().AppendMoves(buffer[:0])
	if len(only) > 0 {
		legal = slices.DeleteFunc(legal, func(m Move) bool { return !slices.Contains(only, m) })
	}
	s.moves, s.bids, s.values = s.moves[:0], s.bids[:len(legal)], s.values[:0]
	clear(s.bids)
	for i := range s.views {
		v, first := &s.views[i], len(s.moves)
		for _, m := range legal {
			if m.From() == v.agent.square {
				s.moves = append(s.moves, m)
			}
		}
		if end := len(s.moves); end > first {
			v.moves, v.lent = s.moves[first:], append(s.lent[:0], s.moves[first:]...)
			v.mind.Bid(v, s.bids[first:end:end])
			v.moves, v.lent = nil, nil
		}
	}
	for _, bid := range s.bids {
		s.values = append(s.values, bid.Value)
	}
}

func (s *Swarm) choice(i int) Choice {
	m, p := s.moves[i], *s.game.record.Position()
	v, us := s.viewOn(m.From()), p.Turn()
	p.Play(m)
	c := Choice{Move: m, Piece: v.id, Bid: int(s.bids[i].Value), Score: int(s.bids[i].Score), Mates: p.InCheck() && !p.CanMove()}
	if !v.traits.Scores {
		c.Score = 100 * board.Material(&p.Layout, us)
	}
	return c
}

func (s *Swarm) viewOn(square Square) *View {
	for i := range s.views {
		if s.views[i].agent.square == square {
			return &s.views[i]
		}
	}
	return nil
}
