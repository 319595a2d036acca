package uci

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/internal/version"
)

const usage = `Swarmchess is a chess engine whose pieces decide for themselves. It speaks UCI on
standard input and output: add it to a chess GUI, or type "help" once it runs.

Usage: swarmchess [flags] [COMMAND]

  COMMAND          run one command, such as "bench" or "go perft 5", and exit
  --config FILE    read settings from FILE in place of swarmchess.yaml
  --genome GENOME  play a shipped genome or a genome file
  --version        print the version
`

// Main runs the engine and returns its exit code: 0 on success, 1 on failure, 2 on bad usage.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	fail := func(code int, err error) int {
		fmt.Fprintf(stderr, "swarmchess: %v\n", err)
		return code
	}
	flags := flag.NewFlagSet("swarmchess", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	configPath, genome, wantsVersion := flags.String("config", "", ""), flags.String("genome", "", ""), flags.Bool("version", false, "")
	err := flags.Parse(args)
	if err == nil && flags.NArg() > 0 && commandNamed(flags.Arg(0)) == nil {
		err = fmt.Errorf("unknown command %s", quote(flags.Arg(0)))
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Fprint(stdout, usage)
		return 0
	case err != nil:
		return fail(2, fmt.Errorf("%w\nRun 'swarmchess --help' for usage", err))
	case *wantsVersion:
		fmt.Fprintln(stdout, version.Product, version.String())
		return 0
	case flags.NArg() > 0:
		stdin = strings.NewReader(strings.Join(flags.Args(), " "))
	}
	settings, err := config.Load(*configPath)
	if err != nil {
		(&output{w: stdout}).tell("%v", err) // few GUIs show stderr
		return fail(1, err)
	}
	settings.Genome = cmp.Or(*genome, settings.Genome)
	if err := Serve(settings, stdin, stdout); err != nil {
		return fail(1, err)
	}
	return 0
}
