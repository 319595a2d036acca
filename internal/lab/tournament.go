package lab

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/player"
)

func init() { commands = append(commands, newTournamentCommand) }

const maxEntrants = 200

func newTournamentCommand(a *app) *cobra.Command {
	command := &cobra.Command{
		Use:   "tournament PLAYER PLAYER...",
		Short: "Play a round robin or a gauntlet, and print the crosstable",
		Long:  "Tournament plays a match between every two players, all on the same openings.\nCtrl-C keeps the finished games.\n\n" + player.Syntax,
		Example: "  swarmlab tournament random paper-base paper-threat --games 200\n" +
			"  swarmlab tournament --gauntlet champion stockfish:skill=2 stockfish:skill=3",
		Args: cobra.RangeArgs(2, maxEntrants),
	}
	flags := a.addGameFlags(command, 20, "how many games in each pairing")
	flags.addRuleFlags(command)
	gauntlet := command.Flags().Bool("gauntlet", false, "only the first player meets the others")
	command.RunE = func(_ *cobra.Command, args []string) error {
		return a.playTournament(command.Context(), flags, *gauntlet, args)
	}
	return command
}

func (a *app) playTournament(ctx context.Context, flags *gameFlags, gauntlet bool, names []string) (err error) {
	t := arena.Tournament{Gauntlet: gauntlet}
	if t.Pairing, err = flags.read(); err != nil {
		return err
	}
	if t.Players, err = a.parsePlayers(names...); err != nil {
		return err
	}
	runner, err := flags.work.start(ctx)
	if err != nil {
		return err
	}
	defer runner.Close()
	scribe, err := a.newScribe("tournament", flags.pgnPath, t.Games())
	if err != nil {
		return err
	}
	return scribe.finish(t.Play(ctx, runner, func(p arena.Played) error { return scribe.note(p, "") }))
}
