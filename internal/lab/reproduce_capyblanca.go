package lab

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/internal/epd"
	"github.com/swarmchess/swarmchess/internal/perception/study"
	"github.com/swarmchess/swarmchess/internal/report"
)

func init() { reproductions = append(reproductions, newReproduceCapyblancaCommand) }

func newReproduceCapyblancaCommand(a *app) *cobra.Command {
	var runs int
	var familiesPath string
	command := a.newReproduction("capyblanca", "Linhares's Capyblanca: the run on position 6, and the pairing of twenty positions",
		func(ctx context.Context, o reproduceOptions) (*report.Report, any, error) {
			families, err := readFamilies(familiesPath)
			if err != nil {
				return nil, nil, err
			}
			usual := 1000
			if o.quick {
				usual = 100
			}
			options := study.Options{Runs: cmp.Or(runs, usual), Seed: o.seed, Workers: o.workers, Families: families}
			bar := a.newProgress("trials", options.Trials())
			defer bar.clear()
			options.Progress = func(done int) { bar.set(done, "") }
			return study.Run(ctx, options)
		})
	addCountFlag(command, &runs, "runs", 0, 10, 20_000,
		"runs on position 6; positions are paired a tenth as often (default 1000; with --quick: 100)")
	command.Flags().StringVar(&familiesPath, "families", "",
		"also test the nearest neighbour on an EPD `FILE` whose positions name their family in c0")
	return command
}

func readFamilies(path string) ([]epd.Record, error) {
	if path == "" {
		return nil, nil
	}
	records, err := epd.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if err := study.CheckFamilies(records); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return records, nil
}
