package standin

import (
	"cmp"
	"hash/crc32"
	"slices"
	"strings"
	"time"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/lot"
	"github.com/swarmchess/swarmchess/internal/quota"
)

const (
	maxPlies = 600
	// absence is how long the bot's stream may be shut before its opponent claims the win.
	absence = 30 * time.Second
	// noLimit is the clock of a game that has none, in milliseconds.
	noLimit = 1<<31 - 1
)

var statusIDs = map[string]int{"started": 20, "aborted": 25, "mate": 30, "resign": 31, "stalemate": 32, "timeout": 33, "draw": 34, "outoftime": 35, "noStart": 37}

// A Game is a game as it stands.
type Game struct {
	ID string
	Terms
	Status, Winner string
	// Moves have castling as the king onto its rook, and Sent has the bot's as it spelt them.
	Moves, Sent []string
	// Chat has the bot's lines that got through, each as "room: text".
	Chat []string
	// Transcript has everybody's lines in the players' room, each as "user: text".
	Transcript []string
	// DrawOffers are the plies at which the bot offered a draw, and Answers what it said to offers, such as "draw false".
	DrawOffers []int
	Answers    []string
	// Watched says that the bot has the game's stream open.
	Watched bool
}

// Lost reports whether the bot lost the game.
func (g Game) Lost() bool { return g.Winner != "" && (g.Winner == "black") != g.Black }

type game struct {
	Game
	us      Player
	side    board.Color
	rules   *board.Game
	created time.Time
	feed    *feed

	clocks    [2]time.Duration
	turnBegan time.Time
	// timers belong to this turn.
	timers          []*time.Timer
	draws, takeback [2]bool
	claimableAt     time.Time
	said            quota.Uses
	faulted         bool
}

func (s *Site) start(id string, terms Terms) *game {
	if terms.Variant == "chess960" {
		terms.FEN = cmp.Or(terms.FEN, chess960FEN)
	}
	start, err := board.ParseFEN(cmp.Or(terms.FEN, board.StartFEN))
	if err != nil {
		start = board.Start() // the bot is told the FEN all the same
	}
	g := &game{Game: Game{ID: id, Terms: terms, Status: "started"}, us: s.us(), rules: board.NewGame(start), created: time.Now()}
	if terms.Black {
		g.side = board.Black
	}
	g.clocks[0] = time.Duration(max(terms.Limit, terms.Increment)) * time.Second
	g.clocks[1] = g.clocks[0]
	s.games[id], s.running = g, append(s.running, id)
	if terms.Opponent.isBot() {
		s.uses["bot games"] = botGames.Add(s.uses["bot games"], time.Now())
	}
	s.beginTurn(g)
	s.events.send(g.event("gameStart"))
	return g
}

func (g *game) live() bool { return g.Status == "started" }

func (g *game) botToMove() bool { return g.live() && g.rules.Position().Turn() == g.side }

func (g *game) abortable() bool { return g.live() && len(g.Moves) < 2 && !g.NoAbort }

// left returns a side's clock, which runs once both have moved.
func (g *game) left(c board.Color) time.Duration {
	left := g.clocks[c]
	switch {
	case g.Days > 0:
		left = time.Duration(g.Days) * 24 * time.Hour
	case !g.realTime():
		return noLimit * time.Millisecond
	}
	if g.live() && len(g.Moves) >= 2 && c == g.rules.Position().Turn() {
		left -= time.Since(g.turnBegan)
	}
	return max(left, 0)
}

func (g *game) stopTimers() {
	for _, timer := range g.timers {
		timer.Stop()
	}
	g.timers = nil
}

func (s *Site) beginTurn(g *game) {
	g.stopTimers()
	began, mover := time.Now(), g.rules.Position().Turn()
	g.turnBegan = began
	during := func(d time.Duration, do func()) {
		plies := len(g.Moves)
		g.timers = append(g.timers, s.after(d, func() {
			if g.live() && len(g.Moves) == plies && g.turnBegan.Equal(began) {
				do()
			}
		}))
	}
	if len(g.Moves) >= 2 {
		during(g.left(mover), func() { s.finish(g, "outoftime", mover.Other().String()) })
	}
	if style := g.Opponent.Style; mover != g.side && !style.Manual {
		during(style.Think, func() { s.reply(g, style) })
	}
}

func (s *Site) reply(g *game, style Style) {
	if style.ResignAt > 0 && len(g.Moves) >= style.ResignAt {
		s.finish(g, "resign", g.side.String())
		return
	}
	moves := g.rules.Position().Moves()
	move := moves[drawFor(g.ID, len(g.Moves), len(moves))]
	if style.Brain != nil {
		if chosen, err := g.rules.Position().ParseMove(style.Brain(g.FEN, g.Moves)); err == nil {
			move = chosen
		}
	}
	s.play(g, move)
}

