// Package play plays one game on Lichess from its stream to its record.
//
// One rule carries it through every fault: when unsure, the stream decides. A
// move without a clear answer is never sent again blind. The game falls into
// doubt, and unless the stream clears that up in time it is opened afresh,
// since its first line is the whole truth.
package play

import (
	"context"
	"runtime/debug"
	"sync"
	"time"

	"github.com/rs/zerolog"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/internal/bot/archive"
	"github.com/swarmchess/swarmchess/internal/bot/monitor"
	"github.com/swarmchess/swarmchess/internal/bot/roster"
	"github.com/swarmchess/swarmchess/internal/lichess"
)

// A Host is what all games share.
type Host struct {
	Client  *lichess.Client
	Archive *archive.Archive
	Monitor *monitor.Monitor
	Log     zerolog.Logger

	pacer pacer
}

// A Setup is what one game starts from. Its settings hold to the end of the game.
type Setup struct {
	// Info has at least the game's id.
	Info lichess.GameInfo
	// Me is the name of the bot's account.
	Me       string
	Settings *config.Lichess
	Roster   *roster.Roster
	// Note is the one that an earlier run left, or nil.
	Note *archive.Note
	// Report is called whenever the game's Standing changes.
	Report func(Standing)
}

// A Standing is what the keeper of the slots needs to know of a game.
type Standing struct {
	Opponent       lichess.Player
	Correspondence bool
	// Stalled says that the opponent never came, and that the game could not be aborted.
	Stalled bool
	Over    bool
}

// A Game is played by Run. Its other methods are for other goroutines, and never block.
type Game struct {
	*Host
	Setup
	id       string
	log      zerolog.Logger
	verdicts chan lichess.GameInfo
	nudges   chan struct{}
	errands  sync.WaitGroup

	table    *table // nil until the first gameFull
	note     archive.Note
	standing Standing
	state    lichess.GameState
	chat     *chatter
	// verdict is the event stream's word that the game is over.
	verdict *lichess.GameInfo

	// synced says that this connection has brought its gameFull, and hollow that the last one had no moves in it.
	synced, hollow bool
	// doubt is when to reopen the stream unless it has spoken by then.
	doubt alarm
	turn  turn
	clock clock
	offers
	opened, lastMoved, lastActive time.Time
}

// New prepares a game.
func New(host *Host, setup Setup) *Game {
	g := &Game{
		Host: host, Setup: setup, id: setup.Info.Key(), verdicts: make(chan lichess.GameInfo, 1), nudges: make(chan struct{}, 1),
		standing: Standing{Correspondence: setup.Info.Speed == lichess.Correspondence}, clock: clock{left: time.Minute},
	}
	g.log = host.Log.With().Str("game", g.id).Logger()
	g.clock.set(time.Duration(setup.Info.SecondsLeft)*time.Second, setup.Info.IsMyTurn)
	return g
}

// Finish passes on the event stream's word that the game is over.
func (g *Game) Finish(info lichess.GameInfo) {
	select {
	case g.verdicts <- info:
	default:
	}
}

// Nudge passes on the site's word that it is our turn.
func (g *Game) Nudge() {
	select {
	case g.nudges <- struct{}{}:
	default:
	}
}

// Run plays until the game ends or the context does. It returns the record that
// it saved, or nil if the game goes on without us or was never ours to play.
func (g *Game) Run(ctx context.Context) *archive.Record {
	ctx, cancel := context.WithCancel(ctx)
	defer g.errands.Wait()
	defer cancel()
	defer func() {
		if fault := recover(); fault != nil {
			g.log.Error().Interface("panic", fault).Bytes("stack", debug.Stack()).Msg("a bug stopped this game; the others go on")
		}
	}()
	g.chat = newChatter(g)
	g.errands.Go(func() { g.chat.run(ctx) })
	if g.follow(ctx) && !g.state.Status.Over() && g.verdict == nil {
		return nil
	}
	g.stand(func(s *Standing) { s.Over = true })
	if g.table == nil {
		g.Archive.Forget(g.id)
		return nil
	}
	record := g.record()
	g.Archive.Save(record, g.Settings.PGNFileGrouping)
	g.Monitor.Games.WithLabelValues(record.Outcome()).Inc()
	g.log.Info().Str("outcome", record.Outcome()).Str("status", string(record.Status)).
		Str("opponent", archive.Name(g.standing.Opponent)).Int("plies", len(record.Game.Moves)).Msg("game over")
	if !g.lastMoved.IsZero() && !record.Status.Unplayed() {
		g.greet(g.Settings.Greeting.Goodbye, g.Settings.Greeting.GoodbyeSpectators)
	}
	g.chat.finish()
	return record
}

// record prefers the game's own stream, and falls back on the event stream's verdict.
func (g *Game) record() *archive.Record {
	record := g.table.record()
	record.Site, record.ID = g.Client.URL(), g.id
	switch {
	case g.state.Status.Over():
		record.Status, record.Winner = g.state.Status, g.state.Winner
		if record.Winner == "" && g.verdict != nil {
			record.Winner = g.verdict.Winner
		}
	case g.verdict != nil:
		record.Status, record.Winner = g.verdict.Status, g.verdict.Winner
	}
	if record.Winner == "" && record.Status == "mate" {
		record.Winner = g.table.game.Position().Turn().Other().String()
	}
	return record
}

func (g *Game) stand(change func(*Standing)) {
	before := g.standing
	if change(&g.standing); g.standing != before {
		g.Report(g.standing)
	}
}

func (g *Game) fault(where string, err error, message string) {
	g.Monitor.Faults.WithLabelValues(where).Inc()
	g.log.Warn().Err(err).Msg(message)
}
