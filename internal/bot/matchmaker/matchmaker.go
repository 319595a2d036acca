// Package matchmaker finds the bot games when nobody visits: it challenges
// online bots and the site's AI, and keeps within the site's daily limits.
package matchmaker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/internal/bot/archive"
	"github.com/swarmchess/swarmchess/internal/bot/gate"
	"github.com/swarmchess/swarmchess/internal/lichess"
	"github.com/swarmchess/swarmchess/internal/quota"
)

const (
	// The gap between challenges grows with each one sent, which spreads a day's 200 over the day.
	leastGap        = 10 * time.Second
	gapPerChallenge = 3 * time.Second
	aiGap           = 15 * time.Second
	// lookAgain is the wait after a look that found nobody, or failed.
	lookAgain = time.Minute
)

// ErrNobody says that no online bot suits the settings just now.
var ErrNobody = errors.New("no online bot suits the matchmaking settings")

// A Matchmaker may be used by many goroutines.
type Matchmaker struct {
	client *lichess.Client
	lists  *gate.Lists
	store  *archive.Archive
	path   string

	mu              sync.Mutex
	ledger          ledger
	nextBot, nextAI time.Time
	lastWasAI       bool
}

// LedgerPath returns the file in which matchmaking keeps its counts and the bots that declined.
func LedgerPath(s *config.Lichess) string {
	if path := s.Matchmaking.ChallengeDeclinerFileName; path != "" {
		return path
	}
	return filepath.Join(s.PGNDirectory, "matchmaking.json")
}

// New reads the ledger at path. It refuses a file that it did not write, rather than overwrite it later.
func New(client *lichess.Client, lists *gate.Lists, store *archive.Archive, path string) (*Matchmaker, error) {
	m := &Matchmaker{client: client, lists: lists, store: store, path: path}
	if info, err := os.Stat(path); err != nil || info.IsDir() {
		return m, nil // a disk that cannot be used must not keep the bot from its games
	}
	if err := archive.ReadState(path, ledgerVersion, &m.ledger); err != nil {
		return nil, fmt.Errorf("%w: move it away, or set lichess.matchmaking.challenge_decliner_file_name to another", err)
	}
	return m, nil
}

// A Wish is the bot's situation when it wants a game.
type Wish struct {
	Settings *config.Lichess
	Me       lichess.User
	// Busy are the ids of the users that the bot is playing already.
	Busy []string
	// NoCorrespondence says that there is no room for another such game.
	NoCorrespondence bool
}

// A Proposal is a challenge that was sent, or with an AILevel a game that has begun.
type Proposal struct {
	ID, Opponent string
	AILevel      int
	Terms        lichess.Terms
}

// Wait returns how long it is until Seek may be called, and false if the settings want no matchmaking.
func (m *Matchmaker) Wait(s *config.Lichess) (time.Duration, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	bots, ai := m.waits(s)
	return min(bots, ai), s.Matchmaking.AllowMatchmaking || len(s.AI.Levels) > 0
}

func (m *Matchmaker) waits(s *config.Lichess) (bots, ai time.Duration) {
	now, l := time.Now(), &m.ledger
	bots, ai = day, day
	if s.Matchmaking.AllowMatchmaking {
		bots = max(m.nextBot.Sub(now), l.CappedUntil.Sub(now), challengeQuota.Wait(l.Challenges, now), botGameQuota.Wait(l.BotGames, now))
	}
	if len(s.AI.Levels) > 0 {
		ai = max(m.nextAI.Sub(now), quota.Quota{Limit: s.AI.GamesPerDay, Span: day}.Wait(l.AIGames, now))
	}
	return bots, ai
}

// Seek sends one challenge. Bots and the AI take turns when both are due.
func (m *Matchmaker) Seek(ctx context.Context, wish Wish) (Proposal, error) {
	m.mu.Lock()
	bots, ai := m.waits(wish.Settings)
	useAI := ai < bots || (ai == bots && !m.lastWasAI)
	m.lastWasAI = useAI
	m.mu.Unlock()
	if useAI {
		return m.seekAI(ctx, wish.Settings.AI)
	}
	return m.seekBot(ctx, wish)
}

