// This program of another module names every type that the public packages hand out.
package main

import (
	"fmt"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/engine"
	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/swarm"
)

var (
	_ func(string) (*config.Settings, error) = config.Load
	_ func(string) ([]genomes.Gene, error)   = genomes.GenesOfMind
	_ func(*genomes.Genome) []genomes.Table  = (*genomes.Genome).Weights
	_ func() []genomes.Level                 = genomes.Levels
)

// A hunter takes what it can, unless that leaves a mate attacked.
type hunter struct{}

func (hunter) Traits() swarm.Traits { return swarm.Traits{Radius: 2, AnswerSize: 1, AsksReferee: true} }

func (hunter) Signal(view *swarm.View) swarm.Signal {
	var king swarm.Square = view.Seen().King(swarm.Black)
	return swarm.Signal{Alarm: king != swarm.NoSquare}
}

func (hunter) Answer(view *swarm.View, proposal swarm.Proposal, fare []int16) bool {
	var picture swarm.Layout
	view.Picture(&picture, proposal)
	var us swarm.Color = proposal.Mover().Color()
	var attackers swarm.Squares = picture.Attackers(view.Square(), picture.Occupied()) & picture.Side(us.Other())
	fare[0] = int16(attackers.Count())
	return true
}

func (hunter) Bid(view *swarm.View, bids []swarm.Bid) {
	var moves []swarm.Move = view.Moves()
	for i, m := range moves {
		var prey swarm.Piece = view.Known().At(m.To())
		var answers []swarm.Answer = view.Consult(view.Propose(m))
		if view.Verdict(m) != swarm.Draws {
			bids[i].Value = int32(prey.Kind().Value())
		}
		for _, answer := range answers {
			bids[i].Value -= int32(answer.Fare[0])
		}
	}
}

func main() {
	moves := []string{"e2e4", "d7d5"}
	genome := must(genomes.Shipped("paper-base"))
	genome.Kinds["pawn"] = genomes.Genes{"radius": 1}
	e := must(engine.New(genome, 1))
	must(0, e.SetPosition(engine.Position{Moves: moves}))
	var trace *swarm.Trace = must(e.Explain())
	var choice engine.Choice = must(e.Choose())
	fmt.Println(choice.Move, choice.Piece, trace.Bids[0].Kind)

	team := must(swarm.New(swarm.Team{Mind: func(swarm.Identity, swarm.Kind) swarm.Mind { return hunter{} }, Arbiter: swarm.Arbiter{Spread: 1}}))
	game := must(swarm.NewGame("", false))
	for _, text := range moves {
		must(0, game.Play(must(game.ParseMove(text))))
	}
	var own swarm.Choice = team.Rank(game, 1)[0]
	fmt.Println(own.Move.To(), swarm.White, own.Bid)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
