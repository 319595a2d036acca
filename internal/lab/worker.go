package lab

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/internal/cli"
	"github.com/swarmchess/swarmchess/internal/farm"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/player"
)

func init() { commands = append(commands, newWorkerCommand) }

func newWorkerCommand(a *app) *cobra.Command {
	command := &cobra.Command{
		Use:   "worker",
		Short: "Do the jobs of commands that run with --listen or --nats",
		Long: "Worker joins a NATS server and plays and labels for every coordinator there, until it is interrupted.\n" +
			"It waits for a server that is not up yet, and outlasts restarts. It runs only its own Stockfish and the\n" +
			"engines of --engine. A coordinator refuses it if its fingerprint of play or its Stockfish version differs.",
		Example: "  swarmlab worker\n  swarmlab worker --nats tls://lab.example:4222 --token-file farm.token --tls-ca ca.pem",
		Args:    cobra.NoArgs,
	}
	hostname, _ := os.Hostname() // the name is only for logs
	work, worker, flags := &workFlags{app: a}, &farm.Worker{}, command.Flags()
	addWorkersFlag(command, &work.workers)
	flags.StringVar(&work.url, "nats", farm.DefaultURL, "the `URL` of the NATS server")
	work.addSecurityFlags(command)
	engines := flags.StringArray("engine", nil, "offer the engine at `[NAME=]PATH` to jobs whose uci: player has that file name; may be repeated")
	flags.StringVar(&worker.Name, "name", fmt.Sprintf("%s/%d", hostname, os.Getpid()), "what coordinators call this worker")
	flags.Lookup("name").DefValue = "HOST/PID"
	flags.BoolVar(&worker.Once, "once", false, "stop when the first coordinator's work is done")
	command.RunE = func(*cobra.Command, []string) error { return a.runWorker(command.Context(), work, worker, *engines) }
	return command
}

func parseEngines(texts []string) (map[string]string, error) {
	engines := map[string]string{}
	for _, text := range texts {
		name, path, named := strings.Cut(text, "=")
		if !named {
			path = text
		}
		if name = player.ProgramName(name); engines[name] != "" {
			return nil, cli.Usagef("--engine names %q twice", name)
		}
		if _, err := exec.LookPath(path); err != nil {
			return nil, fmt.Errorf("--engine: %w", err)
		}
		engines[name] = path
	}
	return engines, nil
}

func (a *app) runWorker(ctx context.Context, work *workFlags, worker *farm.Worker, engines []string) (err error) {
	host := job.Host{Stockfish: a.stockfish}
	if host.Engines, err = parseEngines(engines); err != nil {
		return err
	}
	if worker.Options, err = work.farmOptions(ctx, host); err != nil {
		return err
	}
	if _, err := a.stockfish(); err != nil {
		a.logf("%v; a coordinator that has Stockfish will refuse this worker", err)
	}
	result := struct {
		Version int `json:"version"`
		Jobs    int `json:"jobs"`
	}{Version: 1}
	conn, err := work.dial(ctx, true)
	if err == nil {
		a.logf("worker %s is ready for %d at once, with fingerprint %s", worker.Name, worker.Slots, worker.Identity.Fingerprint)
		result.Jobs, err = worker.Run(ctx, conn)
	}
	if err != nil && !errors.Is(err, context.Canceled) {
		return err
	}
	return a.print(result, func() string { return fmt.Sprintf("%d jobs done\n", result.Jobs) })
}
