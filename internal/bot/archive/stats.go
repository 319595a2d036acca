package archive

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmchess/swarmchess/internal/pgn"
	"github.com/swarmchess/swarmchess/internal/rating"
)

// Stats are the results of saved games.
type Stats struct {
	Version int   `json:"version"`
	Rows    []Row `json:"rows"`
	// Unplayed counts the games without a result, and Foreign those that the bot did not save.
	Unplayed int `json:"unplayed"`
	Foreign  int `json:"foreign"`
	// Faults name the games that could not be read.
	Faults []string `json:"faults"`
}

// A Row is one genome against one kind of opponent: "human", "bot" or "AI level N".
type Row struct {
	Genome     string          `json:"genome"`
	GenomeHash string          `json:"genome_hash,omitempty"`
	Opponents  string          `json:"opponents"`
	Games      int             `json:"games"`
	Wins       int             `json:"wins"`
	Draws      int             `json:"draws"`
	Losses     int             `json:"losses"`
	Score      rating.Interval `json:"score"`
	// Performance is on the site's scale, over the opponents that had a rating. It is nil if none had.
	Performance *rating.Estimate `json:"performance"`
}

type group struct{ genome, hash, opponents string }

// A tally holds each group's games by the opponent's rating, which is 0 if there was none.
type tally struct {
	Stats
	samples map[group]map[int]rating.Sample
	seen    map[string]bool
}

// ReadStats sums up the games in PGN files, and in directories of them. A game
// found twice counts once. With ratedOnly, casual games are passed over.
func ReadStats(ctx context.Context, paths []string, ratedOnly bool) (Stats, error) {
	t := tally{Stats: Stats{Version: 1, Rows: []Row{}, Faults: []string{}}, samples: map[group]map[int]rating.Sample{}, seen: map[string]bool{}}
	for _, root := range paths {
		if info, err := os.Stat(root); err == nil && info.IsDir() {
			root += string(filepath.Separator) // so that a link to a directory is followed
		}
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || (path != root && !strings.EqualFold(filepath.Ext(path), ".pgn")) {
				return err
			}
			return t.read(ctx, path, ratedOnly)
		})
		if err != nil {
			return Stats{}, err
		}
	}
	for g, samples := range t.samples {
		t.Rows = append(t.Rows, rowOf(g, samples))
	}
	slices.SortFunc(t.Rows, func(a, b Row) int {
		order := func(r Row) int { return -slices.Index([]string{bot, human}, r.Opponents) }
		return cmp.Or(cmp.Compare(a.Genome, b.Genome), cmp.Compare(a.GenomeHash, b.GenomeHash), order(a)-order(b), cmp.Compare(a.Opponents, b.Opponents))
	})
	return t.Stats, nil
}

func (t *tally) read(ctx context.Context, path string, ratedOnly bool) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	for game, err := range pgn.Read(file) {
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			t.Faults = append(t.Faults, fmt.Sprintf("%s: %v", path, err))
		} else if !ratedOnly || strings.HasPrefix(game.Tag("Event"), "Rated") {
			t.add(game)
		}
	}
	return nil
}

func (t *tally) add(game *pgn.Game) {
	id, side := game.Tag("GameId"), game.Tag("SwarmSide")
	g := group{game.Tag("Genome"), game.Tag("GenomeHash"), game.Tag("Opponent")}
	theirElo, ours := map[string]string{"white": "BlackElo", "black": "WhiteElo"}[side]
	halfPoints := slices.Index([]string{"loss", "draw", "win"}, outcome(game.Result, side == "white"))
	switch {
	case !ours || id == "" || g.genome == "":
		t.Foreign++
	case t.seen[id+side]:
	case halfPoints < 0:
		t.Unplayed++
	default:
		anchor, _ := strconv.Atoi(game.Tag(theirElo))
		if t.samples[g] == nil {
			t.samples[g] = map[int]rating.Sample{}
		}
		if t.samples[g][anchor] == nil {
			t.samples[g][anchor] = rating.NewGames()
		}
		t.samples[g][anchor][halfPoints]++
	}
	t.seen[id+side] = true
}

func rowOf(g group, samples map[int]rating.Sample) Row {
	all := rating.NewGames()
	var anchored []rating.Anchored
	for _, anchor := range slices.Sorted(maps.Keys(samples)) {
		for halfPoints, games := range samples[anchor] {
			all[halfPoints] += games
		}
		if anchor > 0 {
			anchored = append(anchored, rating.Anchored{Anchor: float64(anchor), Sample: samples[anchor]})
		}
	}
	row := Row{
		Genome: g.genome, GenomeHash: g.hash, Opponents: g.opponents,
		Games: all.Games(), Losses: all[0], Draws: all[1], Wins: all[2], Score: all.Score(),
	}
	if anchored != nil {
		row.Performance = new(rating.Fit(anchored...))
	}
	return row
}
