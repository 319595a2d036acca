package board_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/notnil/chess"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/board/boardtest"
)

func TestLegalMovesEqualNotnilsOverRandomGames(t *testing.T) {
	var castlings, enPassants, promotions int
	for seed := range 48 {
		start := mustParse(t, boardtest.Starts[seed%len(boardtest.Starts)])
		game, oracle := boardtest.RandomGame(start, uint64(seed), 150), &chess.Position{}
		if err := oracle.UnmarshalText([]byte(start.FEN())); err != nil {
			t.Fatal(err)
		}
		for ply, m := range game.Moves() {
			p := game.PositionAt(ply)
			oracle = oracle.Update(compareWithOracle(t, &p, oracle)[m.String()])
			switch {
			case m.IsCastling():
				castlings++
			case m.IsEnPassant():
				enPassants++
			case m.Promotion() != board.NoKind:
				promotions++
			}
		}
		compareWithOracle(t, game.Position(), oracle)
	}
	if min(castlings, enPassants, promotions) < 5 {
		t.Errorf("the games held only %d castlings, %d captures en passant and %d promotions", castlings, enPassants, promotions)
	}
}

func compareWithOracle(t *testing.T, p *board.Position, oracle *chess.Position) map[string]*chess.Move {
	t.Helper()
	var got, want []string
	byName := map[string]*chess.Move{}
	for _, m := range p.Moves() {
		got = append(got, m.String())
	}
	for _, m := range oracle.ValidMoves() {
		want, byName[m.String()] = append(want, m.String()), m
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) || p.CanMove() != (len(want) > 0) {
		t.Fatalf("moves in %s = %v (CanMove %v), want %v", p.FEN(), got, p.CanMove(), want)
	}
	// notnil names an en passant square that no pawn can use.
	if ours, theirs := strings.Fields(p.FEN()), strings.Fields(oracle.String()); !slices.Equal(slices.Delete(ours, 3, 4), slices.Delete(theirs, 3, 4)) {
		t.Fatalf("FEN = %s, want %s", p.FEN(), oracle)
	}
	return byName
}
