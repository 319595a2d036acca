package swarm_test

import (
	"fmt"
	"log"

	"github.com/swarmchess/swarmchess/swarm"
)

// A glutton wants the dearest piece that it can see.
type glutton struct{}

func (glutton) Traits() swarm.Traits { return swarm.Traits{Radius: 2} }

func (glutton) Signal(*swarm.View) swarm.Signal { return swarm.Signal{} }

func (glutton) Answer(*swarm.View, swarm.Proposal, []int16) bool { return false }

func (glutton) Bid(view *swarm.View, bids []swarm.Bid) {
	for i, m := range view.Moves() {
		if prey := view.Seen().At(m.To()); prey != 0 && prey.Color() != view.Piece().Color() {
			bids[i].Value = int32(prey.Kind().Value())
			view.Reason(m, "eats what it sees", prey.Kind().Value())
		}
	}
}

// A mind of your own. The rook could take the queen, but does not see that far.
func Example() {
	team, err := swarm.New(swarm.Team{Mind: func(swarm.Identity, swarm.Kind) swarm.Mind { return glutton{} }})
	if err != nil {
		log.Fatal(err)
	}
	game, err := swarm.NewGame("q6k/8/8/3n4/4P3/8/8/R6K w - - 0 1", false)
	if err != nil {
		log.Fatal(err)
	}
	choice, _ := team.Choose(game, 1)
	fmt.Println(choice.Move, choice.Bid)
	fmt.Println(team.Explain(game, 1).Why())
	// Output:
	// e4d5 3
	// The pawn on e4 goes to d5: it eats what it sees.
}
