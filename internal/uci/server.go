// Package uci serves the engine over the Universal Chess Interface; docs/uci.md
// describes what it answers. All state belongs to one loop. A move is chosen as
// soon as `go` is read, so there is no search to run beside it: only a move to hold.
package uci

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/engine"
	"github.com/swarmchess/swarmchess/internal/version"
)

type server struct {
	input
	output
	options options
	player  *player
	seeds   seeds
	debug   bool
	quit    bool

	position  engine.Position
	malformed error // of the last position command, if it could not even be read
	held      heldMove
}

// Serve answers commands until `quit` or the end of the input. It fails only if
// reading or writing does. A read that is under way when it returns is left to end by itself.
func Serve(settings *config.Settings, in io.Reader, out io.Writer) error {
	done := make(chan struct{})
	defer close(done)
	s := &server{input: readLines(in, done), output: output{w: out}, options: newOptions(settings)}
	s.player = loadPlayer(s.options.genomeInForce())
	for !s.quit && s.writeErr == nil {
		l, ok := s.next(s.held.due)
		switch {
		case !ok:
			s.release()
		case l.end:
			s.release()
			return errors.Join(l.err, s.writeErr)
		case l.err != nil:
			s.refuse(l)
		default:
			s.obey(l.text)
		}
	}
	s.release()
	return s.writeErr
}

type command struct {
	name string
	run  func(s *server, args string)
	help string // for the commands that UCI does not have
}

func commands() []command {
	return []command{
		{"uci", (*server).introduce, ""},
		{"debug", (*server).setDebug, ""},
		{"isready", func(s *server, _ string) { s.ready(); s.say("readyok") }, ""},
		{"setoption", (*server).setOption, ""},
		{"register", func(*server, string) {}, ""},
		{"ucinewgame", func(s *server, _ string) { s.seeds.announceGame() }, ""},
		{"position", (*server).setPosition, ""},
		{"go", (*server).play, ""},
		{"stop", func(s *server, _ string) { s.release() }, ""},
		{"ponderhit", (*server).ponderHit, ""},
		{"quit", func(s *server, _ string) { s.quit = true }, ""},
		{"d", (*server).draw, "draws the board"},
		{"bench", (*server).bench, "prints the fingerprint of the genome's play"},
		{"help", (*server).help, "prints this"},
	}
}

func commandNamed(name string) *command {
	all := commands()
	if at := slices.IndexFunc(all, func(c command) bool { return strings.EqualFold(c.name, name) }); at >= 0 {
		return &all[at]
	}
	return nil
}

// obey runs a line. As UCI asks, words before one of its commands are passed over.
func (s *server) obey(line string) {
	first, args := cutWord(line)
	if c := commandNamed(first); c != nil {
		c.run(s, args)
		return
	}
	if first != "" {
		s.tell("unknown command %s: type help for the known ones", quote(first))
	}
	for args != "" {
		first, args = cutWord(args)
		if c := commandNamed(first); c != nil && c.help == "" {
			c.run(s, args)
			return
		}
	}
}

// refuse reports a line that was too long to read.
func (s *server) refuse(l line) {
	s.tell("%v", l.err)
	if first, _ := cutWord(l.text); strings.EqualFold(first, "position") {
		s.malformed = l.err
	}
}

func (s *server) introduce(string) {
	s.say("id name %s %s", version.Product, version.String())
	s.say("id author the %s authors", version.Product)
	for _, o := range s.declared() {
		s.say("option name %s type %s", o.name, o.declaration)
	}
	s.say("uciok")
}

func (s *server) setDebug(args string) {
	switch word := strings.ToLower(args); word {
	case "on", "off":
		s.debug = word == "on"
	default:
		s.tell("debug takes on or off, not %s", quote(args))
	}
}

func (s *server) help(string) {
	var standard []string
	s.tell("try: position startpos moves e2e4, then go; setoption name Explain value true gives the reasons")
	s.tell("go perft N counts the lines of N plies")
	for _, c := range commands() {
		if c.help == "" {
			standard = append(standard, c.name)
		} else {
			s.tell("%s %s", c.name, c.help)
		}
	}
	s.tell("the commands of UCI: %s", strings.Join(standard, ", "))
}
