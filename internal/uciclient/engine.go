// Package uciclient drives another chess engine over UCI.
package uciclient

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"sync"
	"time"
)

const (
	handshakeTimeout = 60 * time.Second
	quitTimeout      = 2 * time.Second
	maxLineBytes     = 1 << 20
)

// ErrExited is wrapped by the error of a call during which the engine's process ended.
var ErrExited = errors.New("the engine exited")

// An Engine is a running engine, for one goroutine at a time. When a call's
// context ends the process is killed, since its state is then unknown: Close
// it and start another.
type Engine struct {
	process  *exec.Cmd
	input    io.WriteCloser
	output   io.ReadCloser
	lines    *bufio.Scanner
	name     string
	declared map[string]*option
	closing  sync.Once
}

// Start runs the program at path and shakes hands with it. The context bounds
// only the handshake.
func Start(ctx context.Context, path string, args ...string) (*Engine, error) {
	e := &Engine{process: exec.Command(path, args...), name: path, declared: map[string]*option{}}
	isolate(e.process)
	var inputErr, outputErr error
	e.input, inputErr = e.process.StdinPipe()
	e.output, outputErr = e.process.StdoutPipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return nil, fmt.Errorf("starting %s: %w", path, err)
	}
	if err := e.process.Start(); err != nil {
		return nil, fmt.Errorf("starting %s: %w", path, err)
	}
	e.lines = bufio.NewScanner(e.output)
	e.lines.Buffer(make([]byte, 1<<16), maxLineBytes)

	ctx, cancel := context.WithTimeout(ctx, handshakeTimeout)
	defer cancel()
	err := e.ask(ctx, "uci", func(line string) bool {
		switch word, rest := cutWord(line); word {
		case "id":
			if key, value := cutWord(rest); key == "name" {
				e.name = strings.TrimSpace(value)
			}
		case "option":
			if o := parseOption(rest); o != nil {
				e.declared[strings.ToLower(o.name)] = o
			}
		case "uciok":
			return true
		}
		return false
	})
	if err != nil {
		e.Close()
		return nil, err
	}
	return e, nil
}

// Name returns what the engine calls itself.
func (e *Engine) Name() string { return e.name }

// NewGame has the engine forget earlier games, and waits until it is ready.
func (e *Engine) NewGame(ctx context.Context) error { return e.await(ctx, "ucinewgame\nisready") }

// Ready waits until the engine has dealt with what it was sent, and so shows that it still runs.
func (e *Engine) Ready(ctx context.Context) error { return e.await(ctx, "isready") }

func (e *Engine) await(ctx context.Context, commands string) error {
	ctx, cancel := context.WithTimeout(ctx, handshakeTimeout)
	defer cancel()
	return e.ask(ctx, commands, func(line string) bool { return strings.TrimSpace(line) == "readyok" })
}

// Close ends the process, by force if it does not quit, and waits for it.
func (e *Engine) Close() {
	e.closing.Do(func() {
		force := time.AfterFunc(quitTimeout, e.kill)
		defer force.Stop()
		_ = e.send("quit") // it may be dead already
		_ = e.input.Close()
		_, _ = io.Copy(io.Discard, e.output)
		killGroup(e.process) // helpers that it started
		_ = e.process.Wait()
	})
}

func (e *Engine) kill() {
	killGroup(e.process)
	_ = e.output.Close()
}

func (e *Engine) send(commands string) error {
	if _, err := io.WriteString(e.input, commands+"\n"); err != nil {
		return fmt.Errorf("%s: %w: %w", e.name, ErrExited, err)
	}
	return nil
}

// ask sends commands and hands each line of the answer to done until it returns true.
func (e *Engine) ask(ctx context.Context, commands string, done func(line string) bool) error {
	stop := context.AfterFunc(ctx, e.kill)
	err := e.send(commands)
	answered := false
	for err == nil && !answered && e.lines.Scan() {
		answered = done(e.lines.Text())
	}
	switch killed := !stop(); {
	case killed:
		last, _ := cutWord(commands[strings.LastIndexByte(commands, '\n')+1:])
		return fmt.Errorf("%s did not answer %q: %w", e.name, last, ctx.Err())
	case answered || err != nil:
		return err
	case e.lines.Err() != nil:
		return fmt.Errorf("reading from %s: %w", e.name, e.lines.Err())
	default:
		return fmt.Errorf("%s: %w", e.name, ErrExited)
	}
}

func cutWord(text string) (word, rest string) {
	start := 0
	for start < len(text) && text[start] <= ' ' {
		start++
	}
	end := start
	for end < len(text) && text[end] > ' ' {
		end++
	}
	return text[start:end], text[end:]
}
