package lab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/swarmchess/swarmchess/internal/cli"
	"github.com/swarmchess/swarmchess/internal/evolve"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/paper"
	"github.com/swarmchess/swarmchess/internal/report"
)

func init() { reproductions = append(reproductions, newReproduceChessCommand) }

type chessStudy struct {
	app                *app
	games, generations int
	full, resume       bool
	work               *workFlags
}

func newReproduceChessCommand(a *app) *cobra.Command {
	c := &chessStudy{app: a}
	command := a.newReproduction("chess", "Kofman, Campitelli and Levin's distributed chess: every experiment of section 3", c.run)
	command.Long = "Play every experiment of Kofman, Campitelli and Levin's section 3 against Stockfish. Finished games\n" +
		"are kept in a directory beside the report, so stop it at any moment: --resume goes on.\n\n" +
		"  --quick  " + paper.Quick.Cost() + "\n" +
		"  default  " + paper.Usual.Cost() + ": the paper's matches, and small evolutions\n" +
		"  --full   " + paper.Full.Cost() + ": the paper's evolutions too"
	command.Flags().BoolVar(&c.full, "full", false, "run the evolutions at the paper's size, against its opponent")
	command.Flags().BoolVar(&c.resume, "resume", false, "go on with the study of that report, with its seed and sizes; start it if there is none")
	addCountFlag(command, &c.games, "games", 0, 1, paper.MaxGames,
		fmt.Sprintf("games for each of random, paper-base and paper-threat; other genomes get a third (default %d; with --quick: %d)", paper.Usual.Games, paper.Quick.Games))
	addCountFlag(command, &c.generations, "generations", 0, 1, evolve.MaxGenerations,
		fmt.Sprintf("generations of each evolution (default %d; with --quick: %d)", paper.Usual.Generations, paper.Quick.Generations))
	c.work = a.addFarmFlags(command)
	command.MarkFlagsMutuallyExclusive("quick", "full")
	command.PreRunE = func(command *cobra.Command, _ []string) error { return c.takeUp(command.Flags()) }
	return command
}

// studyDirectory returns where the games behind a report are kept.
func studyDirectory(out string) (string, error) {
	path, err := prepareReportPath(reproduceOptions{out: out, force: true}, "chess")
	return strings.TrimSuffix(path, filepath.Ext(path)) + "-games", err
}

// takeUp sets the flags that were left out as the saved study had them, so that the report's command repeats it.
func (c *chessStudy) takeUp(flags *pflag.FlagSet) error {
	value := func(name string) string { return flags.Lookup(name).Value.String() }
	dir, err := studyDirectory(value("out"))
	if err != nil {
		return err
	}
	saved, err := paper.Saved(dir)
	switch forced := value("force") == "true"; {
	case errors.Is(err, fs.ErrNotExist), forced && !c.resume:
		c.resume = false
		return nil
	case !c.resume:
		return cli.Usagef("%s holds a study: add --resume to go on with it, or --force to start again", dir)
	case err != nil:
		return err
	}
	for _, flag := range []struct {
		name  string
		saved any
		fixed bool
	}{
		{"seed", saved.Seed, true}, {"games", saved.Size.Games, false}, {"generations", saved.Size.Generations, false},
		{"quick", saved.Size.Population == paper.Quick.Population, true}, {"full", saved.Size.Population == paper.Full.Population, true},
	} {
		switch was := fmt.Sprint(flag.saved); {
		case value(flag.name) == was:
		case !flags.Changed(flag.name):
			err = errors.Join(err, flags.Set(flag.name, was))
		case flag.fixed:
			return cli.Usagef("%s was started with --%s=%s: only --games and --generations can change", dir, flag.name, was)
		}
	}
	if c.generations < saved.Size.Generations {
		return cli.Usagef("%s was started with --generations %d, which can only grow", dir, saved.Size.Generations)
	}
	return errors.Join(err, flags.Set("force", "true")) // the report is the study's own
}

func (c *chessStudy) size(quick bool) paper.Size {
	size := paper.Usual
	if quick {
		size = paper.Quick
	} else if c.full {
		size = paper.Full
	}
	size.Games, size.Generations = cmp.Or(c.games, size.Games), cmp.Or(c.generations, size.Generations)
	return size
}

func (c *chessStudy) run(ctx context.Context, o reproduceOptions) (*report.Report, any, error) {
	a, size := c.app, c.size(o.quick)
	dir, err := studyDirectory(o.out)
	if err != nil {
		return nil, nil, err
	}
	if _, err := a.stockfish(); err != nil {
		return nil, nil, err
	}
	a.logf("the study takes %s, at --workers %d; seed %d. Finished games are kept in %s", size.Cost(), o.workers, o.seed, dir)
	c.work.workers = o.workers
	runner, err := c.work.start(ctx)
	if err != nil {
		return nil, nil, err
	}
	defer runner.Close()
	bar := a.newProgress("games", size.TotalGames())
	defer bar.clear()
	page, results, err := paper.Run(ctx, paper.Options{
		Plan: paper.Plan{Seed: o.seed, Size: size}, Dir: dir, Resume: c.resume,
		Runner: runner, Host: job.Host{Stockfish: a.stockfish}, Progress: bar.set,
	})
	if err != nil && ctx.Err() != nil {
		err = errors.New("interrupted, with every finished game saved: add --resume to go on")
	}
	return page, results, err
}
