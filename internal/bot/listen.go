package bot

import (
	"slices"
	"time"

	"github.com/swarmchess/swarmchess/internal/lichess"
	"github.com/swarmchess/swarmchess/internal/quota"
)

const (
	// steady is how long a stream must last for its end to count as a first fault.
	steady         = 30 * time.Second
	checkPeriod    = time.Minute
	ratingsPeriod  = 10 * time.Minute
	listsPeriod    = time.Hour
	evictionsToSay = 4
)

// openingQuota stays under the site's 30, to leave some for a restart.
var openingQuota = quota.Quota{Limit: 26, Span: 10 * time.Minute}

// listen keeps the event stream open.
func (b *Bot) listen() {
	var token trust
	var openings quota.Uses
	brief := 0
	for retry := newBackOff(); ; {
		opened := time.Now()
		openings = openingQuota.Add(openings, opened)
		stream, err := b.client.Events(b.ctx)
		if fatal := token.judge(err); fatal != nil {
			b.stop(fatal)
			return
		}
		if err == nil {
			err = b.relay(stream)
			if brief++; time.Since(opened) >= steady {
				brief = 0
				retry.Reset()
			}
			if brief == evictionsToSay {
				brief++
				b.Log.Warn().Msg("the event stream keeps closing: is another copy of the bot running with this token?")
			}
		}
		b.fault("event stream", err, "reopening the event stream; running games go on")
		if !sleep(b.ctx, max(retry.NextBackOff(), lichess.Reply(err).Wait, openingQuota.Pace(openings, time.Now()))) {
			return
		}
	}
}

func (b *Bot) relay(stream *lichess.Stream[lichess.Event]) error {
	defer stream.Close()
	b.post(func() { b.connected = true })
	defer b.post(func() { b.connected = false })
	for event := range stream.Lines {
		b.post(func() { b.hear(event) })
	}
	return stream.Err()
}

func (b *Bot) hear(event lichess.Event) {
	switch event.Type {
	case "gameStart":
		b.play(event.Game, nil)
	case "gameFinish":
		if s := b.play(event.Game, nil); s != nil {
			s.Over = true
			s.game.Finish(event.Game)
		}
	case "challenge":
		b.hearChallenge(event.Challenge)
	case "challengeCanceled":
		b.forgetChallenge(event.Challenge.ID)
	case "challengeDeclined":
		b.hearDecline(event.Challenge)
	case "":
		poke(b.checkSoon) // it may have been the start of a game
	}
}

// crossCheck asks for the running games now and then, in case an event was lost. It is also how a revoked token shows while the streams live on.
func (b *Bot) crossCheck() {
	var token trust
	for {
		games, err := b.client.Playing(b.ctx)
		if fatal := token.judge(err); fatal != nil {
			b.stop(fatal)
			return
		}
		if err != nil {
			b.fault("running games", err, "cannot list the running games")
		}
		b.post(func() {
			b.gamesKnown = true
			for _, info := range games {
				if s := b.play(info, nil); s != nil && info.IsMyTurn {
					s.game.Nudge()
				}
			}
		})
		if !sleep(b.ctx, time.Second) {
			return
		}
		select {
		case <-b.ctx.Done():
			return
		case <-time.After(checkPeriod):
		case <-b.checkSoon:
		case <-b.client.Unauthorized():
		}
	}
}

// keepFresh renews the online block lists and our own ratings.
func (b *Bot) keepFresh() {
	ratings := time.NewTicker(ratingsPeriod)
	defer ratings.Stop()
	for lists := time.After(0); ; {
		select {
		case <-b.ctx.Done():
			return
		case <-b.refreshLists:
			lists = time.After(0)
		case <-lists:
			lists = time.After(listsPeriod)
			settings := b.plan.Load()
			if err := b.lists.Refresh(b.ctx, slices.Concat(settings.Challenge.OnlineBlockList, settings.Matchmaking.OnlineBlockList)); err != nil {
				b.fault("block list", err, "an online block list stays as it was")
				lists = time.After(ratingsPeriod)
			}
			b.post(func() { b.listsRead = true })
		case <-ratings.C:
			if me, err := b.client.Account(b.ctx); err == nil {
				b.post(func() { b.me = me })
			}
		}
	}
}
