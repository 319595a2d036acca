package play

import (
	"context"
	"time"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/lichess"
)

const (
	// pliesBetweenOffers is the site's limit on offers of a draw.
	pliesBetweenOffers = 20
	// effectWait is how long play holds for a draw, take-back or resignation to show.
	effectWait = 3 * time.Second
	// The waits before a refused claim or abort is tried again.
	claimAgain, abortAgain = 5 * time.Second, 5 * time.Minute
)

// offers is the state of all that is not a move.
type offers struct {
	draw, takeback offer
	// offeredAt is the ply that came with our last offer of a draw, from 1.
	offeredAt int
	// takingBack says that we granted a take-back.
	takingBack bool
	// holding says that no move is to be sent until the stream has spoken.
	holding             bool
	claimAt, abortAfter time.Time
}

// An offer is the opponent's, and gets one answer.
type offer struct {
	open, answered bool
	notBefore      time.Time
}

func (o *offer) hear(open bool) {
	if o.open = open; !open {
		*o = offer{}
	}
}

func (o *offer) waits(next *alarm) bool { return o.open && !o.answered && next.reached(o.notBefore) }

func (g *Game) hearOffers() {
	white := g.table.side == board.White
	g.draw.hear((white && g.state.BDraw) || (!white && g.state.WDraw))
	g.takeback.hear((white && g.state.BTakeback) || (!white && g.state.WTakeback))
}

func (g *Game) hearGone(gone lichess.OpponentGone) {
	switch {
	case !gone.Gone:
		g.claimAt = time.Time{}
	case gone.ClaimWinInSeconds != nil:
		g.claimAt = time.Now().Add(time.Duration(*gone.ClaimWinInSeconds) * time.Second)
	}
}

// act does what the position asks for. What we accept comes before our move,
// which would turn it down; what we decline comes after, since the clock runs.
func (g *Game) act(ctx context.Context, next *alarm) {
	toMove := g.table.ourTurn() && !g.turn.sent && !g.holding && g.think()
	if g.note.Takebacks < g.Settings.MaxTakebacksAccepted && g.takeback.waits(next) {
		g.takingBack = true
		g.answer(ctx, next, &g.takeback, g.Client.AnswerTakeback, true)
	}
	if g.draw.open && g.acceptsDraw() && g.draw.waits(next) {
		g.answer(ctx, next, &g.draw, g.Client.AnswerDraw, true)
	}
	if toMove && !g.holding && g.turn.failures == 0 && g.resigns() {
		g.turn.failures++ // so that a game that goes on regardless gets its move
		if g.request(ctx, "resigning", g.Client.Resign) == nil {
			g.hold()
		}
	}
	if toMove && !g.holding {
		g.move(ctx, next)
	}
	if g.takeback.waits(next) {
		g.answer(ctx, next, &g.takeback, g.Client.AnswerTakeback, false)
	}
	if g.draw.waits(next) {
		g.answer(ctx, next, &g.draw, g.Client.AnswerDraw, false)
	}
	g.claim(ctx, next)
	g.abortNoShow(ctx, next)
}

func (g *Game) hold() {
	g.holding = true
	g.doubt.within(g.clock.afford(effectWait, 10))
}

func (g *Game) answer(ctx context.Context, next *alarm, o *offer, send func(context.Context, string, bool) error, accept bool) {
	doing := map[bool]string{true: "accepting ", false: "declining "}[accept] + map[bool]string{true: "a draw", false: "a take-back"}[o == &g.draw]
	err := g.request(ctx, doing, func(ctx context.Context, id string) error { return send(ctx, id, accept) })
	if o.answered = err == nil || lichess.Refused(err); !o.answered {
		o.notBefore = time.Now().Add(g.pause(err))
		next.by(o.notBefore)
	}
	if accept && lichess.Reply(err).Status == 0 { // done, or perhaps done
		g.hold()
	}
}

func (g *Game) request(ctx context.Context, doing string, send func(context.Context, string) error) error {
	ctx, cancel := g.inTime(ctx)
	defer cancel()
	g.log.Info().Msg(doing)
	err := send(ctx, g.id)
	if err != nil {
		g.fault("action", err, doing+" failed")
	}
	return err
}

func (g *Game) resigns() bool {
	rules := g.Settings.DrawOrResign
	return rules.ResignEnabled && !g.turn.choice.Mates &&
		g.table.scoresHold(rules.ResignMoves, g.turn.choice, func(score int) bool { return score <= rules.ResignScore })
}

// acceptsDraw also takes a draw from a side that is ahead.
func (g *Game) acceptsDraw() bool {
	return g.drawish(func(score int) bool { return score <= g.Settings.DrawOrResign.OfferDrawScore })
}

func (g *Game) offersDraw() bool {
	ply := len(g.table.plies) + 1
	if g.offeredAt > 0 && ply != g.offeredAt && ply < g.offeredAt+pliesBetweenOffers {
		return false
	}
	if !g.drawish(func(score int) bool { return max(score, -score) <= g.Settings.DrawOrResign.OfferDrawScore }) {
		return false
	}
	g.offeredAt = ply
	return true
}

func (g *Game) drawish(passes func(score int) bool) bool {
	rules, choice := g.Settings.DrawOrResign, g.turn.choice
	return rules.OfferDrawEnabled && (choice == nil || !choice.Mates) &&
		g.table.game.Position().Occupied().Count() <= rules.OfferDrawPieces && g.table.scoresHold(rules.OfferDrawMoves, choice, passes)
}

func (g *Game) claim(ctx context.Context, next *alarm) {
	if !g.claimAt.IsZero() && next.reached(g.claimAt) {
		err := g.request(ctx, "claiming the win, since the opponent has gone", g.Client.ClaimVictory)
		g.claimAt = time.Now().Add(max(claimAgain, lichess.Reply(err).Wait))
		next.by(g.claimAt)
	}
}

// noShowDeadline gives a first move in correspondence a whole turn.
func (g *Game) noShowDeadline() time.Time {
	if g.standing.Correspondence {
		return g.turn.began.Add(time.Duration(max(g.table.full.DaysPerTurn, 1)) * 24 * time.Hour)
	}
	return g.turn.began.Add(time.Duration(g.Settings.AbortTime) * time.Second)
}

func (g *Game) abortNoShow(ctx context.Context, next *alarm) {
	if len(g.table.plies) >= 2 || g.table.ourTurn() {
		return
	}
	if g.standing.Correspondence {
		next = &alarm{} // the first move is looked for at check-ins
	}
	if !next.reached(g.noShowDeadline()) || !next.reached(g.abortAfter) {
		return
	}
	err := g.request(ctx, "aborting, since the opponent has not moved", g.Client.Abort)
	g.abortAfter = time.Now().Add(max(claimAgain, lichess.Reply(err).Wait))
	if err == nil || lichess.Refused(err) {
		g.abortAfter = time.Now().Add(abortAgain)
	}
	if err == nil {
		g.doubt.within(effectWait)
	}
	next.by(g.abortAfter)
	g.stand(func(s *Standing) { s.Stalled = err != nil })
}