func (m *Matchmaker) seekAI(ctx context.Context, rules config.LichessAI) (p Proposal, err error) {
	p.Terms = lichess.Terms{Variant: lichess.Standard, Limit: rules.InitialTime, Increment: rules.Increment}
	m.mu.Lock()
	p.AILevel = rules.Levels[uint(m.ledger.AITurn)%uint(len(rules.Levels))]
	m.mu.Unlock()
	p.ID, err = m.client.ChallengeAI(ctx, p.AILevel, p.Terms)
	m.update(func(l *ledger) {
		reply := lichess.Reply(err)
		if m.nextAI = time.Now().Add(aiGap); err != nil {
			m.nextAI = time.Now().Add(max(lookAgain, reply.Wait))
		}
		if reply.Status == 0 { // a lost reply may have started a game too
			l.AIGames, l.AITurn = aiQuota.Add(l.AIGames, time.Now()), l.AITurn+1
		}
	})
	return p, err
}

func (m *Matchmaker) seekBot(ctx context.Context, wish Wish) (Proposal, error) {
	online, err := m.client.OnlineBots(ctx)
	p := m.choose(online, wish)
	if p.Opponent == "" {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.nextBot = time.Now().Add(max(lookAgain, lichess.Reply(err).Wait))
		return p, cmp.Or(err, ErrNobody)
	}
	p.ID, err = m.client.Challenge(ctx, p.Opponent, p.Terms)
	m.update(func(l *ledger) {
		l.Challenges = challengeQuota.Add(l.Challenges, time.Now())
		gap := leastGap + gapPerChallenge*time.Duration(len(l.Challenges))
		switch reply := lichess.Reply(err); {
		case reply.BotCap:
			l.heed(reply, p.Opponent)
		case lichess.Refused(err):
			l.spare(p.Opponent, "", day)
		default:
			gap = max(gap, reply.Wait)
		}
		m.nextBot = time.Now().Add(gap)
	})
	return p, err
}

// choose tries a few draws of terms, since one speed or variant may have no takers.
func (m *Matchmaker) choose(online []lichess.User, wish Wish) Proposal {
	rules, incoming := &wish.Settings.Matchmaking, &wish.Settings.Challenge
	names, urls := slices.Concat(rules.BlockList, wish.Busy), rules.OnlineBlockList
	if rules.IncludeChallengeBlockList {
		names, urls = slices.Concat(names, incoming.BlockList), slices.Concat(urls, incoming.OnlineBlockList)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for range 8 {
		offer := drawOffer(rules)
		terms := drawTerms(offer, incoming.Variants)
		bots := slices.DeleteFunc(slices.Clone(online), func(bot lichess.User) bool {
			return !suits(bot, wish.Me, offer, terms) || slices.ContainsFunc(names, lichess.Player{ID: bot.ID}.Is) ||
				m.lists.Has(urls, bot.ID) || m.ledger.spares(bot.ID, terms)
		})
		if len(bots) > 0 && (terms.Days == 0 || !wish.NoCorrespondence) {
			return Proposal{Opponent: drawOpponent(bots, offer.RatingPreference, terms).ID, Terms: terms}
		}
	}
	return Proposal{}
}

// Declined notes that a bot turned our challenge down. The filter is the setting challenge_filter.
func (m *Matchmaker) Declined(c lichess.Challenge, filter string) {
	if filter == "none" || c.DestUser.ID == "" {
		return
	}
	feature, rest := "", longRest
	if filter == "fine" {
		feature = featureOf(c)
		if strings.EqualFold(c.DeclineReasonKey, string(lichess.Later)) {
			rest = shortRest
		}
	}
	m.update(func(l *ledger) { l.spare(c.DestUser.ID, feature, rest) })
}

// Ignored notes that a bot let our challenge lapse.
func (m *Matchmaker) Ignored(bot string) { m.update(func(l *ledger) { l.spare(bot, "", shortRest) }) }

// BotGameBegan counts a game against a bot, whoever asked for it.
func (m *Matchmaker) BotGameBegan() {
	m.update(func(l *ledger) { l.BotGames = botGameQuota.Add(l.BotGames, time.Now()) })
}

// HitCap notes a reply that says that we, or the opponent, have had the day's games against bots.
func (m *Matchmaker) HitCap(reply lichess.Error, opponent string) {
	m.update(func(l *ledger) { l.heed(reply, opponent) })
}

func (l *ledger) heed(reply lichess.Error, opponent string) {
	if reply.Status == http.StatusTooManyRequests {
		l.CappedUntil = time.Now().Add(reply.Wait)
	} else {
		l.spare(opponent, "", reply.Wait)
	}
}

// Capped reports whether the site has barred us from games against bots for now.
func (m *Matchmaker) Capped() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return time.Now().Before(m.ledger.CappedUntil)
}

func (m *Matchmaker) update(change func(*ledger)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change(&m.ledger)
	m.store.Keep(m.path, m.ledger.marshal())
}
