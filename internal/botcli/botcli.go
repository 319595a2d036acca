// Package botcli is the command line of lichessbot.
package botcli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/internal/cli"
	"github.com/swarmchess/swarmchess/internal/lichess"
	"github.com/swarmchess/swarmchess/internal/version"
)

// A World is what the program meets outside itself.
type World struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	// Signals brings interrupts and hang-ups.
	Signals <-chan os.Signal
	// Dial takes the place of the network, if it is not nil.
	Dial lichess.Dialer
}

// An app is what all commands share.
type app struct {
	World
	secrets *secrets
	// The flags that outrank the settings, each empty unless given.
	configPath, genome, logFormat, logLevel, monitor string
}

// Main runs lichessbot and returns its exit code.
func Main(ctx context.Context, args []string, world World) int {
	a := &app{World: world, secrets: &secrets{}}
	a.secrets.add(os.Getenv("LICHESS_BOT_TOKEN"), os.Getenv("SWARMCHESS_LICHESS_TOKEN"))
	a.Stdout, a.Stderr = a.secrets.guard(world.Stdout), a.secrets.guard(world.Stderr)

	root := a.runCommand("lichessbot")
	root.Short = "Swarmchess on Lichess"
	root.Version = version.String() + " (" + version.Product + ")"
	root.SetOut(a.Stdout)
	root.SetErr(a.Stderr)
	flags := root.PersistentFlags()
	flags.StringVar(&a.configPath, "config", "", "read settings from this `FILE` in place of swarmchess.yaml")
	flags.StringVar(&a.genome, "genome", "", "play this genome: a shipped `NAME` or a file")
	flags.Var(choice{&a.logFormat, []string{"console", "json"}}, "log-format", "the form of the log on stderr")
	flags.Var(choice{&a.logLevel, []string{"debug", "info", "warn", "error"}}, "log-level", "the least that is logged")
	root.AddCommand(a.runCommand("run"), a.checkCommand(), a.upgradeCommand(), a.statsCommand(), a.demoCommand())
	return cli.Run(ctx, root, args)
}

// settings reads the settings and lays the flags on top.
func (a *app) settings() (*config.Settings, error) {
	s, err := config.Load(a.configPath)
	if err != nil {
		return nil, err
	}
	a.secrets.add(s.Lichess.Token)
	if a.genome != "" {
		s.Genome, s.Lichess.Genomes = a.genome, config.LichessGenomes{}
	}
	l := &s.Lichess
	l.LogFormat, l.LogLevel, l.Monitor = cmp.Or(a.logFormat, l.LogFormat), cmp.Or(a.logLevel, l.LogLevel), cmp.Or(a.monitor, l.Monitor)
	return s, nil
}

// interruptible returns a context that the first signal ends.
func (a *app) interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	go func() {
		select {
		case <-a.Signals:
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}

// print writes a command's result to stdout, as JSON or as text.
func (a *app) print(asJSON bool, result any, text string) error {
	if asJSON {
		data, err := json.MarshalIndent(result, "", "  ")
		if err != nil {
			return err
		}
		text = string(data) + "\n"
	}
	_, err := io.WriteString(a.Stdout, text)
	return err
}

// A choice is a flag that takes one of a few words.
type choice struct {
	target *string
	words  []string
}

func (c choice) String() string { return *c.target }

func (c choice) Type() string { return strings.Join(c.words, "|") }

func (c choice) Set(word string) error {
	if *c.target = strings.ToLower(word); !slices.Contains(c.words, *c.target) {
		return errors.New("want one of " + strings.Join(c.words, ", "))
	}
	return nil
}
