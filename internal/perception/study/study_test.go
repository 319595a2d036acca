package study

import (
	"errors"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/epd"
	"github.com/swarmchess/swarmchess/internal/report"
)

func TestTheStudyMeetsItsMarksOnAnyWorkers(t *testing.T) {
	_, results, err := Run(t.Context(), Options{Runs: 20, Seed: 1, Workers: 1})
	_, again, _ := Run(t.Context(), Options{Runs: 20, Seed: 1, Workers: 3})
	if err != nil || !reflect.DeepEqual(results, again) {
		t.Fatalf("%v: one worker gives %v, and three %v", err, results, again)
	}
	if results["overloaded_first"].Min != 1 || results["overload_at"].Runs != 20 || results["true_pairs"].Min < 8 {
		t.Errorf("got %+v", results)
	}
	if drawn, even := results["squares_seen"].Median, results["squares_seen_control"].Median; drawn > 35 || even < 45 {
		t.Errorf("11 pieces take %v squares, and %v with even looks", drawn, even)
	}
}

func TestNearestNeighboursAreRelatives(t *testing.T) {
	for path, least := range map[string]float64{
		"../../likeness/testdata/families.epd":  102,
		"../../../../shared/data/analogies.epd": 24,
	} {
		t.Run(path, func(t *testing.T) {
			records, err := epd.ReadFile(path)
			if errors.Is(err, fs.ErrNotExist) && strings.Contains(path, "shared") {
				t.Skip(err)
			}
			if err = errors.Join(err, CheckFamilies(records)); err != nil {
				t.Fatal(err)
			}
			if right := countRight(records, nearestByRoles(records, 1), ""); right < least {
				t.Errorf("%v of %d are right, want %v or more", right, len(records), least)
			}
		})
	}
}

func TestPairingIsNotGreedy(t *testing.T) {
	got := pairAll([][]float64{{0, 9, 6, 0}, {9, 0, 0, 6}, {6, 0, 0, 1}, {0, 6, 1, 0}})
	if want := []int{2, 3, 0, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestADecoyCostsTwoTruePairs(t *testing.T) {
	partners := make([]int, len(twenty))
	for i := range partners {
		partners[i] = i ^ 1
	}
	partners[0], partners[8], partners[1], partners[9] = 8, 0, 9, 1 // 6 with 3, and 10 with 16
	if got := scoreOf(partners); got != (score{8, 1}) {
		t.Errorf("got %+v", got)
	}
}

func TestThePapersRunIsPlacedInOurSpread(t *testing.T) {
	values := make([]float64, 200)
	for i := range values {
		values[i] = float64(i + 1)
	}
	for paper, want := range map[float64]report.Verdict{100: report.Agrees, 2: report.Roughly, 199: report.Roughly, 201: report.Disagrees} {
		if got := spreadOf(values).compare("", paper).Verdict; got != want {
			t.Errorf("%v among 1 to 200 %s, want %s", paper, got, want)
		}
	}
}
