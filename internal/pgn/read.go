package pgn

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/notation"
	"github.com/swarmchess/swarmchess/internal/textfile"
)

const (
	maxPlies = 20_000 // more than the longest game that the 75-move rule allows
	maxTags  = 1_000
)

// A GameError is a fault in one game. The games after it can still be read.
type GameError struct {
	Game, Line int
	Err        error
}

func (e *GameError) Error() string { return fmt.Sprintf("game %d, line %d: %v", e.Game, e.Line, e.Err) }

// Unwrap returns the cause.
func (e *GameError) Unwrap() error { return e.Err }

// Read yields the games of a stream of any length, in any encoding that
// textfile reads. A bad game yields nil and a [*GameError], and the caller may
// go on to the next. Any other error is the stream's, and is the last.
func Read(r io.Reader) iter.Seq2[*Game, error] {
	return func(yield func(*Game, error) bool) {
		s := newScanner(textfile.NewReader(r))
		for number, t := 1, s.scan(); ; {
			d := draft{game: &Game{Number: number}}
			t = d.read(s, t)
			if s.err != nil && !d.ended {
				yield(nil, s.err)
				return
			}
			if d.isGame(t) {
				if number++; !yield(d.finish()) {
					return
				}
			}
			if t.kind == endToken && s.err == nil {
				return
			}
		}
	}
}

// A draft is a game while it is being read. After a fault it only looks for the game's end.
type draft struct {
	game     *Game
	position board.Position
	fault    *GameError
	// The lines of the tags that set up the board, and of the outermost open variation.
	fenLine, variantLine, variationLine int
	depth                               int
	tagged, inMoves, numbered, ended    bool
}

// isGame tells a game from stray comments, and from a heading above the next game's tags.
func (d *draft) isGame(next token) bool {
	if d.tagged || d.numbered || len(d.game.Moves) > 0 {
		return true
	}
	return d.fault != nil && next.kind != tagToken
}

func (d *draft) fail(line int, err error) {
	if d.fault == nil && err != nil {
		d.fault = &GameError{d.game.Number, line, err}
	}
}

// read takes the tokens of one game, from t on, and returns the first that is not its own.
func (d *draft) read(s *scanner, t token) token {
	for ; t.kind != endToken && !d.ended && !d.isOfNextGame(t); t = s.scan() {
		d.fail(t.line, t.fault)
		switch t.kind {
		case tagToken:
			d.addTag(t)
		case commentToken:
			d.addComment(t.text)
		case openToken:
			if d.depth++; d.depth == 1 {
				d.variationLine = t.line
			}
		case closeToken:
			if d.depth == 0 {
				d.fail(t.line, errors.New("a ) closes no variation"))
			}
			d.depth = max(d.depth-1, 0)
		default:
			if d.depth == 0 {
				d.addWord(t)
			}
		}
	}
	return t
}

// isOfNextGame finds the end of a game that has no result.
func (d *draft) isOfNextGame(t token) bool {
	if t.kind == tagToken {
		return d.inMoves || d.game.find(t.name) != nil && (t.afterBlank || strings.EqualFold(t.name, "Event"))
	}
	return t.kind == wordToken && t.afterBlank && d.depth == 0 && len(d.game.Moves) > 0 &&
		strings.HasPrefix(t.text, "1.") && !strings.HasPrefix(t.text, "1..")
}

func (d *draft) addTag(t token) {
	d.tagged = true
	switch known := d.game.find(t.name); {
	case t.fault != nil:
	case known != nil:
		known.Value = t.text
	case len(d.game.Tags) == maxTags:
		d.fail(t.line, fmt.Errorf("more than the limit of %d tags", maxTags))
	default:
		d.game.Tags = append(d.game.Tags, Tag{t.name, t.text})
	}
	switch strings.ToLower(t.name) {
	case "fen":
		d.fenLine = t.line
	case "variant":
		d.variantLine = t.line
	}
}

func (d *draft) addComment(text string) {
	g := d.game
	if d.depth > 0 || len(g.Moves) == 0 {
		return
	}
	g.Comments = append(g.Comments, make([]string, len(g.Moves)-len(g.Comments))...)
	if last := &g.Comments[len(g.Moves)-1]; len(*last) < maxTextBytes {
		*last = strings.Join(strings.Fields(*last+" "+text), " ")
	}
}

func (d *draft) addWord(t token) {
	d.setUp()
	if result := resultOf(t.text); result != "" {
		d.game.Result, d.ended = result, true
		return
	}
	word := t.text
	if rest := strings.TrimLeft(word, "0123456789"); word != "0000" && (rest == "" || strings.TrimLeft(rest, ".…") != rest) {
		word, d.numbered = strings.TrimLeft(rest, ".…"), true
	}
	if d.fault != nil || isAnnotation(word) {
		return
	}
	m, err := notation.Parse(&d.position, word)
	switch {
	case err != nil:
		d.fail(t.line, fmt.Errorf("%v's move %d: %w", d.position.Turn(), d.position.MoveNumber(), err))
	case len(d.game.Moves) == maxPlies:
		d.fail(t.line, fmt.Errorf("more than the limit of %d plies", maxPlies))
	default:
		d.game.Moves = append(d.game.Moves, m)
		d.position.Play(m)
	}
}

// isAnnotation knows glyphs such as $14, !? and +-, and the words that go with a move.
func isAnnotation(word string) bool {
	switch word {
	case "", "e.p.", "ep", "N":
		return true
	case "--", "@@@@":
		return false
	}
	return word[0] == '$' || !strings.ContainsFunc(word, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsControl(r) })
}

var tight = strings.NewReplacer(" ", "", "-", "")

// setUp makes the first position from the tags, once.
func (d *draft) setUp() {
	if d.inMoves {
		return
	}
	g := d.game
	start, err := board.ParseFEN(cmp.Or(strings.TrimSpace(g.Tag("FEN")), board.StartFEN))
	d.fail(d.fenLine, err)
	switch tight.Replace(strings.ToLower(g.Tag("Variant"))) {
	case "", "?", "fromposition":
		g.Chess960 = start.NeedsChess960()
	case "standard", "normal", "chess", "classical":
		start.DropChess960Castling()
	case "chess960", "960", "fischerandom", "fischerrandom", "fischerrandomchess", "frc", "freestyle":
		g.Chess960 = true
	default:
		d.fail(d.variantLine, fmt.Errorf("the variant is %.40q, want standard chess or Chess960", g.Tag("Variant")))
	}
	g.Start, d.position, d.inMoves = start, start, true
}

func (d *draft) finish() (*Game, error) {
	d.setUp()
	if d.depth > 0 {
		d.fail(d.variationLine, errors.New("a variation is never closed with )"))
	}
	if d.fault != nil {
		return nil, d.fault
	}
	if d.game.Result == "" || d.game.Result == Unknown {
		d.game.Result = cmp.Or(resultOf(d.game.Tag("Result")), Unknown)
	}
	return d.game, nil
}
