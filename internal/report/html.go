package report

import (
	"bytes"
	_ "embed"
	"fmt"
	"html/template"
	"regexp"
	"strings"

	"github.com/swarmchess/swarmchess/internal/chart"
)

var (
	//go:embed page.html
	pageSource string
	//go:embed page.css
	styleSheet string

	codeSpan   = regexp.MustCompile("`([^`]+)`")
	strongSpan = regexp.MustCompile(`\*\*([^*<>]+)\*\*`)
	blankLine  = regexp.MustCompile(`\n\s*\n`)
	figureCell = regexp.MustCompile(`^[-+−<>≈]? ?\.?\d`)
)

// HTML returns the report as a page that needs no other file and no script.
func (r *Report) HTML() ([]byte, error) {
	page, err := template.New("page").Funcs(template.FuncMap{
		"style":      func() template.CSS { return template.CSS(styleSheet) },
		"svg":        func(c chart.Chart) template.HTML { return template.HTML(chart.SVG(c)) },
		"kind":       Block.template,
		"tallies":    Comparisons.tallies,
		"numeric":    Table.numeric,
		"inline":     inline,
		"paragraphs": paragraphs,
	}).Parse(pageSource)
	var out bytes.Buffer
	if err == nil {
		err = page.Execute(&out, r)
	}
	if err != nil {
		return nil, fmt.Errorf("rendering the report: %w", err)
	}
	return out.Bytes(), nil
}

func inline(text string) template.HTML {
	text = codeSpan.ReplaceAllString(template.HTMLEscapeString(text), "<code>$1</code>")
	return template.HTML(strongSpan.ReplaceAllString(text, "<strong>$1</strong>"))
}

func paragraphs(prose any) []string {
	if text := strings.TrimSpace(fmt.Sprint(prose)); text != "" {
		return blankLine.Split(text, -1)
	}
	return nil
}

// numeric reports whether a column, other than the first, holds only figures.
func (t Table) numeric(column int) bool {
	for _, row := range t.Rows {
		if column < len(row) && row[column] != "" && !figureCell.MatchString(row[column]) {
			return false
		}
	}
	return column > 0
}
