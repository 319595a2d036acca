// Package checkup finds out, before a game is at stake, whether the bot's settings, token and account can play.
package checkup

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/bot"
	"github.com/swarmchess/swarmchess/internal/bot/archive"
	"github.com/swarmchess/swarmchess/internal/bot/gate"
	"github.com/swarmchess/swarmchess/internal/bot/matchmaker"
	"github.com/swarmchess/swarmchess/internal/bot/monitor"
	"github.com/swarmchess/swarmchess/internal/bot/roster"
	"github.com/swarmchess/swarmchess/internal/lichess"
)

// The verdicts.
const (
	Passed  = "ok"
	Warning = "warning"
	Failed  = "failed"
)

// expiryNotice is a month, the least that the bot should run unattended.
const expiryNotice = 31 * 24 * time.Hour

// A Finding is the result of one check. All that do not pass have a remedy.
type Finding struct {
	Subject string `json:"subject"`
	Verdict string `json:"verdict"`
	Detail  string `json:"detail"`
	Remedy  string `json:"remedy,omitempty"`
}

type findings []Finding

func (f *findings) add(subject, verdict, detail, remedy string) {
	*f = append(*f, Finding{subject, verdict, detail, remedy})
}

// judge adds a pass with its detail, or else the error with its remedy.
func (f *findings) judge(subject, detail string, err error, remedy string) {
	if err != nil {
		f.add(subject, Failed, err.Error(), remedy)
	} else {
		f.add(subject, Passed, detail, "")
	}
}

// Run checks all that it can. It does not open the event stream, so a running bot is left in peace.
func Run(ctx context.Context, s *config.Settings, dial lichess.Dialer) []Finding {
	var f findings
	if s.File == "" {
		f.add("settings", Passed, "the defaults, since there is no swarmchess.yaml", "")
	} else {
		f.add("settings", Passed, s.File, "")
	}
	f.genomes(s)
	f.local(&s.Lichess)
	if urls := slices.Concat(s.Lichess.Challenge.OnlineBlockList, s.Lichess.Matchmaking.OnlineBlockList); urls != nil {
		f.judge("block lists", "all can be read", gate.NewLists(dial).Refresh(ctx, urls), "mend or remove the URL in online_block_list")
	}
	if s.Lichess.Token == "" {
		f.add("token", Failed, "there is none", bot.NewTokenRemedy)
		return f
	}
	client, err := bot.Connect(&s.Lichess, dial)
	if err != nil {
		f.judge("site", "", err, "mend LICHESS_URL or LICHESS_BOT_TOKEN (the keys lichess.url and lichess.token)")
		return f
	}
	defer client.Close()
	f.remote(ctx, client)
	return f
}

func (f *findings) genomes(s *config.Settings) {
	loaded, err := roster.Load(s)
	if err != nil {
		f.judge("genomes", "", err, "name a shipped genome ("+strings.Join(genomes.Names(), ", ")+") or mend the file")
		return
	}
	f.add("genomes", Passed, strings.Join(loaded.Names(), ", "), "")
	levels := genomes.Levels()
	for _, speed := range s.Lichess.Challenge.TimeControls {
		source := loaded.Pick(speed, true, 0).Source
		weakened := slices.ContainsFunc(levels[:len(levels)-1], func(l genomes.Level) bool { return strings.EqualFold(l.Name, source) })
		if (weakened || strings.EqualFold(source, "random")) && playsRated(&s.Lichess) {
			f.add("fair play", Warning, source+" is weak on purpose, and would play rated games",
				"set lichess.challenge.modes to [casual] and lichess.matchmaking.challenge_mode to casual, or choose another genome")
			return
		}
	}
}

func playsRated(s *config.Lichess) bool {
	offers := append(slices.Collect(maps.Values(s.Matchmaking.Overrides)), s.Matchmaking.LichessOffer)
	return slices.Contains(s.Challenge.Modes, "rated") ||
		(s.Matchmaking.AllowMatchmaking && slices.ContainsFunc(offers, func(o config.LichessOffer) bool { return o.ChallengeMode != "casual" }))
}

func (f *findings) local(s *config.Lichess) {
	err := writable(s.PGNDirectory)
	f.judge("games", "saved in "+s.PGNDirectory, err, "set lichess.pgn_directory to a directory that this user can write to")
	if _, err := matchmaker.New(nil, nil, archive.New(s.PGNDirectory, zerolog.Nop()), matchmaker.LedgerPath(s)); err != nil {
		f.judge("matchmaking", "", err, "the file holds only counts and the bots that declined, so it can go")
	}
	if s.Monitor != "" {
		address, err := monitor.Address(s.Monitor)
		f.judge("monitor", "at "+address, err, "mend lichess.monitor")
	}
	if c := s.Challenge; len(c.Variants) == 0 || len(c.TimeControls) == 0 || len(c.Modes) == 0 {
		f.add("challenges", Warning, "every challenge would be declined", "list something in each of lichess.challenge.variants, time_controls and modes")
	}
}

// writable tries a file in the directory, or in the nearest one above it that exists, and leaves nothing behind.
func writable(dir string) error {
	for {
		file, err := os.CreateTemp(dir, ".check")
		if parent := filepath.Dir(dir); errors.Is(err, os.ErrNotExist) && parent != dir {
			dir = parent
			continue
		} else if err != nil {
			return fmt.Errorf("cannot write in %s: %w", dir, errors.Unwrap(err))
		}
		_, err = file.WriteString("a full disk takes an empty file")
		return errors.Join(err, file.Close(), os.Remove(file.Name()))
	}
}

func (f *findings) remote(ctx context.Context, client *lichess.Client) {
	me, err := client.Account(ctx)
	switch status := lichess.Reply(err).Status; {
	case lichess.Denied(err):
		f.add("token", Failed, "revoked, expired or mistyped: "+err.Error(), bot.NewTokenRemedy)
		return
	case status == http.StatusTooManyRequests:
		f.judge("site", "", err, "wait a minute, and check again")
		return
	case err != nil:
		f.judge("site", "", err, "see that "+client.URL()+" is the site's address (LICHESS_URL), and that this machine can reach it")
		return
	}
	f.add("site", Passed, client.URL(), "")
	f.add("token", Passed, "belongs to "+me.Username, "")
	f.grant(ctx, client)
	switch {
	case me.Disabled || me.TOSViolation:
		f.add("account", Failed, me.Username+" is closed, or marked for breaking the site's terms", "appeal at https://lichess.org/appeal")
	case me.IsBot():
		f.add("account", Passed, me.Username+" is a BOT", "")
	case me.Count.All > 0:
		f.add("account", Failed, me.Username+" is not a BOT, and cannot become one, since it has played", "register a new account, play no game with it, and run `lichessbot upgrade`")
	default:
		f.add("account", Failed, me.Username+" is not a BOT yet", "run `lichessbot upgrade`")
	}
}

func (f *findings) grant(ctx context.Context, client *lichess.Client) {
	grant, err := client.Grant(ctx)
	switch {
	case err != nil:
		f.add("scopes", Warning, "unknown: "+err.Error(), "check again; the token needs bot:play")
	case grant == nil || !slices.Contains(grant.Scopes, "bot:play"):
		f.add("scopes", Failed, "the token lacks bot:play", bot.NewTokenRemedy)
	case !grant.Expires.IsZero() && time.Until(grant.Expires) < expiryNotice:
		f.add("scopes", Warning, "bot:play, but the token expires on "+grant.Expires.UTC().Format(time.DateOnly), bot.NewTokenRemedy)
	default:
		f.add("scopes", Passed, strings.Join(grant.Scopes, ", "), "")
	}
}
