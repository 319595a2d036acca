package lab

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/internal/connect4/study"
	"github.com/swarmchess/swarmchess/internal/report"
)

func init() { reproductions = append(reproductions, newReproduceConnect4Command) }

func newReproduceConnect4Command(a *app) *cobra.Command {
	var games int
	command := a.newReproduction("connect4", "Safro and Segel's Team Connect Four: every number and figure",
		func(ctx context.Context, o reproduceOptions) (*report.Report, any, error) {
			usual := 100_000
			if o.quick {
				usual = 5_000
			}
			bar := a.newProgress("parts", study.Parts())
			defer bar.clear()
			return study.Run(ctx, study.Options{
				Games: cmp.Or(games, usual), Seed: o.seed, Workers: o.workers,
				Progress: func(parts, played int) { bar.set(parts, "("+report.Count(played)+" games)") },
			})
		})
	addCountFlag(command, &games, "games", 0, 100, 10_000_000,
		"games for a point of a curve; the other experiments grow in step (default 100000; with --quick: 5000)")
	return command
}
