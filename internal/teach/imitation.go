package teach

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/lesson"
	"github.com/swarmchess/swarmchess/internal/pgn"
)

// exampleLessons makes a lesson of each move that a player made in a PGN file,
// or of every move if the player is empty. It warns of a bad game and goes on.
func exampleLessons(path, player string, warn func(string)) ([]lesson.Game, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var games []lesson.Game
	for game, err := range pgn.Read(file) {
		if _, oneGame := errors.AsType[*pgn.GameError](err); oneGame {
			warn(fmt.Sprintf("%s: leaving out %v", path, err))
			continue
		} else if err != nil {
			return nil, fmt.Errorf("reading %s: %w", path, err)
		}
		if record := imitate(game, player); len(record.Lessons) > 0 {
			games = append(games, record)
		}
	}
	if len(games) == 0 && player != "" {
		return nil, fmt.Errorf("%s has no move by %q: the name must be that of a White or Black tag", path, player)
	} else if len(games) == 0 {
		return nil, fmt.Errorf("%s has no moves to learn from", path)
	}
	return games, nil
}

func imitate(game *pgn.Game, player string) lesson.Game {
	record := lesson.Game{Moves: game.Moves[:min(len(game.Moves), lesson.MaxPlies)]}
	for ply, p := range game.Positions() {
		if ply == 0 {
			record.FEN = p.FEN()
		}
		mover := game.Tag(p.Turn().String())
		if ply >= len(record.Moves) || player != "" && !strings.EqualFold(strings.TrimSpace(mover), strings.TrimSpace(player)) {
			continue
		}
		unscored := func(m board.Move) lesson.Label {
			return lesson.Label{Move: m, Quick: lesson.Unscored, Deep: lesson.Unscored}
		}
		labels := []lesson.Label{unscored(record.Moves[ply])}
		for _, m := range p.Moves() {
			if m != record.Moves[ply] {
				labels = append(labels, unscored(m))
			}
		}
		if len(labels) > 1 {
			record.Lessons = append(record.Lessons, lesson.Lesson{Ply: ply, Source: lesson.Example, Labels: labels})
		}
	}
	return record
}
