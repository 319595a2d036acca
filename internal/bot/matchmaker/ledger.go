package matchmaker

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/swarmchess/swarmchess/internal/lichess"
	"github.com/swarmchess/swarmchess/internal/quota"
)

const (
	ledgerVersion = 1
	day           = 24 * time.Hour
	// A bot that is busy or silent is tried again soon, and one that said no after a week.
	shortRest = time.Hour
	longRest  = 7 * day
)

// The site's daily limits. Those by the minute are met by the gaps between challenges.
var (
	challengeQuota = quota.Quota{Limit: 200, Span: day}
	botGameQuota   = quota.Quota{Limit: 100, Span: day}
	aiQuota        = quota.Quota{Limit: 20, Span: day}
)

// A ledger is what matchmaking must not forget in a restart.
type ledger struct {
	Version    int        `json:"version"`
	Challenges quota.Uses `json:"challenges"`
	BotGames   quota.Uses `json:"bot_games"`
	AIGames    quota.Uses `json:"ai_games"`
	// AITurn counts all games against the AI, so that its levels take turns.
	AITurn int `json:"ai_turn"`
	// CappedUntil is when the site will let us play bots again.
	CappedUntil time.Time `json:"capped_until,omitzero"`
	Decliners   []refusal `json:"decliners"`
}

// A refusal spares a bot the challenges with one feature (a speed, a variant, "rated" or "casual"), or all of them.
type refusal struct {
	Bot     string    `json:"bot"`
	Feature string    `json:"feature,omitempty"`
	Until   time.Time `json:"until"`
}

func (l *ledger) spare(bot, feature string, rest time.Duration) {
	l.Decliners = append(l.Decliners, refusal{strings.ToLower(bot), feature, time.Now().Add(rest).UTC()})
}

func (l *ledger) spares(bot string, terms lichess.Terms) bool {
	features, now := []string{"", terms.Speed(), terms.Variant, mode(terms.Rated)}, time.Now()
	return slices.ContainsFunc(l.Decliners, func(r refusal) bool {
		return strings.EqualFold(r.Bot, bot) && r.Until.After(now) && slices.Contains(features, r.Feature)
	})
}

func (l *ledger) marshal() []byte {
	now := time.Now()
	l.Version, l.Decliners = ledgerVersion, slices.DeleteFunc(l.Decliners, func(r refusal) bool { return !r.Until.After(now) })
	data, _ := json.MarshalIndent(l, "", " ") // plain fields cannot fail
	return append(data, '\n')
}

func mode(rated bool) string {
	if rated {
		return "rated"
	}
	return "casual"
}

// featureOf returns what a declined challenge was declined for, or "" if it was for nothing in particular.
func featureOf(c lichess.Challenge) string {
	switch strings.ToLower(c.DeclineReasonKey) {
	case "toofast", "tooslow", "timecontrol":
		return c.Speed
	case "rated", "casual":
		return mode(c.Rated)
	case "standard", "variant":
		return c.Variant.Name()
	}
	return ""
}
