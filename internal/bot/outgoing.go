package bot

import (
	"context"
	"errors"
	"time"

	"github.com/swarmchess/swarmchess/internal/bot/archive"
	"github.com/swarmchess/swarmchess/internal/bot/matchmaker"
	"github.com/swarmchess/swarmchess/internal/bot/play"
	"github.com/swarmchess/swarmchess/internal/lichess"
)

// answerWait is a little more than the 20 s after which a real-time challenge lapses.
const answerWait = 25 * time.Second

// An outgoing challenge holds no slot, and is withdrawn when there is none left.
type outgoing struct {
	opponent       string
	correspondence bool
	// sent is when this run's matchmaking sent it. It is zero for one that an earlier run or the operator sent.
	sent  time.Time
	heard time.Time
}

func (b *Bot) hearOurs(c lichess.Challenge) {
	if _, known := b.ours[c.ID]; !known {
		b.ours[c.ID] = outgoing{opponent: c.DestUser.ID, correspondence: c.Speed == lichess.Correspondence, heard: time.Now()}
	}
}

func (b *Bot) hearDecline(c lichess.Challenge) {
	b.forgetChallenge(c.ID)
	if c.Challenger.Is(b.me.ID) && !b.isSettled("challenge", c.ID) {
		b.settle("challenge", c.ID, answeredMemory)
		b.Log.Info().Str("challenge", c.ID).Str("by", c.DestUser.ID).Str("reason", c.DeclineReasonKey).Msg("our challenge was declined")
		b.matchmaker.Declined(c, b.plan.Load().Matchmaking.ChallengeFilter)
	}
}

func (b *Bot) withdrawOurs(finishing bool) {
	for id, c := range b.ours {
		full := !c.correspondence && b.count((*seat).holdsSlot) >= b.plan.Load().Challenge.Concurrency
		if full || (finishing && (!c.correspondence || !c.sent.IsZero())) {
			b.withdraw(id)
		}
	}
}

func (b *Bot) expireOurs(now time.Time) {
	for id, c := range b.ours {
		switch {
		case !c.sent.IsZero() && now.Sub(c.sent) >= answerWait:
			b.matchmaker.Ignored(c.opponent)
			b.withdraw(id)
		case now.Sub(c.heard) >= 24*time.Hour:
			delete(b.ours, id)
		}
	}
}

func (b *Bot) withdraw(id string) {
	b.Log.Info().Str("challenge", id).Msg("withdrawing our challenge")
	delete(b.ours, id)
	b.close(id, func(ctx context.Context) error { return b.client.Cancel(ctx, id) })
}

// seek looks for a game when the bot has been idle long enough.
func (b *Bot) seek() {
	settings := b.plan.Load()
	if b.count((*seat).holdsSlot) > 0 && !settings.Matchmaking.AllowDuringGames {
		b.lastBusy = time.Now()
		return
	}
	for _, c := range b.ours {
		if !c.sent.IsZero() {
			return
		}
	}
	wait, wanted := b.matchmaker.Wait(settings.Lichess)
	idle := time.Since(b.lastBusy) >= time.Duration(settings.Matchmaking.ChallengeTimeout)*time.Minute
	if !wanted || wait > 0 || !idle || b.seeking || !b.connected || len(b.queue) > 0 || !b.hasSlot(true) {
		return
	}
	wish := matchmaker.Wish{Settings: settings.Lichess, Me: b.me, NoCorrespondence: !b.hasCorrespondenceRoom()}
	for _, s := range b.seats {
		wish.Busy = append(wish.Busy, s.Opponent.ID)
	}
	b.seeking = true
	b.errand(func() func() {
		proposal, err := b.matchmaker.Seek(b.ctx, wish)
		return func() { b.sought(proposal, err) }
	})
}

// sought takes in the reply to a challenge, which the events about it may have overtaken.
func (b *Bot) sought(p matchmaker.Proposal, err error) {
	b.seeking = false
	switch {
	case errors.Is(err, matchmaker.ErrNobody):
		b.Log.Info().Msg(err.Error())
		return
	case err != nil:
		b.fault("matchmaking", err, "found no game")
		return
	}
	b.monitor.Challenges.WithLabelValues("sent").Inc()
	b.Log.Info().Str("challenge", p.ID).Str("to", archive.Name(lichess.Player{ID: p.Opponent, AILevel: p.AILevel})).
		Str("speed", p.Terms.Speed()).Str("variant", p.Terms.Variant).Bool("rated", p.Terms.Rated).Msg("challenging")
	switch now := time.Now(); {
	case b.seats[p.ID] != nil || b.isSettled("game", p.ID) || b.isSettled("challenge", p.ID):
	case p.AILevel > 0:
		b.seats[p.ID] = &seat{Standing: play.Standing{Opponent: lichess.Player{AILevel: p.AILevel}}, agreed: now}
	default:
		b.ours[p.ID] = outgoing{opponent: p.Opponent, correspondence: p.Terms.Days > 0, sent: now, heard: now}
	}
}
