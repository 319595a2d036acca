package uci

import (
	"cmp"
	"math"
	"time"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/fingerprint"
	"github.com/swarmchess/swarmchess/internal/textfile"
)

const (
	maxPerftDepth = 20
	// maxPerftNodes is a few minutes' work. A count is finished even when the input has ended, so it must have an end.
	maxPerftNodes = 2e10
	// unbrokenDepth is counted without looking for a `stop`.
	unbrokenDepth = 4
)

func (s *server) draw(string) {
	e, p := s.current()
	if e == nil {
		return
	}
	s.say("%s\nFen: %s\nGenome: %s", board.Diagram(&p.Layout), e.FEN(), textfile.OneLine(s.player.genome.Name))
	if seed := cmp.Or(s.options.seed, s.seeds.seed); seed != 0 {
		s.say("Seed: %d", seed)
	}
}

// bench ends with the two lines that testing frameworks read from Stockfish. A node is a move chosen.
func (s *server) bench(string) {
	genome := s.ready().genome
	began := time.Now()
	sum, err := fingerprint.Of(genome)
	if err != nil {
		s.tell("bench: %v", err)
		return
	}
	s.say("Genome: %s\nFingerprint: %v", textfile.OneLine(genome.Name), sum)
	s.say("Nodes searched: %d\nNodes/second: %.0f", sum.Moves, float64(sum.Moves)/max(time.Since(began), time.Microsecond).Seconds())
}

func (s *server) perft(depth int64, readable bool, args string) {
	if !readable || depth < 0 || depth > maxPerftDepth {
		s.tell("perft takes a depth from 0 to %d, not %s", maxPerftDepth, quote(args))
		return
	}
	_, p := s.current()
	if p == nil {
		return
	}
	if nodes := estimateNodes(p, int(depth)); nodes > maxPerftNodes {
		s.tell("perft %d would count about %.0e lines, and the limit is %.0e", depth, nodes, maxPerftNodes)
		return
	}
	if depth == 0 {
		s.say("Nodes searched: 1")
		return
	}
	var total uint64
	for _, m := range p.Moves() {
		nodes, finished := s.countAfter(*p, m, int(depth)-1)
		if !finished {
			s.tell("perft was stopped")
			return
		}
		s.say("%s: %d", m.UCI(s.options.chess960), nodes)
		total += nodes
	}
	s.say("\nNodes searched: %d", total)
}

// countAfter counts the lines of a depth that follow a move, unless a `stop` arrives.
func (s *server) countAfter(p board.Position, m board.Move, depth int) (total uint64, finished bool) {
	p.Play(m)
	if depth <= unbrokenDepth {
		return p.Perft(depth), depth < unbrokenDepth || !s.stopArrived()
	}
	for _, reply := range p.Moves() {
		nodes, finished := s.countAfter(p, reply, depth-1)
		if !finished {
			return 0, false
		}
		total += nodes
	}
	return total, true
}

// estimateNodes carries on the growth of the shallow counts.
func estimateNodes(p *board.Position, depth int) float64 {
	counts := []float64{1}
	for d := 1; d <= depth; d++ {
		counts = append(counts, float64(p.Perft(d)))
		if d >= 2 && counts[d] > 1e5 {
			return counts[d] * math.Pow(counts[d]/counts[d-2], float64(depth-d)/2)
		}
	}
	return counts[depth]
}
