package uci

import (
	"math"
	"math/rand/v2"

	"github.com/swarmchess/swarmchess/engine"
)

// seeds draws a seed for each game, for when the Seed option is 0.
type seeds struct {
	seed      int  // 0 until a game's first move
	announced bool // the GUI sends ucinewgame, so there is no need to guess
	firstPly  int  // where the engine came into this game
	last      engine.Position
}

func (s *seeds) announceGame() { s.seed, s.announced = 0, true }

// at returns the seed of the game that has reached p, and whether that game is new.
func (s *seeds) at(p engine.Position) (seed int, isNew bool) {
	if isNew = s.seed == 0 || !s.announced && !s.continues(p); isNew {
		s.seed, s.firstPly = 1+rand.IntN(math.MaxInt32), len(p.Moves)
	}
	s.last = p
	return s.seed, isNew
}

// continues takes a step back for a take-back, unless it goes as far as the engine's first move with either colour.
func (s *seeds) continues(p engine.Position) bool {
	shared := 0
	for shared < min(len(p.Moves), len(s.last.Moves)) && p.Moves[shared] == s.last.Moves[shared] {
		shared++
	}
	return p.FEN == s.last.FEN && (shared == len(s.last.Moves) || shared > s.firstPly+1)
}
