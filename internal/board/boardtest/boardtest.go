// Package boardtest makes positions and games for tests.
package boardtest

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmchess/swarmchess/internal/board"
)

// Starts are positions from which random play soon castles, promotes and captures en passant.
var Starts = []string{
	board.StartFEN,
	"r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
	"r3k2r/1P3ppp/8/2P1P3/3p1p2/8/1p2P1P1/R3K2R b KQkq - 0 1",
	"4k3/pppppppp/8/1P1P1P2/2p1p1p1/8/PP1P1P1P/4K3 w - - 0 1",
}

// Starts960 are Chess960 positions with castling at hand, in which the king or the rook may stay put or swap.
var Starts960 = []string{
	"bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf - 2 9",
	"1r4kr/pppppppp/2n5/8/8/2N5/PPPPPPPP/1R4KR w HBhb - 0 1",
	"rk2r3/ppp2ppp/8/8/8/8/PPP2PPP/RK2R3 w EAea - 0 1",
	"3r1kr1/1pp2pp1/8/8/8/8/1PP2PP1/3R1KR1 b GDgd - 0 1",
}

// Position reads a FEN that must be good.
func Position(t testing.TB, fen string) board.Position {
	t.Helper()
	p, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Play plays moves in UCI notation, which must be legal, from a FEN.
func Play(t testing.TB, fen, moves string) *board.Game {
	t.Helper()
	game := board.NewGame(Position(t, fen))
	for text := range strings.FieldsSeq(moves) {
		m, err := game.Position().ParseMove(text)
		if err != nil {
			t.Fatal(err)
		}
		game.Play(m)
	}
	return game
}

// Games draws random games of up to so many plies from the given starts, or else from all of them.
func Games(maxPlies int, starts ...string) *rapid.Generator[*board.Game] {
	if len(starts) == 0 {
		starts = slices.Concat(Starts, Starts960)
	}
	return rapid.Custom(func(t *rapid.T) *board.Game {
		start, err := board.ParseFEN(rapid.SampledFrom(starts).Draw(t, "start"))
		if err != nil {
			t.Fatal(err)
		}
		seed := rapid.Uint64().Draw(t, "seed")
		// Counted down from the most, since rapid leans to small numbers and short games show little.
		return RandomGame(start, seed, maxPlies-rapid.IntRange(0, maxPlies).Draw(t, "plies short"))
	})
}

// RandomGame plays seeded moves, with a taste for the rare kinds, until plies are played or none is legal.
func RandomGame(start board.Position, seed uint64, plies int) *board.Game {
	game, random := board.NewGame(start), rand.New(rand.NewPCG(seed, 0))
	for range plies {
		moves := game.Position().Moves()
		if len(moves) == 0 {
			break
		}
		if rare := slices.DeleteFunc(slices.Clone(moves), isCommon); len(rare) > 0 && random.IntN(3) == 0 {
			moves = rare
		}
		game.Play(moves[random.IntN(len(moves))])
	}
	return game
}

func isCommon(m board.Move) bool {
	return !m.IsCastling() && !m.IsEnPassant() && m.Promotion() == board.NoKind
}

// Spell returns a game's start and moves as an engine takes them, and whether it is of Chess960.
func Spell(game *board.Game) (fen string, moves []string, chess960 bool) {
	start := game.PositionAt(0)
	for _, m := range game.Moves() {
		moves = append(moves, m.UCI(start.NeedsChess960()))
	}
	return start.FEN(), moves, start.NeedsChess960()
}

// Rearrange returns p with the pieces on the given squares changed at random:
// enemies come and go, their king may move, and the mover's pieces change kind
// or go. It returns false if the result is not a valid position.
func Rearrange(p board.Position, squares board.Bitboard, seed uint64) (board.Position, bool) {
	random := rand.New(rand.NewPCG(seed, 1))
	for s := range (squares &^ p.OfKind(board.King) &^ p.CastlingRooks()).Squares() {
		kind, side := board.Pawn+board.Kind(random.IntN(5)), p.Turn().Other()
		if kind == board.Pawn && board.BackRanks.Has(s) {
			kind = board.Knight
		}
		if p.Side(p.Turn()).Has(s) {
			side = p.Turn()
		}
		switch roll := random.IntN(12); {
		case p.At(s) != board.NoPiece && roll < 4:
			board.Place(&p.Layout, s, board.NoPiece)
		case p.At(s) != board.NoPiece && roll < 7, roll == 0 && p.Side(side).Count() < 16:
			board.Place(&p.Layout, s, board.NewPiece(side, kind))
		}
	}
	king, refuge := p.King(p.Turn().Other()), board.Square(random.IntN(64))
	if squares.Has(king) && (squares &^ p.Occupied()).Has(refuge) {
		board.Place(&p.Layout, refuge, p.At(king))
		board.Place(&p.Layout, king, board.NoPiece)
	}
	valid, err := board.ParseFEN(p.FEN())
	return valid, err == nil
}
