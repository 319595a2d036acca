package lichess

import (
	"context"
	"net/url"
	"strconv"
)

// The chat rooms of a game, and the longest line that they take, in characters.
const (
	PlayerRoom    = "player"
	SpectatorRoom = "spectator"
	MaxChatLine   = 140
)

// Move plays a move, and may offer a draw with it.
func (c *Client) Move(ctx context.Context, game, move string, offerDraw bool) error {
	action := "move/" + url.PathEscape(move)
	if offerDraw {
		action += "?offeringDraw=true"
	}
	return c.act(ctx, "move", game, action)
}

// AnswerDraw answers an offer. To accept with nothing on offer makes an offer of our own.
func (c *Client) AnswerDraw(ctx context.Context, game string, accept bool) error {
	return c.act(ctx, "draw", game, "draw/"+strconv.FormatBool(accept))
}

// AnswerTakeback answers a request to take a move back.
func (c *Client) AnswerTakeback(ctx context.Context, game string, accept bool) error {
	return c.act(ctx, "take-back", game, "takeback/"+strconv.FormatBool(accept))
}

// Abort calls off a game in which one side has not moved.
func (c *Client) Abort(ctx context.Context, game string) error {
	return c.act(ctx, "abort", game, "abort")
}

// Resign gives a game up.
func (c *Client) Resign(ctx context.Context, game string) error {
	return c.act(ctx, "resign", game, "resign")
}

// ClaimVictory wins a game that the opponent has left.
func (c *Client) ClaimVictory(ctx context.Context, game string) error {
	return c.act(ctx, "claim", game, "claim-victory")
}

// Chat says a line in a room.
func (c *Client) Chat(ctx context.Context, game, room, text string) error {
	return c.call(ctx, post("chat", gamePath(game, "chat"), url.Values{"room": {room}, "text": {text}}), nil)
}

func (c *Client) act(ctx context.Context, endpoint, game, action string) error {
	r := post(endpoint, gamePath(game, action), nil)
	r.inPlay = true
	return c.call(ctx, r, nil)
}

func gamePath(game, action string) string {
	return "/api/bot/game/" + url.PathEscape(game) + "/" + action
}
