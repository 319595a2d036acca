package botcli

import (
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/rs/zerolog"
	"golang.org/x/term"

	"github.com/swarmchess/swarmchess/config"
)

// shortestSecret keeps a token such as "x", which cannot be real, from blotting out the whole log.
const shortestSecret = 8

// tokenShape matches the site's tokens, for one in a file that fails to load and so is never known.
var tokenShape = regexp.MustCompile(`li[po]_[A-Za-z0-9]{8,}`)

// secrets is the last defence of the token: everything that the program prints passes through it.
type secrets struct {
	mu     sync.Mutex
	tokens []string
}

func (s *secrets) add(tokens ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, token := range tokens {
		if token = strings.TrimSpace(token); len(token) >= shortestSecret && !slices.Contains(s.tokens, token) {
			s.tokens = append(s.tokens, token)
		}
	}
}

// guard returns a writer that many goroutines may use, one whole line a write.
func (s *secrets) guard(w io.Writer) io.Writer { return guarded{s, w} }

type guarded struct {
	*secrets
	w io.Writer
}

func (g guarded) Write(data []byte) (int, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	text := string(data)
	for _, token := range g.tokens {
		text = strings.ReplaceAll(text, token, "[token]")
	}
	_, err := io.WriteString(g.w, tokenShape.ReplaceAllString(text, "[token]"))
	return len(data), err
}

func (a *app) logger(s *config.Lichess) zerolog.Logger {
	out := a.Stderr
	if s.LogFormat == "console" {
		file, isFile := a.Stderr.(guarded).w.(*os.File)
		colour := isFile && term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == ""
		out = zerolog.ConsoleWriter{Out: a.Stderr, NoColor: !colour, TimeFormat: time.DateTime, FieldsOrder: []string{"game", "challenge"}}
	}
	level, _ := zerolog.ParseLevel(s.LogLevel) // the settings have checked it
	return zerolog.New(out).Level(level).With().Timestamp().Logger()
}
