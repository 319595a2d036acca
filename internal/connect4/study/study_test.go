package study

import (
	"context"
	"errors"
	"testing"

	"github.com/swarmchess/swarmchess/internal/connect4"
	"github.com/swarmchess/swarmchess/internal/report"
)

func TestVerdictsFollowTheGames(t *testing.T) {
	of := func(count int) share { return share{count, 10_000} }
	for i, c := range []struct{ got, want report.Verdict }{
		{paperSmall.compare("", of(6000)).Verdict, report.Agrees},
		{paperSmall.compare("", of(5590)).Verdict, report.Disagrees},
		{paperLarge.compare("", of(5400)).Verdict, report.Agrees}, // the paper played only 500
		{rising(of(5000), of(5500), of(6000)), report.Agrees},
		{rising(of(5000), of(5500), of(5550)), report.Inconclusive},
		{rising(of(5000), of(5050), of(4500)), report.Disagrees},
		{aboutHalf(of(4700)), report.Agrees},
		{aboutHalf(of(4000)), report.Roughly},
		{aboutHalf(share{3, 10}), report.Inconclusive},
		{aboutHalf(of(7000)), report.Disagrees},
		{hardlyEver(of(20)), report.Agrees},
		{hardlyEver(of(500)), report.Disagrees},
		{exactly("", 2, []float64{0.02}, []float64{0.016}).Verdict, report.Agrees},
		{exactly("", 3, []float64{0.514}, []float64{0.585}).Verdict, report.Disagrees},
	} {
		if c.got != c.want {
			t.Errorf("case %d: %q, want %q", i, c.got, c.want)
		}
	}
}

func TestEveryExperimentCanBeRepeated(t *testing.T) {
	_, experiments, err := Run(t.Context(), Options{Games: 100, Seed: 1, Workers: 2})
	if err != nil || len(experiments) == 0 {
		t.Fatalf("%d experiments, %v", len(experiments), err)
	}
	for _, e := range experiments {
		again, err := connect4.Series{Rules: e.Rules, Games: e.Games, Seed: e.Seed}.Play(t.Context(), 1, nil)
		if again != e.Tally || e.Games == 0 || err != nil {
			t.Errorf("%+v came to %+v, %v", e, again, err)
		}
	}
}

func TestAnInterruptStopsAnyPart(t *testing.T) {
	for part := 1; part < Parts()-1; part++ {
		ctx, cancel := context.WithCancel(t.Context())
		page, _, err := Run(ctx, Options{Games: 50, Workers: 1, Progress: func(done, _ int) {
			if done == part {
				cancel()
			}
		}})
		cancel()
		if page != nil || !errors.Is(err, context.Canceled) {
			t.Errorf("interrupted in part %d: %v", part, err)
		}
	}
}
