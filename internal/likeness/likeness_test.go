package likeness

import (
	"context"
	"errors"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmchess/swarmchess/internal/board"
)

const (
	six = "8/8/7k/4pPp1/3pP1P1/2pP3K/2P5/7B w - -"
	ten = "8/1k6/1Pp1K3/2Pp4/3P4/8/8/8 w - -"
	// sixTurned is position 6 mirrored, with its colours swapped.
	sixTurned = "b7/5p2/k3pP2/1p1pP3/1PpP4/K7/8/8 b - -"
)

func portrait(t *testing.T, fen string) *Portrait {
	t.Helper()
	position, err := board.ParseFEN(fen)
	if err != nil {
		t.Fatal(err)
	}
	return Portray(&position, 1)
}

func read(t *testing.T, text string) []Candidate {
	t.Helper()
	candidates, faults, err := ReadCandidates(t.Context(), strings.NewReader(text))
	if err != nil || len(faults) > 0 {
		t.Fatal(err, faults)
	}
	return candidates
}

func TestSixMapsOntoTen(t *testing.T) {
	var got []string
	for _, pair := range Map(portrait(t, six), portrait(t, ten)) {
		got = append(got, pair.From+"-"+pair.To)
	}
	want := []string{"e5-c6", "f5-b6", "h3-e6", "h6-b7"}
	if len(got) < len(want) || !slices.Equal(slices.Sorted(slices.Values(got[:len(want)])), want) {
		t.Errorf("the mapping is %v, want it to begin with %v", got, want)
	}
}

func TestATurnedPositionIsAlikeInEveryWay(t *testing.T) {
	a, b := portrait(t, six), portrait(t, sixTurned)
	if alike, surface := Between(a, b), Surface(&a.position, &b.position); alike < 0.999999 || surface != 1 {
		t.Errorf("likeness %v and surface %v, want 1", alike, surface)
	}
}

func TestRolesSeeThroughLooks(t *testing.T) {
	query, relative, decoy := portrait(t, six), portrait(t, ten), portrait(t, "8/8/5p1k/4pPp1/3pP1P1/2pP3K/2P5/7B w - -")
	if got := Surface(&query.position, &decoy.position); math.Abs(got-12.0/13) > 1e-9 {
		t.Errorf("one more pawn leaves a surface of %v, want 12/13", got)
	}
	if near, far := Between(query, relative), Between(query, decoy); near < 0.8 || far > 0.4 {
		t.Errorf("likeness is %v to the relative and %v to the decoy", near, far)
	}
}

func TestBareKingsCanBeCompared(t *testing.T) {
	bare := portrait(t, "k7/8/8/8/8/8/8/7K w - -")
	if alike := Between(bare, portrait(t, six)); !(alike >= 0 && alike < 0.1) || Map(bare, portrait(t, six)) == nil {
		t.Errorf("likeness %v, or a mapping that is not a list", alike)
	}
}

func TestAssignFindsTheBestOfAllPermutations(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(0, 6).Draw(t, "n")
		gains := rapid.SliceOfN(rapid.SliceOfN(rapid.Float64Range(0, 9), n, n), n, n).Draw(t, "gains")
		var best func(row, used int) float64
		best = func(row, used int) (most float64) {
			for column := range n {
				if used&(1<<column) == 0 {
					most = max(most, gains[row][column]+best(row+1, used|1<<column))
				}
			}
			return most
		}
		sum, used := 0.0, 0
		for row, column := range assign(gains) {
			sum, used = sum+gains[row][column], used|1<<column
		}
		if used != 1<<n-1 || math.Abs(sum-best(0, 0)) > 1e-9 {
			t.Fatalf("columns %b give %v, want all and %v", used, sum, best(0, 0))
		}
	})
}

func TestASearchIsTheSameOnAnyWorkers(t *testing.T) {
	families, err := os.ReadFile("testdata/families.epd")
	if err != nil {
		t.Fatal(err)
	}
	candidates := read(t, string(families)+sixTurned+` id "turned";`+"\n"+six+` id "itself";`)
	one, _ := Search{Seed: 1, Best: 5, Workers: 1}.Run(t.Context(), portrait(t, six), candidates)
	many, _ := Search{Seed: 1, Best: 5, Workers: 4}.Run(t.Context(), portrait(t, six), candidates)
	if len(one) != 5 || !reflect.DeepEqual(one, many) {
		t.Fatalf("one worker finds %v, and four %v", one, many)
	}
	if !one[0].Same || one[0].ID != "itself" || one[1].Same || one[1].ID != "turned" || !strings.HasPrefix(one[2].ID, "protected-passer") {
		t.Errorf("the best are %q, %q and %q", one[0].ID, one[1].ID, one[2].ID)
	}
}

func TestAGameGivesEachPositionOnceAndOneMatch(t *testing.T) {
	candidates := read(t, "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n1. e4 c5 *\n")
	if len(candidates) != 9 {
		t.Fatalf("%d positions, want 9", len(candidates))
	}
	matches, _ := Search{Seed: 1, Best: 10}.Run(t.Context(), portrait(t, "2k5/ppp5/3b4/8/7q/8/PP3PP1/R2Q1RK1 b - -"), candidates)
	if len(matches) != 2 || matches[0].ID != "game 1, move 4 for white" || matches[1].ID != "game 2, move 2 for white" {
		t.Errorf("got %+v", matches)
	}
}

func TestAnInterruptEndsReadingAndSearching(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, _, reading := ReadCandidates(ctx, strings.NewReader(six))
	_, searching := Search{Best: 1}.Run(ctx, portrait(t, six), read(t, ten))
	if !errors.Is(reading, context.Canceled) || !errors.Is(searching, context.Canceled) {
		t.Errorf("got %v and %v", reading, searching)
	}
}

func TestAnIDCannotSteerTheTerminal(t *testing.T) {
	match := Match{ID: "a\x1b[2J\rb", Same: true}
	if got := match.Text(); got != "a [2J b: the position itself\n" {
		t.Errorf("got %q", got)
	}
}
