package lesson

import (
	"bytes"
	"hash/crc32"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/board/boardtest"
)

// sample is what testdata/v1.lessons holds: every source, and every special move.
func sample(t testing.TB) []Game {
	t.Helper()
	const fen = "r3k2r/1P6/8/4P3/8/8/8/R3K2R b KQkq - 0 1"
	moves := boardtest.Play(t, fen, "e8g8 b7a8n f8f2 e1c1").Moves()
	passant := boardtest.Play(t, board.StartFEN, "e2e4 a7a6 e4e5 d7d5 e5d6").Moves()
	return []Game{
		{fen, moves, []Lesson{
			{0, Stockfish, []Label{{moves[0], Centipawns(-310), Unscored}}},
			{1, Stockfish, []Label{{moves[1], Centipawns(450), MateIn(-3)}}},
			{3, Exact, []Label{{moves[3], Unscored, MateIn(12)}}},
		}},
		{board.StartFEN, passant, []Lesson{{4, Example, []Label{{passant[4], Unscored, Unscored}}}}},
	}
}

func sealed(body []byte) []byte {
	return order.AppendUint32(slices.Clone(body), crc32.ChecksumIEEE(body))
}

func TestTheFrozenSampleOpensWhole(t *testing.T) {
	data, err := os.ReadFile("testdata/v1.lessons")
	if err != nil {
		t.Fatal(err)
	}
	if games, err := Decode(data); err != nil || !reflect.DeepEqual(games, sample(t)) {
		t.Errorf("got %v and %v, want %v", games, err, sample(t))
	}
}

func TestLessonsComeBackAsWritten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		played := boardtest.Games(30).Draw(t, "game")
		start := played.PositionAt(0)
		game := Game{FEN: start.FEN(), Moves: append([]board.Move(nil), played.Moves()...)}
		for ply, m := range game.Moves {
			if rapid.Bool().Draw(t, "labelled") {
				game.Lessons = append(game.Lessons, Lesson{ply, Stockfish, []Label{{m, Score(rapid.Int16().Draw(t, "score")), Unscored}}})
			}
		}
		if games, err := Decode(Encode([]Game{game})); err != nil || !reflect.DeepEqual(games, []Game{game}) {
			t.Fatalf("got %v and %v", games, err)
		}
	})
}

func TestBadLessonsAreRefusedByCause(t *testing.T) {
	good := Encode(sample(t))
	changed := func(change func(g *Game)) []byte {
		games := sample(t)
		change(&games[0])
		return Encode(games)
	}
	flipped, newer := slices.Clone(good), slices.Clone(good)
	flipped[len(flipped)/2]++
	newer[len(magic)]++
	for cause, data := range map[string][]byte{
		"not a file":       []byte("1. e4 e5"),
		"checksum":         flipped,
		"use a newer one":  newer,
		"cut short":        sealed(good[:len(good)-7]),
		"ply 1 is illegal": changed(func(g *Game) { g.Moves[1], g.Lessons = g.Moves[0], nil }),
		"the illegal move": changed(func(g *Game) { g.Lessons[1].Labels[0].Move = g.Moves[0] }),
		"out of order":     changed(func(g *Game) { slices.Reverse(g.Lessons) }),
		"unknown source":   changed(func(g *Game) { g.Lessons[0].Source = 9 }),
	} {
		if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestScoresKeepTheirOrderAndTheirMates(t *testing.T) {
	scores := []Score{Unscored, MateIn(-1), MateIn(-9), Centipawns(-99_999), Centipawns(0), Centipawns(99_999), MateIn(9), MateIn(1)}
	if !slices.IsSorted(scores) {
		t.Errorf("%v are out of order", scores)
	}
	for i, want := range []int{-1, -9, 0, 0, 0, 9, 1} {
		if got := scores[i+1].Mate(); got != want {
			t.Errorf("%d is mate in %d, want %d", scores[i+1], got, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	good := Encode(sample(f))
	f.Add(good[:len(good)-4])
	f.Fuzz(func(t *testing.T, body []byte) {
		data := sealed(body) // so that changes get past the checksum
		if games, err := Decode(data); err == nil && !bytes.Equal(Encode(games), data) {
			t.Errorf("%q reads as %v, which is written otherwise", data, games)
		}
	})
}
