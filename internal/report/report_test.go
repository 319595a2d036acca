package report

import (
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/chart"
)

func sample(text string) *Report {
	r := &Report{Title: text, Source: text, Summary: text, Facts: []Fact{{text, text}}}
	r.Add(text, Prose(text), Code(text), Table{text, []string{text}, [][]string{{text, "0.5"}}},
		Comparisons{{text, text, text, Agrees, text}}, Figure{chart.Plot{Title: text}, text})
	r.Add("Second", Comparisons{{What: "`F1`", Paper: "0.61", Ours: "0.56", Verdict: Disagrees}})
	return r
}

func render(t *testing.T, r *Report) string {
	t.Helper()
	page, err := r.HTML()
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestMarkupStaysText(t *testing.T) {
	if page := render(t, sample(`"><script>alert(1)</script>`)); strings.Contains(page, "<script") {
		t.Errorf("the page holds a script:\n%s", page)
	}
}

func TestThePageShowsEveryBlock(t *testing.T) {
	page := render(t, sample("one **bold** word\n\nand `code`"))
	for _, want := range []string{
		"<p>one <strong>bold</strong> word</p>", "<p>and <code>code</code></p>", "<pre>one **bold**", "<svg ",
		`<td class="number">0.5</td>`, `<span class="verdict disagrees">disagrees: 1</span>`, "prefers-color-scheme",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestTextListsTheComparisons(t *testing.T) {
	const want = `
Second
  disagrees     F1
                  paper: 0.61
                  ours:  0.56

agrees: 1, disagrees: 1
`
	if got := sample("First").Text(); !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s\nwant it to end\n%s", got, want)
	}
}

func TestCountPartsThousands(t *testing.T) {
	if got := Count(1234567); got != "1,234,567" {
		t.Errorf("got %q", got)
	}
}
