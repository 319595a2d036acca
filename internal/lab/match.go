package lab

import (
	"context"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/cli"
	"github.com/swarmchess/swarmchess/internal/player"
	"github.com/swarmchess/swarmchess/internal/rating"
)

func init() { commands = append(commands, newMatchCommand) }

// sprtGames is the most that a sequential test plays unless --games says otherwise.
const sprtGames = 20000

func newMatchCommand(a *app) *cobra.Command {
	command := &cobra.Command{
		Use:   "match A B",
		Short: "Play two players against each other",
		Long: "Match plays each opening twice, with colours swapped, and gives the result for A with 95% intervals.\n" +
			"An engine that crashes, hangs or moves illegally loses the game and is restarted.\n" +
			"Ctrl-C keeps the finished games.\n\n" + player.Syntax,
		Example: "  swarmlab match champion stockfish:skill=3,depth=8 --games 400 --pgn games.pgn\n" +
			"  swarmlab match child.yaml champion --sprt 0,10\n" +
			"  swarmlab match paper-base stockfish:depth=8,pick=3 --openings startpos --colour black --play-on",
		Args: cobra.ExactArgs(2),
	}
	flags := a.addGameFlags(command, 100, "how many games; with --sprt, the most ("+strconv.Itoa(sprtGames)+" if left out)")
	flags.addRuleFlags(command)
	sprt := command.Flags().String("sprt", "", "stop when a sequential test decides between two leads, in logistic Elo: `ELO0,ELO1[,ALPHA,BETA]`")
	command.RunE = func(_ *cobra.Command, args []string) (err error) {
		if command.Flags().Changed("sprt") {
			if flags.match.SPRT, err = parseSPRT(*sprt); err != nil {
				return err
			}
			if !command.Flags().Changed("games") {
				flags.match.Games = sprtGames
			}
		}
		return a.playMatch(command.Context(), flags, args)
	}
	return command
}

func parseSPRT(text string) (*rating.SPRT, error) {
	test := &rating.SPRT{Alpha: 0.05, Beta: 0.05}
	fields, parts := []*float64{&test.Elo0, &test.Elo1, &test.Alpha, &test.Beta}, strings.Split(text, ",")
	valid := len(parts) == 2 || len(parts) == 4
	for i := 0; valid && i < len(parts); i++ {
		var err error
		*fields[i], err = strconv.ParseFloat(strings.TrimSpace(parts[i]), 64)
		valid = err == nil
	}
	if !valid {
		return nil, cli.Usagef("--sprt is %.40q, want ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, such as 0,10", text)
	}
	if err := test.Validate(); err != nil {
		return nil, cli.Usagef("--sprt: %w", err)
	}
	return test, nil
}

func (a *app) playMatch(ctx context.Context, flags *gameFlags, names []string) error {
	match, err := flags.read()
	if err != nil {
		return err
	}
	players, err := a.parsePlayers(names...)
	if err != nil {
		return err
	}
	match.A, match.B = players[0], players[1]
	runner, err := flags.work.start(ctx)
	if err != nil {
		return err
	}
	defer runner.Close()
	scribe, err := a.newScribe("match", flags.pgnPath, match.Games)
	if err != nil {
		return err
	}
	return scribe.finish(match.Play(ctx, runner, func(p arena.Played) error { return scribe.note(p, p.Tally.Status()) }))
}
