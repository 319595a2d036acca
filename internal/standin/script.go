package standin

import (
	"maps"
	"slices"
	"strings"
	"time"
)

// Challenge has an opponent challenge the bot, and returns the id of the challenge and of its game.
func (s *Site) Challenge(terms Terms) (id string) {
	s.locked(func() { id = s.open(terms, false).ID })
	return id
}

// OldChallenge opens a challenge as if the bot had sent it in an earlier run.
func (s *Site) OldChallenge(terms Terms) (id string) {
	s.locked(func() { id = s.open(terms, true).ID })
	return id
}

// Settle has the other side close an open challenge, as "accepted" or "canceled".
func (s *Site) Settle(id, status string) { s.locked(func() { s.settle(s.challenges[id], status, "") }) }

// Start begins a game that nobody asked the bot about, with some moves already played.
func (s *Site) Start(terms Terms, moves ...string) (id string) {
	s.locked(func() {
		id = s.newID()
		s.playAll(s.start(id, terms), moves)
	})
	return id
}

// Play makes moves for whichever side has the turn.
func (s *Site) Play(id string, moves ...string) { s.with(id, func(g *game) { s.playAll(g, moves) }) }

func (s *Site) playAll(g *game, moves []string) {
	for _, text := range moves {
		m, err := g.rules.Position().ParseMove(text)
		if err != nil || !g.live() {
			s.violate("%s: the script cannot play %s: %v", g.ID, text, err)
			return
		}
		s.play(g, m)
	}
}

// Reply has a manual opponent make a move of its own.
func (s *Site) Reply(id string) {
	s.with(id, func(g *game) {
		if !g.live() || g.botToMove() {
			s.violate("%s: the opponent cannot move after %d plies", g.ID, len(g.Moves))
			return
		}
		s.reply(g, g.Opponent.Style)
	})
}

// OfferDraw has the opponent offer a draw.
func (s *Site) OfferDraw(id string) {
	s.with(id, func(g *game) {
		g.draws[g.side.Other()] = true
		g.feed.send(g.state())
	})
}

// AskTakeback has the opponent ask for its last move back.
func (s *Site) AskTakeback(id string) {
	s.with(id, func(g *game) {
		g.takeback[g.side.Other()] = true
		g.feed.send(g.state())
	})
}

// Say has a user write in a room.
func (s *Site) Say(id, user, room, text string) {
	s.with(id, func(g *game) { s.say(g, user, room, text) })
}

// Leave has the opponent go, so that the win can be claimed after some seconds.
func (s *Site) Leave(id string, seconds int) {
	s.with(id, func(g *game) {
		g.claimableAt = time.Now().Add(time.Duration(seconds) * time.Second)
		g.feed.send(object{"type": "opponentGone", "gone": true, "claimWinInSeconds": seconds})
	})
}

// Return has the opponent come back.
func (s *Site) Return(id string) {
	s.with(id, func(g *game) {
		g.claimableAt = time.Time{}
		g.feed.send(object{"type": "opponentGone", "gone": false})
	})
}

// Finish ends a game with a status and, unless it is empty, a winner.
func (s *Site) Finish(id, status, winner string) {
	s.with(id, func(g *game) { s.finish(g, status, winner) })
}

// FinishInEvents says on the event stream alone that a game is over, while its own stream goes on saying "started".
func (s *Site) FinishInEvents(id, status, winner string) {
	s.with(id, func(g *game) {
		over := *g
		over.Status, over.Winner = status, winner
		s.running = slices.DeleteFunc(s.running, func(other string) bool { return other == id })
		s.events.send(over.event("gameFinish"))
	})
}

// Send puts any line on a game's stream.
func (s *Site) Send(id string, line map[string]any) { s.with(id, func(g *game) { g.feed.send(line) }) }

// Evict closes the event stream, as a second copy of the bot would.
func (s *Site) Evict() { s.locked(func() { s.events.end() }) }

// SpendBotGames counts games against bots as played just now.
func (s *Site) SpendBotGames(n int) {
	s.locked(func() {
		s.uses["bot games"] = append(s.uses["bot games"], slices.Repeat([]time.Time{time.Now()}, n)...)
	})
}

func (s *Site) with(id string, do func(*game)) {
	s.locked(func() {
		if g := s.games[id]; g != nil {
			do(g)
		} else {
			s.violate("the script names %s, which has not started", id)
		}
	})
}

// Game returns a game, or the zero Game if it has not started.
func (s *Site) Game(id string) (view Game) {
	s.locked(func() {
		if g := s.games[id]; g != nil {
			view = g.view()
		}
	})
	return view
}

// Games returns every game, oldest first.
func (s *Site) Games() (views []Game) {
	s.locked(func() {
		for _, id := range slices.Sorted(maps.Keys(s.games)) {
			views = append(views, s.games[id].view())
		}
	})
	return views
}

// Challenges returns every challenge, oldest first.
func (s *Site) Challenges() (views []Challenge) {
	s.locked(func() {
		for _, id := range slices.Sorted(maps.Keys(s.challenges)) {
			views = append(views, s.challenges[id].Challenge)
		}
	})
	return views
}

// Answer returns what became of a challenge, such as "created", "accepted" or "declined tooFast".
func (s *Site) Answer(id string) (answer string) {
	s.locked(func() { answer = strings.TrimSpace(s.challenges[id].Status + " " + s.challenges[id].Reason) })
	return answer
}
