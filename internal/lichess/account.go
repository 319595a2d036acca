package lichess

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"time"
)

// A User is an account.
type User struct {
	ID, Username, Title    string
	Disabled, TOSViolation bool
	// Perfs holds the ratings by speed or variant, and may be nil.
	Perfs map[string]Perf
	Count struct{ All int }
}

// A Perf is a rating with the number of games behind it.
type Perf struct{ Games, Rating int }

// Perf returns the user's rating for a kind of game, which is zero if there is none.
func (u User) Perf(variant, speed string) Perf {
	if variant == Chess960 {
		return u.Perfs[Chess960]
	}
	return u.Perfs[speed]
}

// IsBot reports whether the account has been upgraded.
func (u User) IsBot() bool { return u.Title == "BOT" }

// Account returns the token's owner.
func (c *Client) Account(ctx context.Context) (User, error) {
	var user User
	if err := c.call(ctx, get("account", "/api/account"), &user); err != nil {
		return User{}, err
	}
	if user.ID == "" {
		return User{}, errors.New("account: the reply names no user")
	}
	if user.Username == "" {
		user.Username = user.ID
	}
	return user, nil
}

// A Grant is what a token may do, and until when. Expires is zero for a token that lasts.
type Grant struct {
	Scopes  []string
	Expires time.Time
}

// Grant returns what the token allows, or nil if the site does not know it.
func (c *Client) Grant(ctx context.Context) (*Grant, error) {
	r := post("token test", "/api/token/test", nil)
	r.body, r.contentType = c.token, "text/plain"
	var reply map[string]*struct {
		Scopes  string
		Expires int64
	}
	if err := c.call(ctx, r, &reply); err != nil || reply[c.token] == nil {
		return nil, err
	}
	grant := &Grant{Scopes: strings.FieldsFunc(reply[c.token].Scopes, func(r rune) bool { return r == ',' || r == ' ' })}
	if expires := reply[c.token].Expires; expires > 0 {
		grant.Expires = time.UnixMilli(expires)
	}
	return grant, nil
}

// Upgrade turns the account into a bot, for good.
func (c *Client) Upgrade(ctx context.Context) error {
	return c.call(ctx, post("upgrade", "/api/bot/account/upgrade", nil), nil)
}

// Playing returns the account's running games, up to the 50 that the site will list.
func (c *Client) Playing(ctx context.Context) ([]GameInfo, error) {
	var reply struct{ NowPlaying []GameInfo }
	err := c.call(ctx, get("running games", "/api/account/playing?nb=50"), &reply)
	return reply.NowPlaying, err
}

// OnlineBots returns the bots that are online, without those whose entry cannot be read.
func (c *Client) OnlineBots(ctx context.Context) ([]User, error) {
	body, err := c.read(ctx, get("online bots", "/api/bot/online?nb=512"))
	var bots []User
	for line := range bytes.Lines(body) {
		var bot User
		if decode(line, &bot) && bot.ID != "" {
			bots = append(bots, bot)
		}
	}
	return bots, err
}
