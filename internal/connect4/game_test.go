package connect4

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func anyTeam() *rapid.Generator[Team] {
	return rapid.Custom(func(t *rapid.T) Team {
		activity := rapid.SliceOfN(rapid.SampledFrom([]float64{1, 0, 0.5, 10, 100}), 4, 4).Draw(t, "activity")
		return Team{rapid.SampledFrom([]Procedure{E1, D1}).Draw(t, "procedure"), [4]float64(activity)}
	})
}

func anySeries() *rapid.Generator[Series] {
	return rapid.Custom(func(t *rapid.T) Series {
		r := Standard(rapid.SampledFrom([]Variant{ConnectFour, Pathogen}).Draw(t, "game"))
		r.Rows, r.Cols = rapid.IntRange(1, 7).Draw(t, "rows"), rapid.IntRange(2, 7).Draw(t, "cols")
		r.Line, r.Scale = rapid.IntRange(2, r.Cols).Draw(t, "line"), rapid.SampledFrom([]float64{1, 0.5, 3}).Draw(t, "scale")
		r.First, r.Second = anyTeam().Draw(t, "first"), anyTeam().Draw(t, "second")
		if r.Game == Pathogen {
			r.Kill = rapid.SampledFrom([]Kill{KillLone, KillAny}).Draw(t, "kill")
			r.Directions = rapid.SampledFrom([]Directions{Horizontal, AllDirections}).Draw(t, "directions")
		}
		return Series{r, 3, rapid.Uint64().Draw(t, "seed")}
	})
}

// hasLine tries every line of the cylinder.
func hasLine(f Frame, side Side) bool {
	r := f.Rules
	for i := range r.Rows * r.Cols {
		for _, d := range [][2]int{{1, 0}, {0, 1}, {1, 1}, {r.Cols - 1, 1}} {
			n := 0
			for row := i / r.Cols; n < r.Line && row < r.Rows && f.Board[row][(i+n*d[0])%r.Cols] == side; row += d[1] {
				n++
			}
			if n == r.Line && (d[1] == 0 || r.Directions != Horizontal) {
				return true
			}
		}
	}
	return false
}

func TestAGameEndsWhenItsRulesSay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, err := anySeries().Draw(t, "series").Watch(func(f Frame) error {
			cells := slices.Concat(f.Board...)
			full, winner := !slices.Contains(cells, Nobody), Nobody
			cleared := !slices.Contains(cells, pathogen) && len(f.Drops) > 0 && f.Drops[len(f.Drops)-1].Kills > 0
			switch {
			case hasLine(f, First):
				winner = First
			case f.Rules.Game == ConnectFour && hasLine(f, Second), f.Rules.Game == Pathogen && (full || cleared):
				winner = Second
			}
			if f.Winner != winner || f.Over != (full || winner != Nobody) {
				t.Fatalf("over is %v with winner %d, want winner %d:\n%s", f.Over, f.Winner, winner, Screen{}.Draw(f))
			}
			for _, c := range f.Line {
				if f.Board[c.Row][c.Col] != winner {
					t.Fatalf("the line %v is not the winner's:\n%s", f.Line, Screen{}.Draw(f))
				}
			}
			if team := []Team{f.Rules.First, f.Rules.Second}[(f.Turn-1)%2]; team.Procedure == D1 && len(f.Drops) != 1 {
				t.Fatalf("D1 dropped %v", f.Drops)
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	})
}

// setUp stacks columns, each written from the bottom up in x and o.
func setUp(rules Rules, columns ...string) *teamGame {
	rules.Cols = len(columns)
	g := newGame(rules).(*teamGame)
	g.restart(1, 0)
	for col, checkers := range columns {
		for _, checker := range checkers {
			g.board.push(col, Side(strings.IndexRune(".xo", checker)))
		}
	}
	return g
}

func TestChancesFollowTheSensors(t *testing.T) {
	for team, want := range map[string][]float64{
		// The last column is full, and lies left of the first.
		"s=2,sL=4":                {8, 4, 1, 2, 0},
		"twobit=5":                {100, 5, 1, 5, 0},
		"f00=0,f10=0,f01=0,f11=0": {1, 1, 1, 1, 0},
	} {
		rules := Standard(ConnectFour)
		rules.First = mustParse(t, team)
		g := setUp(rules, "x", "xo", "", "ox", "ooxox")
		g.playTurn()
		total := want[0] + want[1] + want[2] + want[3]
		for col, got := range g.frame().Chances {
			if got != want[col]/total {
				t.Errorf("%s: column %d has chance %v, want %v/%v", team, col, got, want[col], total)
			}
		}
	}
}

func TestKillsAndCollapses(t *testing.T) {
	for _, c := range []struct {
		kill          Kill
		before        string
		mover         Side
		after, beside string
		winner        Side
	}{
		{KillLone, "o", pathogen, "x", "", Nobody},
		{KillLone, "xo", pathogen, "xx", "", Nobody},
		{KillLone, "oo", pathogen, "oox", "", Nobody},
		{KillAny, "oo", pathogen, "ox", "", Nobody},
		{KillLone, "x", immune, "xo", "", Nobody},
		{KillLone, "o", immune, "oo", "", Nobody}, // no pathogen, but none was removed
		{KillLone, "ooxxo", immune, "oooo", "x", Nobody},
		{KillLone, "xo", immune, "oo", "", immune},
	} {
		rules := Standard(Pathogen)
		rules.Line, rules.Kill = 2, c.kill
		g := setUp(rules, c.before, c.beside)
		g.mover = c.mover
		g.drop(0)
		after := ""
		for row := range g.board.heights[0] {
			after += string(".xo"[g.board.at(0, row)])
		}
		if after != c.after || g.winner != c.winner {
			t.Errorf("%+v: got %q and winner %d", c, after, g.winner)
		}
	}
}

func TestTheSeedAloneDecidesASeries(t *testing.T) {
	series := Series{Standard(ConnectFour), 3_500, 7}
	want := Tally{Outcomes{3500, 1933, 1558, 9}, 2132, 53055} // pinned, so that a seed means the same in every release
	for _, workers := range []int{1, 2, 9} {
		if got, err := series.Play(t.Context(), workers, nil); got != want || err != nil {
			t.Errorf("%d workers: %+v, %v; want %+v", workers, got, err, want)
		}
	}
	series.Games = 50
	watched, _ := series.Watch(func(Frame) error { return nil })
	if played, _ := series.Play(t.Context(), 2, nil); watched != played {
		t.Errorf("watched %+v, but played %+v", watched, played)
	}
}

func TestAnInterruptedSeriesKeepsItsGames(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tally, err := Series{Standard(ConnectFour), 1e9, 1}.Play(ctx, 2, func(done int) {
		if done > 0 {
			cancel()
		}
	})
	if !errors.Is(err, context.Canceled) || tally.Games == 0 || tally.Games != tally.First+tally.Second+tally.Ties {
		t.Errorf("got %+v, %v", tally, err)
	}
}

func TestPlayingAllocatesNothing(t *testing.T) {
	series := Series{Rules: Standard(Pathogen)}
	g := newGame(series.Rules)
	if n := testing.AllocsPerRun(3, func() { series.playBatch(g, 0, 2) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func BenchmarkSmallBoard(b *testing.B) {
	series := Series{Rules: Standard(ConnectFour)}
	g := newGame(series.Rules)
	for number := 0; b.Loop(); number++ {
		series.playBatch(g, number, number+1)
	}
}
