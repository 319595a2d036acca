package textfile

import (
	"fmt"
	"strconv"
)

// CheckVersion refuses a format version, as a person typed it, that is not the one given.
func CheckVersion(text string, want int) error {
	switch version, err := strconv.ParseFloat(text, 64); {
	case err == nil && version > float64(want):
		return NewerVersion(version, want)
	case err != nil || version != float64(want):
		return fmt.Errorf("version is %.20q, want %d", text, want)
	}
	return nil
}

// NewerVersion is the error for a file of a later release.
func NewerVersion[N int | float64](version N, newestKnown int) error {
	return fmt.Errorf("format version %v is newer than this Swarmchess, which reads up to %d", version, newestKnown)
}
