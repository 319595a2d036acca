package lab

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/atomicfile"
	"github.com/swarmchess/swarmchess/internal/cli"
	"github.com/swarmchess/swarmchess/internal/gauge"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/player"
	"github.com/swarmchess/swarmchess/internal/rating"
)

func init() {
	commands = append(commands, newRateCommand)
	jobKinds = append(jobKinds, gauge.QuizKind)
}

type rateFlags struct {
	*gameFlags
	ladder                              bool
	rungs, puzzles, plot                string
	suites                              []string
	from, sample, endings, endingsDepth int
}

func newRateCommand(a *app) *cobra.Command {
	command := &cobra.Command{
		Use:   "rate [PLAYER]",
		Short: "Rate a player on the ladder, or score it on suites, puzzles and basic endings",
		Long: "Rate climbs the ladder of Stockfish's skill levels until the player scores under 40% on a rung,\n" +
			"and fits one rating to all its games. With --epd, --puzzles or --endings it scores those instead,\n" +
			"and --ladder asks for both. The player is the configured genome unless one is named.\n\n" + player.Syntax,
		Example: "  swarmlab rate champion --plot rating.svg\n  swarmlab rate champion --rungs 3-5 --games 400\n" +
			"  swarmlab rate my-genome.yaml --epd sts.epd --puzzles puzzles.csv --endings 200",
		Args: cobra.MaximumNArgs(1),
	}
	f := &rateFlags{gameFlags: a.addGameFlags(command, 100, "how many games against each rung")}
	flags := command.Flags()
	flags.BoolVar(&f.ladder, "ladder", false, "play the ladder as well as the suites, puzzles or endings")
	flags.StringVar(&f.rungs, "rungs", "", "play this `LIST` of rungs, such as 0,2-4, and do not climb")
	addCountFlag(command, &f.from, "from", 0, 0, rating.TopRung, "the rung at which to start climbing")
	flags.StringArrayVar(&f.suites, "epd", nil, "score the test suite in this `FILE`; may be repeated")
	flags.StringVar(&f.puzzles, "puzzles", "", "score the Lichess puzzles in this CSV `FILE`")
	addCountFlag(command, &f.sample, "sample", 100_000, 1, maxGames, "of more puzzles than this, take a random sample")
	addCountFlag(command, &f.endings, "endings", 0, 0, maxGames, "play this many positions of each basic ending: queen, two rooks, rook")
	addCountFlag(command, &f.endingsDepth, "endings-depth", 8, 1, 100, "the depth at which Stockfish defends the endings")
	flags.StringVar(&f.plot, "plot", "", "save the first plot in a `FILE` that ends in .svg, or a page of them all in one that ends in .html")
	command.MarkFlagsMutuallyExclusive("rungs", "from")
	command.RunE = func(_ *cobra.Command, args []string) error {
		others := len(f.suites) > 0 || f.puzzles != "" || f.endings > 0
		f.ladder = f.ladder || !others || flags.Changed("rungs") || flags.Changed("from")
		return a.rate(command.Context(), f, args)
	}
	return command
}

func parseRungs(text string) (rungs []int, err error) {
	for _, part := range strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ' ' }) {
		first, last, isRange := strings.Cut(part, "-")
		if !isRange {
			last = first
		}
		low, lowErr := strconv.Atoi(first)
		high, highErr := strconv.Atoi(last)
		if lowErr != nil || highErr != nil || low > high || high > rating.TopRung {
			return nil, cli.Usagef("--rungs has %.20q, want rungs from 0 to %d, such as 0,2-4", part, rating.TopRung)
		}
		for rung := low; rung <= high; rung++ {
			rungs = append(rungs, rung)
		}
	}
	if text != "" && len(rungs) == 0 {
		return nil, cli.Usagef("--rungs is %.20q, which names no rung", text)
	}
	slices.Sort(rungs)
	return slices.Compact(rungs), nil
}

// A ratePlan is what is to be measured, read and checked before any of it starts.
type ratePlan struct {
	match   arena.Match
	ladder  *gauge.Ladder
	suites  []*gauge.Suite
	puzzles *gauge.Puzzles
	endings gauge.Endings
}

