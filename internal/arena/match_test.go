package arena

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/frozen"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/pgn"
	"github.com/swarmchess/swarmchess/internal/player"
	"github.com/swarmchess/swarmchess/internal/rating"
)

func TestTheRefereeEndsGames(t *testing.T) {
	shuffle := strings.Fields("g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8")
	const worn = "4k3/7r/8/8/8/8/R7/4K3 w - - 99 80"
	random := must(player.Parse("random"))
	for _, c := range []struct {
		opening Opening
		rules   Rules
		result  string
		ending  Ending
		plies   int
	}{
		{Opening{Moves: strings.Fields("f2f3 e7e5 g2g4 d8h4")}, Rules{MaxPlies: 4}, BlackWins, Checkmate, 4},
		{Opening{FEN: "7k/5Q2/8/8/8/8/8/K7 b - -"}, Rules{PlayOn: true}, Draw, Stalemate, 0},
		{Opening{FEN: "7k/8/8/8/8/8/6q1/7K w - -"}, Rules{}, Draw, DeadMaterial, 1},
		{Opening{Moves: shuffle}, Rules{}, Draw, Repetition, 8},
		{Opening{Moves: shuffle}, Rules{PlayOn: true, MaxPlies: 10}, Draw, PlyCap, 10},
		{Opening{FEN: worn}, Rules{}, Draw, FiftyMoves, 1},
		{Opening{FEN: worn}, Rules{PlayOn: true, MaxPlies: 2}, Draw, PlyCap, 2},
		{Opening{FEN: "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - -"}, Rules{PlayOn: true}, Draw, PlyCap, DefaultPlayOnPlies},
	} {
		r := must(Game{White: random, Black: random, Opening: c.opening, Rules: c.rules}.Play(t.Context(), player.NewPool(job.Host{})))
		if r.Result != c.result || r.Ending != c.ending || len(r.Moves) != c.plies {
			t.Errorf("%+v: %s by %s after %d plies", c, r.Result, r.Ending, len(r.Moves))
		}
	}
}

func TestTheSeedDecidesAMatchWhateverTheWorkers(t *testing.T) {
	m := Match{
		A: must(player.Parse("paper-threat")), B: must(player.Parse("stockfish:depth=1,pick=2-3")), Games: 6, Seed: 1, Rules: Rules{MaxPlies: 40},
		Openings: []Opening{{}, BuiltinOpenings()[0], {FEN: "1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w GBgb -", Moves: []string{"e1g1"}}},
	}
	play := func(r job.Runner) (text string) {
		s := must(m.Play(t.Context(), r, func(p Played) error {
			text += must(p.PGN("test", time.Time{})).String()
			return nil
		}))
		if len(s.Faults) > 0 || !strings.HasPrefix(s.B.Engine, "Stockfish") || s.A.Engine != "" {
			t.Errorf("the summary is\n%s", s)
		}
		return text
	}
	one := newRunner(t, 1)
	first := play(one)
	if second := play(newRunner(t, 2)); second != first {
		t.Errorf("one worker played\n%s\nand two played\n%s", first, second)
	}
	if m.Seed++; strings.Contains(play(one), first[strings.Index(first, "1. "):][:200]) {
		t.Error("another seed played the same game")
	}
	games := 0
	for g, err := range pgn.Read(strings.NewReader(first)) {
		if err != nil || (g.Tag("White") == m.A.Name) != (games%2 == 0) || g.Chess960 != (games >= 4) {
			t.Fatalf("game %d reads back as %v, %v", games+1, g, err)
		}
		games++
	}
	if games != m.Games {
		t.Errorf("the PGN holds %d games", games)
	}
}

func TestFixedColoursTakeANewOpeningEachGame(t *testing.T) {
	m := Match{A: player.Spec{Name: "a"}, Openings: BuiltinOpenings(), Colours: AlwaysBlack}
	for i := range 3 {
		if g := m.Game(i); g.Black.Name != "a" || !reflect.DeepEqual(g.Opening, m.Openings[i]) {
			t.Errorf("game %d = %+v", i, g)
		}
	}
}

func TestAnSPRTStopsAtAWholePair(t *testing.T) {
	m := Match{A: must(player.Parse("paper-threat")), B: must(player.Parse("random")), Games: 2000, SPRT: &rating.SPRT{Elo1: 50, Alpha: 0.05, Beta: 0.05}}
	s := must(m.Play(t.Context(), newRunner(t, 2), nil))
	if s.SPRT.Verdict != rating.AcceptElo1 || s.Games%2 != 0 || s.Games == m.Games || !s.Complete {
		t.Errorf("the summary is\n%s", s)
	}
}

func TestTheFormOfResults(t *testing.T) {
	tournament := Tournament{Players: []player.Spec{{Name: "a"}, {Name: "b"}}, Pairing: Match{Games: 24, Seed: 7}}
	m := tournament.matches()[0]
	m.SPRT = &rating.SPRT{Elo1: 10, Alpha: 0.05, Beta: 0.05}
	tally := NewTally(m)
	for i := m.Games - 1; i >= 0; i-- { // any order will do
		r := []Record{{Result: WhiteWins, Ending: Checkmate}, {Result: Draw, Ending: Stalemate}, {Result: BlackWins, Ending: Checkmate}}[i*i/5%3]
		if i == 0 {
			r.Ending, r.Fault = Hang, "b, as black, hung and was killed"
		}
		r.Moves, r.Engines[m.SideOfA(i).Other()] = slices.Repeat([]string{"e2e4"}, i/4), "Engine\x1b 1"
		tally.Add(i, r)
	}
	standings := tournament.standings([]*Tally{tally})
	frozen.Golden(t, "testdata/results.txt", tally.Summary().String()+"\n"+standings.String())
	frozen.Check(t, "testdata/standings-v1.json", &Standings{})
	frozen.Check(t, "testdata/rated-standings-v1.json", &Standings{})
}

