package lab

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/internal/cli"
	"github.com/swarmchess/swarmchess/internal/connect4"
	"github.com/swarmchess/swarmchess/internal/rating"
	"github.com/swarmchess/swarmchess/internal/report"
)

func init() { commands = append(commands, newConnect4Command) }

const (
	connect4Version  = 1
	maxConnect4Games = 1_000_000_000
)

type connect4Options struct {
	game, first, second, kill, directions string
	rows, cols, line, games, workers      int
	scale                                 float64
	seed                                  uint64
	watch                                 bool
	delay                                 time.Duration
}

func newConnect4Command(a *app) *cobra.Command {
	var o connect4Options
	command := &cobra.Command{
		Use:   "connect4",
		Short: "Simulate or watch Team Connect Four, the game of Safro and Segel",
		Long: `Simulate Team Connect Four: two teams with one member a column, on a cylinder.
A member's chance of dropping a checker is its share of its team's activity.

A TEAM is a type of player, with any weights after a colon:
  E1              each member drops with its own chance: one checker a turn is expected
  D1              exactly one member drops
  E1:s=10         10 times as active on a column that its own colour tops
  E1:sL=10        10 times as active if its own colour tops the column to the left
  E1:s=2,sL=20    both sensors; the weights multiply
  E1:twobit=5     activity 5 if one sensor fires, and 100 if both do
  D1:f00=0,f11=9  any table of activities f00, f10, f01, f11; the digits are s and sL

The first team plays the pathogens in --game pathogen, and the second the immune system.
Intervals are Wilson's, at 95%. A seed gives the same result for any number of workers.`,
		Example: `  swarmlab connect4 --first E1 --second D1 --games 1000000
  swarmlab connect4 --first E1:s=20 --second E1:sL=20 --rows 10 --cols 10
  swarmlab connect4 --game pathogen --line 12 --directions all
  swarmlab connect4 --game tictactoe
  swarmlab connect4 --first E1:s=10 --watch`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return a.runConnect4(command.Context(), o, command.Flags().Changed)
		},
	}
	flags := command.Flags()
	flags.StringVar(&o.game, "game", string(connect4.ConnectFour), "the `GAME`: connect4, pathogen or tictactoe")
	flags.StringVar(&o.first, "first", "E1", "the `TEAM` that has the first turn")
	flags.StringVar(&o.second, "second", "E1", "the other `TEAM`")
	addCountFlag(command, &o.rows, "rows", 0, 1, connect4.MaxSize, "rows of the board (default 5; pathogen: 20)")
	addCountFlag(command, &o.cols, "cols", 0, 2, connect4.MaxSize, "columns of the board (default 6; pathogen: 20)")
	addCountFlag(command, &o.line, "line", 0, 2, connect4.MaxSize, "checkers in a winning line (default 4; pathogen: 14)")
	addCountFlag(command, &o.games, "games", 0, 1, maxConnect4Games, "how many games to play (default 10000; with --watch: 1)")
	flags.Float64Var(&o.scale, "scale", 1, "multiply the chances of E1 teams, and so their drops a turn")
	flags.StringVar(&o.kill, "kill", "", "pathogen: `WHICH` immune checker dies when landed on, lone or any (default lone)")
	flags.StringVar(&o.directions, "directions", "", "pathogen: `WHICH` lines win, horizontal or all (default horizontal)")
	flags.BoolVar(&o.watch, "watch", false, "show the games turn by turn")
	flags.DurationVar(&o.delay, "delay", 0, "with --watch, the pause after a turn (default: on a terminal, to suit the board)")
	addSeedFlag(command, &o.seed)
	addWorkersFlag(command, &o.workers)
	return command
}

