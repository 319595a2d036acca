package epd

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"

	"github.com/swarmchess/swarmchess/internal/pgn"
	"github.com/swarmchess/swarmchess/internal/textfile"
)

const maxLineBytes = 64 << 10

// ReadFile returns the positions of an EPD, FEN or PGN file, whichever its
// text shows it to be. A bad record, or a file with none, is an error.
func ReadFile(path string) ([]Record, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	var records []Record
	for r, err := range Read(file) {
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		records = append(records, r)
	}
	if len(records) == 0 {
		return nil, fmt.Errorf("%s holds no position", path)
	}
	return records, nil
}

// Read yields a record for each line of EPD or FEN, or for each game of PGN.
// Blank lines and lines that start with #, %, ; or // are skipped. After a bad
// line or game, which yields an error that names it, the caller may go on.
func Read(r io.Reader) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		text := bufio.NewReaderSize(textfile.NewReader(r), maxLineBytes)
		head, _ := text.Peek(maxLineBytes) // an error comes again on reading
		if isPGN(string(head)) {
			readGames(text, yield)
		} else {
			readLines(text, yield)
		}
	}
}

// isPGN goes by the first line that is clearly of one format.
func isPGN(head string) bool {
	for line := range strings.Lines(head) {
		switch field, _ := cutField(line); {
		case isRemark(field):
		case field[0] == '[' || field[0] == '{' || strings.HasPrefix(field, "1."):
			return true
		case strings.Count(field, "/") > 2:
			return false
		}
	}
	return false
}

func isRemark(line string) bool {
	return line == "" || strings.ContainsAny(line[:1], "#%;") || strings.HasPrefix(line, "//")
}

func readGames(text io.Reader, yield func(Record, error) bool) {
	for game, err := range pgn.Read(text) {
		var r Record
		if err == nil {
			r = Record{Position: game.End(), Chess960: game.Chess960, Game: game}
		}
		if !yield(r, err) {
			return
		}
	}
}

func readLines(text io.Reader, yield func(Record, error) bool) {
	lines := bufio.NewScanner(text)
	lines.Buffer(nil, maxLineBytes)
	number := 1
	for ; lines.Scan(); number++ {
		line := strings.TrimSpace(strings.Trim(lines.Text(), "\ufeff\x1a"))
		if isRemark(line) {
			continue
		}
		r, err := Parse(line)
		if r.Line = number; err != nil {
			err = fmt.Errorf("line %d: %w", number, err)
		}
		if !yield(r, err) {
			return
		}
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		yield(Record{}, fmt.Errorf("line %d is longer than the limit of %d bytes", number, maxLineBytes))
	} else if err != nil {
		yield(Record{}, err)
	}
}
