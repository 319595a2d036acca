package engine_test

import (
	"fmt"
	"log"

	"github.com/notnil/chess"

	"github.com/swarmchess/swarmchess/engine"
	"github.com/swarmchess/swarmchess/genomes"
)

func Example() {
	e, err := engine.New(nil, 1) // the default genome, and seed 1
	if err != nil {
		log.Fatal(err)
	}
	if err := e.SetPosition(engine.Position{Moves: []string{"f2f3", "e7e5", "g2g4"}}); err != nil {
		log.Fatal(err)
	}
	choice, err := e.Choose()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(choice.Move, choice.Piece, choice.Mates)
	// Output: d8h4 queen true
}

func ExampleEngine_Explain() {
	genome, err := genomes.Load("paper-base")
	if err != nil {
		log.Fatal(err)
	}
	e, err := engine.New(genome, 1)
	if err != nil {
		log.Fatal(err)
	}
	if err := e.SetPosition(engine.Position{FEN: "4k3/8/8/3r4/4P3/8/8/4K3 w - - 0 1"}); err != nil {
		log.Fatal(err)
	}
	trace, err := e.Explain()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(trace.Why())
	for _, piece := range trace.Pieces {
		fmt.Println("the", piece.Kind, "sees", piece.Sees)
	}
	// Output:
	// The pawn on e4 goes to d5: it captures a rook.
	// the king sees []
	// the pawn sees [d5]
}

// The engine answers in a game that notnil/chess keeps.
func ExampleEngine_SetGame() {
	genome, err := genomes.Load("paper-threat")
	if err != nil {
		log.Fatal(err)
	}
	e, err := engine.New(genome, 1)
	if err != nil {
		log.Fatal(err)
	}
	game := chess.NewGame(chess.UseNotation(chess.UCINotation{}))
	for _, move := range []string{"e2e4", "g8f6", "d2d4"} {
		if err := game.MoveStr(move); err != nil {
			log.Fatal(err)
		}
	}
	if err := e.SetGame(game); err != nil {
		log.Fatal(err)
	}
	choice, err := e.Choose()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(choice.Move, game.MoveStr(choice.Move))
	// Output: f6e4 <nil>
}