// rules returns the game's standard rules, with the changes that the flags ask for.
func (o connect4Options) rules(changed func(flag string) bool) (connect4.Rules, error) {
	r := connect4.Standard(connect4.Variant(strings.ReplaceAll(strings.ToLower(o.game), "-", "")))
	r.Rows, r.Cols, r.Scale = cmp.Or(o.rows, r.Rows), cmp.Or(o.cols, r.Cols), o.scale
	if r.Game == connect4.Pathogen {
		r.Line = max(4, min(r.Line, r.Cols))
	}
	r.Line = cmp.Or(o.line, r.Line)
	r.Kill = cmp.Or(connect4.Kill(strings.ToLower(o.kill)), r.Kill)
	r.Directions = cmp.Or(connect4.Directions(strings.ToLower(o.directions)), r.Directions)
	for _, side := range []struct {
		flag, text string
		team       *connect4.Team
	}{{"first", o.first, &r.First}, {"second", o.second, &r.Second}} {
		if !changed(side.flag) {
			continue
		}
		if err := side.team.UnmarshalText([]byte(side.text)); err != nil {
			return r, fmt.Errorf("--%s %q: %w", side.flag, side.text, err)
		}
	}
	return r, r.Validate()
}

func (a *app) runConnect4(ctx context.Context, o connect4Options, changed func(flag string) bool) error {
	rules, err := o.rules(changed)
	if err != nil {
		return cli.Usagef("%w", err)
	}
	if changed("delay") && (!o.watch || o.delay < 0) {
		return cli.Usagef("--delay needs --watch, and a pause of zero or more")
	}
	series := connect4.Series{Rules: rules, Games: cmp.Or(o.games, 10_000), Seed: o.seed}
	var tally connect4.Tally
	if o.watch {
		series.Games = cmp.Or(o.games, 1)
		viewer := a.newConnect4Viewer(rules)
		if changed("delay") {
			viewer.delay = o.delay
		}
		tally, err = series.Watch(func(f connect4.Frame) error { return viewer.show(ctx, f) })
	} else {
		bar := a.newProgress("games", series.Games)
		tally, err = series.Play(ctx, o.workers, func(done int) { bar.set(done, "") })
		bar.clear()
	}
	if err != nil {
		err = fmt.Errorf("stopped after %d of %d games: %w", tally.Games, series.Games, err)
	}
	if tally.Games == 0 {
		return err
	}
	result := newConnect4Result(series, tally)
	return cmp.Or(a.print(result, result.text), err)
}

type connect4Result struct {
	Version int            `json:"version"`
	Rules   connect4.Rules `json:"rules"`
	Seed    uint64         `json:"seed"`
	connect4.Outcomes
	F1        rating.Interval       `json:"f1"`
	F2        rating.Interval       `json:"f2"`
	TieRate   rating.Interval       `json:"tie_rate"`
	MeanTurns float64               `json:"mean_turns"`
	Exact     *connect4.Enumeration `json:"exact,omitempty"`
}

func newConnect4Result(s connect4.Series, t connect4.Tally) connect4Result {
	r := connect4Result{
		Version: connect4Version, Rules: s.Rules, Seed: s.Seed, Outcomes: t.Outcomes,
		F1: t.Share(t.First), F2: t.Share(t.Second), TieRate: t.Share(t.Ties), MeanTurns: float64(t.Turns) / float64(t.Games),
	}
	if s.Rules.Game == connect4.TicTacToe {
		r.Exact = new(connect4.EnumerateTicTacToe())
	}
	return r
}

func (r connect4Result) text() string {
	var out strings.Builder
	fmt.Fprintf(&out, "%v\nGames: %s, of %.1f turns on average. Seed %d.\n\n", r.Rules, report.Count(r.Games), r.MeanTurns, r.Seed)
	first := fmt.Sprintf("%s (%v)", r.Rules.Name(connect4.First), r.Rules.First)
	second := fmt.Sprintf("%s (%v)", r.Rules.Name(connect4.Second), r.Rules.Second)
	width := max(len(first), len(second))
	fmt.Fprintf(&out, "%*s %13s  %-6s  %s\n", width, "", "games", "share", "95% interval")
	row := func(name string, count int, share rating.Interval) {
		fmt.Fprintf(&out, "%-*s %13s  %.4f  %.4f to %.4f\n", width, name, report.Count(count), share.Value, share.Low, share.High)
	}
	row(first, r.First, r.F1)
	row(second, r.Second, r.F2)
	if r.Rules.Game != connect4.Pathogen {
		row("ties", r.Ties, r.TieRate)
	}
	if r.Exact != nil {
		fmt.Fprintf(&out, "\nBy enumeration (first, second, ties):\n  under random play:       %v\n  each distinct game once: %v\n",
			r.Exact.Weighted.Fractions(), r.Exact.Counted.Fractions())
	}
	return out.String()
}
