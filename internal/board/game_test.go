package board_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/board/boardtest"
)

func TestEndings(t *testing.T) {
	const shuffle = "g1f3 g8f6 f3g1 f6g8 "
	for _, c := range []struct {
		why, fen, moves string
		want            board.Ending
	}{
		{"fool's mate", board.StartFEN, "f2f3 e7e5 g2g4 d8h4", board.Checkmate},
		{"no move", "7k/8/8/6Q1/8/8/8/K7 w - -", "g5g6", board.Stalemate},
		{"a pinned pawn has no push", "k7/1p6/8/8/4B3/8/8/K6R w - -", "h1h8", board.Ongoing},
		{"twice", board.StartFEN, shuffle, board.Ongoing},
		{"three times", board.StartFEN, shuffle + shuffle, board.Repetition},
		{"an idle en passant square", board.StartFEN, "e2e4 g8f6 g1f3 f6g8 f3g1 g8f6 g1f3 f6g8 f3g1", board.Repetition},
		{"a real en passant square", "4k3/8/8/8/3p4/8/4P3/4K3 w - -", "e2e4 " + strings.Repeat("e8d8 e1d1 d8e8 d1e1 ", 2), board.Ongoing},
		{"a lost castling right", "4k3/8/8/8/8/8/8/4K2R w K -", strings.Repeat("h1g1 e8d8 g1h1 d8e8 ", 2), board.Ongoing},
		{"99 plies", "4k3/8/8/8/8/8/8/4K2R w - - 98 80", "h1g1", board.Ongoing},
		{"100 plies", "4k3/8/8/8/8/8/8/4K2R w - - 99 80", "h1g1", board.FiftyMoves},
		{"mate on the hundredth", "k7/8/1K6/8/8/8/8/7R w - - 99 80", "h1h8", board.Checkmate},
		{"a pawn move on the hundredth", "4k3/8/8/8/8/8/P7/4K3 w - - 99 80", "a2a3", board.Ongoing},
		{"bare kings", "4k3/8/8/8/8/8/4r3/4K3 w - -", "e1e2", board.DeadMaterial},
		{"a knight", "4k3/8/8/8/8/8/8/4K1N1 w - -", "g1f3", board.DeadMaterial},
		{"two knights", "4k3/8/8/8/8/8/8/1N2K1N1 w - -", "g1f3", board.Ongoing},
		{"a knight each", "1n2k3/8/8/8/8/8/8/4K1N1 w - -", "g1f3", board.Ongoing},
		{"bishops of one colour", "2b1k3/8/8/8/8/8/8/4KB2 w - -", "f1e2", board.DeadMaterial},
		{"bishops of both colours", "4kb2/8/8/8/8/8/8/4KB2 w - -", "f1e2", board.Ongoing},
	} {
		game := boardtest.Play(t, c.fen, c.moves)
		if got := game.Ending(); got != c.want {
			t.Errorf("%s: %v, want %v", c.why, got, c.want)
		}
	}
}

func TestCanWinWithTheOpponentsHelp(t *testing.T) {
	for fen, want := range map[string]bool{
		"4k3/8/8/8/8/8/7q/4K3 w - -":   false,
		"4k3/8/8/8/8/8/P6q/4K3 w - -":  true,
		"4k3/8/8/8/8/8/7q/1N2K3 w - -": false,
		"4k3/8/8/8/8/8/7r/1N2K3 w - -": true,
		"4k3/8/8/8/8/8/7r/1B2K3 w - -": false,
		"4k3/8/8/8/8/8/7p/1B2K3 w - -": true,
	} {
		if p := mustParse(t, fen); p.CanWin(board.White) != want {
			t.Errorf("White can win in %s: %v, want %v", fen, !want, want)
		}
	}
}

func TestAfterForetellsWhatPlayingShows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Little room makes for repetitions.
		game := boardtest.Games(60, "k7/p1p5/P1P5/8/8/p1p5/P1P5/K7 w - - 60 1", "k7/8/1K6/8/8/8/8/7R w - - 60 1").Draw(t, "game")
		plies := len(game.Moves())
		for _, m := range game.Position().Moves() {
			end, repeats := game.After(m)
			game.Play(m)
			earlier := false
			for ply := range plies {
				p := game.PositionAt(ply)
				earlier = earlier || p.Layout == game.Position().Layout && p.Turn() == game.Position().Turn()
			}
			if end != game.Ending() || repeats != earlier {
				t.Fatalf("After(%v) = %v, %v, but playing gives %v, %v", m, end, repeats, game.Ending(), earlier)
			}
			game.Rewind(plies)
		}
	})
}

func TestCastling(t *testing.T) {
	for _, c := range []struct{ why, fen, move, wantRank, standard, chess960 string }{
		{"short", "4k3/8/8/8/8/8/8/R3K2R w KQ -", "e1g1", "R4RK1", "e1g1", "e1h1"},
		{"long, onto the rook", "4k3/8/8/8/8/8/8/R3K2R w KQ -", "E1A1", "2KR3R", "e1c1", "e1a1"},
		{"the king stays", "4k3/8/8/8/8/8/8/6KR w H -", "g1h1", "5RK1", "g1h1", "g1h1"},
		{"the rook stays", "4k3/8/8/8/8/8/8/3RK3 w D -", "e1d1", "2KR4", "e1d1", "e1d1"},
		{"they swap", "4k3/8/8/8/8/8/8/5KR1 w G -", "f1g1", "5RK1", "f1g1", "f1g1"},
		{"long, to the right", "4k3/8/8/8/8/8/8/RK6 w A -", "b1a1", "2KR4", "b1a1", "b1a1"},
	} {
		game := boardtest.Play(t, c.fen, c.move)
		m := game.Moves()[0]
		if !strings.Contains(game.Position().FEN(), "/"+c.wantRank+" b - ") || m.UCI(false) != c.standard || m.UCI(true) != c.chess960 {
			t.Errorf("%s: %s or %s leads to %s", c.why, m.UCI(false), m.UCI(true), game.Position().FEN())
		}
	}
}

func TestIllegalCastlingIsRefused(t *testing.T) {
	for why, c := range map[string][2]string{
		"out of check":               {"k3r3/8/8/8/8/8/8/4K2R w K -", "e1g1"},
		"through check":              {"k4r2/8/8/8/8/8/8/4K2R w K -", "e1g1"},
		"the rook's way is blocked":  {"7k/8/8/8/8/8/8/RN2K3 w Q -", "e1c1"},
		"the rook shielded the king": {"7k/8/8/8/8/8/8/rRK5 w B -", "c1b1"},
	} {
		p := mustParse(t, c[0])
		if _, err := p.ParseMove(c[1]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s: %s gives %v, want an error that quotes it", why, c[1], err)
		}
	}
}

func TestStandardChessDropsOnlyTheRightsThatItLacks(t *testing.T) {
	p := mustParse(t, "r4k1r/8/8/8/8/8/8/R3K1R1 w KQkq - 0 1")
	if !p.NeedsChess960() {
		t.Error("the position does not need Chess960")
	}
	if p.DropChess960Castling(); p.NeedsChess960() || !strings.Contains(p.FEN(), " w Q - ") {
		t.Errorf("what is left is %s, want only Q", p.FEN())
	}
}
