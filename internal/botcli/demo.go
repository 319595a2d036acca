package botcli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/internal/bot/archive"
	"github.com/swarmchess/swarmchess/internal/bot/demo"
	"github.com/swarmchess/swarmchess/internal/cli"
)

const maxDemoGames = 1000

func (a *app) demoCommand() *cobra.Command {
	var options demo.Options
	command := &cobra.Command{
		Use:   "demo",
		Short: "Play a few games against a local stand-in for Lichess, with no account",
		Long: `The real bot plays invented visitors on a stand-in for Lichess, which runs on this machine.
It needs no account and no network, and takes only the genome and the log's form from your settings.`,
		Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			if options.Games < 1 || options.Games > maxDemoGames {
				return cli.Usagef("--games is %d, want 1 to %d", options.Games, maxDemoGames)
			}
			return a.demo(c, options)
		},
	}
	command.Flags().IntVar(&options.Games, "games", 3, "how many games to play")
	command.Flags().StringVar(&options.Dir, "out", "", "keep the games as PGN in this `DIRECTORY`")
	return command
}

func (a *app) demo(c *cobra.Command, options demo.Options) error {
	settings, err := a.settings()
	if err != nil {
		return err
	}
	options.Genome, options.Log = settings.Genome, a.logger(&settings.Lichess)
	closing := "The visitors and their ratings are invented. The games are in " + options.Dir + ".\n"
	if options.Dir == "" {
		if options.Dir, err = os.MkdirTemp("", "lichessbot-demo"); err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(options.Dir) }()
		closing = "The visitors and their ratings are invented. Add --out DIRECTORY to keep the games.\n"
	} else if err := os.MkdirAll(options.Dir, 0o777); err != nil {
		return err
	}
	ctx, cancel := a.interruptible(c.Context())
	defer cancel()
	story, err := demo.Run(ctx, options)
	if ctx.Err() != nil {
		return errors.New("interrupted")
	} else if err != nil {
		return err
	}
	stats, err := archive.ReadStats(ctx, []string{options.Dir}, false)
	if err != nil {
		return err
	}
	return a.print(false, nil, "\n"+story+statsText(stats)+closing)
}
