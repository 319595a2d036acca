package lichess

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"net/url"
	"time"
)

const (
	// The site sends an empty line every 7 s. A game, with its clock running, gives up sooner.
	eventSilence = 20 * time.Second
	gameSilence  = 15 * time.Second
	gameOpening  = 8 * time.Second
	maxLineBytes = 1 << 20
	// streamBuffer is twice what the site holds before it sheds events.
	streamBuffer = 64
)

var (
	errSilent = errors.New("the stream fell silent")
	errEnded  = errors.New("the stream ended")
)

// A Stream delivers the lines of one connection.
type Stream[T any] struct {
	// Lines is closed when the connection ends. A line that cannot be read arrives as the zero T.
	Lines  <-chan T
	cancel context.CancelCauseFunc
	err    error
}

// Err says why Lines was closed. Call it only after that.
func (s *Stream[T]) Err() error { return s.err }

// Close ends the connection and waits for its reader.
func (s *Stream[T]) Close() {
	s.cancel(context.Canceled)
	for range s.Lines {
	}
}

// Events opens the account's event stream, which closes any earlier one of the same token.
func (c *Client) Events(ctx context.Context) (*Stream[Event], error) {
	return openStream(ctx, c, get("event stream", "/api/stream/event"), eventSilence, eventSilence, parseEvent)
}

// Game opens a game's stream.
func (c *Client) Game(ctx context.Context, id string) (*Stream[GameEvent], error) {
	r := get("game stream", "/api/bot/game/stream/"+url.PathEscape(id))
	r.inPlay = true
	return openStream(ctx, c, r, gameOpening, gameSilence, parseGameEvent)
}

func openStream[T any](ctx context.Context, c *Client, r request, opening, silence time.Duration, parse func([]byte) T) (*Stream[T], error) {
	ctx, cancel := context.WithCancelCause(ctx)
	watchdog := time.AfterFunc(opening, func() { cancel(errSilent) })
	body, err := c.send(ctx, r)
	if err != nil {
		watchdog.Stop()
		cancel(err)
		return nil, err
	}
	watchdog.Reset(silence)
	lines := make(chan T, streamBuffer)
	stream := &Stream[T]{Lines: lines, cancel: cancel}
	go func() {
		defer close(lines)
		cancel(eachLine(body, func(line []byte) {
			watchdog.Reset(silence)
			if len(line) > 0 {
				select {
				case lines <- parse(line):
				case <-ctx.Done():
				}
			}
		}))
		watchdog.Stop()
		_ = body.Close()
		stream.err = c.broken(r, context.Cause(ctx))
	}()
	return stream, nil
}

// eachLine hands over every whole line, trimmed, and returns why there are no more.
func eachLine(r io.Reader, use func([]byte)) error {
	scanner := bufio.NewScanner(r)
	scanner.Buffer(nil, maxLineBytes)
	scanner.Split(func(data []byte, _ bool) (int, []byte, error) {
		if end := bytes.IndexByte(data, '\n'); end >= 0 {
			return end + 1, data[:end+1], nil
		}
		return 0, nil, nil // which drops a last half line
	})
	for scanner.Scan() {
		use(bytes.TrimSpace(scanner.Bytes()))
	}
	if err := scanner.Err(); err != nil {
		return err
	}
	return errEnded
}
