package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/nats-io/nats.go"
	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/internal/cli"
	"github.com/swarmchess/swarmchess/internal/farm"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/textfile"
)

// jobKinds holds every kind of job that a worker can do. A command's file adds its own, in init.
var jobKinds []job.Kind

const (
	tokenVariable = "SWARMCHESS_FARM_TOKEN"
	maxTokenBytes = 4096
)

// workFlags say where a command's jobs run.
type workFlags struct {
	app         *app
	workers     int
	listen, url string
	security    farm.Security
	tokenFile   string
}

// addWorkFlags adds --workers and the other flags of a command that hands out jobs.
func (a *app) addWorkFlags(command *cobra.Command) *workFlags {
	w := a.addFarmFlags(command)
	addCountFlag(command, &w.workers, "workers", runtime.GOMAXPROCS(0), 0, maxWorkers, "how many jobs run here at once; may be 0 with --listen or --nats")
	return w
}

// addFarmFlags is addWorkFlags for a command that has --workers already.
func (a *app) addFarmFlags(command *cobra.Command) *workFlags {
	w := &workFlags{app: a}
	command.Flags().StringVar(&w.listen, "listen", "", "start a NATS server for workers at this `[HOST:]PORT`; with no host, on loopback")
	command.Flags().StringVar(&w.url, "nats", "", "share the jobs with the workers of the NATS server at this `URL`")
	w.addSecurityFlags(command)
	for _, forClients := range []string{"nats", "nats-creds", "tls-ca"} { // the embedded server would ignore them
		command.MarkFlagsMutuallyExclusive("listen", forClients)
	}
	return w
}

func (w *workFlags) addSecurityFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&w.security.Token, "token", "", "the farm's `SECRET`, required beyond loopback; "+tokenVariable+" keeps it out of the list of processes")
	flags.StringVar(&w.tokenFile, "token-file", "", "read the token from this `FILE`")
	flags.StringVar(&w.security.Credentials, "nats-creds", "", "a credentials `FILE` for the server of --nats")
	flags.StringVar(&w.security.Certificate, "tls-cert", "", "this machine's certificate for TLS, a PEM `FILE`")
	flags.StringVar(&w.security.Key, "tls-key", "", "the key of --tls-cert, a PEM `FILE`")
	flags.StringVar(&w.security.Authority, "tls-ca", "", "insist on TLS, and trust the authority in this PEM `FILE`")
	command.MarkFlagsMutuallyExclusive("token", "token-file")
	command.MarkFlagsRequiredTogether("tls-cert", "tls-key")
}

// start returns the runner that the flags ask for. The caller closes it.
func (w *workFlags) start(ctx context.Context) (job.Runner, error) {
	host := job.Host{Stockfish: w.app.stockfish}
	if w.listen == "" && w.url == "" {
		if w.workers == 0 {
			return nil, cli.Usagef("--workers 0 leaves nobody to do the work: want 1 to %d, or add --listen or --nats", maxWorkers)
		}
		return job.NewLocal(w.workers, host, jobKinds...), nil
	}
	options, err := w.farmOptions(ctx, host)
	if err != nil {
		return nil, err
	}
	if w.listen != "" {
		return w.startOwnFarm(ctx, options)
	}
	conn, err := w.dial(ctx, false)
	if err != nil {
		return nil, err
	}
	coordinator, err := farm.NewCoordinator(ctx, conn, options)
	if err != nil {
		return nil, err
	}
	w.app.logf("calling for workers on the NATS server")
	return coordinator, nil
}

// farmOptions also settles the token.
func (w *workFlags) farmOptions(ctx context.Context, host job.Host) (options farm.Options, err error) {
	if w.tokenFile != "" {
		text, err := textfile.Read(w.tokenFile, maxTokenBytes)
		if err != nil {
			return options, fmt.Errorf("--token-file: %w", err)
		}
		if w.security.Token = strings.TrimSpace(string(text)); w.security.Token == "" {
			return options, fmt.Errorf("--token-file: %s is empty", w.tokenFile)
		}
	}
	w.security.Token = strings.TrimSpace(cmp.Or(w.security.Token, os.Getenv(tokenVariable)))
	options = farm.Options{Slots: w.workers, Host: host, Kinds: jobKinds, Logf: w.app.logf}
	options.Identity, err = farm.Identify(ctx, host)
	return options, err
}

func (w *workFlags) dial(ctx context.Context, patient bool) (*nats.Conn, error) {
	conn, err := farm.Dial(ctx, w.url, w.security, patient, w.app.logf)
	return conn, explainFarmError(err)
}

func explainFarmError(err error) error {
	switch {
	case errors.Is(err, farm.ErrNoToken):
		return cli.Usagef("%w: give every machine the same one, in %s, --token-file or --token", err, tokenVariable)
	case errors.Is(err, farm.ErrBadAddress):
		return cli.Usagef("%w", err)
	default:
		return err
	}
}

// An ownFarm is a coordinator with the server that it started.
type ownFarm struct {
	*farm.Coordinator
	server *farm.Server
}

func (f ownFarm) Close() {
	f.Coordinator.Close()
	f.server.Close()
}

func (w *workFlags) startOwnFarm(ctx context.Context, options farm.Options) (job.Runner, error) {
	server, err := farm.Listen(w.listen, w.security)
	if err != nil {
		return nil, explainFarmError(err)
	}
	own := ownFarm{server: server}
	conn, err := server.Connect()
	if err == nil {
		own.Coordinator, err = farm.NewCoordinator(ctx, conn, options)
	}
	if err != nil {
		server.Close()
		return nil, err
	}
	w.app.logf("listening for workers: swarmlab worker --nats %s", server.URL())
	if server.Exposed {
		w.app.logf("without --tls-cert and --tls-key, the token and the jobs cross the network in the clear")
	}
	return own, nil
}
