package genomes_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/mind/mindtest"
	"github.com/swarmchess/swarmchess/swarm"
)

func TestAPieceOutranksItsKindAndAKindTheTeam(t *testing.T) {
	const queenKnight, kingKnight, aPawn = 6, 7, 8
	g := parse(t, sample(t, "rules-v1.yaml"))
	delete(g.Genes, "ordering")
	for _, c := range []struct {
		id            swarm.Identity
		kind          swarm.Kind
		radius, nerve float64
	}{{aPawn, swarm.Pawn, 3, 2}, {aPawn, swarm.Knight, 5, 1}, {queenKnight, swarm.Knight, 5, 1}, {kingKnight, swarm.Knight, 1, 1}} {
		if genes := g.GenesOf(c.id, c.kind); genes["radius"] != c.radius || genes["nerve"] != c.nerve || len(genes) != 6 {
			t.Errorf("%v as a %v has %v, want all six genes, with radius %v and nerve %v", c.id, c.kind, genes, c.radius, c.nerve)
		}
	}
}

func TestArbitrationAndSilenceReachTheSwarm(t *testing.T) {
	// The capture bids 1.50 and the two other moves nothing.
	const genes = "version: 1\nmind: drives\ngenes: {capture: 1.5}\n"
	game := mindtest.Game(t, "7k/8/8/8/8/8/1r6/K7 w - - 0 1", "")
	wider := mindtest.Game(t, "7k/8/8/8/8/8/1n6/K7 w - - 0 1", "")
	for keys, want := range map[string]int{"": 1, "spread: 900": 1, "arbitration: proportional": 1, "arbitration: proportional\nspread: 900": 3} {
		team, _ := parse(t, genes+keys).Swarm()
		chosen := map[swarm.Move]bool{}
		for seed := range uint64(100) {
			choice, _ := team.Choose(wider, seed)
			chosen[choice.Move] = true
		}
		if len(chosen) != want {
			t.Errorf("with %q it plays %v, want %d different moves", keys, chosen, want)
		}
	}
	for keys, want := range map[string]bool{"": true, "silent: true": false} {
		team, _ := parse(t, genes+keys).Swarm()
		if signal := team.Explain(game, 1).Pieces[0].Signal; (signal != nil) != want {
			t.Errorf("with %q the king signals %v", keys, signal)
		}
	}
}

func TestAnyTextAndGeneReadBack(t *testing.T) {
	text := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune(" \t\n\r:#-\"'\\a1~\u0085\u2028\ufeff"))))
	rapid.Check(t, func(t *rapid.T) {
		want := &genomes.Genome{
			Mind: "drives", Description: text.Draw(t, "description"), Origin: genomes.Origin{Command: text.Draw(t, "command"), Parents: []string{text.Draw(t, "parent")}},
			Genes: genomes.Genes{"capture": rapid.Float64Range(-100, 100).Draw(t, "capture")},
		}
		written, err := want.Encode()
		if got, readErr := genomes.Parse(written); err != nil || readErr != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%#v is written as %q (%v), and read as %#v (%v)", want, written, err, got, readErr)
		}
	})
}

func TestEveryShippedGenomeLoadsUnderItsNameAsTheCallersOwn(t *testing.T) {
	names := genomes.Names()
	for _, level := range genomes.Levels() {
		names = append(names, level.Name)
	}
	for _, name := range names {
		g, err := genomes.Load(strings.ToUpper(name))
		if err != nil || g.Name != name || g.Validate() != nil || !genomes.IsShipped(name) {
			t.Fatalf("%s loads as %+v, %v", name, g, err)
		}
		g.Genes["radius"], g.Pieces["king"] = 99, genomes.Genes{"radius": 99}
		if _, err := g.Encode(); err == nil {
			t.Errorf("%s with radius 99 was written", name)
		}
		if again, _ := genomes.Shipped(name); again.Validate() != nil {
			t.Errorf("a change to one copy of %s reached the next", name)
		}
	}
}

func TestLoad(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my own.yaml")
	if _, err := genomes.Load(path); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), "paper-base") {
		t.Errorf("a missing file gives %v, want the shipped names", err)
	}
	for text, want := range map[string]string{"version: 1\nmind: rules": "my own", "version: 9": ""} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if g, err := genomes.Load(path); want != "" && (err != nil || g.Name != want) || want == "" && (err == nil || !strings.Contains(err.Error(), path)) {
			t.Errorf("%q gives %+v, %v, want the file's name in either", text, g, err)
		}
	}
	if g, err := genomes.Load(""); err != nil || g.Name != genomes.Default {
		t.Errorf("no name gives %v, want the default genome", err)
	}
}
