package lab

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/swarmchess/swarmchess/internal/cli"
	"github.com/swarmchess/swarmchess/internal/evolve"
	"github.com/swarmchess/swarmchess/internal/player"
	"github.com/swarmchess/swarmchess/internal/report"
)

func init() { commands = append(commands, newEvolveCommand) }

type evolveOptions struct {
	out           string
	resume, force bool
	given         evolve.Settings
	work          *workFlags
}

func newEvolveCommand(a *app) *cobra.Command {
	o := &evolveOptions{given: evolve.Defaults(evolve.CMA)}
	command := &cobra.Command{
		Use:   "evolve --out DIR",
		Short: "Breed a genome by the games that it plays",
		Long: "Breed a genome by the games that it plays, confirm the winner on fresh games, and save it as\n" +
			"DIR/best.yaml, beside CSV files and plots. Stop it at any moment: --resume goes on.\n\n" +
			"The defaults below are those of --preset cma. --preset paper is the genetic algorithm of Kofman et al.:\n" +
			"--generations 500 --population 200 --games 50 --rules paper --aim wins --margin 0 --skill-every 25.\n\n" + player.Syntax,
		Example: "  swarmlab evolve --out first --opponent paper-threat\n" +
			"  swarmlab evolve --out first --resume --generations 80\n" +
			"  swarmlab evolve --out second --from first/best.yaml --scope kinds --opponent stockfish:depth=1,pick=2-3",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return a.evolve(command.Context(), o, command.Flags()) },
	}
	flags, s := command.Flags(), &o.given
	flags.StringVar(&o.out, "out", "", "keep the run in this `DIR`")
	flags.BoolVar(&o.resume, "resume", false, "go on with the run in DIR, with its settings; start it if there is none")
	flags.StringVar(&s.Preset, "preset", s.Preset, "the optimiser and its defaults: cma or paper")
	flags.StringVar(&s.Name, "name", s.Name, "the name of the new genome")
	flags.StringVar(&s.From, "from", "", "start from this `GENOME` (default: at random)")
	flags.StringVar(&s.Mind, "mind", "", "the kind of mind (default: drives, or the parent's)")
	flags.StringVar(&s.Scope, "scope", "", "a set of genes for the team, or for each of the kinds or pieces (default: team, or as the parent has)")
	flags.StringSliceVar(&s.Genes, "genes", nil, "evolve only these genes (default: all but a learned genome's radius, switches and whims)")
	flags.StringVar(&s.Opponent, "opponent", s.Opponent, "the `PLAYER` to beat")
	flags.StringArrayVar(&s.Warmups, "warmup", nil, "`N:PLAYER` plays N of the first generations against a cheaper opponent; may be repeated")
	flags.StringVar(&s.Rules, "rules", s.Rules, "standard (paired openings), or paper (Black from the start, no repetition or fifty-move draws)")
	flags.StringVar(&s.Aim, "aim", s.Aim, "what fitness counts: score or wins")
	flags.Float64Var(&s.Margin, "margin", s.Margin, "the weight in fitness of a lead in material, where a win weighs 1")
	flags.Float64Var(&s.Step, "step", 0, "the first spread of cma, as a share of each gene's range (default 0.24, or 0.12 from a parent)")
	addCountFlag(command, &s.SkillEvery, "skill-every", 0, 0, evolve.MaxGenerations, "raise Stockfish's Skill Level from 0 by one after this many generations")
	addCountFlag(command, &s.Generations, "generations", s.Generations, 1, evolve.MaxGenerations, "generations in all, warm-ups included")
	addCountFlag(command, &s.Population, "population", s.Population, 2, evolve.MaxPopulation, "candidates a generation")
	addCountFlag(command, &s.Games, "games", s.Games, 1, evolve.MaxGames, "games a candidate")
	addCountFlag(command, &s.Confirm, "confirm", 0, 1, evolve.MaxGames, "fresh games that measure the winner (default: a twentieth of the run, from 20 to 1000)")
	addSeedFlag(command, &s.Seed)
	addForceFlag(command, &o.force)
	o.work = a.addWorkFlags(command)
	command.MarkFlagsMutuallyExclusive("resume", "force")
	return command
}

// settings lays the flags that were given over those of the saved run, or else of the preset.
func (o *evolveOptions) settings(flags *pflag.FlagSet) (evolve.Settings, error) {
	given := o.given
	s := evolve.Defaults(strings.ToLower(given.Preset))
	s.Seed = given.Seed
	saved, err := evolve.Saved(o.out)
	switch {
	case o.resume && err == nil:
		s = saved
	case o.resume && !errors.Is(err, fs.ErrNotExist):
		return s, err
	case err == nil && !o.force:
		return s, cli.Usagef("%s holds a run: add --resume to go on with it, or --force to start again", o.out)
	default:
		if err := refuseOverwrite(o.force, evolve.Files(o.out)...); err != nil {
			return s, err
		}
	}
	for name, take := range map[string]func(){
		"preset": func() { s.Preset = strings.ToLower(given.Preset) }, "mind": func() { s.Mind = strings.ToLower(given.Mind) },
		"scope": func() { s.Scope = strings.ToLower(given.Scope) }, "rules": func() { s.Rules = strings.ToLower(given.Rules) },
		"aim": func() { s.Aim = strings.ToLower(given.Aim) }, "name": func() { s.Name = given.Name }, "from": func() { s.From = given.From },
		"genes":    func() { s.Genes = strings.Fields(strings.ToLower(strings.Join(given.Genes, " "))) },
		"opponent": func() { s.Opponent = given.Opponent }, "warmup": func() { s.Warmups = given.Warmups },
		"margin": func() { s.Margin = given.Margin }, "step": func() { s.Step = given.Step }, "seed": func() { s.Seed = given.Seed },
		"skill-every": func() { s.SkillEvery = given.SkillEvery }, "generations": func() { s.Generations = given.Generations },
		"population": func() { s.Population = given.Population }, "games": func() { s.Games = given.Games },
		"confirm": func() { s.Confirm = given.Confirm },
	} {
		if flags.Changed(name) {
			take()
		}
	}
	return s, nil
}

func (a *app) evolve(ctx context.Context, o *evolveOptions, flags *pflag.FlagSet) error {
	if o.out == "" {
		return cli.Usagef("--out needs a directory to keep the run in")
	}
	settings, err := o.settings(flags)
	if err != nil {
		return err
	}
	run, err := evolve.Prepare(o.out, settings, o.resume)
	if _, misused := errors.AsType[evolve.SettingsError](err); misused {
		return cli.Usagef("%w", err)
	} else if err != nil {
		return err
	}
	runner, err := o.work.start(ctx)
	if err != nil {
		return err
	}
	defer runner.Close()

	s, chromosome := run.Settings(), run.Chromosome()
	a.logf("evolving %d genes against %s: up to %s games, seed %d; %d of %d generations are done",
		len(chromosome.Owners)*len(chromosome.Genes), s.Opponent, report.Count(s.TotalGames()), s.Seed, len(run.Story().History), s.Generations)
	bar := a.newProgress("games", s.TotalGames())
	result, err := run.Evolve(ctx, runner, func(p evolve.Progress) { bar.set(p.Games, p.Status) })
	bar.clear()
	if ctx.Err() != nil && err != nil {
		return fmt.Errorf("interrupted with %d generations and every finished game saved: add --resume to go on", len(run.Story().History))
	} else if err != nil {
		return err
	}
	return a.print(result, func() string {
		return fmt.Sprintf("%sThe genome is %s, and the plots are in report.html beside it.\n", result.Text(), result.Best)
	})
}
