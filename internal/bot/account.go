package bot

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/internal/lichess"
)

// NewTokenRemedy says how to get a token that can play.
const NewTokenRemedy = "log in as the bot, create a token with the scope bot:play at https://lichess.org/account/oauth/token, and set LICHESS_BOT_TOKEN to it"

// Connect returns a client for the settings' site and token.
func Connect(s *config.Lichess, dial lichess.Dialer) (*lichess.Client, error) {
	if s.Token == "" {
		return nil, errors.New("there is no token: " + NewTokenRemedy + " (`lichessbot demo` needs none)")
	}
	return lichess.New(s.URL, s.Token, dial)
}

// Denial explains an error for which lichess.Denied holds.
func Denial(err error) error {
	if lichess.Reply(err).Status == http.StatusForbidden {
		return fmt.Errorf("the token may not play (%w): %s", err, NewTokenRemedy)
	}
	return fmt.Errorf("the token is revoked, expired or mistyped (%w): %s", err, NewTokenRemedy)
}

// A trust ends the bot when the site turns the token away twice running; once may be a proxy's slip.
type trust struct{ denied bool }

func (t *trust) judge(err error) (fatal error) {
	again := t.denied
	if t.denied = lichess.Denied(err); t.denied && again {
		return Denial(err)
	}
	return nil
}

func newBackOff() *backoff.ExponentialBackOff {
	return &backoff.ExponentialBackOff{InitialInterval: 500 * time.Millisecond, RandomizationFactor: 0.2, Multiplier: 2, MaxInterval: 30 * time.Second}
}

// logIn waits for the site as long as it takes, since a machine may boot before its network.
func (b *Bot) logIn() (lichess.User, error) {
	var token trust
	for retry := newBackOff(); ; {
		me, err := b.client.Account(b.ctx)
		switch fatal := token.judge(err); {
		case fatal != nil:
			return me, fatal
		case err == nil && !me.IsBot():
			return me, fmt.Errorf("%s is not a BOT account: run `lichessbot upgrade`", me.Username)
		case err == nil:
			return me, nil
		}
		b.fault("account", err, "cannot log in yet, and will try again; `lichessbot check` may say why")
		if !sleep(b.ctx, max(retry.NextBackOff(), lichess.Reply(err).Wait)) {
			return me, errFinished
		}
	}
}
