package gauge

import (
	"bufio"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/textfile"
)

const (
	maxPuzzleLine   = 1 << 16
	maxTitleLines   = 20
	maxPuzzleRating = 5000
)

// lichessColumns is the order of Lichess's export, for a file with no header.
var lichessColumns = []string{"puzzleid", "fen", "moves", "rating", "ratingdeviation", "popularity", "nbplays", "themes"}

// Puzzles are puzzles from a file in the form of Lichess's database.
type Puzzles struct {
	name    string
	inFile  int
	puzzles []puzzle
}

type puzzle struct {
	question
	id     string
	rating int
	themes []string
}

// Len returns the number of puzzles that were kept.
func (p *Puzzles) Len() int { return len(p.puzzles) }

// ReadPuzzles reads a CSV file of any length. Of more than most puzzles it keeps a sample that the seed decides.
func ReadPuzzles(ctx context.Context, path string, most int, seed uint64) (*Puzzles, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("puzzles: %w", err)
	}
	defer file.Close()
	p, err := readPuzzles(ctx, file, most, seed)
	if err != nil {
		return nil, fmt.Errorf("puzzles: %s: %w", path, err)
	}
	p.name = filepath.Base(path)
	return p, nil
}

type row struct {
	line int
	text string
}

func readPuzzles(ctx context.Context, r io.Reader, most int, seed uint64) (*Puzzles, error) {
	lines := bufio.NewScanner(textfile.NewReader(r))
	lines.Buffer(nil, maxPuzzleLine)
	p, random := &Puzzles{}, rand.New(rand.NewPCG(seed, 0))
	var table *layout
	var kept []row
	for line := 1; lines.Scan() && ctx.Err() == nil; line++ {
		text := lines.Text()
		if strings.Trim(text, " \t,;|\"") == "" || strings.HasPrefix(text, "#") || strings.HasPrefix(text, "```") {
			continue
		}
		if table == nil {
			if table = layoutOf(text); table == nil && line > maxTitleLines {
				break
			}
		}
		if table == nil || text == table.header {
			continue
		}
		if p.inFile++; len(kept) < most {
			kept = append(kept, row{line, text})
		} else if at := random.IntN(p.inFile); at < most {
			kept[at] = row{line, text}
		}
	}
	if err := errors.Join(lines.Err(), ctx.Err()); errors.Is(err, bufio.ErrTooLong) {
		return nil, fmt.Errorf("a line is longer than %d bytes", maxPuzzleLine)
	} else if err != nil {
		return nil, err
	}
	if len(kept) == 0 {
		return nil, errors.New("no puzzles: want CSV, not compressed, with the columns FEN, Moves and Rating")
	}
	for _, row := range kept {
		one, err := table.parse(row)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", row.line, err)
		}
		p.puzzles = append(p.puzzles, one)
	}
	return p, nil
}

// A layout is how a file parts and orders its columns.
type layout struct {
	separator rune
	columns   []string
	header    string
}

// layoutOf recognises a header or a first puzzle, and returns nil for any other line.
func layoutOf(text string) *layout {
	for _, separator := range ",;\t|" {
		l := &layout{separator: separator}
		cells, _ := l.split(text)
		for _, cell := range cells {
			l.columns = append(l.columns, strings.ToLower(strings.NewReplacer(" ", "", "_", "", "-", "").Replace(cell)))
		}
		if slices.Contains(l.columns, "fen") && slices.Contains(l.columns, "moves") && slices.Contains(l.columns, "rating") {
			l.header = text
			return l
		}
		if len(cells) > 3 && strings.Count(cells[1], "/") == 7 {
			l.columns = lichessColumns
			return l
		}
	}
	return nil
}

func (l *layout) split(text string) ([]string, error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = l.separator, true, l.separator != '\t'
	cells, err := reader.Read()
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	return cells, err
}

func (l *layout) parse(r row) (puzzle, error) {
	cells, err := l.split(r.text)
	if err != nil {
		return puzzle{}, err
	}
	cell := func(name string) string {
		if at := slices.Index(l.columns, name); at >= 0 && at < len(cells) {
			return cells[at]
		}
		return ""
	}
	p := puzzle{id: cell("puzzleid"), themes: strings.Fields(cell("themes"))}
	if p.id == "" {
		p.id = fmt.Sprintf("line %d", r.line)
	}
	if p.question, err = puzzleQuestion(cell("fen"), strings.Fields(cell("moves"))); err != nil {
		return p, err
	}
	p.rating, err = parseRating(cell("rating"))
	return p, err
}

func puzzleQuestion(fen string, moves []string) (question, error) {
	start, err := board.ParseFEN(fen)
	if err != nil {
		return question{}, err
	}
	if len(moves) < 2 || len(moves)%2 != 0 {
		return question{}, fmt.Errorf("%d moves: want the opponent's first, and the solver's last", len(moves))
	}
	if _, err := (arena.Opening{FEN: start.FEN(), Moves: moves}).Game(); err != nil {
		return question{}, err
	}
	return question{arena.Opening{FEN: start.FEN(), Moves: moves[:1]}, moves[1:]}, nil
}

// parseRating also reads a rating as spreadsheets save it: 1,234 or 1.234 or 1234.0 or 1234,0.
func parseRating(text string) (int, error) {
	digits := strings.Join(strings.Fields(text), "")
	if len(digits) >= 5 && strings.ContainsAny(digits[1:2], ",.'") && !strings.ContainsAny(digits, "eE") {
		digits = digits[:1] + digits[2:]
	}
	value, err := strconv.ParseFloat(strings.Replace(digits, ",", ".", 1), 64)
	if err != nil || !(value >= 0 && value <= maxPuzzleRating) {
		return 0, fmt.Errorf("the rating is %.20q, want a number from 0 to %d", text, maxPuzzleRating)
	}
	return int(math.Round(value)), nil
}
