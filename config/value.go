package config

import (
	"encoding"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/swarmchess/swarmchess/genomes"
)

var switchWords = map[string]bool{"true": true, "yes": true, "on": true, "1": true, "false": false, "no": false, "off": false, "0": false}

func unmarshalerOf(value reflect.Value) encoding.TextUnmarshaler {
	unmarshaler, _ := value.Addr().Interface().(encoding.TextUnmarshaler)
	return unmarshaler
}

// parse takes one value. Its error says what was wanted.
func (s setting) parse(text, dir string) error {
	if unmarshaler := unmarshalerOf(s.value); unmarshaler != nil {
		return unmarshaler.UnmarshalText([]byte(text))
	}
	word := strings.ToLower(strings.TrimSpace(text))
	switch {
	case s.value.Kind() == reflect.String:
		s.value.SetString(resolve(s.tag.Get("config"), text, dir))
	case s.value.Kind() == reflect.Bool:
		on, ok := switchWords[word]
		if !ok {
			return errors.New("want true or false")
		}
		s.value.SetBool(on)
	case s.value.Type() == reflect.TypeFor[time.Duration]():
		return s.parseInt(word, "a duration with its unit, such as 500ms, 30s or 2h", parseDuration)
	case s.value.CanInt():
		return s.parseInt(word, "a whole number", func(text string) (int64, error) {
			return strconv.ParseInt(text, 10, s.value.Type().Bits())
		})
	case s.value.CanUint():
		n, err := strconv.ParseUint(word, 10, s.value.Type().Bits())
		if err != nil {
			return errors.New("want a whole number, 0 or more")
		}
		s.value.SetUint(n)
	default:
		x, err := strconv.ParseFloat(word, 64)
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return errors.New("want a number such as 2.5")
		}
		s.value.SetFloat(x)
	}
	return nil
}

func (s setting) parseInt(text, want string, parse func(string) (int64, error)) error {
	n, err := parse(text)
	if err != nil {
		return errors.New("want " + want)
	}
	if least, greatest, ok := strings.Cut(s.tag.Get("range"), ","); ok {
		low, _ := parse(least) // the tags are ours
		high, _ := parse(greatest)
		if n < low || n > high {
			return fmt.Errorf("want %s to %s", least, greatest)
		}
	}
	s.value.SetInt(n)
	return nil
}

// parseDuration also knows whole days, as in 14d.
func parseDuration(text string) (int64, error) {
	text = strings.ReplaceAll(text, " ", "")
	if count, ok := strings.CutSuffix(text, "d"); ok {
		days, err := strconv.ParseInt(count, 10, 16)
		return days * int64(24*time.Hour), err
	}
	d, err := time.ParseDuration(text)
	return int64(d), err
}

// resolve takes a path of the given kind from dir, or from the home directory if it begins with a tilde.
func resolve(kind, text, dir string) string {
	switch {
	case kind == "" || text == "":
		return text
	case kind == "genome" && genomes.IsShipped(text):
		return strings.ToLower(text)
	case kind == "program" && filepath.Base(text) == text:
		if info, err := os.Stat(filepath.Join(dir, text)); err != nil || info.IsDir() {
			return text
		}
	}
	if rest, ok := strings.CutPrefix(filepath.ToSlash(text), "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if dir == "" || filepath.IsAbs(text) {
		return text
	}
	return filepath.Join(dir, text)
}
