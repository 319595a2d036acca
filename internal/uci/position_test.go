package uci

import (
	"strings"
	"testing"
)

func TestPositionsAreReadAsGUIsWriteThem(t *testing.T) {
	const promoting = "7k/8/8/8/8/8/4p3/K4N2 b - - 0 1 moves "
	for given, want := range map[string]string{
		"4k3/8/8/8/8/8/8/4K2R w K -":           "4k3/8/8/8/8/8/8/4K2R w K - 0 1",
		"4k3/8/8/8/8/8/8/4K2R w K - 7":         "4k3/8/8/8/8/8/8/4K2R w K - 7 1",
		"4k3/8/8/8/4P3/8/8/4K3 b KQ e3 0 0":    "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1",
		castlingOK + " moves":                  castlingOK,
		castlingOK + " moves e1g1":             "r3k2r/8/8/8/8/8/8/R4RK1 b kq - 1 1",
		"k7/8/8/8/8/8/8/K3R3 w - - moves e1g1": "k7/8/8/8/8/8/8/K5R1 b - - 1 1",
		promoting + "e2f1r":                    "7k/8/8/8/8/8/8/K4r2 w - - 0 2",
		promoting + "e2f1n":                    "7k/8/8/8/8/8/8/K4n2 w - - 0 2",
	} {
		got := talk(t, "position fen "+given, "d", "go")
		if wantLines(t, got.after("Fen: "), want); got.told() != "" || got.moves()[0] == noMove {
			t.Errorf("%s gives %q", given, got)
		}
	}
	for _, piece := range "qrbn" {
		move := "e2f1" + string(piece)
		wantLines(t, talk(t, "position fen "+promoting, "go searchmoves "+strings.ToUpper(move)).moves(), move)
	}
}

func TestCastlingIsSpelledAsTheVariantHasIt(t *testing.T) {
	const on, off = "setoption name UCI_Chess960 value true", "setoption name UCI_Chess960 value false"
	got := talk(t, "position fen "+castlingOK, "go searchmoves e1h1", on, "go searchmoves e1h1", off, "go searchmoves e1c1",
		on, "position fen r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1", "go searchmoves e1a1",
		"position fen 1r4kr/8/8/8/8/8/8/1R4KR w KQkq - 0 1", "go searchmoves g1h1",
		"position fen 1r4kr/8/8/8/8/8/8/1R4KR w HBhb - 0 1 moves g1h1", "d")
	wantLines(t, got.moves(), "e1g1", "e1h1", "e1c1", "e1a1", "g1h1")
	wantLines(t, got.after("Fen: "), "1r4kr/8/8/8/8/8/8/1R3RK1 b kq - 1 1")
}

func TestADrawnOrVeryLongGameStillGetsAMove(t *testing.T) {
	const dance = " g1f3 g8f6 f3g1 f6g8"
	for _, position := range []string{
		"startpos moves" + dance + dance, "startpos moves" + strings.Repeat(dance, 4500),
		"fen 4k3/8/8/8/8/8/8/4K2R w - - 100 90", "fen 4k3/8/8/8/8/8/8/4K3 w - -",
		"fen 4k3/8/8/8/8/8/8/4K2R b - - 1000000 1000000 moves e8e7",
	} {
		got := talk(t, "position "+position, "go")
		if checkProtocol(t, got); len(got) != 2 || got.moves()[0] == noMove {
			t.Errorf("%.60s gives %q", position, got)
		}
	}
}

func TestABadPositionIsNamedAndGetsNoMove(t *testing.T) {
	for position, culprit := range map[string]string{
		"fen rubbish":                        `"rubbish"`,
		"fen 8/8/8/8/8/8/8/4K3 w - -":        "black has 0 kings",
		"fen P3k3/8/8/8/8/8/8/4K3 w - -":     "a8",
		"fen 4k3/8/8/8/8/8/8/K3R3 w - -":     "in check",
		"startpos moves e2e4 e7e5 e4e5 a7a6": `"e4e5"`,
		"startpos moves 0000":                `"0000"`,
		"startpos e2e4":                      `"startpos e2e4"`,
	} {
		if told := talk(t, "position "+position).told(); !strings.Contains(told, culprit) {
			t.Errorf("%s gives %q, want %s in it", position, told, culprit)
		}
		got := talk(t, "position startpos moves e2e4", "position "+position, "go", "ucinewgame", "setoption name Genome value random",
			"d", "go perft 1", "go infinite", "stop", "position fen "+onlyMove, "go")
		checkProtocol(t, got)
		wantLines(t, got.moves(), noMove, noMove, "h1g2")
	}
}
