package archive

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func summary(t *testing.T, ratedOnly bool, paths ...string) string {
	t.Helper()
	stats, err := ReadStats(t.Context(), paths, ratedOnly)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for _, row := range stats.Rows {
		fmt.Fprintf(&text, "%s%s/%s +%d=%d-%d", row.Genome, row.GenomeHash, row.Opponents, row.Wins, row.Draws, row.Losses)
		if p := row.Performance; p != nil && row.Wins == row.Losses {
			fmt.Fprintf(&text, " %.0f", p.Elo)
			if *p.Low > p.Elo-100 || *p.High < p.Elo+100 {
				t.Errorf("%d games give the narrow interval %v", row.Games, p)
			}
		}
		text.WriteString(", ")
	}
	return fmt.Sprintf("%s%d unplayed, %d foreign, %d faults", &text, stats.Unplayed, stats.Foreign, len(stats.Faults))
}

// An even score performs at the opponents' rating.
const frozenRows = "champion/human +1=0-1 1600, champion/bot +0=1-0 1400, champion/AI level 3 +1=0-0, mine0a1b2c3d/human +0=1-0 1200, 1 unplayed, "

func TestStatsOfTheFrozenGames(t *testing.T) {
	for ratedOnly, want := range map[bool]string{false: frozenRows, true: "champion/human +1=0-0, champion/bot +0=1-0 1400, 1 unplayed, "} {
		if got := summary(t, ratedOnly, frozenGames); got != want+"0 foreign, 0 faults" {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestStatsCountAGameOnceAndPassOverTheRest(t *testing.T) {
	dir, games := t.TempDir(), read(t, frozenGames)
	write(t, filepath.Join(dir, "old", "COPY.PGN"), "\ufeff"+strings.ReplaceAll(games, "\n", "\r\n"))
	write(t, filepath.Join(dir, "mixed.pgn"), "[Event \"Mine\"]\n\n1. e4 1-0\n\n[Event \"Bad\"]\n\n1. e5 1-0\n\n"+games)
	write(t, filepath.Join(dir, "notes.txt"), "1. e5")
	if got, want := summary(t, false, dir), frozenRows+"1 foreign, 1 faults"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
