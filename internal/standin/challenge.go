package standin

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/swarmchess/swarmchess/internal/quota"
)

const (
	challengeLife = 20 * time.Second
	// A Chess960 start in which the king stands next to a rook.
	chess960FEN = "nrkbqrbn/pppppppp/8/8/8/8/PPPPPPPP/NRKBQRBN w KQkq - 0 1"
)

var (
	botGames       = quota.Quota{Limit: 100, Span: 24 * time.Hour}
	declineReasons = []string{"generic", "later", "tooFast", "tooSlow", "timeControl", "rated", "casual", "standard", "variant", "noBot", "onlyBot"}
)

// Terms describe a game to be. The clock is in seconds; with neither clock nor Days the game has no limit.
type Terms struct {
	Opponent               Player
	Variant, FEN           string
	Rated                  bool
	Limit, Increment, Days int
	// Black says that the bot plays Black.
	Black bool
	// NeverStarts has the acceptance succeed with no game after it, as happens to rematches.
	NeverStarts bool
	// NoAbort refuses to abort, and Incompatible marks a game that the Bot API will not play.
	NoAbort, Incompatible bool
}

func (t Terms) realTime() bool { return t.Limit+t.Increment > 0 }

func (t Terms) speed() string {
	if !t.realTime() {
		return "correspondence"
	}
	at, _ := slices.BinarySearch([]int{29, 179, 479, 1499}, t.Limit+40*t.Increment)
	return []string{"ultraBullet", "bullet", "blitz", "rapid", "classical"}[at]
}

func (t Terms) variant() object {
	key := cmp.Or(t.Variant, "standard")
	return object{"key": key, "name": key}
}

// A Challenge is what became of one.
type Challenge struct {
	ID string
	Terms
	// Status is "created", "accepted", "declined" or "canceled".
	Status, Reason string
	// Outgoing says that the bot sent it.
	Outgoing bool
}

type challenge struct {
	Challenge
	us Player
}

func (c *challenge) json() object {
	control := object{"type": "unlimited"}
	if c.realTime() {
		control = object{"type": "clock", "limit": c.Limit, "increment": c.Increment, "show": fmt.Sprintf("%d+%d", c.Limit/60, c.Increment)}
	} else if c.Days > 0 {
		control = object{"type": "correspondence", "daysPerTurn": c.Days}
	}
	from, to := c.Opponent, c.us
	if c.Outgoing {
		from, to = to, from
	}
	json := object{
		"id": c.ID, "url": siteURL + c.ID, "status": c.Status, "challenger": from.inChallenge(), "destUser": to.inChallenge(),
		"variant": c.variant(), "rated": c.Rated, "speed": c.speed(), "timeControl": control, "color": "random",
		"perf": object{"icon": "", "name": c.speed()},
	}
	if c.FEN != "" {
		json["initialFen"] = c.FEN
	}
	if c.Status == "declined" {
		json["declineReason"], json["declineReasonKey"] = "No, thank you.", strings.ToLower(c.Reason)
	}
	return json
}

func (c *challenge) event(kind string) object {
	event := object{"type": kind, "challenge": c.json()}
	if kind == "challenge" {
		event["compat"] = object{"bot": !c.Incompatible && c.speed() != "ultraBullet", "board": true}
	}
	return event
}

func (s *Site) open(terms Terms, outgoing bool) *challenge {
	c := &challenge{Challenge{ID: s.newID(), Terms: terms, Status: "created", Outgoing: outgoing}, s.us()}
	s.challenges[c.ID], s.running = c, append(s.running, c.ID)
	s.events.send(c.event("challenge"))
	return c
}

func (s *Site) settle(c *challenge, status, reason string) {
	if c.Status != "created" {
		return
	}
	c.Status, c.Reason = status, reason
	s.running = slices.DeleteFunc(s.running, func(id string) bool { return id == c.ID })
	switch {
	case status == "declined":
		s.events.send(c.event("challengeDeclined"))
	case status == "canceled":
		s.events.send(c.event("challengeCanceled"))
	case !c.NeverStarts:
		s.start(c.ID, c.Terms)
	}
}

// pending finds the open challenge of a request, which must go the given way.
func (s *Site) pending(r *http.Request, outgoing bool) *challenge {
	c := s.challenges[r.PathValue("challengeId")]
	if c != nil && c.Outgoing != outgoing {
		s.violate("%s is the other side's to send", r.URL.Path)
	}
	if c == nil || c.Status != "created" || c.Outgoing != outgoing {
		return nil
	}
	return c
}

