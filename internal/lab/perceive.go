package lab

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/cli"
	"github.com/swarmchess/swarmchess/internal/likeness"
	"github.com/swarmchess/swarmchess/internal/perception"
)

func init() { commands = append(commands, newPerceiveCommand) }

const (
	perceiveVersion = 1
	// mostFaultsLogged keeps a file full of bad lines from burying the result.
	mostFaultsLogged = 10
)

type perceiveOptions struct {
	fen, like, in string
	top, workers  int
	seed          uint64
}

type perceiveResult struct {
	Version int `json:"version"`
	perception.Result
}

type likeResult struct {
	Version   int              `json:"version"`
	FEN       string           `json:"fen"`
	Seed      uint64           `json:"seed"`
	Essence   string           `json:"essence"`
	Positions int              `json:"positions"`
	Skipped   int              `json:"skipped"`
	Matches   []likeness.Match `json:"matches"`
}

func newPerceiveCommand(a *app) *cobra.Command {
	var o perceiveOptions
	command := &cobra.Command{
		Use:   "perceive (FEN | --like FEN --in FILE)",
		Short: "See the roles that pieces play, as Capyblanca does, or find positions with like roles",
		Long: "Perceive a position as Linhares's Capyblanca does: its roles in chess words, a move, and where attention went.\n" +
			"With --like, list the positions of a file that are most alike in their roles, and map piece to piece.",
		Example: `  swarmlab perceive "8/8/7k/4pPp1/3pP1P1/2pP3K/2P5/7B w - -"
  swarmlab perceive --like "8/1k6/1Pp1K3/2Pp4/3P4/8/8/8 w - -" --in games.pgn`,
		RunE: func(c *cobra.Command, args []string) error {
			position, err := o.position(args)
			if err != nil {
				return err
			}
			if o.like != "" {
				return a.runLike(c.Context(), &position, o)
			}
			result := perception.Perceive(&position, o.seed)
			return a.print(perceiveResult{perceiveVersion, result}, func() string { return result.Text(&position.Layout, o.top) })
		},
	}
	flags := command.Flags()
	flags.StringVar(&o.fen, "fen", "", "the position, as a `FEN`, in place of the argument")
	flags.StringVar(&o.like, "like", "", "look for positions like this `FEN`")
	flags.StringVar(&o.in, "in", "", "the EPD or PGN `FILE` to look in; - is standard input")
	addCountFlag(command, &o.top, "top", 10, 1, 1000, "how many roles to show, or how many matches")
	addSeedFlag(command, &o.seed)
	addWorkersFlag(command, &o.workers)
	return command
}

// position reads the one FEN that was given. As arguments it needs no quotes.
func (o *perceiveOptions) position(args []string) (board.Position, error) {
	given := slices.DeleteFunc([]string{o.like, o.fen, strings.Join(args, " ")}, func(fen string) bool { return fen == "" })
	switch {
	case (o.like == "") != (o.in == ""):
		return board.Position{}, cli.Usagef("--like and --in go together: --like FEN --in FILE")
	case len(given) == 0:
		return board.Position{}, cli.Usagef("give a position, as in: swarmlab perceive %q", board.StartFEN)
	case len(given) > 1:
		return board.Position{}, cli.Usagef("%.80q is one position too many: give one FEN, in quotes", given[1])
	}
	position, err := board.ParseFEN(given[0])
	if err != nil {
		return position, cli.Usagef("%w", err)
	}
	return position, nil
}

func (a *app) runLike(ctx context.Context, position *board.Position, o perceiveOptions) error {
	candidates, faults, err := a.readCandidates(ctx, o.in)
	if err != nil {
		return err
	}
	for _, fault := range faults[:min(len(faults), mostFaultsLogged)] {
		a.logf("skipped %v", fault)
	}
	bar := a.newProgress("positions", len(candidates))
	search := likeness.Search{Seed: o.seed, Best: o.top, Workers: o.workers, Progress: func(done int) { bar.set(done, "") }}
	query := likeness.Portray(position, o.seed)
	matches, err := search.Run(ctx, query, candidates)
	bar.clear()
	if err != nil {
		return err
	}
	result := likeResult{perceiveVersion, position.FEN(), o.seed, query.Essence(), len(candidates), len(faults), matches}
	return a.print(result, result.text)
}

func (a *app) readCandidates(ctx context.Context, path string) ([]likeness.Candidate, []error, error) {
	name, source := "standard input", a.stdin
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, nil, err
		}
		defer func() { _ = file.Close() }()
		name, source = path, file
	}
	candidates, faults, err := likeness.ReadCandidates(ctx, source)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	return candidates, faults, nil
}

func (r likeResult) text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "Like %s\n", r.FEN)
	if r.Essence != "" {
		fmt.Fprintf(&out, "    %s\n", r.Essence)
	}
	for i, match := range r.Matches {
		fmt.Fprintf(&out, "\n%2d. %s", i+1, match.Text())
	}
	fmt.Fprintf(&out, "\nPositions compared: %d. Bad lines or games skipped: %d. Seed %d.\n", r.Positions, r.Skipped, r.Seed)
	return out.String()
}
