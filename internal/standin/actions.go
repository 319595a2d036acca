package standin

import (
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/swarmchess/swarmchess/internal/quota"
)

var chatQuota = quota.Quota{Limit: 5, Span: 10 * time.Second}

func refuse(message string) reply { return failure(http.StatusBadRequest, message) }

func (s *Site) inGame(handle func(*game, *http.Request) reply) func(*http.Request) reply {
	return func(r *http.Request) reply {
		switch g := s.games[r.PathValue("gameId")]; {
		case g == nil:
			return failure(http.StatusNotFound, "No such game")
		case g.Incompatible || s.Human:
			return refuse("This game cannot be played with the Bot API")
		default:
			return handle(g, r)
		}
	}
}

func (s *Site) openGame(g *game, _ *http.Request) reply {
	g.feed.end()
	if g.feed = newFeed(GameLine, g, g.full()); !g.live() {
		g.feed.end()
	}
	return reply{feed: g.feed}
}

func (s *Site) move(g *game, r *http.Request) reply {
	text := r.PathValue("move")
	m, err := g.rules.Position().ParseMove(text)
	start := g.rules.PositionAt(0)
	switch {
	case !g.live():
		return refuse("The game is over")
	case !g.botToMove():
		s.violate("%s: %s out of turn, after %d plies", g.ID, text, len(g.Moves))
		return refuse("Not your turn, or game already over")
	case err != nil:
		s.violate("%s: %v", g.ID, err)
		return refuse("Piece cannot move there")
	case text != m.UCI(g.Variant == "chess960" || start.NeedsChess960()):
		s.violate("%s: the move %s is wrongly spelt", g.ID, text)
	}
	if len(g.Moves) > 0 {
		s.latencies = append(s.latencies, Latency{time.Since(g.turnBegan), g.faulted})
	}
	g.Sent, g.faulted = append(g.Sent, text), false
	if r.FormValue("offeringDraw") == "true" {
		s.offerDraw(g) // its state goes out first, without the move
	}
	if g.live() {
		s.play(g, m)
	}
	return ok()
}

func (s *Site) offerDraw(g *game) {
	if g.draws[g.side.Other()] {
		s.finish(g, "draw", "")
		return
	}
	if n := len(g.DrawOffers); n > 0 && len(g.Moves)-g.DrawOffers[n-1] < 20 {
		s.violate("%s: two offers of a draw within 20 plies", g.ID)
	}
	g.DrawOffers, g.draws[g.side] = append(g.DrawOffers, len(g.Moves)), true
	g.feed.send(g.state())
}

func (s *Site) draw(g *game, r *http.Request) reply {
	g.Answers = append(g.Answers, "draw "+r.PathValue("accept"))
	switch {
	case !g.live():
		return refuse("The game is over")
	case r.PathValue("accept") == "true":
		s.offerDraw(g)
	case g.draws[g.side.Other()]:
		g.draws[g.side.Other()] = false
		g.feed.send(g.state())
	}
	return ok()
}

func (s *Site) takeback(g *game, r *http.Request) reply {
	g.Answers = append(g.Answers, "takeback "+r.PathValue("accept"))
	asked, granted := g.takeback[g.side.Other()], r.PathValue("accept") == "true"
	g.takeback = [2]bool{}
	switch {
	case !g.live():
		return refuse("The game is over")
	case granted && !asked:
		s.violate("%s: the bot asks for a take-back", g.ID)
	case granted:
		plies := len(g.Moves) - 2
		if g.botToMove() {
			plies++
		}
		g.rules.Rewind(max(plies, 0))
		g.Moves = g.Moves[:max(plies, 0)]
		s.beginTurn(g)
	}
	g.feed.send(g.state())
	return ok()
}

func (s *Site) abort(g *game, _ *http.Request) reply {
	if !g.abortable() {
		return refuse("This game can no longer be aborted")
	}
	s.finish(g, "aborted", "")
	return ok()
}

func (s *Site) resign(g *game, _ *http.Request) reply {
	if !g.live() {
		return refuse("The game is over")
	}
	s.finish(g, "resign", g.side.Other().String())
	return ok()
}

func (s *Site) claim(g *game, _ *http.Request) reply {
	if g.live() && (g.claimableAt.IsZero() || time.Now().Before(g.claimableAt)) {
		s.violate("%s: the win is claimed too soon", g.ID)
		return refuse("The opponent has not left")
	}
	s.finish(g, "timeout", g.side.String())
	return ok()
}

// chat drops without a word, as the site does, a repeat of either of the last two lines and whatever comes too fast.
func (s *Site) chat(g *game, r *http.Request) reply {
	room, text := r.PostFormValue("room"), r.PostFormValue("text")
	if length := len(utf16.Encode([]rune(text))); length < 1 || length > 140 || strings.Contains(text, "\n") || (room != "player" && room != "spectator") {
		s.violate("%s: the line %q in the room %q", g.ID, text, room)
		return refuse("Invalid line")
	}
	line := room + ": " + text
	if chatQuota.Wait(g.said, time.Now()) > 0 && !s.Unlimited {
		s.violate("%s: the bot chats too fast", g.ID)
	} else if !slices.Contains(g.Chat[max(len(g.Chat)-2, 0):], line) {
		g.Chat, g.said = append(g.Chat, line), chatQuota.Add(g.said, time.Now())
		s.say(g, s.Name, room, text)
	}
	return ok()
}

func (s *Site) say(g *game, user, room, text string) {
	if room == "player" {
		g.Transcript = append(g.Transcript, user+": "+text)
	}
	g.feed.send(object{"type": "chatLine", "room": room, "username": user, "text": text})
}
