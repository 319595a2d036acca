package arena

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/uciclient"
)

const maxClockSeconds = 7 * 24 * 3600

// A TimeControl gives each side Base for every Moves moves, or for the whole
// game if Moves is 0, and Increment after each. The zero value is no clocks.
type TimeControl struct {
	Moves     int           `json:"moves,omitempty"`
	Base      time.Duration `json:"base"`
	Increment time.Duration `json:"increment,omitempty"`
	// Margin is how far a player may overstep without losing, for the delays of pipes and busy machines.
	Margin time.Duration `json:"margin,omitempty"`
}

// ParseTimeControl reads [MOVES/][MINUTES:]SECONDS[+INCREMENT], as Cute Chess does.
func ParseTimeControl(text string) (TimeControl, error) {
	var c TimeControl
	valid := true
	seconds := func(text string, unit float64) time.Duration {
		n, err := strconv.ParseFloat(text, 64)
		valid = valid && err == nil && n >= 0 && n*unit <= maxClockSeconds
		return time.Duration(n * unit * float64(time.Second)).Round(time.Millisecond)
	}
	rest := strings.TrimSpace(text)
	if moves, after, found := strings.Cut(rest, "/"); found {
		var err error
		c.Moves, err = strconv.Atoi(moves)
		valid, rest = err == nil && c.Moves > 0, after
	}
	if before, increment, found := strings.Cut(rest, "+"); found {
		c.Increment, rest = seconds(increment, 1), before
	}
	if minutes, after, found := strings.Cut(rest, ":"); found {
		c.Base, rest = seconds(minutes, 60), after
	}
	if c.Base += seconds(rest, 1); !valid || c.Base <= 0 || c.Base > maxClockSeconds*time.Second {
		return TimeControl{}, fmt.Errorf("time control %.40q: want seconds, as in 10+0.1, 2:30 or 40/60", text)
	}
	return c, nil
}

// String spells the control as PGN's TimeControl tag does.
func (c TimeControl) String() string {
	if c.Base == 0 {
		return "-"
	}
	seconds := func(d time.Duration) string { return strconv.FormatFloat(float64(d.Milliseconds())/1000, 'f', -1, 64) }
	text := seconds(c.Base)
	if c.Moves > 0 {
		text = strconv.Itoa(c.Moves) + "/" + text
	}
	if c.Increment > 0 {
		text += "+" + seconds(c.Increment)
	}
	return text
}

type clock struct {
	control TimeControl
	left    [2]time.Duration
	moves   [2]int
}

func (c TimeControl) start() *clock {
	if c.Base == 0 {
		return nil
	}
	return &clock{control: c, left: [2]time.Duration{c.Base, c.Base}}
}

// show returns the clock as a side is told it, or nil in a game without one.
func (c *clock) show(side board.Color) *uciclient.Clock {
	if c == nil {
		return nil
	}
	shown := &uciclient.Clock{Left: c.left, Increment: [2]time.Duration{c.control.Increment, c.control.Increment}}
	if period := c.control.Moves; period > 0 {
		shown.MovesToGo = period - c.moves[side]%period
	}
	return shown
}

func (c *clock) allowance(side board.Color) time.Duration { return c.left[side] + c.control.Margin }

// charge takes a move's time, and reports whether the move came in time.
func (c *clock) charge(side board.Color, spent time.Duration) bool {
	if spent > c.allowance(side) {
		return false
	}
	c.left[side] = max(c.left[side]-spent, 0) + c.control.Increment
	c.moves[side]++
	if period := c.control.Moves; period > 0 && c.moves[side]%period == 0 {
		c.left[side] += c.control.Base
	}
	return true
}
