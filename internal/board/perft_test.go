package board_test

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/board/boardtest"
)

var mustParse = boardtest.Position

const kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

func TestPerftEqualsThePublishedCounts(t *testing.T) {
	for _, c := range []struct {
		fen   string
		depth int
		want  uint64
	}{
		{board.StartFEN, 4, 197281},
		{kiwipete, 4, 4085603},
		{"8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674624},
		{"r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422333},
		{"rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 3, 62379},
		{"bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9", 4, 326672},
		{"2nnrbkr/p1qppppp/8/1ppb4/6PP/3PP3/PPP2P2/BQNNRBKR w HEhe - 1 9", 4, 667366},
	} {
		p := mustParse(t, c.fen)
		if got := p.Perft(c.depth); got != c.want {
			t.Errorf("perft %d of %s = %d, want %d", c.depth, c.fen, got, c.want)
		}
	}
}

// The suites are other people's files, so they live beside the checkout.
// PERFT_NODES raises the cap on the counts that are checked.
func TestPerftEqualsThePublishedSuites(t *testing.T) {
	limit := uint64(50_000)
	if n, err := strconv.ParseUint(os.Getenv("PERFT_NODES"), 10, 64); err == nil {
		limit = n
	}
	for _, name := range []string{"perft.epd", "perft960.epd"} {
		text, err := os.ReadFile("../../../shared/data/" + name)
		if err != nil {
			t.Skip(err)
		}
		checked := 0
		for line := range strings.Lines(string(text)) {
			fields := strings.Split(line, ";")
			p := mustParse(t, fields[0])
			for _, field := range fields[1:] {
				depthText, countText, _ := strings.Cut(strings.TrimSpace(field), " ")
				depth, _ := strconv.Atoi(depthText[1:])
				if want, _ := strconv.ParseUint(countText, 10, 64); want <= limit {
					checked++
					if got := p.Perft(depth); got != want {
						t.Errorf("perft %d of %s = %d, want %d", depth, fields[0], got, want)
					}
				}
			}
		}
		if t.Logf("%s: %d counts", name, checked); checked == 0 {
			t.Errorf("%s held no count under %d", name, limit)
		}
	}
}

func BenchmarkPerft(b *testing.B) {
	start, busy := board.Start(), mustParse(b, kiwipete)
	var nodes uint64
	for b.Loop() {
		nodes += start.Perft(5) + busy.Perft(4)
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds()/1e6, "Mnodes/s")
}
