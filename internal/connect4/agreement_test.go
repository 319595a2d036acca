package connect4

import (
	"math"
	"testing"
)

func mustParse(t *testing.T, text string) Team {
	t.Helper()
	team, err := ParseTeam(text)
	if err != nil {
		t.Fatal(err)
	}
	return team
}

func play(t *testing.T, rules Rules, games int) Tally {
	t.Helper()
	tally, err := Series{rules, games, 1}.Play(t.Context(), 2, nil)
	if err != nil || tally.Games != games {
		t.Fatalf("played %d of %d games: %v", tally.Games, games, err)
	}
	return tally
}

// checkShare allows 3.5 standard errors of the two samples together. An exact figure has infinitely many games.
func checkShare(t *testing.T, what any, count, games int, want, wantGames float64) {
	t.Helper()
	got := float64(count) / float64(games)
	allowed := 3.5 * math.Sqrt(max(want*(1-want), 0.002)*(1/float64(games)+1/wantGames))
	if math.Abs(got-want) > allowed {
		t.Errorf("%v: %.4f of %d games, want %.4f ± %.4f", what, got, games, want, allowed)
	}
}

// The figures in the tests of this file come from a separate program, written from the same rules.
func TestRandomPlayMatchesAnIndependentSimulation(t *testing.T) {
	for _, c := range []struct {
		first, second     Procedure
		rows, cols, games int
		scale, f1, of     float64
		ties, opener      float64 // where known
	}{
		{E1, E1, 5, 6, 40_000, 1, 0.559, 400_000, 0.0022, 0.615},
		{D1, E1, 5, 6, 20_000, 1, 0.581, 400_000, 0, 0},
		{E1, D1, 5, 6, 20_000, 1, 0.550, 400_000, 0, 0},
		{D1, D1, 5, 6, 20_000, 1, 0.586, 400_000, 0.0049, 0},
		{E1, E1, 10, 10, 10_000, 1, 0.548, 100_000, 0, 0.599},
		{E1, E1, 100, 100, 1_000, 1, 0.517, 5_000, 0, 0},
		{D1, E1, 5, 6, 5_000, 1.2, 0.406, 40_000, 0, 0},
		{E1, D1, 5, 6, 5_000, 1.2, 0.726, 40_000, 0, 0},
		{E1, E1, 5, 6, 5_000, 1.2, 0.573, 40_000, 0, 0},
	} {
		rules := Standard(ConnectFour)
		rules.First, rules.Second, rules.Rows, rules.Cols, rules.Scale = Random(c.first), Random(c.second), c.rows, c.cols, c.scale
		tally := play(t, rules, c.games)
		checkShare(t, c, tally.First, c.games, c.f1, c.of)
		if c.ties > 0 {
			checkShare(t, c, tally.Ties, c.games, c.ties, c.of)
		}
		if c.opener > 0 {
			checkShare(t, c, tally.OpenerWins, c.games, c.opener, 20_000)
		}
	}
}

func TestSensorsMatchAnIndependentSimulation(t *testing.T) {
	const games = 4_000
	for _, c := range []struct {
		side  Side
		of    float64
		at    []float64
		want  []float64
		teams func(w float64) (first, second Team)
	}{
		{First, 50_000, []float64{1, 2, 5, 10, 20, 50, 100}, []float64{.558, .563, .609, .661, .713, .753, .769},
			func(w float64) (Team, Team) { return Sensors(w, 1), Random(E1) }},
		{First, 20_000, []float64{1, 10, 100}, []float64{.555, .639, .744},
			func(w float64) (Team, Team) { return Sensors(w, 1), Sensors(1, 10) }},
		{First, 20_000, []float64{1, 10, 100}, []float64{.450, .486, .492},
			func(w float64) (Team, Team) { return Sensors(1, w), Sensors(10, 1) }},
		{First, 20_000, []float64{1, 10, 100}, []float64{.460, .562, .753},
			func(w float64) (Team, Team) { return Sensors(w, 1), Sensors(10, 1) }},
		{First, 20_000, []float64{1, 10, 100}, []float64{.667, .644, .646},
			func(w float64) (Team, Team) { return Sensors(10, 1), Sensors(1, w) }},
		{First, 100_000, []float64{20}, []float64{.437},
			func(w float64) (Team, Team) { return Sensors(2, w), Sensors(w, 2) }},
		{Second, 50_000, []float64{1, 10, 20, 50, 100}, []float64{.511, .489, .478, .474, .480},
			func(w float64) (Team, Team) { return Random(E1), TwoBit(w) }},
		{Second, 100_000, []float64{1, 2, 3, 4, 5, 6, 7, 8, 9}, []float64{.521, .493, .471, .456, .447, .444, .439, .434, .434},
			func(y float64) (Team, Team) { return Sensors(3, 7), Sensors(10-y, y) }},
	} {
		for i, w := range c.at {
			rules := Standard(ConnectFour)
			rules.First, rules.Second = c.teams(w)
			tally := play(t, rules, games)
			wins := map[Side]int{First: tally.First, Second: tally.Second}[c.side]
			checkShare(t, []Team{rules.First, rules.Second}, wins, games, c.want[i], c.of)
		}
	}
}

func TestPathogensMatchAnIndependentSimulation(t *testing.T) {
	const games = 200
	for _, c := range []struct {
		kill       Kill
		directions Directions
		wins       map[int]float64
	}{
		{KillLone, Horizontal, map[int]float64{4: 1, 8: .89, 14: .40, 20: .05}},
		{KillLone, AllDirections, map[int]float64{14: .81, 18: .35}},
		{KillAny, Horizontal, map[int]float64{14: .77, 20: .26}},
		{KillAny, AllDirections, map[int]float64{14: .96, 18: .71}},
	} {
		for line, want := range c.wins {
			rules := Standard(Pathogen)
			rules.Line, rules.Kill, rules.Directions = line, c.kill, c.directions
			checkShare(t, rules, play(t, rules, games).First, games, want, 1_000)
		}
	}
}

func TestTicTacToe(t *testing.T) {
	want := Enumeration{Counted: Outcomes{255_168, 131_184, 77_904, 46_080}, Weighted: Outcomes{1260, 737, 363, 160}}
	if got := EnumerateTicTacToe(); got != want {
		t.Errorf("enumerated %+v, want %+v", got, want)
	}
	tally := play(t, Standard(TicTacToe), 50_000)
	checkShare(t, "first", tally.First, tally.Games, 737.0/1260, math.Inf(1))
	checkShare(t, "ties", tally.Ties, tally.Games, 160.0/1260, math.Inf(1))
}

func TestAnE1TurnDropsABinomialNumber(t *testing.T) {
	const turns = 20_000
	rules := Standard(ConnectFour)
	rules.Cols = 10
	g := newGame(rules).(*teamGame)
	var counts [11]int
	for number := range turns {
		g.restart(1, number)
		g.playTurn()
		counts[len(g.drops)]++
	}
	for n, want := range []float64{.3487, .3874, .1937, .0574, .0112} {
		checkShare(t, n, counts[n], turns, want, math.Inf(1))
	}
}
