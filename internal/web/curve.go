package web

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/swarmchess/swarmchess/internal/textfile"
)

const (
	curveFile  = "curve.csv"
	maxColumns = 256
	maxPoints  = 1000 // of one series, as sent; a chart has fewer pixels
)

// A curve is the progress of a run: series of points over one x axis.
type curve struct {
	X      string   `json:"x"`
	Series []series `json:"series"`
}

type series struct {
	Name   string       `json:"name"`
	Points [][2]float64 `json:"points"`

	firstWord error // the first cell that is not a number
}

// runNames gives each run the end of its path, which tells runs apart without showing where they are kept.
func runNames(dirs []string) []string {
	names, taken := []string{}, map[string]int{}
	for _, dir := range dirs {
		if whole, err := filepath.Abs(dir); err == nil {
			dir = whole
		}
		name := filepath.Base(dir)
		if taken[name]++; taken[name] > 1 {
			name = fmt.Sprintf("%s (%d)", name, taken[name])
		}
		names = append(names, name)
	}
	return names
}

func (s *Server) runCurve(r *http.Request) (curve, error) {
	index, err := strconv.Atoi(r.PathValue("index"))
	if err != nil || index < 0 || index >= len(s.runs) {
		return curve{}, refusef(http.StatusNotFound, "there is no run %.20q: name its directory with --run", r.PathValue("index"))
	}
	text, err := textfile.Read(filepath.Join(s.runs[index], curveFile), maxFileBytes)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(text) == 0 {
		return curve{Series: []series{}}, nil // the run has only begun
	} else if err != nil {
		return curve{}, refusal{err, http.StatusInternalServerError}
	}
	return parseCurve(text)
}

// parseCurve reads a header, then rows of numbers. The first column is the x axis, and a blank is no value.
// A column with no number in it, such as one of notes, is left out.
func parseCurve(text []byte) (curve, error) {
	text = bytes.TrimLeft(textfile.Decode(text), " \t\n")
	reader := csv.NewReader(bytes.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator(text), -1
	header, err := reader.Read()
	if err != nil || len(header) < 2 || len(header) > maxColumns || isNumber(header[0]) {
		return curve{}, fmt.Errorf("a curve begins with a row that names 2 to %d columns", maxColumns)
	}
	c := curve{X: strings.TrimSpace(header[0])}
	for _, name := range header[1:] {
		c.Series = append(c.Series, series{Name: strings.TrimSpace(name)})
	}
	for {
		row, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return curve{}, fmt.Errorf("the curve is not CSV: %w", err)
		}
		at, _ := reader.FieldPos(0)
		if err := c.add(row, at, reader.Comma); err != nil {
			return curve{}, err
		}
	}
	return c.drawable()
}

func isNumber(cell string) bool {
	_, err := strconv.ParseFloat(strings.TrimSpace(cell), 64)
	return err == nil
}

// drawable keeps the series that have points, and refuses one that mixes them with words.
func (c *curve) drawable() (curve, error) {
	kept := curve{c.X, []series{}}
	for _, s := range c.Series {
		if len(s.Points) == 0 {
			continue
		} else if s.firstWord != nil {
			return curve{}, s.firstWord
		}
		kept.Series = append(kept.Series, series{Name: s.Name, Points: thin(s.Points)})
	}
	return kept, nil
}

// separator tells from the header whether a spreadsheet has saved the file with semicolons or tabs.
func separator(text []byte) rune {
	header, _, _ := bytes.Cut(text, []byte("\n"))
	if at := bytes.IndexAny(header, ",;\t"); at >= 0 {
		return rune(header[at])
	}
	return ','
}

func (c *curve) add(row []string, at int, separator rune) error {
	x := math.NaN()
	for i, cell := range row {
		if cell = strings.TrimSpace(cell); cell == "" {
			continue
		}
		if separator == ';' {
			cell = strings.Replace(cell, ",", ".", 1)
		}
		value, err := strconv.ParseFloat(cell, 64)
		switch {
		case i > len(c.Series):
			return fmt.Errorf("line %d of the curve has more than the header's %d columns", at, len(c.Series)+1)
		case err != nil && i == 0:
			return notANumber(cell, at)
		case err != nil:
			if s := &c.Series[i-1]; s.firstWord == nil {
				s.firstWord = notANumber(cell, at)
			}
		case math.IsNaN(value) || math.IsInf(value, 0): // nothing to draw
		case i == 0:
			x = value
		case !math.IsNaN(x):
			c.Series[i-1].Points = append(c.Series[i-1].Points, [2]float64{x, value})
		}
	}
	return nil
}

func notANumber(cell string, at int) error {
	return fmt.Errorf("line %d of the curve: %.40q is not a number", at, cell)
}

// thin keeps evenly spaced points, the first and the last among them.
func thin(points [][2]float64) [][2]float64 {
	if len(points) <= maxPoints {
		return points
	}
	kept := make([][2]float64, maxPoints)
	for i := range kept {
		kept[i] = points[i*(len(points)-1)/(maxPoints-1)]
	}
	return kept
}
