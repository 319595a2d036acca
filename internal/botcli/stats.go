package botcli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/internal/bot/archive"
)

func (a *app) statsCommand() *cobra.Command {
	var asJSON, rated bool
	command := &cobra.Command{
		Use:   "stats [FILE or DIRECTORY]...",
		Short: "Give each genome's results and performance rating",
		Long: `Give each genome's results and performance rating with its 95% interval, against
humans, bots and each level of the AI apart. It reads the saved games (lichess.pgn_directory
unless others are named), and needs no token and no network.`,
		RunE: func(c *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				settings, err := a.settings()
				if err != nil {
					return err
				}
				dir := settings.Lichess.PGNDirectory
				if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
					stats, _ := archive.ReadStats(c.Context(), nil, rated) // nothing to read cannot fail
					return a.print(asJSON, stats, "No games yet: "+dir+" does not exist.\n")
				}
				paths = []string{dir}
			}
			ctx, cancel := a.interruptible(c.Context())
			defer cancel()
			return a.stats(ctx, paths, rated, asJSON)
		},
	}
	addJSONFlag(command, &asJSON)
	command.Flags().BoolVar(&rated, "rated", false, "count rated games alone")
	return command
}

func (a *app) stats(ctx context.Context, paths []string, rated, asJSON bool) error {
	stats, err := archive.ReadStats(ctx, paths, rated)
	if err != nil {
		return err
	}
	for _, fault := range stats.Faults {
		_, _ = fmt.Fprintln(a.Stderr, "left out:", fault)
	}
	return a.print(asJSON, stats, statsText(stats))
}

func statsText(stats archive.Stats) string {
	var text strings.Builder
	if len(stats.Rows) == 0 {
		text.WriteString("No games with a result yet.\n")
	} else {
		table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		_, _ = fmt.Fprintln(table, "genome\tagainst\tgames\twon\tdrawn\tlost\tscore\tperformance")
		for _, row := range stats.Rows {
			performance := "-"
			if row.Performance != nil {
				performance = row.Performance.String()
			}
			genome := strings.TrimSuffix(row.Genome+" #"+row.GenomeHash, " #")
			_, _ = fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%d\t%d\t%v\t%s\n", printable(genome), printable(row.Opponents), row.Games, row.Wins, row.Draws, row.Losses, row.Score, performance)
		}
		_ = table.Flush() // into memory
		text.WriteString("Intervals are 95%. Performance is on the scale of the opponents' Lichess ratings.\n")
	}
	if stats.Unplayed+stats.Foreign > 0 {
		fmt.Fprintf(&text, "Left out: %d without a result, %d not saved by lichessbot.\n", stats.Unplayed, stats.Foreign)
	}
	return text.String()
}

// printable keeps the text of a tag from steering the terminal.
func printable(text string) string { return strings.Trim(strconv.QuoteToGraphic(text), `"`) }
