package evolve

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/swarm"
)

func mustPlan(t rapid.TB, s Settings) *plan {
	t.Helper()
	p, err := newPlan(s)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestEveryPointIsAGenomeThatHoldsItsValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := small(CMA)
		s.From = rapid.SampledFrom([]string{"", "paper-base", "paper-drives"}).Draw(t, "from")
		s.Scope = rapid.SampledFrom([]string{Team, Kinds, Pieces}).Draw(t, "scope")
		c := mustPlan(t, s).chromosome
		point := rapid.SliceOfN(rapid.Float64Range(-1, 2), c.size(), c.size()).Draw(t, "point")
		g := c.genome(point)
		if err := g.Validate(); err != nil {
			t.Fatal(err)
		}
		for id := range swarm.Identity(swarm.TeamSize) {
			genes := g.GenesOf(id, id.Kind())
			for i, gene := range c.Genes {
				if want := c.Value(point, slices.Index(c.Owners, c.ownerOf(id)), i); genes[gene.Name] != want {
					t.Fatalf("%v has %s %v, want %v", id, gene.Name, genes[gene.Name], want)
				}
			}
		}
	})
}

func TestARunFromAParentStartsAtThatParent(t *testing.T) {
	for _, name := range []string{"paper-threat", "paper-evolved", "paper-drives", "champion"} {
		s := small(CMA)
		s.From = name
		p := mustPlan(t, s)
		child := p.chromosome.genome(p.chromosome.start())
		for id := range swarm.Identity(swarm.TeamSize) {
			if got, want := child.GenesOf(id, id.Kind()), p.parent.GenesOf(id, id.Kind()); !reflect.DeepEqual(got, want) {
				t.Errorf("%s: %v starts with %v, want %v", name, id, got, want)
			}
		}
	}
}

func TestALearnedGenomeEvolvesTheTastesOfEachPiece(t *testing.T) {
	s := small(CMA)
	s.From = genomes.Default
	columns := mustPlan(t, s).chromosome.columns()
	for name, want := range map[string]bool{
		"king.caution": true, "h-pawn.boldness": true, "king.radius": false, "king.consults": false, "king.whim": false, "king.opening_whim": false,
	} {
		if slices.Contains(columns, name) != want {
			t.Errorf("%s evolves: %v, want %v", name, !want, want)
		}
	}
}

func TestThePaperPresetIsThePapers(t *testing.T) {
	s := Defaults(Paper)
	s.Warmups = []string{"2:random"}
	p := mustPlan(t, s)
	if radius := p.chromosome.Genes[0]; p.chromosome.size() != 13 || radius.Min != 2 || radius.Max != 7 || s.Generations*s.Population*s.Games != 5_000_000 {
		t.Errorf("%+v with the genes %+v", s, p.chromosome.Genes)
	}
	if name := p.opponentOf(1).Name; name != "random" {
		t.Errorf("the warm-up is against %s", name)
	}
	for generation, want := range map[int]int{2: 0, 26: 0, 27: 1, 501: 19, 9999: 20} {
		if got := *p.opponentOf(generation).Engine.Skill; got != want {
			t.Errorf("generation %d has skill %d, want %d", generation, got, want)
		}
	}
	if m := p.match(p.opponent, 2); m.SideOfA(0) != board.Black || m.Openings != nil || !m.Rules.PlayOn {
		t.Errorf("its games are %+v", m)
	}
}

func TestBadSettingsNameTheirCause(t *testing.T) {
	for want, spoil := range map[string]func(*Settings){
		"nearest: capture":      func(s *Settings) { s.Genes = []string{"captur"} },
		"GENERATIONS:PLAYER":    func(s *Settings) { s.Warmups = []string{"paper-base"} },
		"--from":                func(s *Settings) { s.Mind = "learned" },
		"has a rules mind":      func(s *Settings) { s.Mind, s.From = "drives", "paper-base" },
		"team or kinds":         func(s *Settings) { s.Scope = "all" },
		"margin is NaN":         func(s *Settings) { s.Margin = math.NaN() },
		"population times":      func(s *Settings) { s.Population, s.Games = MaxPopulation, MaxGames },
		"step is for the cma":   func(s *Settings) { s.Preset, s.Step = Paper, 0.1 },
		"is not a shipped one ": func(s *Settings) { s.Opponent = "nobody" },
	} {
		s := small(CMA)
		spoil(&s)
		if _, err := newPlan(s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFitnessIsTheResultAndAMarginOfMaterial(t *testing.T) {
	// White leads by 0, 0, 1 and 1 pawns: half a pawn on average.
	moves, lead := strings.Fields("e2e4 d7d5 e4d5 g8f6"), 0.5/10.5
	for _, c := range []struct {
		result, aim string
		side        board.Color
		want        float64
	}{
		{arena.Draw, Score, board.White, 0.5 + 0.2*lead}, {arena.Draw, Wins, board.Black, -0.2 * lead},
		{arena.BlackWins, Score, board.Black, 1 - 0.2*lead}, {arena.BlackWins, Wins, board.Black, 1.2}, {arena.BlackWins, Wins, board.White, 0.2 * lead},
	} {
		s, err := judge(arena.Opening{}, arena.Record{Result: c.result, Moves: moves}, c.side, c.aim)
		if got := s.fitness(Settings{Aim: c.aim, Margin: 0.2}); err != nil || math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%+v: fitness %v (%v)", c, got, err)
		}
	}
}
