package uci

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/swarmchess/swarmchess/internal/board"
)

var numberedLimits = []string{"wtime", "btime", "winc", "binc", "movestogo", "movetime", "depth", "nodes", "mate", "perft"}

// limits are what follows `go`. With no search, the clocks bound only the pause of Pace.
type limits struct {
	numbers          map[string]int64
	searchMoves      []string
	ponder, infinite bool
	unreadable       []string
}

func parseLimits(args string) limits {
	l := limits{numbers: map[string]int64{}}
	words, listing := strings.Fields(args), false
	for i := 0; i < len(words); i++ {
		word := strings.ToLower(words[i])
		switch {
		case word == "ponder":
			l.ponder = true
		case word == "infinite":
			l.infinite = true
		case word == "searchmoves":
		case slices.Contains(numberedLimits, word):
			if n, ok := numberAt(words, i+1); ok {
				l.numbers[word] = n
				i++
			} else {
				l.unreadable = append(l.unreadable, words[i])
			}
		case listing:
			l.searchMoves = append(l.searchMoves, words[i])
			continue
		default:
			l.unreadable = append(l.unreadable, words[i])
		}
		listing = word == "searchmoves"
	}
	return l
}

func numberAt(words []string, i int) (int64, bool) {
	if i >= len(words) {
		return 0, false
	}
	n, err := strconv.ParseInt(words[i], 10, 64)
	const years = 1 << 40 // of milliseconds, and far from overflow
	return min(max(n, -years), years), err == nil
}

// pause returns how long to wait before moving: about Pace, less for a forced move, and never more than the clock can spare.
func (l limits) pause(o *options, side board.Color, forced bool) time.Duration {
	if o.pace == 0 || l.unreadable != nil {
		return 0
	}
	pause, overhead := int64(o.pace/2+rand.IntN(o.pace+1)), int64(o.moveOverhead)
	if forced {
		pause /= 4
	}
	if limit, ok := l.numbers["movetime"]; ok {
		pause = min(pause, limit-overhead)
	}
	_, timed := l.numbers[side.Other().String()[:1]+"time"]
	if clock, ok := l.numbers[side.String()[:1]+"time"]; ok || timed {
		// Each move to come needs its overhead too.
		moves := cmp.Or(max(l.numbers["movestogo"], 0), 40)
		share := clock/moves + l.numbers[side.String()[:1]+"inc"]/2
		pause = min(pause, min(share, clock/4)-overhead)
	}
	return time.Duration(max(pause, 0)) * time.Millisecond
}