// drawFor picks one of some choices by a game's id and ply alone, so that a game goes
// the same way however its turns fall among those of others.
func drawFor(id string, ply, choices int) int {
	return int(lot.Mix(uint64(crc32.ChecksumIEEE([]byte(id))), uint64(ply)) % uint64(choices))
}

func (s *Site) play(g *game, m board.Move) {
	mover := g.rules.Position().Turn()
	if len(g.Moves) >= 2 {
		g.clocks[mover] = g.left(mover) + time.Duration(g.Increment)*time.Second
	}
	g.rules.Play(m)
	g.Moves = append(g.Moves, m.UCI(true))
	g.draws[mover.Other()], g.takeback = false, [2]bool{}
	g.turnBegan = time.Now()
	switch ending := g.rules.Ending(); {
	case ending == board.Checkmate:
		s.finish(g, "mate", mover.String())
	case ending == board.Stalemate:
		s.finish(g, "stalemate", "")
	case ending != board.Ongoing || len(g.Moves) >= maxPlies:
		s.finish(g, "draw", "")
	default:
		s.beginTurn(g)
		g.feed.send(g.state())
		if text := g.Opponent.Style.Says[len(g.Moves)]; text != "" && mover == g.side {
			s.say(g, g.Opponent.Name, "player", text)
		}
	}
}

func (s *Site) finish(g *game, status, winner string) {
	if !g.live() {
		return
	}
	g.clocks = [2]time.Duration{g.left(board.White), g.left(board.Black)}
	g.Status, g.Winner = status, winner
	g.stopTimers()
	s.running = slices.DeleteFunc(s.running, func(id string) bool { return id == g.ID })
	g.feed.send(g.state())
	g.feed.end()
	s.events.send(g.event("gameFinish"))
	if s.Ended != nil {
		s.Ended(g.view())
	}
}

func (s *Site) noteAbsence(g *game) {
	if last := g.feed; g.live() && g.realTime() {
		s.after(absence, func() {
			if g.feed == last && len(g.Moves) >= 2 {
				s.finish(g, "timeout", g.side.Other().String())
			}
		})
	}
}

func (g *game) view() Game {
	view := g.Game
	view.Moves, view.Watched = slices.Clone(g.Moves), g.feed != nil && !g.feed.ended
	return view
}

// spelling is the site's. In standard games it has sent both forms of castling, so here the bot's colour picks one.
func (g *game) spelling() string {
	if cmp.Or(g.Variant, "standard") != "standard" || g.Black {
		return strings.Join(g.Moves, " ")
	}
	moves := make([]string, len(g.Moves))
	for i, m := range g.rules.Moves() {
		moves[i] = m.UCI(false)
	}
	return strings.Join(moves, " ")
}

func (g *game) state() object {
	state := object{
		"type": "gameState", "moves": g.spelling(), "status": g.Status, "winc": g.Increment * 1000, "binc": g.Increment * 1000,
		"wtime": g.left(board.White).Milliseconds(), "btime": g.left(board.Black).Milliseconds(),
	}
	for key, offered := range map[string]bool{"wdraw": g.draws[0], "bdraw": g.draws[1], "wtakeback": g.takeback[0], "btakeback": g.takeback[1]} {
		if offered && g.live() {
			state[key] = true
		}
	}
	if g.Winner != "" {
		state["winner"] = g.Winner
	}
	return state
}

func (g *game) full() object {
	full := object{
		"type": "gameFull", "id": g.ID, "variant": g.variant(), "speed": g.speed(), "perf": object{"name": g.speed()}, "rated": g.Rated,
		"createdAt": g.created.UnixMilli(), "initialFen": cmp.Or(g.FEN, "startpos"), "state": g.state(),
		g.side.String(): g.us.inGame(), g.side.Other().String(): g.Opponent.inGame(),
	}
	if g.realTime() {
		full["clock"] = object{"initial": g.Limit * 1000, "increment": g.Increment * 1000}
	} else if g.Days > 0 {
		full["daysPerTurn"] = g.Days
	}
	return full
}

func (g *game) info() object {
	info := object{
		"id": g.ID, "gameId": g.ID, "fullId": g.ID + "full", "color": g.side.String(), "fen": g.rules.Position().FEN(), "lastMove": "",
		"source": "friend", "status": object{"id": statusIDs[g.Status], "name": g.Status}, "variant": g.variant(), "speed": g.speed(),
		"perf": g.speed(), "rated": g.Rated, "hasMoved": len(g.Sent) > 0, "opponent": g.Opponent.inEvent(), "isMyTurn": g.botToMove(),
		"secondsLeft": int(g.left(g.side).Seconds()), "compat": object{"bot": !g.Incompatible, "board": true},
	}
	if len(g.Moves) > 0 {
		info["lastMove"] = g.Moves[len(g.Moves)-1]
	}
	if g.Winner != "" {
		info["winner"] = g.Winner
	}
	return info
}

func (g *game) event(kind string) object { return object{"type": kind, "game": g.info()} }