func (f *rateFlags) checkPlot() error {
	if f.plot == "" {
		return nil
	}
	if ending := strings.ToLower(filepath.Ext(f.plot)); ending != ".svg" && ending != ".html" {
		return cli.Usagef("--plot is %s, want a name that ends in .svg or .html", f.plot)
	}
	if _, err := os.Stat(filepath.Dir(f.plot)); err != nil {
		return fmt.Errorf("--plot: %w", err)
	}
	return refuseOverwrite(f.force, f.plot)
}

func (a *app) planRating(ctx context.Context, f *rateFlags, names []string) (plan ratePlan, err error) {
	rungs, err := parseRungs(f.rungs)
	if err = errors.Join(err, f.checkPlot()); err != nil {
		return plan, err
	}
	if plan.match, err = f.read(); err != nil {
		return plan, err
	}
	if len(names) == 0 {
		settings, err := a.settings()
		if err != nil {
			return plan, err
		}
		names = []string{settings.Genome}
	}
	if f.ladder || f.endings > 0 {
		names = append(names, "stockfish") // so that a missing one is found now
	}
	players, err := a.parsePlayers(names...)
	if err != nil {
		return plan, err
	}
	plan.match.A = players[0]
	if f.ladder {
		plan.ladder = &gauge.Ladder{Match: plan.match, Rungs: rungs, From: f.from}
	}
	plan.endings.Match = plan.match
	plan.endings.Match.B, plan.endings.Match.Games = player.FullStrength(f.endingsDepth), f.endings
	for _, path := range f.suites {
		suite, err := gauge.ReadSuite(path)
		if err != nil {
			return plan, err
		}
		plan.suites = append(plan.suites, suite)
	}
	if f.puzzles != "" {
		plan.puzzles, err = gauge.ReadPuzzles(ctx, f.puzzles, f.sample, plan.match.Seed)
	}
	return plan, err
}

func (a *app) rate(ctx context.Context, f *rateFlags, names []string) error {
	plan, err := a.planRating(ctx, f, names)
	if err != nil {
		return err
	}
	runner, err := f.work.start(ctx)
	if err != nil {
		return err
	}
	defer runner.Close()
	scribe, err := a.newScribe("rate", f.pgnPath, 0)
	if err != nil {
		return err
	}
	result := gauge.Result{Version: gauge.FormatVersion, Player: plan.match.A.Name, Seed: plan.match.Seed}
	if err = plan.examine(ctx, runner, scribe, &result); err == nil {
		err = plan.play(ctx, runner, scribe, &result)
	}
	result.Complete = err == nil
	if err = scribe.finish(result, err); f.plot != "" && scribe.results {
		err = errors.Join(err, savePlot(f.plot, result))
	}
	return err
}

func (p ratePlan) examine(ctx context.Context, runner job.Runner, s *scribe, result *gauge.Result) error {
	exam := gauge.Exam{Player: p.match.A, Seed: p.match.Seed, MoveTimeout: p.match.Rules.MoveTimeout, Progress: func(done int) { s.set(done, "") }}
	for _, suite := range p.suites {
		s.stage("suite", suite.Len())
		score, err := exam.TakeSuite(ctx, runner, suite)
		if err != nil {
			return err
		}
		result.Suites, s.results = append(result.Suites, score), true
	}
	if p.puzzles != nil {
		s.stage("puzzles", p.puzzles.Len())
		score, err := exam.TakePuzzles(ctx, runner, p.puzzles)
		if err != nil {
			return err
		}
		result.Puzzles, s.results = &score, true
	}
	return nil
}

func (p ratePlan) play(ctx context.Context, runner job.Runner, s *scribe, result *gauge.Result) (err error) {
	s.stage("endings", p.endings.Games())
	result.Endings, err = p.endings.Play(ctx, runner, func(played arena.Played) error { return s.note(played, "") })
	if err != nil || p.ladder == nil {
		return err
	}
	fit, err := p.ladder.Play(ctx, runner,
		func(rung int) { s.stage(fmt.Sprintf("rung %d", rung), p.match.Games) },
		func(played arena.Played) error { return s.note(played, played.Tally.Status()) })
	if fit.Games > 0 {
		result.Rating = &fit
	}
	return err
}

func savePlot(path string, result gauge.Result) error {
	if strings.EqualFold(filepath.Ext(path), ".svg") {
		return atomicfile.Write(path, []byte(result.SVG()))
	}
	page, err := result.HTML()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, page)
}
