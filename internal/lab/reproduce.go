package lab

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/swarmchess/swarmchess/internal/atomicfile"
	"github.com/swarmchess/swarmchess/internal/cli"
	"github.com/swarmchess/swarmchess/internal/report"
	"github.com/swarmchess/swarmchess/internal/textfile"
	"github.com/swarmchess/swarmchess/internal/version"
)

func init() { commands = append(commands, newReproduceCommand) }

// reproductions holds a constructor for each paper's subcommand. A paper's file
// adds its own, in init, and builds the command with newReproduction.
var reproductions []func(*app) *cobra.Command

const reproductionVersion = 1

func newReproduceCommand(a *app) *cobra.Command {
	command := &cobra.Command{
		Use:   "reproduce",
		Short: "Run a paper's experiments again, and set its figures beside ours",
		Long: "Run a paper's experiments again. Each subcommand prints the paper's figures beside ours,\n" +
			"and saves a report with plots as one HTML file.",
	}
	for _, newCommand := range reproductions {
		command.AddCommand(newCommand(a))
	}
	return command
}

// reproduceOptions are the flags that every paper shares.
type reproduceOptions struct {
	out          string
	force, quick bool
	seed         uint64
	workers      int
}

// A reproduction runs one paper's experiments. Its measurements, which may be
// nil, are printed under --json as "results", beside the report's comparisons.
type reproduction func(ctx context.Context, options reproduceOptions) (page *report.Report, measurements any, err error)

type reproductionResult struct {
	Version     int                `json:"version"`
	Paper       string             `json:"paper"`
	Seed        uint64             `json:"seed"`
	Quick       bool               `json:"quick"`
	Report      string             `json:"report"`
	Comparisons report.Comparisons `json:"comparisons"`
	Results     any                `json:"results,omitempty"`
}

// newReproduction returns the subcommand for one paper, with --out, --force,
// --quick, --seed and --workers. The caller may add flags and a longer help.
func (a *app) newReproduction(name, short string, run reproduction) *cobra.Command {
	var options reproduceOptions
	command := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs}
	command.RunE = func(command *cobra.Command, _ []string) error {
		path, err := prepareReportPath(options, name)
		if err != nil {
			return err
		}
		began := time.Now()
		page, measurements, err := run(command.Context(), options)
		if err != nil {
			return err
		}
		page.Facts = append(page.Facts,
			report.Fact{Name: "Command", Value: "`" + repeatingCommand(command, options.seed) + "`"},
			report.Fact{Name: "Version", Value: version.Product + " " + version.String()},
			report.Fact{Name: "Time", Value: fmt.Sprintf("%.1f s with --workers %d", time.Since(began).Seconds(), options.workers)})
		if err := saveReport(page, path); err != nil {
			a.logf("%s", page.Text()) // the work is not lost
			return err
		}
		result := reproductionResult{reproductionVersion, name, options.seed, options.quick, path, page.Comparisons(), measurements}
		return a.print(result, func() string {
			return fmt.Sprintf("%sSeed %d. The report, with plots, is in %s\n", page.Text(), options.seed, path)
		})
	}
	command.Flags().StringVar(&options.out, "out", name+"-report.html",
		"save the report at this `PATH`: an .html file, or a directory to put it in")
	command.Flags().BoolVar(&options.quick, "quick", false, "run far fewer trials, for a first look with wide intervals")
	addForceFlag(command, &options.force)
	addSeedFlag(command, &options.seed)
	addWorkersFlag(command, &options.workers)
	return command
}

// prepareReportPath settles where the report goes, and fails before the work if it cannot go there.
func prepareReportPath(options reproduceOptions, name string) (string, error) {
	path := options.out
	if path == "" {
		return "", cli.Usagef("--out needs a path")
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() || err != nil && filepath.Ext(path) == "" {
		path = filepath.Join(path, name+"-report.html")
	}
	if err := refuseOverwrite(options.force, path); err != nil {
		return "", err
	}
	var probe *os.File
	err := os.MkdirAll(filepath.Dir(path), 0o777)
	if err == nil {
		probe, err = os.CreateTemp(filepath.Dir(path), ".report-*.tmp")
	}
	if err != nil {
		return "", fmt.Errorf("cannot save the report at %s: %w", path, err)
	}
	_ = probe.Close()
	return path, os.Remove(probe.Name())
}

func saveReport(page *report.Report, path string) error {
	html, err := page.HTML()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, html)
}

// repeatingCommand returns a command line that gives the same figures.
func repeatingCommand(command *cobra.Command, seed uint64) string {
	words := []string{command.CommandPath(), fmt.Sprintf("--seed=%d", seed)}
	command.Flags().Visit(func(flag *pflag.Flag) {
		switch flag.Name {
		case "seed", "out", "force", "resume", "json", "workers":
		case "listen", "nats", "nats-creds", "token", "token-file", "tls-cert", "tls-key", "tls-ca": // and these may be secret
		default:
			value := flag.Value.String()
			if list, ok := flag.Value.(pflag.SliceValue); ok {
				value = strings.Join(list.GetSlice(), ",")
			}
			words = append(words, strings.TrimSuffix("--"+flag.Name+"="+textfile.ShellWord(value), "=true"))
		}
	})
	return strings.Join(words, " ")
}
