package textfile

import (
	"strings"
	"unicode"
)

// OneLine turns each character that could end a line or steer a terminal into a space.
func OneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, text)
}
