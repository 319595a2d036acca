package lab

import (
	"context"
	"fmt"
	"net"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/cli"
	"github.com/swarmchess/swarmchess/internal/uciclient"
	"github.com/swarmchess/swarmchess/internal/web"
)

func init() { commands = append(commands, newServeCommand) }

type serveOptions struct {
	addr                 string
	genomes, runs, hosts []string
}

func newServeCommand(a *app) *cobra.Command {
	var o serveOptions
	command := &cobra.Command{
		Use:   "serve",
		Short: "Play a swarm and watch it think, in the browser",
		Long: `Serve a page on which to play any genome or level, watch two players or step
through a game, with every piece's sight, signals, stress, bids and votes on the
board. It also edits genomes, and draws the curves of evolve and teach.
It needs no network. Stockfish joins the players if it is installed.`,
		Example: `  swarmlab serve
  swarmlab serve --genome run/best.yaml --run run`,
		Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error { return a.serve(c.Context(), o) },
	}
	flags := command.Flags()
	flags.StringVar(&o.addr, "addr", "127.0.0.1:8064", "listen on `HOST:PORT`; port 0 takes a free one")
	flags.StringArrayVar(&o.genomes, "genome", nil, "offer the genome in this `FILE` as a player (may be repeated)")
	flags.StringArrayVar(&o.runs, "run", nil, "show the curves of the run of evolve or teach in this `DIR` (may be repeated)")
	flags.StringArrayVar(&o.hosts, "allow-host", nil, "also answer to this host `NAME` (may be repeated)")
	return command
}

func (a *app) serve(ctx context.Context, o serveOptions) error {
	host, port, err := net.SplitHostPort(o.addr)
	if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
		return cli.Usagef("--addr is %q, want HOST:PORT, such as 127.0.0.1:8064", o.addr)
	}
	options, err := a.webOptions(o)
	if err != nil {
		return err
	}
	options.Hosts = append(options.Hosts, host)
	server, err := web.New(options)
	if err != nil {
		return err
	}
	defer server.Close()
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", o.addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	defer listener.Close()
	bound := *listener.Addr().(*net.TCPAddr)
	if !bound.IP.IsLoopback() {
		a.logf("Warning: there is no password, so anyone who can reach %s can use the page.", o.addr)
	}
	if bound.IP.IsUnspecified() {
		bound.IP = net.IPv4(127, 0, 0, 1)
	}
	url := "http://" + bound.String()
	err = a.print(map[string]string{"url": url}, func() string { return "Open " + url + " in your browser. Ctrl-C stops the server.\n" })
	if err != nil {
		return err
	}
	return server.Serve(ctx, listener)
}

func (a *app) webOptions(o serveOptions) (web.Options, error) {
	options := web.Options{Runs: o.runs, Hosts: o.hosts}
	for _, path := range o.genomes {
		g, err := genomes.Load(path)
		if err != nil {
			return options, err
		}
		options.Genomes = append(options.Genomes, g)
	}
	for _, dir := range o.runs {
		if info, err := os.Stat(dir); err != nil {
			a.logf("There is no run in %s yet; its curves will appear when it begins.", dir)
		} else if !info.IsDir() {
			return options, cli.Usagef("--run %s is a file, want the directory that holds curve.csv", dir)
		}
	}
	settings, err := a.settings()
	if err != nil {
		return options, err
	}
	// The page does without Stockfish, unless the user has asked for one.
	if options.Stockfish, err = uciclient.FindStockfish(settings.Stockfish); settings.Stockfish != "" {
		return options, err
	}
	return options, nil
}
