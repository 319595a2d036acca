package bot

import (
	"maps"
	"time"

	"github.com/swarmchess/swarmchess/internal/bot/archive"
	"github.com/swarmchess/swarmchess/internal/bot/play"
	"github.com/swarmchess/swarmchess/internal/lichess"
	"github.com/swarmchess/swarmchess/internal/quota"
)

const (
	// startWait is how long a seat is kept for a game that has been agreed, and lookWait when to go looking for that game.
	startWait, lookWait = 10 * time.Second, 3 * time.Second
	// How long events about a finished game, a game that we left and an answered challenge are taken for repeats.
	finishedMemory, leftMemory, answeredMemory = 10 * time.Minute, time.Minute, 10 * time.Second
)

// A seat is a game, counted from the moment that we agree to it.
type seat struct {
	play.Standing
	// game is nil until the game starts.
	game *play.Game
	// agreed is when the site confirmed it, and zero while our acceptance is on its way.
	agreed time.Time
}

func (s *seat) running() bool { return s.game != nil && !s.Over }

func (s *seat) holdsSlot() bool { return !s.Correspondence && !s.Stalled && !s.Over }

func (s *seat) holdsBotSlot() bool {
	return s.holdsSlot() && (s.Opponent.IsBot() || s.Opponent.AILevel > 0)
}

func (s *seat) inCorrespondence() bool { return s.Correspondence && !s.Over }

// holdsUp reports whether a bot that is finishing waits for the seat. A game that is over has yet to be saved.
func (s *seat) holdsUp() bool { return s.holdsSlot() || s.Over }

func (b *Bot) count(is func(*seat) bool) (n int) {
	for _, s := range b.seats {
		if is(s) {
			n++
		}
	}
	return n
}

// hasSlot reports whether another real-time game fits.
func (b *Bot) hasSlot(forBot bool) bool {
	rules, free := &b.plan.Load().Challenge, 0
	if b.seeking {
		free-- // a game against the AI starts unasked
	}
	free += rules.Concurrency
	return b.count((*seat).holdsSlot) < free && (!forBot || b.count((*seat).holdsBotSlot) < free-rules.GamesReservedForHumans)
}

func (b *Bot) hasCorrespondenceRoom() bool {
	return b.count((*seat).inCorrespondence) < b.plan.Load().Correspondence.MaxGames
}

// play sees to it that a game is being played, over the limits too, and returns its seat. It returns nil for a game that is done with.
func (b *Bot) play(info lichess.GameInfo, note *archive.Note) *seat {
	id := info.Key()
	s := b.seats[id]
	switch {
	case !lichess.ValidID(id):
		poke(b.checkSoon)
		return nil
	case s != nil && s.game != nil:
		return s
	case s == nil && b.isSettled("game", id):
		return nil
	case s == nil:
		s = &seat{Standing: play.Standing{Opponent: lichess.Player{ID: info.Opponent.ID}, Correspondence: info.Speed == lichess.Correspondence}}
	}
	settings, me, uncounted := b.plan.Load(), b.me.Username, note == nil
	if me == "" {
		me = note.Account // before the log-in only games with such a note are played
	}
	report := func(standing play.Standing) {
		b.post(func() {
			standing.Over = standing.Over || s.Over
			if s.Standing = standing; uncounted && standing.Opponent.IsBot() && settings.Matchmaking.AllowMatchmaking {
				uncounted = false
				b.matchmaker.BotGameBegan()
			}
		})
	}
	game := play.New(b.host, play.Setup{Info: info, Me: me, Settings: settings.Lichess, Roster: settings.roster, Note: note, Report: report})
	s.game, b.seats[id], b.lastBusy = game, s, time.Now()
	b.forgetChallenge(id)
	if desist := b.closing[id]; desist != nil {
		desist() // to cancel a challenge that has become a game would abort it
	}
	b.errand(func() func() {
		memory := leftMemory
		if record := game.Run(b.ctx); record != nil {
			if memory = finishedMemory; b.Finished != nil {
				b.Finished(record)
			}
		}
		return func() {
			delete(b.seats, id)
			b.settle("game", id, memory)
		}
	})
	return s
}

func (b *Bot) settle(kind, id string, memory time.Duration) {
	b.settled[kind+id] = time.Now().Add(memory)
}

func (b *Bot) isSettled(kind, id string) bool { return time.Now().Before(b.settled[kind+id]) }

// expire runs every second, and lets go of what is overdue.
func (b *Bot) expire() {
	now := time.Now()
	for id, s := range b.seats {
		switch waited := now.Sub(s.agreed); {
		case s.game != nil || s.agreed.IsZero():
		case waited >= startWait:
			b.Log.Warn().Str("game", id).Msg("an agreed game never started, so its slot is free again")
			delete(b.seats, id)
		case waited >= lookWait && waited < lookWait+time.Second:
			poke(b.checkSoon)
		}
	}
	b.expireOurs(now)
	maps.DeleteFunc(b.settled, func(_ string, until time.Time) bool { return !now.Before(until) })
	maps.DeleteFunc(b.botsVisited, func(_ string, visits quota.Uses) bool { return len(b.visitQuota().Recent(visits, now)) == 0 })
}
