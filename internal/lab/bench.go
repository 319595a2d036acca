package lab

import (
	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/bench"
)

func init() { commands = append(commands, newBenchCommand) }

func newBenchCommand(a *app) *cobra.Command {
	var options bench.Options
	var extra []string
	command := &cobra.Command{
		Use:   "bench",
		Short: "Time the board and the minds beside Stockfish and notnil/chess",
		Long: "Time perft beside Stockfish and notnil/chess, and a move of each shipped genome beside\n" +
			"stockfish:depth=8 on the same positions, with and without vector kernels.\n" +
			"It runs on one core, and the peers take turns.",
		Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) (err error) {
			for _, name := range extra {
				genome, err := genomes.Load(name)
				if err != nil {
					return err
				}
				options.Genomes = append(options.Genomes, genome)
			}
			if options.Stockfish, err = a.stockfish(); err != nil {
				return err
			}
			progress := a.newProgress("rounds", options.Rounds)
			options.Progress = func(rounds int) { progress.set(rounds, "") }
			result, err := bench.Run(c.Context(), options)
			if progress.clear(); err != nil {
				return err
			}
			return a.print(result, result.Text)
		},
	}
	addCountFlag(command, &options.Rounds, "rounds", 5, 1, 1000, "how often each task is timed; its best time counts")
	command.Flags().StringArrayVar(&extra, "genome", nil, "time this genome `FILE` too; may be repeated")
	command.Flags().BoolVar(&options.Quick, "quick", false, "take a sample too small for figures, to see that all works")
	return command
}
