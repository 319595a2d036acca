package lichess

import (
	"context"
	"fmt"
	"net/url"
	"strconv"
)

// A Reason tells a challenger why we decline.
type Reason string

// The reasons. WantRated and WantCasual name what we would accept.
const (
	Generic      Reason = "generic"
	Later        Reason = "later"
	TooFast      Reason = "tooFast"
	TooSlow      Reason = "tooSlow"
	TimeControl  Reason = "timeControl"
	WantRated    Reason = "rated"
	WantCasual   Reason = "casual"
	OnlyStandard Reason = "standard"
	OtherVariant Reason = "variant"
	NoBot        Reason = "noBot"
	OnlyBot      Reason = "onlyBot"
)

// Terms are what we propose in a challenge: Days a move, or else a clock in seconds.
type Terms struct {
	Variant                string
	Rated                  bool
	Limit, Increment, Days int
}

// Speed returns the site's name for the time control, which it judges by a game of 40 moves.
func (t Terms) Speed() string {
	switch seconds := t.Limit + 40*t.Increment; {
	case t.Days > 0 || seconds >= 21600:
		return Correspondence
	case seconds < 30:
		return UltraBullet
	case seconds < 180:
		return Bullet
	case seconds < 480:
		return "blitz"
	case seconds < 1500:
		return "rapid"
	default:
		return "classical"
	}
}

func (t Terms) form() url.Values {
	form := url.Values{"variant": {t.Variant}, "color": {"random"}}
	if t.Days > 0 {
		form.Set("days", strconv.Itoa(t.Days))
	} else {
		form.Set("clock.limit", strconv.Itoa(t.Limit))
		form.Set("clock.increment", strconv.Itoa(t.Increment))
	}
	return form
}

// Challenge challenges a user, and returns the id of the challenge and of its game.
func (c *Client) Challenge(ctx context.Context, user string, terms Terms) (string, error) {
	form := terms.form()
	form.Set("rated", strconv.FormatBool(terms.Rated))
	return c.create(ctx, post("challenge", "/api/challenge/"+url.PathEscape(user), form))
}

// ChallengeAI starts a casual game against a level of the site's AI, and returns its id.
func (c *Client) ChallengeAI(ctx context.Context, level int, terms Terms) (string, error) {
	form := terms.form()
	form.Set("level", strconv.Itoa(level))
	return c.create(ctx, post("AI challenge", "/api/challenge/ai", form))
}

func (c *Client) create(ctx context.Context, r request) (string, error) {
	var reply struct{ ID string }
	if err := c.call(ctx, r, &reply); err != nil {
		return "", err
	}
	if !ValidID(reply.ID) {
		return "", fmt.Errorf("%s: the reply has no id", r.endpoint)
	}
	return reply.ID, nil
}

// Accept accepts a challenge.
func (c *Client) Accept(ctx context.Context, id string) error {
	return c.answer(ctx, id, "accept", nil)
}

// Decline declines a challenge.
func (c *Client) Decline(ctx context.Context, id string, reason Reason) error {
	return c.answer(ctx, id, "decline", url.Values{"reason": {string(reason)}})
}

// Cancel withdraws a challenge of ours.
func (c *Client) Cancel(ctx context.Context, id string) error {
	return c.answer(ctx, id, "cancel", nil)
}

func (c *Client) answer(ctx context.Context, id, verb string, form url.Values) error {
	return c.call(ctx, post(verb, "/api/challenge/"+url.PathEscape(id)+"/"+verb, form), nil)
}
