package play

import (
	"context"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"

	"github.com/swarmchess/swarmchess/internal/bot/archive"
	"github.com/swarmchess/swarmchess/internal/lichess"
	"github.com/swarmchess/swarmchess/internal/quota"
	"github.com/swarmchess/swarmchess/internal/version"
)

const (
	// chatBacklog is how many lines may wait; a flood of commands gets no more answers than that.
	chatBacklog = 6
	// farewell is how long a finished game waits for its last lines to be sent.
	farewell = 12 * time.Second
	helpText = "!why: the piece that moved says why. !genome: what shapes our minds. !name: the program. !help: this line."
)

// chatQuota stays under the rate at which the site drops lines without a word.
var chatQuota = quota.Quota{Limit: 4, Span: 10 * time.Second}

// A chatter sends a game's lines in the background, so that no move waits for them.
type chatter struct {
	game  *Game
	lines chan lichess.ChatLine
	done  chan struct{}
}

func newChatter(g *Game) *chatter {
	return &chatter{game: g, lines: make(chan lichess.ChatLine, chatBacklog), done: make(chan struct{})}
}

func (c *chatter) say(room, text string) {
	if text = fitLine(text); text != "" {
		select {
		case c.lines <- lichess.ChatLine{Room: room, Text: text}:
		default:
		}
	}
}

func (c *chatter) run(ctx context.Context) {
	defer close(c.done)
	var said quota.Uses
	for {
		var line lichess.ChatLine
		select {
		case <-ctx.Done():
		case line = <-c.lines:
		}
		if line.Text == "" {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(chatQuota.Wait(said, time.Now())):
		}
		if err := c.game.Client.Chat(ctx, c.game.id, line.Room, line.Text); err != nil && ctx.Err() == nil {
			c.game.fault("chat", err, "a line of chat was lost")
		}
		said = chatQuota.Add(said, time.Now())
	}
}

// finish sends what is left, within reason. Nothing may be said after it.
func (c *chatter) finish() {
	close(c.lines)
	select {
	case <-c.done:
	case <-time.After(farewell):
	}
}

// fitLine makes text one line that the site will take.
func fitLine(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	line := []rune(strings.Join(words, " "))
	// The site counts in UTF-16, where an emoji is two.
	if len(utf16.Encode(line)) <= lichess.MaxChatLine {
		return string(line)
	}
	line = line[:min(len(line), lichess.MaxChatLine)]
	for len(utf16.Encode(line)) >= lichess.MaxChatLine {
		line = line[:len(line)-1]
	}
	return string(line) + "…"
}

func (g *Game) greet(toPlayer, toSpectators string) {
	names := strings.NewReplacer("{me}", g.Me, "{opponent}", archive.Name(g.standing.Opponent), "{{", "{", "}}", "}")
	g.chat.say(lichess.PlayerRoom, names.Replace(toPlayer))
	g.chat.say(lichess.SpectatorRoom, names.Replace(toSpectators))
}

func (g *Game) hearChat(line lichess.ChatLine) {
	words := strings.Fields(strings.ToLower(line.Text))
	if len(words) == 0 || strings.EqualFold(line.Username, g.Me) || strings.EqualFold(line.Username, "lichess") {
		return
	}
	g.lastActive = time.Now()
	if line.Room != lichess.SpectatorRoom {
		line.Room = lichess.PlayerRoom
	}
	if len(g.chat.lines) == chatBacklog {
		return // a flood costs no thought
	}
	switch genome := g.table.genome; strings.TrimRight(words[0], "?!.,") {
	case "!why":
		g.chat.say(line.Room, g.table.why())
	case "!genome":
		g.chat.say(line.Room, fmt.Sprintf("Genome %s, a %s mind, seed %d. %s", genome.Name, genome.Mind, g.table.seed, genome.Description))
	case "!name":
		g.chat.say(line.Room, fmt.Sprintf("%s runs %s %s: no search, and no brain in the middle.", g.Me, version.Product, version.String()))
	case "!help", "!commands":
		g.chat.say(line.Room, "Commands: "+helpText)
	}
}
