// Package nearest finds the known name that a mistyped one most likely meant.
package nearest

import "strings"

const longestCompared = 64

// Name returns the known name fewest edits from the given one, ignoring case.
func Name(given string, known []string) string {
	given = strings.ToLower(given[:min(len(given), longestCompared)])
	best, fewest := "", -1
	for _, name := range known {
		if n := edits(given, strings.ToLower(name)); fewest < 0 || n < fewest {
			best, fewest = name, n
		}
	}
	return best
}

// edits is the Levenshtein distance.
func edits(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
