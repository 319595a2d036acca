package lab

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/cli"
	"github.com/swarmchess/swarmchess/internal/mind/learned"
	"github.com/swarmchess/swarmchess/internal/teach"
	"github.com/swarmchess/swarmchess/internal/textfile"
	"github.com/swarmchess/swarmchess/swarm"
)

func init() {
	commands = append(commands, newTeachCommand)
	jobKinds = append(jobKinds, teach.Labelling)
}

type teachOptions struct {
	teach.Recipe
	out, from, name, without string
	radius                   int
	silent, resume           bool
	work                     *workFlags
	// recipeFlags are those that a run remembers.
	recipeFlags []*pflag.Flag
}

// imitationDefaults replace the usual ones when the teacher is a PGN file.
var imitationDefaults = map[string]string{
	"from": genomes.Default, "rounds": "1", "lessons": "0", "endings": "0", "rate": "0.0005",
}

func newTeachCommand(a *app) *cobra.Command {
	var o teachOptions
	command := &cobra.Command{
		Use:   "teach --out DIR",
		Short: "Teach a learned genome, with Stockfish or with your own games",
		Long: `Teach plays games, has Stockfish label their moves, trains, and plays again with what it has learnt.
It leaves DIR/best.yaml, the lessons, and the learning curve (curve.csv and curve.svg).
The first example is the champion's recipe. Stop it at any time, and go on with --resume.

With --pgn it learns to play like the games in that file, starting from the champion.`,
		Example: `  swarmlab teach --out champion --deep-lessons 900000
  swarmlab teach --out small --lessons 50000
  swarmlab teach --out like-me --pgn my-games.pgn --player "My Name"`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return o.run(command.Context(), a) },
	}
	const most = 1_000_000_000
	flags := command.Flags()
	addCountFlag(command, &o.Rounds, "rounds", 3, 1, 99, "how many times to label and then train")
	addCountFlag(command, &o.Lessons, "lessons", 2_400_000, 0, most, "positions to label in the last round; each other round gets a quarter of the next one's")
	flags.Float64Var(&o.DeepShare, "deep-share", 0.25, "about what share of undecided positions also get deep labels")
	addCountFlag(command, &o.DeepLessons, "deep-lessons", 0, 0, most, "add a round that refines the genome on this many new positions, most of them labelled deeply")
	addCountFlag(command, &o.Depth, "depth", 7, 1, teach.MaxDepth, "the depth of deep labels")
	addCountFlag(command, &o.Endings, "endings", 120_000, 0, 10_000_000, "positions of the basic mates to teach")
	addCountFlag(command, &o.Examples, "examples", 0, 0, most, "lessons to train on in the last round and the deep one, and half as many in the others (default: five passes)")
	flags.Float64Var(&o.Rate, "rate", 0.002, "the highest learning rate")
	flags.StringVar(&o.from, "from", "", "start from this learned `GENOME` and not from nothing")
	flags.StringVar(&o.PGN, "pgn", "", "imitate the games in this `FILE`")
	flags.StringVar(&o.Player, "player", "", "with --pgn, imitate only the player of this `NAME`")
	flags.StringVar(&o.Library, "library", "", "also train on the lessons of the run in this `DIR`")
	flags.StringVar(&o.without, "without", "", "leave out these `GROUPS` of senses: "+strings.Join(learned.Groups(), ","))
	addCountFlag(command, &o.radius, "radius", swarm.MaxRadius, 0, swarm.MaxRadius, "how far the pieces see")
	flags.BoolVar(&o.silent, "silent", false, "teach pieces that neither signal nor consult")
	flags.StringVar(&o.name, "name", "", "the genome's `NAME` (default: the directory's)")
	addSeedFlag(command, &o.Seed)
	flags.VisitAll(func(flag *pflag.Flag) { o.recipeFlags = append(o.recipeFlags, flag) })
	flags.StringVar(&o.out, "out", "", "the run's `DIR`")
	flags.BoolVar(&o.resume, "resume", false, "go on with the run in DIR; its settings hold unless given again")
	o.work = a.addWorkFlags(command)
	_ = command.MarkFlagRequired("out")
	return command
}

