// Package report renders the results of experiments as one self-contained HTML
// page, and as text for a terminal. All text is escaped; in prose, notes and
// captions, `backquotes` mark code and **double stars** mark emphasis.
package report

import (
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/swarmchess/swarmchess/internal/chart"
)

// A Report is a page of sections.
type Report struct {
	Title    string
	Source   string // the paper, cited
	Summary  string // prose: what a reader in a hurry should know
	Facts    []Fact // how it was made
	Sections []Section
}

// A Fact is a short named value, such as the seed.
type Fact struct{ Name, Value string }

// A Section is a heading and what stands under it.
type Section struct {
	Title  string
	Blocks []Block
}

// A Block is Prose, Code, a Table, Comparisons or a Figure.
type Block interface{ template() string }

// Prose is paragraphs, parted by blank lines.
type Prose string

// Code is text that keeps its layout, such as a command or a board.
type Code string

// A Table is rows of cells. Columns of figures are set flush right.
type Table struct {
	Caption string
	Header  []string
	Rows    [][]string
}

// A Figure is a chart with a caption.
type Figure struct {
	Chart   chart.Chart
	Caption string
}

// Comparisons is a table that sets a paper's figures beside ours.
type Comparisons []Comparison

// A Comparison is one claim of a paper, and what we found.
type Comparison struct {
	What    string  `json:"what"`
	Paper   string  `json:"paper"`
	Ours    string  `json:"ours"`
	Verdict Verdict `json:"verdict"`
	Note    string  `json:"note,omitempty"`
}

func (Prose) template() string       { return "prose" }
func (Code) template() string        { return "code" }
func (Table) template() string       { return "table" }
func (Figure) template() string      { return "figure" }
func (Comparisons) template() string { return "comparisons" }

// A Verdict says how a figure of ours stands to the paper's.
type Verdict string

// The verdicts. The zero Verdict is for a figure with nothing to compare it with.
const (
	NoVerdict    Verdict = ""
	Agrees       Verdict = "agrees"
	Roughly      Verdict = "roughly"
	Disagrees    Verdict = "disagrees"
	Inconclusive Verdict = "inconclusive" // too few trials to tell
)

// Add appends a section.
func (r *Report) Add(title string, blocks ...Block) {
	r.Sections = append(r.Sections, Section{title, blocks})
}

// Comparisons returns those of every section, in order.
func (r *Report) Comparisons() Comparisons {
	all := Comparisons{}
	for _, section := range r.Sections {
		all = append(all, section.Comparisons()...)
	}
	return all
}

// Comparisons returns those of every table of the section, in order.
func (s Section) Comparisons() (all Comparisons) {
	for _, block := range s.Blocks {
		if comparisons, ok := block.(Comparisons); ok {
			all = append(all, comparisons...)
		}
	}
	return all
}

// A tally is how many comparisons came to one verdict.
type tally struct {
	Verdict Verdict
	Count   int
}

func (c Comparisons) tallies() (tallies []tally) {
	counts := map[Verdict]int{}
	for _, comparison := range c {
		counts[comparison.Verdict]++
	}
	for _, verdict := range []Verdict{Agrees, Roughly, Disagrees, Inconclusive} {
		if counts[verdict] > 0 {
			tallies = append(tallies, tally{verdict, counts[verdict]})
		}
	}
	return tallies
}

// Count writes a whole number with its thousands parted, as in 10,000.
func Count(n int) string { return message.NewPrinter(language.English).Sprint(n) }
