package play

import (
	"errors"
	"strings"
	"time"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/bot/archive"
	"github.com/swarmchess/swarmchess/internal/bot/roster"
	"github.com/swarmchess/swarmchess/internal/lichess"
)

// holeWait is how long the stream has to make good a line that made no sense.
const holeWait = 500 * time.Millisecond

// hear takes in a line of the stream. An error ends the connection.
func (g *Game) hear(event lichess.GameEvent) error {
	switch {
	case event.Type == "gameFull":
		return g.hearFull(event.GameFull)
	case !g.synced:
	case event.Type == "gameState":
		return g.hearState(event.GameState, false)
	case event.Type == "chatLine":
		g.hearChat(event.ChatLine)
	case event.Type == "opponentGone":
		g.hearGone(event.OpponentGone)
	case event.Type == "":
		g.doubt.within(holeWait) // it may have been a move
	}
	return nil
}

func (g *Game) hearFull(full lichess.GameFull) error {
	if full.State != nil && full.State.Moves == nil && g.table == nil && g.hollow {
		full.State.Moves = new("") // twice running, so it is how this site says that nobody has moved
	}
	if g.hollow = full.State == nil || full.State.Moves == nil; g.hollow {
		g.doubt.within(holeWait)
		return nil
	}
	if g.table == nil {
		if err := g.begin(full); err != nil {
			return err
		}
	}
	first := !g.synced
	g.synced = true
	return g.hearState(*full.State, first)
}

func (g *Game) begin(full lichess.GameFull) (err error) {
	side, opponent := board.White, full.Black
	switch {
	case full.White.Is(g.Me):
	case full.Black.Is(g.Me) || g.Info.Color == "black":
		side, opponent = board.Black, full.White
	case g.Info.Color != "white":
		return errors.New("neither side of the game is ours")
	}
	genome := g.genomeFor(full, opponent)
	if g.table, err = newTable(g.id, full, side, genome); err != nil {
		g.table = nil
		return err
	}
	g.stand(func(s *Standing) {
		s.Opponent, s.Correspondence = opponent, full.Speed == lichess.Correspondence || full.DaysPerTurn > 0
	})
	g.note.Account, g.note.Genome, g.lastActive = g.Me, genome.Source, time.Now()
	g.Archive.Note(g.id, g.note)
	g.log.Info().Str("opponent", archive.Name(opponent)).Int("rating", opponent.Rating).Stringer("side", side).
		Str("speed", full.Speed).Str("variant", full.Variant.Name()).Bool("rated", full.Rated).
		Str("genome", genome.Name).Bool("resumed", g.Note != nil).Msg("game on")
	if g.Note == nil && len(strings.Fields(*full.State.Moves)) < 2 && !full.State.Status.Over() {
		g.greet(g.Settings.Greeting.Hello, g.Settings.Greeting.HelloSpectators)
	}
	return nil
}

// genomeFor lets the genome that began a game finish it, whatever the settings have become.
func (g *Game) genomeFor(full lichess.GameFull, opponent lichess.Player) roster.Entry {
	if g.Note != nil && g.Note.Genome != "" {
		g.note = *g.Note
		genome, err := g.Roster.From(g.note.Genome)
		if err == nil {
			return genome
		}
		g.log.Warn().Err(err).Msg("the genome that began this game is gone, so another finishes it")
	}
	return g.Roster.Pick(full.Speed, full.Rated, opponent.Rating)
}

// hearState takes in a state. Only the first of a connection is sure; a later one may be a repeat or have holes.
func (g *Game) hearState(state lichess.GameState, sure bool) error {
	if state.Moves == nil {
		g.doubt.within(holeWait)
		return nil
	}
	moves, before := strings.Fields(*state.Moves), len(g.table.plies)
	kept := g.table.shared(moves)
	switch {
	case kept == before:
	case g.takingBack && kept >= before-2:
		g.note.Takebacks++
		g.Archive.Note(g.id, g.note)
	case !sure: // the list shrinks only by a take-back that we granted
		g.doubt.within(holeWait)
		return nil
	}
	err := g.table.set(moves)
	g.state = state
	changed := kept < before || len(g.table.plies) > kept
	clocks := [2]time.Duration{time.Duration(state.WTime) * time.Millisecond, time.Duration(state.BTime) * time.Millisecond}
	if changed {
		g.annotate(kept, clocks)
	}
	if changed || g.turn.began.IsZero() {
		g.turn = turn{began: time.Now()}
		g.lastActive, g.takingBack, g.abortAfter = time.Now(), false, time.Time{}
		g.stand(func(s *Standing) { s.Stalled = false })
	}
	if changed || sure {
		g.doubt, g.holding = alarm{}, false
		if g.turn.sent && g.turn.reply == nil {
			g.doubt.within(time.Second) // this line may be older than the answer to our move
		}
	}
	g.clock.set(clocks[g.table.side], g.table.ourTurn())
	g.hearOffers()
	return err
}

// annotate notes what is known of the moves that have just arrived.
func (g *Game) annotate(kept int, clocks [2]time.Duration) {
	t := g.table
	if len(t.plies) == kept {
		return
	}
	if choice := g.turn.choice; choice != nil && t.position.Moves[kept] == choice.Move {
		t.plies[kept].score = &choice.Score
	}
	mover := t.game.Position().Turn().Other()
	t.plies[len(t.plies)-1].clock = clocks[mover]
	if mover != t.side {
		g.claimAt = time.Time{} // whoever moves is back
	}
}
