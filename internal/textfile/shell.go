package textfile

import (
	"regexp"
	"strings"
)

var plainWord = regexp.MustCompile(`^[\w.,:=/+-]+$`)

// ShellWord quotes text, where it must, so that a POSIX shell reads it as one word and expands nothing.
func ShellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
