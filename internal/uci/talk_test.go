package uci

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/swarmchess/swarmchess/config"
)

const (
	mateInOne  = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
	onlyMove   = "7k/8/8/8/8/8/6q1/7K w - - 0 1"
	castlingOK = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
)

func cheapSettings() *config.Settings {
	settings := config.Default()
	settings.Genome, settings.Seed = "paper-threat", 1
	return settings
}

// A transcript is the lines that the engine wrote.
type transcript []string

func linesOf(text string) transcript {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

// after returns the rest of each line that begins with the prefix.
func (tr transcript) after(prefix string) []string {
	var found []string
	for _, line := range tr {
		if rest, ok := strings.CutPrefix(line, prefix); ok {
			found = append(found, rest)
		}
	}
	return found
}

func (tr transcript) moves() []string { return tr.after("bestmove ") }

func (tr transcript) told() string { return strings.Join(tr.after("info string "), "\n") }

// talk pipes a script to the engine, with no newline after its last line.
func talk(t testing.TB, script ...string) transcript {
	t.Helper()
	return talkWith(t, cheapSettings(), script...)
}

func talkWith(t testing.TB, settings *config.Settings, script ...string) transcript {
	t.Helper()
	var out bytes.Buffer
	if err := Serve(settings, strings.NewReader(strings.Join(script, "\n")), &out); err != nil {
		t.Fatal(err)
	}
	return linesOf(out.String())
}

func wantLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// A gui keeps the engine's input open. It runs on a fake clock, so it can tell that nothing more is coming.
type gui struct {
	in  io.Writer
	mu  sync.Mutex
	out bytes.Buffer
}

func withGUI(t *testing.T, test func(*testing.T, *gui)) {
	synctest.Test(t, func(t *testing.T) {
		reader, writer := io.Pipe()
		g, ended := &gui{in: writer}, make(chan error)
		go func() { ended <- Serve(cheapSettings(), reader, g) }()
		test(t, g)
		writer.Close()
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
}

func (g *gui) Write(text []byte) (int, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.out.Write(text)
}

// send writes lines in one write, and returns all that the engine says until it is idle.
func (g *gui) send(lines ...string) transcript {
	_, _ = io.WriteString(g.in, strings.Join(lines, "\n")+"\n") // a pipe to a running engine
	synctest.Wait()
	g.mu.Lock()
	defer g.mu.Unlock()
	defer g.out.Reset()
	return linesOf(g.out.String())
}
