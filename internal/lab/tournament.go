package lab

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/cli"
	"github.com/swarmchess/swarmchess/internal/nearest"
	"github.com/swarmchess/swarmchess/internal/player"
)

func init() { commands = append(commands, newTournamentCommand) }

const (
	maxEntrants          = 200
	minAnchor, maxAnchor = -1000, 4000
)

func newTournamentCommand(a *app) *cobra.Command {
	command := &cobra.Command{
		Use:   "tournament PLAYER PLAYER...",
		Short: "Play a round robin, a gauntlet or a chain, and print the crosstable",
		Long: "Tournament plays a match between every two players, all on the same openings.\n" +
			"With rungs of the ladder among the players, or with --anchor, it fits a rating to each.\n" +
			"Ctrl-C keeps the finished games.\n\n" + player.Syntax,
		Example: "  swarmlab tournament random paper-base paper-threat --games 200 --anchor paper-base=0\n" +
			"  swarmlab tournament --gauntlet champion stockfish:skill=2 stockfish:skill=3\n" +
			"  swarmlab tournament --neighbours 2 level-1 level-2 level-3 level-4 stockfish:skill=0",
		Args: cobra.RangeArgs(2, maxEntrants),
	}
	var t arena.Tournament
	flags := a.addGameFlags(command, 20, "how many games in each pairing")
	flags.addRuleFlags(command)
	command.Flags().BoolVar(&t.Gauntlet, "gauntlet", false, "only the first player meets the others")
	addCountFlag(command, &t.Neighbours, "neighbours", 0, 0, maxEntrants, "each player meets only those this near it in the list; 0 is all")
	anchors := command.Flags().StringArray("anchor", nil, "hold a rating fixed, as `PLAYER=ELO`, in place of the rungs' own; may be repeated")
	command.MarkFlagsMutuallyExclusive("gauntlet", "neighbours")
	command.RunE = func(_ *cobra.Command, args []string) error {
		return a.playTournament(command.Context(), flags, t, args, *anchors)
	}
	return command
}

// parseAnchors knows a player both as it was typed and by the name that results give it.
func parseAnchors(texts, typed []string, players []player.Spec) (map[int]float64, error) {
	anchors := map[int]float64{}
	for _, text := range texts {
		at := strings.LastIndexByte(text, '=') // an engine's settings have them too
		name := strings.TrimSpace(text[:max(at, 0)])
		elo, err := strconv.ParseFloat(strings.TrimSpace(text[at+1:]), 64)
		if err != nil || name == "" || !(elo >= minAnchor && elo <= maxAnchor) {
			return nil, cli.Usagef("--anchor is %.80q, want PLAYER=ELO with a rating from %d to %d", text, minAnchor, maxAnchor)
		}
		place := slices.Index(typed, name)
		if place < 0 {
			place = slices.IndexFunc(players, func(p player.Spec) bool { return strings.EqualFold(p.Name, name) })
		}
		if place < 0 {
			return nil, cli.Usagef("--anchor names %.80q, which does not play (nearest: %s)", name, nearest.Name(name, typed))
		}
		if _, twice := anchors[place]; twice {
			return nil, cli.Usagef("--anchor names %.80q twice", name)
		}
		anchors[place] = elo
	}
	return anchors, nil
}

func (a *app) playTournament(ctx context.Context, flags *gameFlags, t arena.Tournament, names, anchors []string) (err error) {
	if t.Pairing, err = flags.read(); err != nil {
		return err
	}
	if t.Players, err = a.parsePlayers(names...); err != nil {
		return err
	}
	if t.Anchors, err = parseAnchors(anchors, names, t.Players); err != nil {
		return err
	}
	runner, err := flags.work.start(ctx)
	if err != nil {
		return err
	}
	defer runner.Close()
	scribe, err := a.newScribe("tournament", flags.pgnPath, t.Games())
	if err != nil {
		return err
	}
	return scribe.finish(t.Play(ctx, runner, func(p arena.Played) error { return scribe.note(p, "") }))
}
