package engine_test

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/notnil/chess"
	"pgregory.net/rapid"

	"github.com/swarmchess/swarmchess/engine"
	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/board/boardtest"
)

// newEngine returns an engine of a shipped genome, in a position.
func newEngine(t rapid.TB, name string, p engine.Position) *engine.Engine {
	t.Helper()
	genome, err := genomes.Shipped(name)
	if err != nil {
		t.Fatal(err)
	}
	e, err := engine.New(genome, 1)
	if err == nil {
		err = e.SetPosition(p)
	}
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestAnEngineDependsOnItsPositionAndNotOnHowItGotThere(t *testing.T) {
	used := newEngine(t, "paper-threat", engine.Position{})
	rapid.Check(t, func(t *rapid.T) {
		fen, moves, chess960 := boardtest.Spell(boardtest.Games(40).Draw(t, "game"))
		kept, fork := rapid.IntRange(0, len(moves)).Draw(t, "kept"), rapid.IntRange(0, len(moves)).Draw(t, "fork")
		given := slices.Clone(moves)
		err := errors.Join(
			used.SetPosition(engine.Position{FEN: fen, Moves: given, Chess960: chess960}),
			used.SetPosition(engine.Position{FEN: fen, Moves: given[:kept], Chess960: chess960}))
		clear(given) // the caller's slice is its own
		for _, move := range moves[kept:] {
			err = errors.Join(err, used.Play(move))
		}
		if err != nil || used.Play("a1a1") == nil || used.SetPosition(engine.Position{FEN: "bad"}) == nil ||
			used.SetPosition(engine.Position{FEN: fen, Moves: append(moves[:fork:fork], "a1a1"), Chess960: chess960}) == nil {
			t.Fatalf("a bad position was taken, or a good one gives %v", err)
		}
		fresh := newEngine(t, "paper-threat", engine.Position{FEN: fen, Moves: moves, Chess960: chess960})
		want, wantErr := fresh.Rank()
		if got, err := used.Rank(); !slices.Equal(got, want) || !errors.Is(err, wantErr) || used.FEN() != fresh.FEN() {
			t.Fatalf("in %s it ranks %v, want %v in %s", used.FEN(), got, want, fresh.FEN())
		}
	})
}

func TestBadInputIsNamed(t *testing.T) {
	e := newEngine(t, "random", engine.Position{})
	_, badGenome := engine.New(&genomes.Genome{Mind: "oracle"}, 1)
	for want, err := range map[string]error{
		`ply 2: "e2e4" is not a legal move`: e.SetPosition(engine.Position{Moves: []string{"e2e4", "e2e4"}}),
		`ply 1: "Nf3" is not a legal move`:  e.Play("Nf3"),
		`bad FEN "startpos"`:                e.SetPosition(engine.Position{FEN: "startpos"}),
		"the game is empty":                 e.SetGame(nil),
		"chess.NewGame":                     e.SetGame(&chess.Game{}),
		`mind is "oracle"`:                  badGenome,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTheChoiceIsAmongTheLegalMovesListed(t *testing.T) {
	const castling, mated = "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1", "R6k/8/6K1/8/8/8/8/8 b - - 0 1"
	for _, c := range []struct {
		position   engine.Position
		only, want string
	}{
		{engine.Position{}, "e2e5 nonsense H2H4", "h2h4"},
		{engine.Position{}, "e2e5", ""},
		{engine.Position{FEN: mated}, "", ""},
		{engine.Position{FEN: "7k/8/6Q1/8/8/8/8/K7 b - - 0 1"}, "", ""},
		{engine.Position{FEN: "7k/8/6K1/8/8/8/8/8 b - - 120 90"}, "", "h8g8"},
		{engine.Position{FEN: castling}, "e1h1", "e1g1"},
		{engine.Position{FEN: castling, Chess960: true}, "e1g1", "e1h1"},
		{engine.Position{FEN: "4k3/8/8/8/8/8/8/RK6 w Q - 0 1", Chess960: true}, "b1a1", "b1a1"},
		{engine.Position{FEN: "4k3/8/8/8/8/8/8/RK6 w Q - 0 1"}, "b1a1", ""},
	} {
		e, only := newEngine(t, "random", c.position), strings.Fields(c.only)
		choice, chooseErr := e.Choose(only...)
		ranked, rankErr := e.Rank(only...)
		trace, explainErr := e.Explain(only...)
		for _, err := range []error{chooseErr, rankErr, explainErr} {
			if errors.Is(err, engine.ErrNoMove) != (c.want == "") {
				t.Errorf("%q in %+v gives the error %v", c.only, c.position, err)
			}
		}
		if choice.Move != c.want || trace.Move != c.want || len(trace.Pieces) == 0 || c.want != "" && !slices.Equal(ranked, []engine.Choice{choice}) {
			t.Errorf("%q in %+v gives %v, %v and %q, want %q", c.only, c.position, choice, ranked, trace.Move, c.want)
		}
	}
}

func TestSetGameTakesTheStartAndEveryKindOfMove(t *testing.T) {
	start, _ := chess.FEN("4k3/1P1p4/8/4P3/8/8/8/4K2R b K - 0 7")
	game, e := chess.NewGame(start), newEngine(t, "random", engine.Position{})
	err := errors.Join(game.MoveStr("d5"), game.MoveStr("exd6"), game.MoveStr("Kd8"), game.MoveStr("b8=N"), game.MoveStr("Kc8"), game.MoveStr("O-O"), e.SetGame(game))
	if want := "1Nk5/8/3P4/8/8/8/8/5RK1 b - - 2 10"; err != nil || e.FEN() != want {
		t.Errorf("got %s, %v, want %s", e.FEN(), err, want)
	}
}

func TestTheSeedDrawsTheLots(t *testing.T) {
	e, moves := newEngine(t, "random", engine.Position{}), map[string]bool{}
	for seed := range uint64(300) {
		e.SetSeed(seed)
		choice, _ := e.Choose()
		moves[choice.Move] = true
	}
	if len(moves) != 20 {
		t.Errorf("300 seeds give %d first moves, want all 20", len(moves))
	}
}

func TestAMoveOfAShippedGenomeAllocatesNothing(t *testing.T) {
	p := engine.Position{Moves: strings.Fields("e2e4 d7d5 g1f3")}
	for _, name := range genomes.Names() {
		e := newEngine(t, name, p)
		if allocations := testing.AllocsPerRun(10, func() {
			_, _ = e.SetPosition(engine.Position{Moves: p.Moves[:1]}), e.SetPosition(p)
			_, _ = e.Choose()
		}); allocations != 0 {
			t.Errorf("%s allocates %v times a move", name, allocations)
		}
	}
}

func TestEnginesOfOneGenomePlayAlikeAtOnce(t *testing.T) {
	var games [3]string
	var group sync.WaitGroup
	for i := range games {
		group.Go(func() {
			e, err := engine.New(nil, 7)
			for ply := 0; ply < 12 && err == nil; ply++ {
				choice, _ := e.Choose()
				games[i], err = games[i]+choice.Move, e.Play(choice.Move)
			}
		})
	}
	if group.Wait(); games[0] == "" || games[0] != games[1] || games[0] != games[2] {
		t.Errorf("the games are %q", games)
	}
}

func TestTheChampionNeverMissesAMateInOne(t *testing.T) {
	fens := []string{
		"6nb/5Ppk/7p/8/8/8/8/K7 w - - 0 1", // by becoming a knight
		"7k/8/6K1/8/8/8/8/R7 w - - 99 90",  // on the last move before a draw
	}
	for seed := uint64(0); len(fens) < 150; seed++ {
		game := boardtest.RandomGame(board.Start(), seed, 150)
		for ply := range game.Moves() {
			if p := game.PositionAt(ply); ply%3 == 0 && slices.ContainsFunc(p.Moves(), func(m board.Move) bool { return mates(p, m) }) {
				fens = append(fens, p.FEN())
			}
		}
	}
	e := newEngine(t, genomes.Default, engine.Position{})
	for i, fen := range fens {
		e.SetSeed(uint64(i))
		err := e.SetPosition(engine.Position{FEN: fen})
		choice, _ := e.Choose()
		p := boardtest.Position(t, fen)
		if m, _ := p.ParseMove(choice.Move); err != nil || !mates(p, m) || !choice.Mates {
			t.Errorf("in %s it plays %+v (%v), want mate", fen, choice, err)
		}
	}
}

func mates(p board.Position, m board.Move) bool {
	p.Play(m)
	return p.InCheck() && !p.CanMove()
}
