package textfile

import (
	"fmt"
	"strings"
)

// YAMLHint names, as an end for an error message, a slip of typing or pasting that a YAML parser reports obscurely.
func YAMLHint(text string) string {
	isJSON := strings.HasPrefix(strings.TrimSpace(text), "{") // which may have tabs
	for i, line := range strings.Split(text, "\n") {
		switch {
		case !isJSON && strings.HasPrefix(strings.TrimLeft(line, " "), "\t"):
			return fmt.Sprintf(" (line %d is indented with a tab: use spaces)", i+1)
		case strings.Contains(line, "\u00a0"):
			return fmt.Sprintf(" (line %d has a no-break space: type a plain one)", i+1)
		case strings.HasPrefix(line, "```"):
			return fmt.Sprintf(" (line %d is a Markdown fence: remove it)", i+1)
		}
	}
	return ""
}
