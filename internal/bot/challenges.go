package bot

import (
	"cmp"
	"context"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/swarmchess/swarmchess/internal/bot/gate"
	"github.com/swarmchess/swarmchess/internal/bot/play"
	"github.com/swarmchess/swarmchess/internal/lichess"
	"github.com/swarmchess/swarmchess/internal/quota"
)

// answerTries is how often an answer to a challenge is sent before it is given up.
const answerTries = 5

func (b *Bot) hearChallenge(c lichess.Challenge) {
	queued := slices.ContainsFunc(b.queue, func(other lichess.Challenge) bool { return other.ID == c.ID })
	switch {
	case !lichess.ValidID(c.ID) || queued || b.seats[c.ID] != nil || b.isSettled("challenge", c.ID) || b.isSettled("game", c.ID):
	case c.Challenger.Is(b.me.ID):
		b.hearOurs(c)
	default:
		b.queue = append(b.queue, c)
	}
}

func (b *Bot) forgetChallenge(id string) {
	b.queue = slices.DeleteFunc(b.queue, func(c lichess.Challenge) bool { return c.ID == id })
	delete(b.ours, id)
}

// arrange follows every change: it answers what can be answered, and looks for a game if there is room.
func (b *Bot) arrange(finishing bool) {
	if !finishing && (!b.gamesKnown || !b.listsRead) {
		return
	}
	rules := &b.plan.Load().Challenge
	judge := gate.Gate{Rules: rules, Me: b.me, Lists: b.lists}
	judge.Sort(b.queue)
	var waiting []lichess.Challenge
	for _, c := range b.queue {
		switch reason := judge.Judge(c); {
		case reason != "":
			b.decline(c, reason)
		case finishing || b.mustComeLater(c, waiting):
			b.decline(c, lichess.Later)
		case c.Speed == lichess.Correspondence || b.hasSlot(c.Challenger.IsBot()):
			b.accept(c)
		case c.Challenger.IsBot() && rules.GamesReservedForHumans == rules.Concurrency:
			b.decline(c, lichess.NoBot)
		case len(waiting) >= rules.MaxQueue:
			b.decline(c, lichess.Later)
		default:
			waiting = append(waiting, c)
		}
	}
	b.queue = waiting
	b.withdrawOurs(finishing)
	if !finishing {
		b.seek()
	}
}

// mustComeLater reports whether a welcome challenge meets a limit that waiting in the queue would not lift soon.
func (b *Bot) mustComeLater(c lichess.Challenge, waiting []lichess.Challenge) bool {
	rules, user := &b.plan.Load().Challenge, userOf(c)
	games := b.count(func(s *seat) bool { return !s.Over && !s.Stalled && s.Opponent.Is(user) })
	for _, other := range waiting {
		if other.Challenger.Is(user) {
			games++
		}
	}
	tooOften := rules.MaxRecentBotChallenges > 0 && b.visitQuota().Wait(b.botsVisited[user], time.Now()) > 0
	return games >= rules.MaxSimultaneousGamesPerUser ||
		(c.Challenger.IsBot() && (tooOften || b.matchmaker.Capped())) ||
		(c.Speed == lichess.Correspondence && !b.hasCorrespondenceRoom())
}

func userOf(c lichess.Challenge) string {
	return strings.ToLower(cmp.Or(c.Challenger.ID, c.Challenger.Name))
}

func (b *Bot) visitQuota() quota.Quota {
	rules := &b.plan.Load().Challenge
	return quota.Quota{Limit: rules.MaxRecentBotChallenges, Span: time.Duration(rules.RecentBotChallengeAge) * time.Second}
}

func (b *Bot) accept(c lichess.Challenge) {
	s, user := &seat{Standing: play.Standing{Opponent: c.Challenger, Correspondence: c.Speed == lichess.Correspondence}}, userOf(c)
	b.seats[c.ID] = s
	if c.Challenger.IsBot() {
		b.botsVisited[user] = b.visitQuota().Add(b.botsVisited[user], time.Now())
	}
	b.monitor.Challenges.WithLabelValues("accepted").Inc()
	b.Log.Info().Str("challenge", c.ID).Str("from", user).Msg("accepting")
	b.errand(func() func() {
		unsure, err := b.insist(b.ctx, func() error { return b.client.Accept(b.ctx, c.ID) })
		return func() { b.accepted(c, s, unsure, err) }
	})
}

func (b *Bot) accepted(c lichess.Challenge, s *seat, unsure bool, err error) {
	reply := lichess.Reply(err)
	if s.agreed = time.Now(); err == nil || unsure || s.game != nil {
		return
	}
	b.Log.Info().Err(err).Str("challenge", c.ID).Msg("the challenge could not be accepted")
	delete(b.seats, c.ID)
	if reply.BotCap {
		b.matchmaker.HitCap(reply, userOf(c))
	}
	if reply.Status != http.StatusNotFound {
		b.decline(c, lichess.Later)
	}
}

func (b *Bot) decline(c lichess.Challenge, reason lichess.Reason) {
	b.monitor.Challenges.WithLabelValues(string(reason)).Inc()
	b.Log.Info().Str("challenge", c.ID).Str("from", userOf(c)).Str("reason", string(reason)).Msg("declining")
	b.close(c.ID, func(ctx context.Context) error { return b.client.Decline(ctx, c.ID, reason) })
}

// close sends the last word on a challenge. A bot that is finishing waits for the first try alone.
func (b *Bot) close(id string, send func(context.Context) error) {
	b.settle("challenge", id, answeredMemory)
	b.farewells++
	tried := sync.OnceFunc(func() { b.post(func() { b.farewells-- }) })
	ctx, desist := context.WithCancel(b.ctx)
	b.closing[id] = desist
	b.errand(func() func() {
		defer desist()
		_, _ = b.insist(ctx, func() error { // a challenge that is left open lapses by itself
			defer tried()
			return send(ctx)
		})
		return func() { delete(b.closing, id) }
	})
}

// insist repeats a request that does no harm twice until the site gives a clear
// answer. It is unsure if a try that failed may have been carried out.
func (b *Bot) insist(ctx context.Context, send func() error) (unsure bool, err error) {
	retry := newBackOff()
	for try := 1; ; try++ {
		err = send()
		reply := lichess.Reply(err)
		if err == nil || lichess.Refused(err) || reply.BotCap || ctx.Err() != nil {
			return unsure, err
		}
		unsure = unsure || reply.Status/100 != 4
		b.fault("challenge", err, "an answer to a challenge failed")
		if try == answerTries || reply.Wait > checkPeriod || !sleep(ctx, max(retry.NextBackOff(), reply.Wait)) {
			return unsure, err
		}
	}
}
