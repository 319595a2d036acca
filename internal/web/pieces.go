package web

import (
	"bytes"
	"fmt"
	"net/http"
	"sync"

	"github.com/notnil/chess"
	"github.com/notnil/chess/image"

	"github.com/swarmchess/swarmchess/internal/board"
)

// drawings holds an SVG file for each piece, by names such as "white-knight.svg".
var drawings = sync.OnceValues(func() (map[string][]byte, error) {
	colors := map[board.Color]chess.Color{board.White: chess.White, board.Black: chess.Black}
	kinds := map[board.Kind]chess.PieceType{
		board.Pawn: chess.Pawn, board.Knight: chess.Knight, board.Bishop: chess.Bishop,
		board.Rook: chess.Rook, board.Queen: chess.Queen, board.King: chess.King,
	}
	files := map[string][]byte{}
	for side, color := range colors {
		for kind, pieceType := range kinds {
			drawing, err := draw(chess.NewPiece(pieceType, color))
			if err != nil {
				return nil, err
			}
			files[fmt.Sprintf("%v-%v.svg", side, kind)] = drawing
		}
	}
	return files, nil
})

// draw cuts one piece out of a picture of a board, which is all that the library offers.
func draw(piece chess.Piece) ([]byte, error) {
	var picture bytes.Buffer
	if err := image.SVG(&picture, chess.NewBoard(map[chess.Square]chess.Piece{chess.A8: piece})); err != nil {
		return nil, err
	}
	_, rest, opened := bytes.Cut(picture.Bytes(), []byte(`viewBox="0 0 360 360">`))
	shapes, _, closed := bytes.Cut(rest, []byte("</svg>"))
	if !opened || !closed {
		return nil, fmt.Errorf("notnil/chess drew no %v where it was expected", piece)
	}
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 45 45">%s</svg>`, shapes), nil
}

func servePiece(w http.ResponseWriter, r *http.Request) {
	files, err := drawings()
	switch drawing := files[r.PathValue("name")]; {
	case err != nil:
		writeError(w, refusal{err, http.StatusInternalServerError})
	case drawing == nil:
		http.NotFound(w, r)
	default:
		w.Header().Set("Content-Type", "image/svg+xml")
		w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'")
		w.Header().Set("Cache-Control", "max-age=86400")
		_, _ = w.Write(drawing)
	}
}