func TestTheFormOfAJob(t *testing.T) {
	frozen.Check(t, "testdata/game-job-v1.json", &struct {
		Game   Game   `json:"game"`
		Record Record `json:"record"`
	}{})
}

func TestATournamentIsItsMatches(t *testing.T) {
	random, runner := must(player.Parse("random")), newRunner(t, 2)
	for gauntlet, pairings := range map[bool]int{false: 6, true: 3} {
		tournament := Tournament{
			Players: []player.Spec{must(player.Parse("paper-threat")), random, random, must(player.Parse("paper-base"))}, Gauntlet: gauntlet,
			Pairing: Match{Games: 3, Seed: 3, Openings: BuiltinOpenings(), Rules: Rules{MaxPlies: 100}},
		}
		s := must(tournament.Play(t.Context(), runner, nil))
		if len(s.Matches) != pairings || s.Games != 3*pairings || !s.Complete {
			t.Fatalf("the standings are\n%s", s)
		}
		for i, m := range tournament.matches() {
			if alone := must(m.Play(t.Context(), runner, nil)); !reflect.DeepEqual(alone, s.Matches[i]) {
				t.Errorf("alone:\n%s\nin the tournament:\n%s", alone, s.Matches[i])
			}
		}
		for i, p := range s.Players {
			total := 0.0
			for j, points := range s.Crosstable[i] {
				if points != nil {
					if total += *points; *points+*s.Crosstable[j][i] != 3 {
						t.Errorf("players %d and %d do not share 3 points in\n%s", i+1, j+1, s)
					}
				}
			}
			if total != p.Points || i > 0 && p.Score.Value > s.Players[i-1].Score.Value {
				t.Errorf("row %d is wrong in\n%s", i+1, s)
			}
		}
	}
}

func TestAChainIsRatedFromItsRung(t *testing.T) {
	chain := Tournament{
		Players:    []player.Spec{{Name: "lost"}, {Name: "weak"}, {Name: "fair"}, must(player.Parse("stockfish:skill=0"))},
		Neighbours: 1, Pairing: Match{Games: 40, Rules: Rules{MoveTimeout: time.Second}},
	}
	play := func() Standings {
		var tallies []*Tally
		for n, m := range chain.matches() {
			tally := NewTally(m)
			for i := range m.Games { // A loses all of the first match, and three games in four of the others
				if aWins := n > 0 && i%4 == 0; aWins == (m.SideOfA(i) == board.White) {
					tally.Add(i, Record{Result: WhiteWins, Ending: Checkmate})
				} else {
					tally.Add(i, Record{Result: BlackWins, Ending: Checkmate})
				}
			}
			tallies = append(tallies, tally)
		}
		return chain.standings(tallies)
	}
	frozen.Golden(t, "testdata/chain.txt", play().String())
	if chain.Pairing.Rules.MaxPlies = 100; play().Scale != "" {
		t.Error("a rung is an anchor under other rules than the ladder's")
	}
	chain.Anchors = map[int]float64{1: 0}
	if s := play(); s.Scale != GivenScale || s.Players[0].Anchor || s.Players[0].Rating.String() != "382 (238 to 525)" {
		t.Errorf("with an anchor given:\n%s", s)
	}
}

func TestTheBuiltinOpeningsAreLevelAndDistinct(t *testing.T) {
	ends := map[uint64]bool{}
	for _, o := range BuiltinOpenings() {
		p := must(o.Game()).Position()
		if ends[p.Key()] = true; len(o.Moves) != 8 || p.InCheck() || board.Material(&p.Layout, board.White) != 0 {
			t.Errorf("opening %v", o.Moves)
		}
	}
	if len(ends) != 800 {
		t.Errorf("%d distinct openings, want 800", len(ends))
	}
}

func TestOpeningsFromFiles(t *testing.T) {
	load := func(text string, plies int) ([]Opening, error) {
		path := filepath.Join(t.TempDir(), "openings")
		return LoadOpenings(must(path, os.WriteFile(path, []byte(text), 0o666)), plies)
	}
	const mate = "[Event \"?\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n"
	if got, err := load(mate, 2); !reflect.DeepEqual(got, []Opening{{Moves: []string{"f2f3", "e7e5"}}}) {
		t.Errorf("a game cut to 2 plies gave %v, %v", got, err)
	}
	if _, err := load(mate, 0); err == nil || !strings.Contains(err.Error(), "already over") {
		t.Errorf("a finished game gave %v", err)
	}
	if got, err := load("\ufeff4k3/8/8/8/8/8/8/R3K3 b Q - id \"x\";\r\n", 0); !reflect.DeepEqual(got, []Opening{{FEN: "4k3/8/8/8/8/8/8/R3K3 b Q - 0 1"}}) {
		t.Errorf("EPD gave %v, %v", got, err)
	}
}
