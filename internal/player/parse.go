package player

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/nearest"
)

// Syntax tells users how to name a player.
const Syntax = `A player is one of:
  champion, paper-base, level-3, ...      a shipped genome
  my-genome.yaml                          a genome file
  stockfish:skill=3,depth=8               a rung of the ladder
  stockfish:depth=8,pick=3                its third-best move; pick=2-3 draws between two
  uci:PATH,movetime=100,option.Hash=16    any UCI engine
Engines take depth, nodes, movetime (ms), pick, name and option.NAME; uci also takes arg.`

const optionPrefix = "option."

// A SyntaxError says that a player was misspelt, rather than that its genome could not be loaded.
type SyntaxError struct {
	text  string
	cause error
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("player %.200q: %v", e.text, e.cause) }

// Parse reads a player in the form that Syntax gives, and loads its genome if it has one.
func Parse(text string) (Spec, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return Spec{}, &SyntaxError{text, errors.New("the name is empty")}
	}
	scheme, settings, _ := strings.Cut(text, ":")
	if scheme = strings.ToLower(scheme); scheme != "stockfish" && scheme != "uci" {
		g, err := genomes.Load(text)
		if err != nil {
			return Spec{}, err
		}
		return OfGenome(g), nil
	}
	s, err := parseEngine(text, scheme == "uci", splitSettings(settings))
	if err != nil {
		return Spec{}, &SyntaxError{text, err}
	}
	return s, nil
}

// splitSettings cuts at each comma that a key follows, so that a path or a value may hold commas.
func splitSettings(text string) (settings []string) {
	for part := range strings.SplitSeq(text, ",") {
		switch {
		case strings.TrimSpace(part) == "":
		case len(settings) == 0 || strings.Contains(part, "="):
			settings = append(settings, strings.TrimSpace(part))
		default:
			settings[len(settings)-1] += "," + part
		}
	}
	return settings
}

func parseEngine(text string, hasPath bool, settings []string) (Spec, error) {
	s := Spec{Name: text, Engine: &Engine{}}
	if hasPath {
		if len(settings) == 0 {
			return s, errors.New("the engine's path is missing: write uci:PATH")
		}
		s.Engine.Path, settings = settings[0], settings[1:]
		s.Name = strings.Join(append([]string{"uci:" + ProgramName(s.Engine.Path)}, settings...), ",")
	}
	seen := map[string]bool{}
	for _, setting := range settings {
		key, value, ok := strings.Cut(setting, "=")
		if !ok {
			return s, fmt.Errorf("%.40q is not KEY=VALUE", setting)
		}
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		lower := strings.ToLower(key)
		if seen[lower] && lower != "arg" {
			return s, fmt.Errorf("%.40s is given twice", key)
		}
		seen[lower] = true
		if err := s.set(key, value); err != nil {
			return s, err
		}
	}
	if seen["pick"] && seen[optionPrefix+"multipv"] {
		return s, errors.New("pick sets MultiPV itself")
	}
	return s, nil
}

func (s *Spec) set(key, value string) (err error) {
	e := s.Engine
	number := func(text string, low, high int) int {
		n, fault := strconv.Atoi(text)
		if fault != nil || n < low || n > high {
			err = fmt.Errorf("%s is %.40q, want a whole number from %d to %d", key, value, low, high)
		}
		return n
	}
	switch lower := strings.ToLower(key); {
	case lower == "name" && value != "":
		s.Name = value
	case lower == "depth":
		e.Depth = number(value, 1, 245)
	case lower == "nodes":
		e.Nodes = number(value, 1, 1<<31-1)
	case lower == "movetime":
		e.MoveTime = time.Duration(number(value, 1, 24*3600*1000)) * time.Millisecond
	case lower == "pick":
		first, last, isRange := strings.Cut(value, "-")
		if !isRange {
			last = first
		}
		if e.Pick[0] = number(first, 1, 256); err == nil {
			e.Pick[1] = number(last, e.Pick[0], 256)
		}
	case lower == "skill" && e.Path == "":
		e.Skill = new(number(value, 0, fullSkill))
	case lower == "arg" && e.Path != "":
		e.Args = append(e.Args, value)
	case len(key) > len(optionPrefix) && strings.EqualFold(key[:len(optionPrefix)], optionPrefix):
		e.Options = append(e.Options, Option{key[len(optionPrefix):], value})
	case lower == "name":
		return errors.New("name is empty")
	default:
		known := []string{"depth", "nodes", "movetime", "pick", "name", optionPrefix + "NAME", "arg"}
		if e.Path == "" {
			known[len(known)-1] = "skill"
		}
		return fmt.Errorf("unknown key %.40q (nearest: %s); there are %s", key, nearest.Name(key, known), strings.Join(known, ", "))
	}
	return err
}

// ProgramName returns the name by which workers on any system know the program at a path.
func ProgramName(path string) string {
	return strings.TrimSuffix(path[strings.LastIndexAny(path, `/\`)+1:], ".exe")
}
