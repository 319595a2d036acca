package lichess

import (
	"encoding/json"
	"strings"
)

// The variants that Swarmchess plays, and the speeds that need telling apart.
const (
	Standard       = "standard"
	Chess960       = "chess960"
	FromPosition   = "fromPosition"
	UltraBullet    = "ultraBullet"
	Bullet         = "bullet"
	Correspondence = "correspondence"
)

// An Event is a line of the event stream. Its Type is empty if the line could not be read.
type Event struct {
	Type      string
	Game      GameInfo
	Challenge Challenge
	Compat    struct{ Bot *bool }
}

func parseEvent(line []byte) Event {
	var event Event
	if !decode(line, &event) {
		return Event{}
	}
	event.Challenge.Unplayable = event.Compat.Bot != nil && !*event.Compat.Bot
	return event
}

// A Variant is a kind of chess.
type Variant struct{ Key string }

// Name returns the variant's key, which is Standard if the site named none.
func (v Variant) Name() string {
	if v.Key == "" {
		return Standard
	}
	return v.Key
}

// A Player is a side of a game or of a challenge. The AI and anonymous players have no ID.
type Player struct {
	ID, Name, Title string
	Rating          int
	AILevel         int
}

// IsBot reports whether the player is a bot account.
func (p Player) IsBot() bool { return p.Title == "BOT" }

// Is reports whether the player is the user of that id or name.
func (p Player) Is(user string) bool {
	return user != "" && (strings.EqualFold(p.ID, user) || strings.EqualFold(p.Name, user))
}

// A Challenge is an offer of a game, to us or from us.
type Challenge struct {
	ID                   string
	Challenger, DestUser Player
	Variant              Variant
	Rated                bool
	Speed                string
	// TimeControl is in seconds. Its Type is "clock", "correspondence" or "unlimited".
	TimeControl struct {
		Type                          string
		Limit, Increment, DaysPerTurn int
	}
	InitialFEN       string
	DeclineReasonKey string
	// Unplayable says that the Bot API would refuse to play the game.
	Unplayable bool `json:"-"`
}

// A GameInfo is a game as the event stream and the list of running games show it.
type GameInfo struct {
	GameID, ID    string
	Color, Winner string
	Status        Status
	Speed         string
	IsMyTurn      bool
	SecondsLeft   int
	Opponent      struct{ ID string }
}

// Key returns the game's id, under whichever name it came.
func (g GameInfo) Key() string {
	if g.GameID == "" {
		return g.ID
	}
	return g.GameID
}

// A Status says whether a game goes on, or how it ended.
type Status string

// UnmarshalJSON reads a status as a string or as an object with a name, since the site sends both.
func (s *Status) UnmarshalJSON(data []byte) error {
	var object struct{ Name string }
	if json.Unmarshal(data, &object.Name) != nil {
		decode(data, &object)
	}
	*s = Status(object.Name)
	return nil
}

// Over reports whether the game has ended. An unknown status is an end, and a missing one is not.
func (s Status) Over() bool { return s != "" && s != "created" && s != "started" }

// Unplayed reports whether the game ended before it began.
func (s Status) Unplayed() bool { return s == "aborted" || s == "noStart" }

// ValidID reports whether id can be a game's or a challenge's, and so is safe in a path.
func ValidID(id string) bool {
	return id != "" && len(id) <= 64 && !strings.ContainsFunc(id, func(r rune) bool {
		return (r < '0' || r > '9') && (r < 'A' || r > 'Z') && (r < 'a' || r > 'z') && r != '-' && r != '_'
	})
}

// A GameEvent is a line of a game's stream, with the fields of its Type filled
// in. The Type is empty if the line could not be read.
type GameEvent struct {
	Type string
	GameFull
	GameState
	ChatLine
	OpponentGone
}

func parseGameEvent(line []byte) GameEvent {
	var event GameEvent
	if !decode(line, &event) {
		return GameEvent{}
	}
	return event
}

// GameFull is what does not change in a game, with its state at the moment.
type GameFull struct {
	Variant Variant
	Speed   string
	Rated   bool
	// CreatedAt is in milliseconds since 1970.
	CreatedAt    int64
	White, Black Player
	InitialFEN   string
	// Clock is in milliseconds, and nil in correspondence.
	Clock       *struct{ Initial, Increment int64 }
	DaysPerTurn int
	State       *GameState
}

// A GameState is a game's moves, clocks (in milliseconds) and offers.
type GameState struct {
	// Moves is nil if the site left the list out, which is not the same as an empty one.
	Moves                              *string
	WTime, BTime                       int64
	Status                             Status
	Winner                             string
	WDraw, BDraw, WTakeback, BTakeback bool
}

// A ChatLine is something said in the room "player" or "spectator".
type ChatLine struct{ Room, Username, Text string }

// OpponentGone says that the opponent has left or come back.
type OpponentGone struct {
	Gone              bool
	ClaimWinInSeconds *int
}
