package pgn

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
)

const (
	// maxTextBytes caps what is kept of a word, a tag or a comment.
	maxTextBytes = 16 << 10
	endOfInput   = rune(-1)
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	tagToken
	commentToken
	openToken
	closeToken
	wordToken
)

type token struct {
	kind       tokenKind
	name, text string // only a tag has a name
	line       int
	afterBlank bool
	fault      error
}

// A scanner cuts clean text into tokens, in bounded memory whatever the length of a line.
type scanner struct {
	in      *bufio.Reader
	next    rune
	line    int
	atStart bool // next is the first of its line
	err     error
}

func newScanner(r io.Reader) *scanner {
	s := &scanner{in: bufio.NewReader(r), next: '\n'}
	s.advance()
	return s
}

func (s *scanner) advance() {
	if s.next == endOfInput {
		return
	}
	if s.atStart = s.next == '\n'; s.atStart {
		s.line++
	}
	var err error
	if s.next, _, err = s.in.ReadRune(); err != nil {
		if s.next = endOfInput; !errors.Is(err, io.EOF) {
			s.err = err
		}
	}
}

// take reads up to the first rune that stops it, and returns the start of that text.
func (s *scanner) take(stops func(rune) bool) string {
	var text strings.Builder
	for ; s.next != endOfInput && !stops(s.next); s.advance() {
		if text.Len() < maxTextBytes {
			text.WriteRune(s.next)
		}
	}
	return text.String()
}

func endsLine(r rune) bool { return r == '\n' }

// isSpace counts the byte order marks and end-of-file marks that joining files leaves behind.
func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\x1a' }

func (s *scanner) scan() token {
	before := s.line
	for isSpace(s.next) || s.next == '%' && s.atStart {
		if s.next == '%' {
			s.take(endsLine)
		}
		s.advance()
	}
	t, first := token{line: s.line, afterBlank: s.line > before+1}, s.next
	s.advance()
	switch first {
	case endOfInput:
	case '[':
		t.kind = tagToken
		t.name, t.text, t.fault = s.tag()
	case '{':
		t.kind = commentToken
		t.text, t.fault = s.comment()
	case ';':
		t.kind, t.text = commentToken, s.take(endsLine)
	case '(':
		t.kind = openToken
	case ')':
		t.kind = closeToken
	case '*':
		t.kind, t.text = wordToken, Unknown
	default:
		t.kind, t.text = wordToken, string(first)+s.take(func(r rune) bool { return isSpace(r) || strings.ContainsRune("[{;()*$", r) })
	}
	return t
}

// comment gives up at the next game's first tag, so that a lost brace costs one game.
func (s *scanner) comment() (string, error) {
	const restOfEvent = `Event "`
	text := s.take(func(r rune) bool {
		if r == '[' && s.atStart {
			ahead, _ := s.in.Peek(len(restOfEvent)) // an error comes again on reading
			return string(ahead) == restOfEvent
		}
		return r == '}'
	})
	if s.next != '}' {
		return "", errors.New("a comment is never closed with }")
	}
	s.advance()
	return text, nil
}

// tag ends a value only at a quote before a bracket, since many programs do not escape quotes.
func (s *scanner) tag() (name, value string, err error) {
	var escaped, afterQuote bool
	text := s.take(func(r rune) bool {
		if r == '\n' || r == ']' && afterQuote {
			return true
		}
		afterQuote = r == '"' && !escaped || afterQuote && r == ' '
		escaped = r == '\\' && !escaped
		return false
	})
	closed := s.next == ']'
	if closed {
		s.advance()
	} else { // perhaps a path that ends in a backslash
		text, closed = strings.CutSuffix(strings.TrimSpace(text), "]")
	}
	if len(text) >= maxTextBytes {
		return "", "", fmt.Errorf("a tag is longer than the limit of %d bytes", maxTextBytes)
	}
	name, value, _ = strings.Cut(text, `"`)
	value, quoted := strings.CutSuffix(strings.TrimRight(value, " "), `"`)
	if name = strings.TrimSpace(name); !closed || !quoted || name == "" {
		return "", "", fmt.Errorf(`the tag %.40q is not of the form [Name "value"]`, "["+text)
	}
	return name, unescape.Replace(value), nil
}

var unescape = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
