package uci

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"github.com/swarmchess/swarmchess/internal/textfile"
)

const (
	maxLineBytes = 1 << 20 // the longest legal game takes a tenth of it
	maxReadAhead = 16
	maxTold      = 2000
)

type line struct {
	text string
	err  error
	end  bool // of the input
}

type input struct {
	lines   <-chan line
	waiting []line // read ahead during a long command
}

func readLines(r io.Reader, done <-chan struct{}) input {
	lines := make(chan line)
	go func() {
		reader := bufio.NewReaderSize(r, 1<<16)
		send := func(l line) bool {
			select {
			case lines <- l:
				return true
			case <-done:
				return false
			}
		}
		for {
			l, err := readLine(reader)
			if errors.Is(err, io.EOF) {
				_ = send(l) && send(line{end: true})
				return
			}
			if err != nil {
				l = line{end: true, err: err}
			}
			if !send(l) || l.end {
				return
			}
		}
	}()
	return input{lines: lines}
}

// readLine reads to the end of a line, however long, but keeps no more than the limit.
func readLine(reader *bufio.Reader) (line, error) {
	var text []byte
	err := bufio.ErrBufferFull
	for errors.Is(err, bufio.ErrBufferFull) {
		var chunk []byte
		if chunk, err = reader.ReadSlice('\n'); len(text) <= maxLineBytes+len("\r\n") {
			text = append(text, chunk...)
		}
	}
	if len(bytes.TrimSuffix(bytes.TrimSuffix(text, []byte("\n")), []byte("\r"))) > maxLineBytes {
		head := strings.TrimSpace(string(text[:40]))
		return line{text: head, err: fmt.Errorf("skipped a line too long for the limit of %d bytes, which begins %s", maxLineBytes, quote(head))}, err
	}
	return line{text: strings.TrimSpace(string(textfile.Decode(bytes.ReplaceAll(text, []byte("\r"), nil))))}, err
}

// next waits for a line, and returns false if the alarm rings first.
func (in *input) next(alarm <-chan time.Time) (l line, ok bool) {
	if len(in.waiting) > 0 {
		l, in.waiting = in.waiting[0], in.waiting[1:]
		return l, true
	}
	select {
	case l = <-in.lines:
		return l, true
	case <-alarm:
		return line{}, false
	}
}

// stopArrived looks ahead for a `stop`, and leaves what it reads for next.
func (in *input) stopArrived() bool {
	if len(in.waiting) < maxReadAhead {
		select {
		case l := <-in.lines:
			in.waiting = append(in.waiting, l)
			return strings.EqualFold(l.text, "stop")
		default:
		}
	}
	return false
}

type output struct {
	w        io.Writer
	writeErr error // the first
}

// say writes a line at once.
func (o *output) say(format string, args ...any) {
	if o.writeErr == nil {
		_, o.writeErr = fmt.Fprintf(o.w, format+"\n", args...)
	}
}

// tell writes an info string, which stays one line whatever it quotes.
func (o *output) tell(format string, args ...any) {
	o.say("info string %.*s", maxTold, textfile.OneLine(fmt.Sprintf(format, args...)))
}

// quote leaves backslashes alone, so that a Windows path reads as it was typed.
func quote(text string) string { return fmt.Sprintf(`"%.500s"`, text) }

// cutWord returns the first word, and the rest from its first word on.
func cutWord(text string) (word, rest string) {
	if at := strings.IndexFunc(text, unicode.IsSpace); at >= 0 {
		return text[:at], strings.TrimLeftFunc(text[at:], unicode.IsSpace)
	}
	return text, ""
}