func (s *Site) accept(r *http.Request) reply {
	c := s.pending(r, false)
	if c == nil {
		return failure(http.StatusNotFound, "Not found")
	}
	if refusal, capped := s.capped(c.Opponent); capped {
		return refusal
	}
	s.settle(c, "accepted", "")
	return ok()
}

func (s *Site) capped(opponent Player) (refusal reply, capped bool) {
	status, wait := http.StatusTooManyRequests, botGames.Wait(s.uses["bot games"], time.Now())
	if wait == 0 && opponent.Answer == "capped" {
		status, wait = http.StatusBadRequest, 90*time.Minute
	}
	return reply{status: status, body: object{
		"error": "100 games against bots have been played today", "ratelimit": object{"key": "bot.vsBot.day", "seconds": int(wait.Seconds())},
	}}, wait > 0 && opponent.isBot() && !s.Unlimited
}

func (s *Site) decline(r *http.Request) reply {
	c, reason := s.pending(r, false), cmp.Or(r.PostFormValue("reason"), "generic")
	if !slices.Contains(declineReasons, reason) {
		s.violate("%q is no reason to decline", reason)
	}
	if c == nil {
		return failure(http.StatusNotFound, "Not found")
	}
	s.settle(c, "declined", reason)
	return ok()
}

func (s *Site) cancel(r *http.Request) reply {
	if c := s.pending(r, true); c != nil {
		s.settle(c, "canceled", "")
	} else if g := s.games[r.PathValue("challengeId")]; g != nil && g.abortable() {
		s.finish(g, "aborted", "")
	} else {
		return failure(http.StatusNotFound, "Not found")
	}
	return ok()
}

// readTerms reads the form of a challenge, and reports whether a bot may send it.
func (s *Site) readTerms(r *http.Request) (Terms, bool) {
	number := func(key string) int {
		n, _ := strconv.Atoi(r.PostFormValue(key)) // a missing one is 0
		return n
	}
	t := Terms{
		Variant: r.PostFormValue("variant"), Rated: r.PostFormValue("rated") == "true", Black: s.lots.IntN(2) == 0,
		Limit: number("clock.limit"), Increment: number("clock.increment"), Days: number("days"),
	}
	good := t.speed() != "ultraBullet" && (t.Limit%60 == 0 || slices.Contains([]int{15, 30, 45, 90}, t.Limit)) &&
		(t.Days == 0 || !t.realTime()) && !r.PostForm.Has("rules")
	if !good {
		s.violate("a bot may not send the challenge %v", r.PostForm)
	}
	return t, good
}

func (s *Site) create(r *http.Request) reply {
	terms, good := s.readTerms(r)
	at := slices.IndexFunc(s.Online, func(p Player) bool { return strings.EqualFold(p.Name, r.PathValue("username")) })
	if !good || at < 0 {
		return failure(http.StatusBadRequest, "No such user, or no such game")
	}
	terms.Opponent = s.Online[at]
	if refusal, capped := s.capped(terms.Opponent); capped {
		return refusal
	}
	c := s.open(terms, true)
	switch answer := terms.Opponent.Answer; {
	case answer == "":
		s.after(time.Second/10, func() { s.settle(c, "accepted", "") })
	case answer != "ignore":
		s.after(time.Second/10, func() { s.settle(c, "declined", answer) })
	case terms.realTime():
		s.after(challengeLife, func() { // it lapses without an event
			if c.Status == "created" {
				c.Status, s.running = "canceled", slices.DeleteFunc(s.running, func(id string) bool { return id == c.ID })
			}
		})
	}
	return reply{status: http.StatusOK, body: c.json()}
}

func (s *Site) createAI(r *http.Request) reply {
	terms, good := s.readTerms(r)
	level, _ := strconv.Atoi(r.PostFormValue("level")) // a bad one is 0
	if !good || level < 1 || level > 8 || r.PostForm.Has("rated") {
		s.violate("a bad challenge to the AI: %v", r.PostForm)
		return failure(http.StatusBadRequest, "Invalid form")
	}
	terms.Opponent = Player{AILevel: level, Style: Style{Think: time.Second, ResignAt: 4 + level}}
	return reply{status: http.StatusCreated, body: object{"id": s.start(s.newID(), terms).ID}}
}
