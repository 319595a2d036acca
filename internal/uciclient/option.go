package uciclient

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

type option struct {
	name, kind string
	low, high  int64
	choices    []string
}

// parseOption reads what follows the word "option", or returns nil.
func parseOption(text string) *option {
	words := strings.Fields(text)
	at := slices.Index(words, "type")
	if at < 2 || words[0] != "name" || at+1 == len(words) {
		return nil
	}
	o := &option{name: strings.Join(words[1:at], " "), kind: words[at+1], low: math.MinInt64, high: math.MaxInt64}
	for i := at + 2; i+1 < len(words); i++ {
		switch words[i] {
		case "min":
			o.low, _ = strconv.ParseInt(words[i+1], 10, 64)
		case "max":
			o.high, _ = strconv.ParseInt(words[i+1], 10, 64)
		}
	}
	o.choices = strings.Split(strings.Join(words[at+1:], " "), " var ")[1:]
	return o
}

func (o *option) check(value string) error {
	switch o.kind {
	case "spin":
		if n, err := strconv.ParseInt(value, 10, 64); err != nil || n < o.low || n > o.high {
			return fmt.Errorf("want a whole number from %d to %d", o.low, o.high)
		}
	case "check":
		if value != "true" && value != "false" {
			return errors.New("want true or false")
		}
	case "combo":
		if !slices.ContainsFunc(o.choices, func(choice string) bool { return strings.EqualFold(choice, value) }) {
			return fmt.Errorf("want one of %s", strings.Join(o.choices, ", "))
		}
	}
	if strings.ContainsAny(value, "\r\n") {
		return errors.New("want a single line")
	}
	return nil
}

// HasOption reports whether the engine declared an option, in any letter case.
func (e *Engine) HasOption(name string) bool { return e.declared[strings.ToLower(name)] != nil }

// TakesText reports whether the engine declared an option whose value is free text, such as a path.
func (e *Engine) TakesText(name string) bool {
	o := e.declared[strings.ToLower(name)]
	return o != nil && o.kind != "spin" && o.kind != "check" && o.kind != "combo"
}

// SetOption sets an option after checking it against the engine's declaration,
// because engines ignore a bad one in silence.
func (e *Engine) SetOption(name, value string) error {
	o := e.declared[strings.ToLower(name)]
	if o == nil {
		return fmt.Errorf("%s has no option %q", e.name, name)
	}
	if err := o.check(value); err != nil {
		return fmt.Errorf("%s: option %s is %q, %w", e.name, o.name, value, err)
	}
	if o.kind == "button" {
		return e.send("setoption name " + o.name)
	}
	return e.send("setoption name " + o.name + " value " + value)
}