func (o *teachOptions) run(ctx context.Context, a *app) error {
	if err := o.settle(); err != nil {
		return err
	}
	runner, err := o.work.start(ctx)
	if err != nil {
		return err
	}
	defer runner.Close()
	bar := a.newProgress("", 0)
	run := teach.Run{
		Recipe: o.Recipe, Dir: o.out, Settings: map[string]string{}, Start: o.start, Command: o.command(),
		Runner: runner, Workers: max(o.work.workers, 1), Warn: func(text string) { a.logf("%s", text) },
		Stage: func(name string, total int) func(int, string) {
			bar.clear()
			a.logf("%s", name)
			bar = a.newProgress(name, total)
			return bar.set
		},
	}
	for _, flag := range o.recipeFlags {
		run.Settings[flag.Name] = flag.Value.String()
	}
	result, err := run.Follow(ctx)
	bar.clear()
	if ctx.Err() != nil && err != nil {
		return fmt.Errorf("stopped after %d of %d rounds: go on with --resume", result.Rounds, o.AllRounds())
	} else if err != nil {
		return err
	}
	return a.print(result, func() string {
		text := fmt.Sprintf("Taught %s in %d rounds, on %d examples.\n", result.Genome, result.Rounds, result.Examples)
		if n := len(result.Curve); n > 0 && result.Curve[n-1].HeldOut > 0 {
			last := result.Curve[n-1]
			text += fmt.Sprintf("It makes its teacher's choice in %.1f%% of %d positions that it was not trained on.\n", 100*last.Agreement, last.HeldOut)
		}
		return text
	})
}

// settle fills in the flags that were left out, from the run being resumed or for imitation, and checks them all.
func (o *teachOptions) settle() error {
	standing, err := teach.Settings(o.out)
	switch entries, _ := os.ReadDir(o.out); {
	case len(entries) > 0 && !o.resume:
		return cli.Usagef("%s is not empty: add --resume to go on with its run, or choose another directory", o.out)
	case errors.Is(err, fs.ErrNotExist):
		if err := refuseOverwrite(false, filepath.Join(o.out, "best.yaml")); err != nil {
			return cli.Usagef("%s holds a genome but no run of teach: choose another directory", o.out)
		}
		if o.PGN != "" {
			standing = imitationDefaults
		}
	case err != nil:
		return err
	}
	for _, flag := range o.recipeFlags {
		if value, ok := standing[flag.Name]; ok && !flag.Changed {
			if err := flag.Value.Set(value); err != nil {
				return fmt.Errorf("the run's --%s is %q: %w", flag.Name, value, err)
			}
		}
	}
	o.Without = strings.FieldsFunc(strings.ToLower(o.without), func(r rune) bool { return r == ',' || r == ' ' })
	for _, group := range o.Without {
		if !slices.Contains(learned.Groups(), group) {
			return cli.Usagef("--without %q: the groups of senses are %s", group, strings.Join(learned.Groups(), ", "))
		}
	}
	switch {
	case !(o.DeepShare >= 0 && o.DeepShare <= 1):
		return cli.Usagef("--deep-share is %v, want 0 to 1", o.DeepShare)
	case !(o.Rate > 0 && o.Rate <= 0.1):
		return cli.Usagef("--rate is %v, want above 0 and at most 0.1", o.Rate)
	case o.Player != "" && o.PGN == "":
		return cli.Usagef("--player goes with --pgn")
	}
	return nil
}

// start returns the genome that the first round teaches.
func (o *teachOptions) start() (*genomes.Genome, error) {
	g := &genomes.Genome{Mind: learned.Kind.Name, Genes: genomes.Genes{"opening_whim": 12}}
	if o.from != "" {
		parent, err := genomes.Load(o.from)
		if err != nil {
			return nil, err
		}
		if parent.Mind != learned.Kind.Name {
			return nil, cli.Usagef("--from %s has a %s mind, and only a learned one can be taught", o.from, parent.Mind)
		}
		g = parent
		g.Description, g.Origin = "", genomes.Origin{Parents: []string{parent.Name}}
	}
	if g.Name = o.name; g.Name == "" {
		dir, _ := filepath.Abs(o.out) // failing that, no name
		g.Name = filepath.Base(dir)
	}
	if o.radius < swarm.MaxRadius {
		g.Genes["radius"] = float64(o.radius)
	}
	g.Silent = g.Silent || o.silent
	return g, nil
}

// command spells the recipe for the genome's origin, with files by their names alone.
func (o *teachOptions) command() string {
	words := []string{"swarmlab teach --out", textfile.ShellWord(filepath.Base(o.out))}
	for _, flag := range o.recipeFlags {
		switch value := flag.Value.String(); {
		case value == "" || value == "false":
		case flag.Name == "from" || flag.Name == "pgn" || flag.Name == "library":
			words = append(words, "--"+flag.Name+"="+textfile.ShellWord(filepath.Base(value)))
		default:
			words = append(words, "--"+flag.Name+"="+textfile.ShellWord(value))
		}
	}
	return strings.Join(words, " ")
}
