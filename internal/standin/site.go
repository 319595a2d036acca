// Package standin is a strict stand-in for Lichess: one bot account, scripted
// or automatic opponents, running clocks, the site's rate limits, its known
// departures from its own schema, and faults on demand. It shares no type with
// the client, so that a misreading of the API cannot hide in both.
package standin

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/swarmchess/swarmchess/internal/quota"
)

// Options describe the site and its one account.
type Options struct {
	Token string
	// Name is the account's; empty means "SwarmBot".
	Name string
	// Human says that the account has not been upgraded, and GamesPlayed that it no longer can be.
	Human       bool
	GamesPlayed int
	// Scopes are the token's, with commas between; empty means "bot:play".
	Scopes  string
	Expires time.Time
	// Unlimited lifts the rate limits.
	Unlimited bool
	// FreshIDs draws the ids of games by lot, so that no two runs share one. Otherwise they count up.
	FreshIDs bool
	// Online are the bots that can be challenged.
	Online []Player
	// Auditor, if there is one, sees every request and every reply that is not a fault.
	Auditor Auditor
	// Ended is called with the site locked when a game ends.
	Ended func(Game)
}

// An Auditor checks the traffic. The pattern of a route is in the request.
type Auditor interface {
	Request(r *http.Request, body []byte)
	Reply(r *http.Request, status int, document []byte)
}

// A Site is an http.Handler. Many goroutines may use it.
type Site struct {
	mux *http.ServeMux

	mu sync.Mutex
	Options
	lots       *rand.Rand
	serial     int
	revoked    bool
	closed     bool
	events     *feed
	challenges map[string]*challenge
	games      map[string]*game
	// running has the ids of the open challenges and live games, oldest first.
	running    []string
	uses       map[string]quota.Uses
	faults     map[string][]Fault
	chaos      func(route string) Fault
	requests   map[string]int
	violations []string
	latencies  []Latency
}

type object = map[string]any

// A reply is a status with a document, or with a feed that streams.
type reply struct {
	status int
	body   any
	feed   *feed
}

func ok() reply { return reply{status: http.StatusOK, body: object{"ok": true}} }

func failure(status int, message string) reply {
	return reply{status: status, body: object{"error": message}}
}

// New returns a site with nothing going on.
func New(options Options) *Site {
	options.Name, options.Scopes = cmp.Or(options.Name, "SwarmBot"), cmp.Or(options.Scopes, "bot:play")
	s := &Site{
		mux: http.NewServeMux(), Options: options, lots: rand.New(rand.NewPCG(1, 2)), challenges: map[string]*challenge{}, games: map[string]*game{},
		uses: map[string]quota.Uses{}, faults: map[string][]Fault{}, requests: map[string]int{},
	}
	const game = "POST /api/bot/game/{gameId}/"
	for _, r := range []route{
		{"token", "POST /api/token/test", anyone, s.testToken},
		{"online", "GET /api/bot/online", anyone, s.listOnline},
		{"account", "GET /api/account", anyToken, s.account},
		{"playing", "GET /api/account/playing", anyToken, s.playing},
		{"upgrade", "POST /api/bot/account/upgrade", botScope, s.upgrade},
		{"events", "GET /api/stream/event", botScope, s.openEvents},
		{"challenge", "POST /api/challenge/{username}", botScope, s.create},
		{"ai", "POST /api/challenge/ai", botScope, s.createAI},
		{"accept", "POST /api/challenge/{challengeId}/accept", botScope, s.accept},
		{"decline", "POST /api/challenge/{challengeId}/decline", botScope, s.decline},
		{"cancel", "POST /api/challenge/{challengeId}/cancel", botScope, s.cancel},
		{"game", "GET /api/bot/game/stream/{gameId}", botScope, s.inGame(s.openGame)},
		{"move", game + "move/{move}", botScope, s.inGame(s.move)},
		{"chat", game + "chat", botScope, s.inGame(s.chat)},
		{"abort", game + "abort", botScope, s.inGame(s.abort)},
		{"resign", game + "resign", botScope, s.inGame(s.resign)},
		{"draw", game + "draw/{accept}", botScope, s.inGame(s.draw)},
		{"takeback", game + "takeback/{accept}", botScope, s.inGame(s.takeback)},
		{"claim", game + "claim-victory", botScope, s.inGame(s.claim)},
	} {
		s.mux.HandleFunc(r.pattern, func(w http.ResponseWriter, request *http.Request) { s.serve(r, w, request) })
	}
	s.mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		s.locked(func() { s.violate("no such route: %s %s", r.Method, r.URL.Path) })
		http.NotFound(w, r)
	})
	return s
}

