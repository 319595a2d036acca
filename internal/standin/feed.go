package standin

import (
	"fmt"
	"net/http"
	"time"
)

const (
	keepAlive = 7 * time.Second
	// feedBuffer is how many lines a stream holds before it sheds the oldest.
	feedBuffer = 32
)

// A feed is one open stream. A nil feed drops what it is sent.
type feed struct {
	route string
	game  *game
	// opening has the lines that the stream starts with, which are never shed.
	opening []object
	lines   chan object
	ended   bool
}

func newFeed(route string, g *game, opening ...object) *feed {
	return &feed{route: route, game: g, opening: opening, lines: make(chan object, feedBuffer)}
}

func (f *feed) send(line object) {
	for f != nil && !f.ended {
		select {
		case f.lines <- line:
			return
		default:
		}
		select {
		case <-f.lines:
		default:
		}
	}
}

func (f *feed) end() {
	if f != nil && !f.ended {
		f.ended = true
		close(f.lines)
	}
}

func (s *Site) hangUp(f *feed) {
	if f.end(); f.game != nil && f.game.feed == f {
		s.noteAbsence(f.game)
	}
}

func (s *Site) stream(w http.ResponseWriter, r *http.Request, f *feed) {
	w.Header().Set("Content-Type", "application/x-ndjson")
	out := &streamer{Site: s, w: w, r: r, feed: f}
	out.write(nil)
	for _, line := range f.opening {
		out.line(line)
	}
	tick := time.NewTicker(keepAlive)
	defer tick.Stop()
	for {
		select {
		case <-r.Context().Done():
			return
		case <-tick.C:
			out.write([]byte("\n"))
		case line, open := <-f.lines:
			if !open {
				return
			}
			out.line(line)
		}
	}
}

// A streamer writes a feed's lines, and spoils some.
type streamer struct {
	*Site
	w    http.ResponseWriter
	r    *http.Request
	feed *feed
	last []byte
}

func (s *streamer) write(data []byte) {
	_, _ = s.w.Write(data) // a bot that has left ends the request's context
	_ = http.NewResponseController(s.w).Flush()
}

func (s *streamer) line(line object) {
	text := append(s.document(s.r, http.StatusOK, line), '\n')
	var fault Fault
	s.locked(func() { fault = s.nextFault(s.feed.route, s.r.PathValue("gameId")) })
	switch fault {
	case Cut:
		s.write(text[:len(text)/2])
		panic(http.ErrAbortHandler)
	case Silence:
		<-s.r.Context().Done()
		panic(http.ErrAbortHandler)
	case Repeat:
		s.write(fmt.Appendf(nil, "%s%s", text, text))
	case Stale:
		s.write(fmt.Appendf(nil, "%s%s", text, s.last))
	case Unknown:
		s.write(fmt.Appendf(nil, "{\"type\":\"somethingNew\",\"game\":[1],\"moves\":7}\n%s", text))
	case Nulls:
		nulls := fmt.Appendf(nil, `{"type":%q`, line["type"])
		for key := range line {
			if key != "type" {
				nulls = fmt.Appendf(nulls, ",%q:null", key)
			}
		}
		s.write(append(nulls, "}\n"...))
	case Garbled:
		s.write(fmt.Appendf(nil, "%s\n", text[:len(text)/2]))
	case Shed:
	default:
		s.write(text)
	}
	s.last = text
}

func (s *Site) openEvents(*http.Request) reply {
	s.events.end()
	s.events = newFeed(EventLine, nil)
	for _, id := range s.running {
		if g := s.games[id]; g != nil {
			s.events.opening = append(s.events.opening, g.event("gameStart"))
		} else {
			s.events.opening = append(s.events.opening, s.challenges[id].event("challenge"))
		}
	}
	return reply{feed: s.events}
}
