package botcli

import (
	"context"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/internal/bot"
)

func (a *app) runCommand(name string) *cobra.Command {
	command := &cobra.Command{
		Use:   name,
		Short: "Play on Lichess (the same as no command)",
		Long: `Play on Lichess as the bot account whose token is in LICHESS_BOT_TOKEN.

The first interrupt (Ctrl-C, SIGTERM) finishes the running games, and the second leaves at once.
SIGHUP reloads the settings and genomes for new games; a bad file keeps the old ones.
With no account yet, try "lichessbot demo".

Exit code: 0 after an interrupt, 1 if the token, account or settings cannot play, 2 on bad usage.`,
		RunE: func(c *cobra.Command, _ []string) error { return a.run(c.Context()) },
	}
	if name == "run" {
		command.Args = cobra.NoArgs // left nil, the root suggests the command that was meant
	}
	command.Flags().StringVar(&a.monitor, "monitor", "", "serve /healthz and /metrics at this `PORT` on loopback, or HOST:PORT")
	return command
}

func (a *app) run(ctx context.Context) error {
	settings, err := a.settings()
	if err != nil {
		return err
	}
	b, err := bot.New(settings, bot.Options{Log: a.logger(&settings.Lichess), Dial: a.Dial})
	if err != nil {
		return err
	}
	if settings.Lichess.Monitor != "" {
		at, stop, err := b.Monitor().Serve(settings.Lichess.Monitor)
		if err != nil {
			return err
		}
		defer stop()
		b.Log.Info().Stringer("address", at).Msg("serving /healthz and /metrics")
	}
	ctx, leave := context.WithCancel(ctx)
	defer leave()
	done := make(chan error, 1)
	go func() { done <- b.Run(ctx) }()
	for patient, interrupted := settings.Lichess.QuitAfterAllGamesFinish, false; ; {
		select {
		case err := <-done:
			if err != nil && settings.Lichess.LogFormat == "json" {
				b.Log.Error().Err(err).Msg("stopping") // for those who read only the JSON
			}
			return err
		case signal := <-a.Signals:
			switch {
			case signal == syscall.SIGHUP:
				if fresh := a.reload(b, &settings.Lichess); fresh != nil {
					patient = fresh.QuitAfterAllGamesFinish
				}
			case patient && !interrupted:
				interrupted = true
				b.Log.Info().Msg("interrupted: taking no new game; interrupt again to leave at once")
				b.Finish()
			default:
				b.Log.Info().Msg("leaving at once; the next run takes up the games that are still on")
				leave()
			}
		}
	}
}

// reload returns the settings that it put in force, or nil if it kept the old ones.
func (a *app) reload(b *bot.Bot, started *config.Lichess) *config.Lichess {
	settings, err := a.settings()
	if err == nil {
		err = b.Reload(settings)
	}
	if err != nil {
		b.Log.Error().Err(err).Msg("keeping the old settings and genomes")
		return nil
	}
	fresh := &settings.Lichess
	for key, changed := range map[string]bool{
		"token": fresh.Token != started.Token, "url": fresh.URL != started.URL, "monitor": fresh.Monitor != started.Monitor,
		"log_format": fresh.LogFormat != started.LogFormat, "log_level": fresh.LogLevel != started.LogLevel,
		"pgn_directory": fresh.PGNDirectory != started.PGNDirectory,
		"matchmaking.challenge_decliner_file_name": fresh.Matchmaking.ChallengeDeclinerFileName != started.Matchmaking.ChallengeDeclinerFileName,
	} {
		if changed {
			b.Log.Warn().Str("key", "lichess."+key).Msg("this change takes a restart")
		}
	}
	return fresh
}
