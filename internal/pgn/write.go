package pgn

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/notation"
	"github.com/swarmchess/swarmchess/internal/textfile"
)

const lineWidth = 79

// roster is the tags that every game has, before Result, with their values when unknown.
var roster = []Tag{{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"}, {"White", "?"}, {"Black", "?"}}

// Write writes the game's String in one call, so that a file holds whole games.
func Write(w io.Writer, g *Game) error {
	_, err := io.WriteString(w, g.String())
	return err
}

// String returns the game in PGN's export format, with a blank line after it.
// It trusts the moves to be legal. The tags Result, Variant, SetUp and FEN come
// from the game's fields, whatever Tags says. Any text is safe in a tag or a comment.
func (g *Game) String() string {
	var text strings.Builder
	result := cmp.Or(resultOf(g.Result), Unknown)
	for _, tag := range g.exportTags(result) {
		text.WriteString("[" + tag.Name + ` "` + escape.Replace(textfile.OneLine(tag.Value)) + "\"]\n")
	}
	text.WriteByte('\n')
	lines, needsNumber := wrapper{text: &text}, true
	for ply, p := range g.Positions() {
		if ply == len(g.Moves) {
			break
		}
		number := ""
		if p.Turn() == board.White {
			number = strconv.Itoa(p.MoveNumber()) + ". "
		} else if needsNumber {
			number = strconv.Itoa(p.MoveNumber()) + "... "
		}
		lines.add(number + notation.SAN(&p, g.Moves[ply]))
		needsNumber = ply < len(g.Comments) && lines.addComment(g.Comments[ply])
	}
	lines.add(result)
	return text.String() + "\n\n"
}

func (g *Game) exportTags(result string) []Tag {
	var tags []Tag
	for _, tag := range roster {
		tags = append(tags, Tag{tag.Name, cmp.Or(g.Tag(tag.Name), tag.Value)})
	}
	tags = append(tags, Tag{"Result", result})
	if g.Chess960 {
		tags = append(tags, Tag{"Variant", "Chess960"})
	}
	if start := g.start(); g.Chess960 || start.FEN() != board.StartFEN {
		tags = append(tags, Tag{"SetUp", "1"}, Tag{"FEN", start.FEN()})
	}
	for _, tag := range g.Tags {
		name := strings.Map(tagNameRune, tag.Name)
		written := slices.ContainsFunc(tags, func(t Tag) bool { return strings.EqualFold(t.Name, name) })
		if !written && !slices.Contains([]string{"", "variant", "setup", "fen"}, strings.ToLower(name)) {
			tags = append(tags, Tag{name, tag.Value})
		}
	}
	return tags
}

func tagNameRune(r rune) rune {
	if r == '_' || r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
		return r
	}
	return -1
}

var (
	escape  = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	unbrace = strings.NewReplacer("{", "(", "}", ")")
)

type wrapper struct {
	text  *strings.Builder
	width int
}

func (w *wrapper) add(word string) {
	// At the start of a line, % would hide the line and [ could pass for a tag.
	if w.width > 0 && w.width+1+len(word) > lineWidth && word[0] != '%' && word[0] != '[' {
		w.text.WriteByte('\n')
		w.width = 0
	} else if w.width > 0 {
		w.text.WriteByte(' ')
		w.width++
	}
	w.text.WriteString(word)
	w.width += len(word)
}

// addComment reports whether there was anything to add.
func (w *wrapper) addComment(comment string) bool {
	comment = strings.TrimSpace(unbrace.Replace(textfile.OneLine(comment)))
	if comment == "" {
		return false
	}
	for word := range strings.FieldsSeq("{" + comment + "}") {
		w.add(word)
	}
	return true
}
