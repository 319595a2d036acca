package lab

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"github.com/swarmchess/swarmchess/internal/connect4"
)

// A connect4Viewer shows turns: each over the last on a terminal, and one below another elsewhere.
type connect4Viewer struct {
	out      io.Writer
	terminal *os.File // nil if out is none
	delay    time.Duration
	drawn    int // lines of the frame to draw over
}

func (a *app) newConnect4Viewer(rules connect4.Rules) *connect4Viewer {
	v := &connect4Viewer{out: a.stdout}
	if a.json {
		v.out = a.stderr
	}
	if file, ok := v.out.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		// Longer lines on wider boards make longer games, which are shown faster.
		v.terminal, v.delay = file, min(600*time.Millisecond, 12*time.Second/time.Duration(rules.Cols*rules.Line))
	}
	return v
}

func (v *connect4Viewer) show(ctx context.Context, frame connect4.Frame) error {
	var screen connect4.Screen
	if v.terminal != nil {
		screen.Width, screen.Height, _ = term.GetSize(int(v.terminal.Fd())) // a size unknown sets no limit
		screen.Colour = os.Getenv("NO_COLOR") == ""
	}
	text := screen.Draw(frame)
	if v.drawn > 0 {
		text = fmt.Sprintf("\x1b[%dA\r\x1b[J", v.drawn) + text
	}
	if v.terminal == nil || frame.Over {
		text, v.drawn = text+"\n", 0
	} else {
		v.drawn = strings.Count(text, "\n")
	}
	if _, err := io.WriteString(v.out, text); err != nil || frame.Over {
		return err
	}
	select {
	case <-ctx.Done():
	case <-time.After(v.delay):
	}
	return context.Cause(ctx)
}
