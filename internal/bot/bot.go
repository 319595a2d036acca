// Package bot is the Lichess bot: it listens to the site, answers challenges,
// keeps the slots and starts a player for each game. All its state belongs to
// one goroutine, which never waits for the network: errands do, and post their results back.
package bot

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/internal/bot/archive"
	"github.com/swarmchess/swarmchess/internal/bot/gate"
	"github.com/swarmchess/swarmchess/internal/bot/matchmaker"
	"github.com/swarmchess/swarmchess/internal/bot/monitor"
	"github.com/swarmchess/swarmchess/internal/bot/play"
	"github.com/swarmchess/swarmchess/internal/bot/roster"
	"github.com/swarmchess/swarmchess/internal/lichess"
	"github.com/swarmchess/swarmchess/internal/quota"
)

// Options are what a bot needs beside its settings. All may be left out.
type Options struct {
	Log zerolog.Logger
	// Dial takes the place of the network.
	Dial lichess.Dialer
	// Finished is called with each finished game, from that game's goroutine.
	Finished func(*archive.Record)
}

// A plan is settings with the genomes that they name.
type plan struct {
	*config.Lichess
	roster *roster.Roster
}

// A Bot is run once.
type Bot struct {
	Options
	client     *lichess.Client
	archive    *archive.Archive
	monitor    *monitor.Monitor
	lists      *gate.Lists
	matchmaker *matchmaker.Matchmaker

	plan                    atomic.Pointer[plan]
	finishing               chan struct{}
	finish                  func()
	checkSoon, refreshLists chan struct{}
	inbox                   chan func()
	errands                 sync.WaitGroup

	// The rest belongs to the goroutine of Run.
	ctx  context.Context
	stop context.CancelCauseFunc
	host *play.Host
	me   lichess.User
	// No challenge is judged until the running games are known and the block lists read.
	connected, gamesKnown, listsRead bool
	seats                            map[string]*seat
	queue                            []lichess.Challenge
	ours                             map[string]outgoing
	// settled holds, for a while, the games and challenges that are done with, since events repeat.
	settled     map[string]time.Time
	botsVisited map[string]quota.Uses
	seeking     bool
	lastBusy    time.Time
	// closing can call off, by challenge, a last word that is still being tried.
	closing map[string]context.CancelFunc
	// farewells counts the answers that should reach the site before the bot leaves.
	farewells int
}

// errFinished is why a bot that was asked to finish stops.
var errFinished = errors.New("finished")

// New checks the settings and loads their genomes. It does not contact the site.
func New(settings *config.Settings, options Options) (*Bot, error) {
	b := &Bot{
		Options: options, archive: archive.New(settings.Lichess.PGNDirectory, options.Log), monitor: monitor.New(), lists: gate.NewLists(options.Dial),
		finishing: make(chan struct{}), checkSoon: make(chan struct{}, 1), refreshLists: make(chan struct{}, 1), inbox: make(chan func(), 64),
		seats: map[string]*seat{}, ours: map[string]outgoing{}, settled: map[string]time.Time{}, botsVisited: map[string]quota.Uses{},
		closing: map[string]context.CancelFunc{},
	}
	b.finish = sync.OnceFunc(func() { close(b.finishing) })
	var err error
	if b.client, err = Connect(&settings.Lichess, options.Dial); err != nil {
		return nil, err
	}
	if b.matchmaker, err = matchmaker.New(b.client, b.lists, b.archive, matchmaker.LedgerPath(&settings.Lichess)); err != nil {
		return nil, err
	}
	return b, b.adopt(settings)
}

func (b *Bot) adopt(settings *config.Settings) error {
	genomes, err := roster.Load(settings)
	if err == nil {
		b.plan.Store(&plan{&settings.Lichess, genomes})
	}
	return err
}

