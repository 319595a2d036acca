package learned

import (
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/mind"
	"github.com/swarmchess/swarmchess/swarm"
)

// A Recorder takes down what a team senses, so that teaching sees just what play will.
type Recorder interface {
	// Sensed is given the rows of one part of a signal. They are good only during the call.
	Sensed(rows []uint16)
	// Judged says that the parts since its last call make the sum for a move, which
	// goes to the head of that index. A move that ends the game is not judged.
	Judged(m board.Move, head int)
}

// Recording returns the maker of a team's minds, which report to a recorder and have no opinions.
func Recording(recorder Recorder) func(mind.Genes) swarm.Mind {
	return (&studio{recorder: recorder}).newMind
}
