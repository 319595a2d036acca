package archive

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/lichess"
	"github.com/swarmchess/swarmchess/internal/pgn"
	"github.com/swarmchess/swarmchess/internal/version"
)

// The kinds of opponent, as the tag Opponent has them. The AI's is followed by its level.
const (
	human = "human"
	bot   = "bot"
	ai    = "AI level "
)

// A Record is a finished game.
type Record struct {
	// Site is the site's URL.
	Site, ID string
	Full     lichess.GameFull
	Side     board.Color
	// Status is empty if the site never said how the game ended.
	Status lichess.Status
	Winner string
	// Game has the start, the moves and their comments.
	Game               pgn.Game
	Genome, GenomeHash string
	Seed               uint64
}

// Name returns what to call a player who may have no name.
func Name(p lichess.Player) string {
	if p.AILevel > 0 {
		return "Lichess " + ai + strconv.Itoa(p.AILevel)
	}
	return cmp.Or(p.Name, p.ID, "Anonymous")
}

func (r *Record) players() (us, them lichess.Player) {
	if r.Side == board.White {
		return r.Full.White, r.Full.Black
	}
	return r.Full.Black, r.Full.White
}

// Result returns the result as PGN writes it.
func (r *Record) Result() string {
	switch {
	case r.Status.Unplayed():
		return pgn.Unknown
	case r.Winner == "white":
		return pgn.WhiteWins
	case r.Winner == "black":
		return pgn.BlackWins
	case !r.Status.Over():
		return pgn.Unknown
	}
	return pgn.Draw
}

// Outcome returns "win", "draw" or "loss" from our side, or "none" for a game without a result.
func (r *Record) Outcome() string { return outcome(r.Result(), r.Side == board.White) }

func outcome(result string, white bool) string {
	switch {
	case result == pgn.Unknown:
		return "none"
	case result == pgn.Draw:
		return "draw"
	case (result == pgn.WhiteWins) == white:
		return "win"
	}
	return "loss"
}

func (r *Record) text() string {
	game, mode, began := r.Game, "Casual", time.Now().UTC()
	if r.Full.Rated {
		mode = "Rated"
	}
	if r.Full.CreatedAt > 0 {
		began = time.UnixMilli(r.Full.CreatedAt).UTC()
	}
	_, them := r.players()
	game.Result = r.Result()
	for _, tag := range [][2]string{
		{"Event", strings.Join(strings.Fields(mode+" "+r.Full.Speed+" game"), " ")}, {"Site", r.Site + "/" + r.ID},
		{"Date", began.Format("2006.01.02")}, {"Round", "-"}, {"White", Name(r.Full.White)}, {"Black", Name(r.Full.Black)},
		{"GameId", r.ID}, {"UTCDate", began.Format("2006.01.02")}, {"UTCTime", began.Format(time.TimeOnly)},
		{"WhiteElo", elo(r.Full.White)}, {"BlackElo", elo(r.Full.Black)},
		{"WhiteTitle", r.Full.White.Title}, {"BlackTitle", r.Full.Black.Title},
		{"TimeControl", r.timeControl()}, {"Termination", r.termination()}, {"LichessStatus", string(r.Status)},
		{"Genome", r.Genome}, {"GenomeHash", r.GenomeHash}, {"Seed", strconv.FormatUint(r.Seed, 10)},
		{"SwarmVersion", version.String()}, {"SwarmSide", r.Side.String()}, {"Opponent", kindOf(them)},
	} {
		if tag[1] != "" {
			game.Tags = append(game.Tags, pgn.Tag{Name: tag[0], Value: tag[1]})
		}
	}
	return game.String()
}

func elo(p lichess.Player) string {
	if p.Rating <= 0 {
		return ""
	}
	return strconv.Itoa(p.Rating)
}

func kindOf(p lichess.Player) string {
	switch {
	case p.AILevel > 0:
		return ai + strconv.Itoa(p.AILevel)
	case p.IsBot():
		return bot
	}
	return human
}

func (r *Record) timeControl() string {
	switch {
	case r.Full.Clock != nil:
		return fmt.Sprintf("%d+%d", r.Full.Clock.Initial/1000, r.Full.Clock.Increment/1000)
	case r.Full.DaysPerTurn > 0:
		return fmt.Sprintf("1/%d", r.Full.DaysPerTurn*86400)
	}
	return "-"
}

func (r *Record) termination() string {
	switch r.Status {
	case "outoftime":
		return "Time forfeit"
	case "timeout", "aborted", "noStart":
		return "Abandoned"
	case "cheat":
		return "Rules infraction"
	case "":
		return "Unterminated"
	}
	return "Normal"
}

// fileName follows lichess-bot, so that operators' scripts find the files.
func (r *Record) fileName(grouping string) string {
	us, them := r.players()
	switch grouping {
	case "all":
		return safeName(us) + " games.pgn"
	case "opponent":
		return safeName(us) + " games vs. " + safeName(them) + ".pgn"
	}
	return safeName(r.Full.White) + " vs " + safeName(r.Full.Black) + " - " + r.ID + ".pgn"
}

// safeName keeps a name from being a path, or anything that some file system refuses.
func safeName(p lichess.Player) string {
	return fmt.Sprintf("%.40s", strings.Map(func(r rune) rune {
		if r == ' ' || lichess.ValidID(string(r)) {
			return r
		}
		return '_'
	}, Name(p)))
}