type access int

const (
	anyone access = iota
	anyToken
	botScope
)

// A route's name is what Inject and Requests know it by. Its handler runs with the site locked.
type route struct {
	name, pattern string
	access        access
	handle        func(*http.Request) reply
}

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.mux.ServeHTTP(w, r) }

func (s *Site) serve(route route, w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(io.LimitReader(r.Body, 1<<16)) // a cut body fails as a bad form
	r.Body = io.NopCloser(bytes.NewReader(body))
	if s.Auditor != nil {
		s.Auditor.Request(r, body)
	}
	var fault Fault
	var result reply
	s.locked(func() {
		s.requests[route.name]++
		if fault = s.nextFault(route.name, r.PathValue("gameId")); fault.reachesSite() {
			result = s.answer(route, r)
		}
	})
	if result.feed != nil {
		defer s.locked(func() { s.hangUp(result.feed) })
	}
	switch {
	case fault != None:
		fault.spoil(w, r)
	case result.feed != nil:
		s.stream(w, r, result.feed)
	default:
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(result.status)
		_, _ = w.Write(s.document(r, result.status, result.body)) // the bot may have left
	}
}

func (s *Site) answer(route route, r *http.Request) reply {
	switch {
	case route.access >= anyToken && (s.revoked || r.Header.Get("Authorization") != "Bearer "+s.Token):
		return failure(http.StatusUnauthorized, "No such token")
	case route.access == botScope && !slices.Contains(strings.Split(s.Scopes, ","), "bot:play"):
		return failure(http.StatusForbidden, "Missing scope: bot:play")
	case !s.allows(route.name):
		return failure(http.StatusTooManyRequests, "Too many requests. Try again later.")
	}
	return route.handle(r)
}

// limits are the site's, by route.
var limits = map[string][]quota.Quota{
	"move":      {{Limit: 180, Span: time.Minute}},
	"events":    {{Limit: 30, Span: 10 * time.Minute}},
	"account":   {{Limit: 30, Span: 5 * time.Minute}},
	"challenge": {{Limit: 200, Span: 24 * time.Hour}, {Limit: 25, Span: time.Minute}},
	"ai":        {{Limit: 20, Span: 24 * time.Hour}, {Limit: 5, Span: time.Minute}},
}

// allows counts a request against its limits, of which the first has the longest span.
func (s *Site) allows(route string) bool {
	if s.Unlimited || limits[route] == nil {
		return true
	}
	for _, limit := range limits[route] {
		if limit.Wait(s.uses[route], time.Now()) > 0 {
			s.violate("more than %d requests of %s in %v", limit.Limit, route, limit.Span)
			return false
		}
	}
	s.uses[route] = limits[route][0].Add(s.uses[route], time.Now())
	return true
}

func (s *Site) document(r *http.Request, status int, body any) []byte {
	data, _ := json.Marshal(body) // plain values cannot fail
	if s.Auditor != nil {
		s.Auditor.Reply(r, status, data)
	}
	return data
}

func (s *Site) locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

// after does something later, with the site locked.
func (s *Site) after(d time.Duration, do func()) *time.Timer {
	return time.AfterFunc(d, func() {
		s.locked(func() {
			if !s.closed {
				do()
			}
		})
	})
}

func (s *Site) newID() string {
	if s.FreshIDs {
		return fmt.Sprintf("%08x", rand.Uint32())
	}
	s.serial++
	return fmt.Sprintf("Game%04d", s.serial)
}

func (s *Site) violate(format string, args ...any) {
	s.violations = append(s.violations, fmt.Sprintf(format, args...))
}

// Violations returns what the bot has done that it never should: an illegal or untimely move, a broken limit, a bad form.
func (s *Site) Violations() (violations []string) {
	s.locked(func() { violations = slices.Clone(s.violations) })
	return violations
}

// Requests counts the requests of a route, faults included.
func (s *Site) Requests(route string) (n int) {
	s.locked(func() { n = s.requests[route] })
	return n
}

// Revoke makes the token worthless. Open streams live on.
func (s *Site) Revoke() { s.locked(func() { s.revoked = true }) }

// Close stops the clocks and the opponents.
func (s *Site) Close() { s.locked(func() { s.closed = true }) }
