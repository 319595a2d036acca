package standin

import (
	"io"
	"math/rand/v2"
	"net/http"
	"time"
)

// A Fault is something that goes wrong with one request, or with one line of a stream.
type Fault string

// The faults of a request. The last two strike after the site has carried it out.
const (
	None        Fault = ""
	TooMany     Fault = "429"
	ServerError Fault = "500"
	ErrorPage   Fault = "an HTML page with 502"
	PortalPage  Fault = "an HTML page with 200"
	BadToken    Fault = "a stray 401"
	LostRequest Fault = "the request is lost"
	LostReply   Fault = "the reply is lost"
	NoReply     Fault = "the reply never comes"
)

// The faults of a line.
const (
	Cut     Fault = "cut mid-line"
	Silence Fault = "silence without a close"
	Repeat  Fault = "sent twice"
	Stale   Fault = "followed by the line before"
	Unknown Fault = "after an unknown event"
	Nulls   Fault = "every field null"
	Garbled Fault = "not JSON"
	Shed    Fault = "never sent"
)

// The routes of the lines of the streams.
const (
	EventLine  = "event line"
	GameLine   = "game line"
	onlineLine = "online line"
)

// RequestFaults returns the faults of a request but BadToken, which twice running means a revoked token.
func RequestFaults() []Fault {
	return []Fault{TooMany, ServerError, ErrorPage, PortalPage, LostRequest, LostReply, NoReply}
}

// LineFaults returns the faults of a line.
func LineFaults() []Fault {
	return []Fault{Cut, Silence, Repeat, Stale, Unknown, Nulls, Garbled, Shed}
}

// AtRandom returns a function for Chaos that spoils a share of all requests and lines.
func AtRandom(lots *rand.Rand, share float64) func(route string) Fault {
	return func(route string) Fault {
		if lots.Float64() >= share {
			return None
		}
		faults := RequestFaults()
		if route == EventLine || route == GameLine || route == onlineLine {
			faults = LineFaults()
		}
		return faults[lots.IntN(len(faults))]
	}
}

// Inject queues faults for the next requests of a route, or the next lines of a stream. None lets one pass.
func (s *Site) Inject(route string, faults ...Fault) {
	s.locked(func() { s.faults[route] = append(s.faults[route], faults...) })
}

// Chaos has a function, which is called with the site locked, draw the fault of every request and line.
func (s *Site) Chaos(draw func(route string) Fault) { s.locked(func() { s.chaos = draw }) }

// Pending counts the injected faults that have not struck yet.
func (s *Site) Pending() (n int) {
	s.locked(func() {
		for _, faults := range s.faults {
			n += len(faults)
		}
	})
	return n
}

func (s *Site) nextFault(route, gameID string) (fault Fault) {
	if queued := s.faults[route]; len(queued) > 0 {
		fault, s.faults[route] = queued[0], queued[1:]
	} else if s.chaos != nil {
		fault = s.chaos(route)
	}
	if g := s.games[gameID]; g != nil && fault != None {
		g.faulted = true
	}
	return fault
}

func (f Fault) reachesSite() bool { return f == None || f == LostReply || f == NoReply }

func (f Fault) spoil(w http.ResponseWriter, r *http.Request) {
	const page = "<!DOCTYPE html>\n<html><body><h1>We will be back soon</h1></body></html>\n"
	write := func(status int, kind, body string) {
		w.Header().Set("Content-Type", kind)
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body) // the bot may have left
	}
	switch f {
	case TooMany:
		write(http.StatusTooManyRequests, "application/json", `{"error":"Too many requests. Try again later."}`)
	case ServerError:
		write(http.StatusInternalServerError, "text/plain", "Internal server error")
	case ErrorPage:
		write(http.StatusBadGateway, "text/html", page)
	case PortalPage:
		write(http.StatusOK, "text/html", page)
	case BadToken:
		write(http.StatusUnauthorized, "text/html", page)
	case NoReply:
		<-r.Context().Done()
	default:
		panic(http.ErrAbortHandler) // which is how a handler drops its connection
	}
}

// A Latency is the time from the event that gave the bot its turn to the arrival of its move.
type Latency struct {
	time.Duration
	// Faulted says that a fault struck the game since the bot's move before.
	Faulted bool
}

// Latencies returns one for each move of the bot that answered a move.
func (s *Site) Latencies() (latencies []Latency) {
	s.locked(func() { latencies = append(latencies, s.latencies...) })
	return latencies
}
