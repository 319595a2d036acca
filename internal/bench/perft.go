package bench

import (
	"context"
	"fmt"
	"time"

	"github.com/notnil/chess"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/uciclient"
)

// perftTasks are the usual start, "Kiwipete", a rook ending and a quiet middlegame, of 4 to 11 million nodes each.
var perftTasks = []struct {
	fen   string
	depth int
}{
	{board.StartFEN, 5},
	{"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 4},
	{"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 6},
	{"r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4},
}

// A PerftRow is the speed of one move generator.
type PerftRow struct {
	Name           string  `json:"name"`
	Nodes          uint64  `json:"nodes"`
	NodesPerSecond float64 `json:"nodes_per_second"`
	// Ratio is its speed over Stockfish's.
	Ratio float64 `json:"ratio"`
}

type generator struct {
	name      string
	count     func(ctx context.Context, fen string, depth int) (uint64, error)
	shallower int
	nodes     uint64
	best      bestTimes
}

// A perftRace is our board, Stockfish and notnil, in that order.
type perftRace []*generator

func newPerftRace(stockfish *uciclient.Engine, quick bool) perftRace {
	race := perftRace{
		{name: "swarmchess", count: ourPerft},
		{name: "stockfish", count: stockfish.Perft},
		{name: "notnil", count: notnilPerft, shallower: 2}, // it would take half a minute a round
	}
	for _, g := range race {
		if g.best = make(bestTimes, len(perftTasks)); quick {
			g.shallower++
		}
	}
	return race
}

func (r perftRace) runRound(ctx context.Context) error {
	for _, g := range r {
		g.nodes = 0
	}
	for i, task := range perftTasks {
		counted := map[int]uint64{}
		for _, g := range r {
			depth, began := task.depth-g.shallower, time.Now()
			nodes, err := g.count(ctx, task.fen, depth)
			g.best.note(i, time.Since(began))
			if err != nil {
				return err
			}
			if g == r[0] {
				counted[depth] = nodes
			} else if counted[depth] == 0 {
				counted[depth], _ = ourPerft(ctx, task.fen, depth) // it has read this FEN already
			}
			if nodes != counted[depth] {
				return fmt.Errorf("perft %d of %s is %d for %s and %d for us", depth, task.fen, nodes, g.name, counted[depth])
			}
			g.nodes += nodes
		}
	}
	return nil
}

func (r perftRace) rows() (rows []PerftRow) {
	speed := func(g *generator) float64 { return float64(g.nodes) / g.best.seconds() }
	for _, g := range r {
		rows = append(rows, PerftRow{g.name, g.nodes, speed(g), speed(g) / speed(r[1])})
	}
	return rows
}

func ourPerft(_ context.Context, fen string, depth int) (uint64, error) {
	p, err := board.ParseFEN(fen)
	if err != nil {
		return 0, err
	}
	return p.Perft(depth), nil
}

func notnilPerft(_ context.Context, fen string, depth int) (uint64, error) {
	p := &chess.Position{}
	if err := p.UnmarshalText([]byte(fen)); err != nil {
		return 0, err
	}
	return countLeaves(p, depth), nil
}

// countLeaves counts the last ply's moves without playing them, as the other two do.
func countLeaves(p *chess.Position, depth int) (nodes uint64) {
	moves := p.ValidMoves()
	if depth == 1 {
		return uint64(len(moves))
	}
	for _, m := range moves {
		nodes += countLeaves(p.Update(m), depth-1)
	}
	return nodes
}