// Reload has new games and challenges follow other settings, and reads their
// genomes afresh. After an error the old ones stay.
func (b *Bot) Reload(settings *config.Settings) error {
	if err := b.adopt(settings); err != nil {
		return err
	}
	poke(b.refreshLists)
	b.Log.Info().Strs("genomes", b.plan.Load().roster.Names()).Msg("reloaded the settings and genomes, for new games")
	return nil
}

// Finish has Run return when the real-time games are over. Correspondence games wait for the next run.
func (b *Bot) Finish() { b.finish() }

// Monitor returns the bot's counts and health.
func (b *Bot) Monitor() *monitor.Monitor { return b.monitor }

// Run plays until Finish is obeyed or the context ends, and then returns nil.
// It outlasts every fault but a token or an account that cannot play.
func (b *Bot) Run(ctx context.Context) error {
	b.ctx, b.stop = context.WithCancelCause(ctx)
	var writer sync.WaitGroup
	writing, stopWriting := context.WithCancel(context.WithoutCancel(ctx))
	writer.Go(func() { b.archive.Run(writing) })

	b.stop(b.serve())
	b.errands.Wait()
	stopWriting()
	writer.Wait()
	b.client.Close()
	if cause := context.Cause(b.ctx); ctx.Err() == nil && !errors.Is(cause, errFinished) {
		return cause
	}
	return nil
}

func (b *Bot) serve() error {
	b.host = &play.Host{Client: b.client, Archive: b.archive, Monitor: b.monitor, Log: b.Log}
	// The clocks of an earlier run's games are running, and the log-in may be refused for a minute.
	notes := b.archive.Notes()
	b.resume(notes)
	b.errand(func() func() {
		me, err := b.logIn()
		if err != nil {
			return func() { b.stop(err) }
		}
		return func() { b.loggedIn(me, notes) }
	})

	tick, finishing := time.NewTicker(time.Second), b.finishing
	defer tick.Stop()
	for {
		select {
		case <-b.ctx.Done():
			return nil
		case do := <-b.inbox:
			do()
		case <-tick.C:
			b.expire()
		case <-finishing:
			finishing = nil
			b.Log.Info().Int("games", b.count((*seat).holdsSlot)).Msg("leaving when the running games are over")
		}
		b.arrange(finishing == nil)
		b.monitor.Set(monitor.Status{
			Connected: b.connected, Games: b.count((*seat).running), Queued: len(b.queue), Unsaved: b.archive.Unsaved(), Finishing: finishing == nil,
		})
		if finishing == nil && b.farewells == 0 && !b.seeking && b.count((*seat).holdsUp) == 0 {
			return errFinished
		}
	}
}

func (b *Bot) resume(notes map[string]archive.Note) {
	for id, note := range notes {
		if note.Account != "" || b.me.ID != "" {
			delete(notes, id)
			b.play(lichess.GameInfo{GameID: id}, &note)
		}
	}
}

func (b *Bot) loggedIn(me lichess.User, notes map[string]archive.Note) {
	b.me, b.lastBusy = me, time.Now()
	b.Log.Info().Str("account", me.Username).Str("site", b.client.URL()).Strs("genomes", b.plan.Load().roster.Names()).
		Str("games", b.archive.Dir()).Msg("waiting for challenges")
	b.resume(notes)
	b.errands.Go(b.listen)
	b.errands.Go(b.crossCheck)
	b.errands.Go(b.keepFresh)
}

// post has the goroutine of Run do something.
func (b *Bot) post(do func()) {
	select {
	case b.inbox <- do:
	case <-b.ctx.Done():
	}
}

// errand does slow work apart, and then has the goroutine of Run do what the work returns.
func (b *Bot) errand(work func() (then func())) { b.errands.Go(func() { b.post(work()) }) }

// sleep reports whether the time passed before the context ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

func (b *Bot) fault(where string, err error, message string) {
	if b.ctx.Err() == nil {
		b.monitor.Faults.WithLabelValues(where).Inc()
		b.Log.Warn().Err(err).Msg(message)
	}
}

func poke(signal chan<- struct{}) {
	select {
	case signal <- struct{}{}:
	default:
	}
}
