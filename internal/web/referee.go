package web

import (
	"context"
	"fmt"
	"strings"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/notation"
	"github.com/swarmchess/swarmchess/internal/pgn"
)

const maxPlies = 2000

// A line is a start and the moves played from it, in UCI notation. An empty FEN is the usual start.
type line struct {
	FEN      string   `json:"fen"`
	Chess960 bool     `json:"chess960"`
	Moves    []string `json:"moves"`
}

// replay checks a line and respells it in the standard way, as traces spell moves.
func (l *line) replay() (*board.Game, error) {
	if len(l.Moves) > maxPlies {
		return nil, fmt.Errorf("the game is longer than the limit of %d plies", maxPlies)
	}
	start := board.Start()
	if strings.TrimSpace(l.FEN) != "" {
		var err error
		if start, err = board.ParseFEN(l.FEN); err != nil {
			return nil, err
		}
	}
	game := board.NewGame(start)
	for i, text := range l.Moves {
		m, err := game.Position().ParseMove(text)
		if err != nil {
			return nil, fmt.Errorf("ply %d: %w", i+1, err)
		}
		game.Play(m)
	}
	*l = lineOf(start, game.Moves(), l.Chess960)
	return game, nil
}

func lineOf(start board.Position, moves []board.Move, chess960 bool) line {
	l := line{FEN: start.FEN(), Chess960: chess960 || start.NeedsChess960(), Moves: make([]string, len(moves))}
	for i, m := range moves {
		l.Moves[i] = m.UCI(l.Chess960)
	}
	return l
}

type gameView struct {
	line
	Positions []positionView `json:"positions"`
	Legal     []moveView     `json:"legal"`
	Ending    string         `json:"ending,omitempty"`
	Result    string         `json:"result"`
}

type positionView struct {
	FEN      string    `json:"fen"`
	Turn     string    `json:"turn"`
	Number   int       `json:"number"`
	Material int       `json:"material"`
	Check    string    `json:"check,omitempty"`
	Move     *moveView `json:"move,omitempty"`
}

type moveView struct {
	UCI  string `json:"uci"`
	SAN  string `json:"san"`
	From string `json:"from"`
	To   string `json:"to"`
	// Targets are the squares on which the piece may be dropped to make the move.
	Targets   []string `json:"targets"`
	Promotion string   `json:"promotion,omitempty"`
	// Shifts holds where each piece that moves ends up, by the square that it leaves.
	Shifts map[string]string `json:"shifts"`
}

// referee returns all that the page needs to show a game and to offer its next moves.
func referee(_ context.Context, l line) (gameView, error) {
	game, err := l.replay()
	if err != nil {
		return gameView{}, err
	}
	view := gameView{line: l, Positions: []positionView{viewPosition(game.PositionAt(0))}, Legal: []moveView{}, Result: resultOf(game)}
	for ply, m := range game.Moves() {
		after := viewPosition(game.PositionAt(ply + 1))
		after.Move = new(viewMove(game.PositionAt(ply), m, l.Chess960))
		view.Positions = append(view.Positions, after)
	}
	if ending := game.Ending(); ending != board.Ongoing {
		view.Ending = ending.String()
		return view, nil
	}
	for _, m := range game.Position().Moves() {
		view.Legal = append(view.Legal, viewMove(*game.Position(), m, l.Chess960))
	}
	return view, nil
}

func resultOf(game *board.Game) string {
	switch ending := game.Ending(); {
	case ending == board.Ongoing:
		return pgn.Unknown
	case ending != board.Checkmate:
		return pgn.Draw
	case game.Position().Turn() == board.Black:
		return pgn.WhiteWins
	default:
		return pgn.BlackWins
	}
}

func viewPosition(p board.Position) positionView {
	view := positionView{FEN: p.FEN(), Turn: p.Turn().String(), Number: p.MoveNumber(), Material: board.Material(&p.Layout, board.White)}
	if p.InCheck() {
		view.Check = p.King(p.Turn()).String()
	}
	return view
}

func viewMove(p board.Position, m board.Move, chess960 bool) moveView {
	from, to := m.From().String(), m.To().String()
	view := moveView{
		UCI: m.UCI(chess960), SAN: notation.SAN(&p, m), From: from, To: to,
		Targets: []string{to}, Promotion: m.Promotion().String(), Shifts: map[string]string{from: to},
	}
	if m.IsCastling() {
		rook, landing := board.CastlingRook(m)
		view.Shifts[rook.String()] = landing.String()
		view.Targets = []string{rook.String()}
		// In Chess960 a short step of the king would also spell an ordinary move.
		if board.Distance(m.From(), m.To()) > 1 && m.To() != rook {
			view.Targets = append(view.Targets, to)
		}
	}
	return view
}
