package uci

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/nearest"
	"github.com/swarmchess/swarmchess/internal/textfile"
)

const (
	emptyValue      = "<empty>"
	maxMultiPV      = 256
	maxMilliseconds = 60_000
)

// options are the values in force. Times are in milliseconds.
type options struct {
	genome, genomeFile               string
	settingsFile                     string // the genome file that the settings name, if they name one
	fileChosen                       bool   // by an option
	seed, multiPV, elo               int
	pace, moveOverhead               int
	explain, chess960, limitStrength bool

	// Runners fail on an engine that lacks these. They do nothing.
	hash, threads   int
	ponder, showWDL bool
}

func newOptions(settings *config.Settings) options {
	weakest, strongest := eloRange()
	o := options{
		genome: genomes.Default, seed: settings.Seed, multiPV: settings.MultiPV, elo: min(max(settings.Elo, weakest), strongest),
		pace: int(settings.Pace.Milliseconds()), moveOverhead: int(settings.MoveOverhead.Milliseconds()),
		explain: settings.Explain, chess960: settings.Chess960, limitStrength: settings.LimitStrength,
		hash: 16, threads: 1,
	}
	if genomes.IsShipped(settings.Genome) {
		o.genome = strings.ToLower(settings.Genome)
	} else {
		o.genomeFile, o.settingsFile = settings.Genome, settings.Genome
	}
	return o
}

func eloRange() (weakest, strongest int) {
	levels := genomes.Levels()
	return levels[0].Elo, levels[len(levels)-1].Elo
}

// genomeInForce returns a shipped name or a path.
func (o *options) genomeInForce() string {
	if o.limitStrength {
		return genomes.LevelNear(o.elo).Name
	}
	return cmp.Or(o.genomeFile, o.genome)
}

type option struct {
	name string
	// declaration gives as the default the value in force, since clients send only changes.
	declaration string
	set         func(value string) error
}

func (s *server) declared() []option {
	o := &s.options
	return []option{
		s.genomeOption(),
		{"GenomeFile", "string default " + declarable(o.genomeFile), s.setGenomeFile},
		spin("Seed", &o.seed, 0, math.MaxInt32),
		spin("MultiPV", &o.multiPV, 1, maxMultiPV),
		check("Explain", &o.explain),
		spin("Pace", &o.pace, 0, maxMilliseconds),
		spin("Move Overhead", &o.moveOverhead, 0, maxMilliseconds),
		check("UCI_Chess960", &o.chess960),
		check("UCI_LimitStrength", &o.limitStrength),
		s.eloOption(),
		spin("Hash", &o.hash, 1, 1<<25),
		spin("Threads", &o.threads, 1, 1024),
		check("Ponder", &o.ponder),
		{"SyzygyPath", "string default " + emptyValue, func(string) error { return nil }},
		check("UCI_ShowWDL", &o.showWDL),
	}
}

func (s *server) setOption(args string) {
	name, value, ok := parseOption(args)
	if !ok {
		s.tell("want setoption name NAME value VALUE, not %s", quote(strings.TrimSpace("setoption "+args)))
		return
	}
	var names []string
	for _, o := range s.declared() {
		if strings.EqualFold(o.name, name) {
			if err := o.set(value); err != nil {
				s.tell("%s is not set to %s: %v", o.name, quote(value), err)
			}
			return
		}
		names = append(names, o.name)
	}
	s.tell("unknown option %s: the nearest known one is %s", quote(name), nearest.Name(name, names))
}

func parseOption(args string) (name, value string, ok bool) {
	word, rest := cutWord(args)
	if !strings.EqualFold(word, "name") {
		return "", "", false
	}
	var words []string
	for rest != "" {
		if word, rest = cutWord(rest); strings.EqualFold(word, "value") {
			break
		}
		words = append(words, word)
	}
	if rest == emptyValue {
		rest = ""
	}
	return strings.Join(words, " "), rest, words != nil
}

func check(name string, target *bool) option {
	return option{name, fmt.Sprintf("check default %t", *target), func(value string) error {
		on, err := strconv.ParseBool(strings.ToLower(value))
		if err != nil {
			return errors.New("want true or false")
		}
		*target = on
		return nil
	}}
}

func spin(name string, target *int, low, high int) option {
	return option{name, fmt.Sprintf("spin default %d min %d max %d", *target, low, high), func(value string) error {
		n, err := strconv.Atoi(value)
		if err != nil || n < low || n > high {
			return fmt.Errorf("want a whole number from %d to %d", low, high)
		}
		*target = n
		return nil
	}}
}

// eloOption takes the nearer end for a rating out of range: to ignore a beginner's would leave full strength.
func (s *server) eloOption() option {
	weakest, strongest := eloRange()
	o := spin("UCI_Elo", &s.options.elo, weakest, strongest)
	set := o.set
	o.set = func(value string) error {
		err := set(value)
		if elo, unreadable := strconv.Atoi(value); err != nil && unreadable == nil {
			s.options.elo = min(max(elo, weakest), strongest)
			return fmt.Errorf("%w, so it is %d", err, s.options.elo)
		}
		return err
	}
	return o
}

func (s *server) genomeOption() option {
	o, names := &s.options, genomes.Names()
	if !slices.Contains(names, o.genome) { // a level
		names = append(names, o.genome)
	}
	return option{"Genome", "combo default " + o.genome + " var " + strings.Join(names, " var "), func(value string) error {
		if !genomes.IsShipped(value) {
			return fmt.Errorf("want one of %s; a file goes in GenomeFile", strings.Join(names, ", "))
		}
		if o.genome = strings.ToLower(value); !o.fileChosen { // an option outranks a setting
			o.genomeFile = ""
		}
		return nil
	}}
}

// setGenomeFile reads the file at once, so that an error follows its cause and a changed file is read anew.
func (s *server) setGenomeFile(path string) error {
	if path == declarable(s.options.settingsFile) {
		path = s.options.settingsFile
	}
	if len(path) >= 2 && path[0] == '"' && path[len(path)-1] == '"' { // as Windows copies a path
		path = path[1 : len(path)-1]
	}
	if path != "" {
		p := loadPlayer(path)
		if err := p.wait(); err != nil {
			return err
		}
		s.player = p
	}
	s.options.genomeFile, s.options.fileChosen = path, true
	return nil
}

// declarable spells a path for an option line, which clients cut at its keywords wherever they stand.
func declarable(path string) string {
	words := strings.Fields(textfile.OneLine(path))
	if strings.Join(words, " ") != path || slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]string{"name", "type", "default", "min", "max", "var"}, word)
	}) {
		path = strings.Join(words, "_")
	}
	return cmp.Or(path, emptyValue)
}
