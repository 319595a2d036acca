package standin

import (
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	ourRating = 1500
	siteURL   = "https://lichess.invalid/"
)

// A Player is an opponent. With no Name it is anonymous, and with an AILevel the site's AI.
type Player struct {
	Name, Title     string
	Rating, AILevel int
	// Answer is what an online bot does with a challenge: "" accepts, "ignore" lets
	// it lapse, "capped" has had its games for the day, and any other is its reason to decline.
	Answer string
	Style  Style
}

// A Style is how an opponent plays. The zero value plays at random, at once.
type Style struct {
	// Manual leaves every move to Site.Play.
	Manual bool
	Think  time.Duration
	// Brain, if there is one, chooses the moves.
	Brain Brain
	// Says has what it writes in the chat, by the number of plies played when its turn comes.
	Says map[int]string
	// ResignAt, if above 0, is the number of plies from which it resigns in place of moving.
	ResignAt int
}

func (p Player) id() string { return strings.ToLower(p.Name) }

func (p Player) isBot() bool { return p.Title == "BOT" }

// inChallenge departs from the schema, as the site does, with null for an anonymous challenger.
func (p Player) inChallenge() object {
	if p.Name == "" {
		return nil
	}
	user := object{"id": p.id(), "name": p.Name, "rating": p.Rating}
	if p.Title != "" {
		user["title"] = p.Title
	}
	return user
}

// inGame departs from the schema, as the site does, for the AI and for an anonymous player.
func (p Player) inGame() object {
	switch {
	case p.AILevel > 0:
		return object{"aiLevel": p.AILevel}
	case p.Name == "":
		return object{}
	}
	user := p.inChallenge()
	if p.Title == "" {
		user["title"] = nil
	}
	return user
}

func (p Player) inEvent() object {
	if p.AILevel > 0 {
		return object{"id": nil, "username": "Stockfish level " + strconv.Itoa(p.AILevel), "ai": p.AILevel}
	}
	return object{"id": p.id(), "username": strings.TrimSpace(p.Title + " " + p.Name), "rating": p.Rating}
}

// asUser has no perfs for a player with no rating.
func (p Player) asUser() object {
	user := object{"id": p.id(), "username": p.Name}
	if p.Title != "" {
		user["title"] = p.Title
	}
	if p.Rating > 0 {
		perfs := object{"storm": object{"runs": 1, "score": 9}}
		for _, kind := range []string{"bullet", "blitz", "rapid", "classical", "correspondence", "chess960"} {
			perfs[kind] = object{"games": 50, "rating": p.Rating, "rd": 60, "prog": 0}
		}
		user["perfs"] = perfs
	}
	return user
}

func (s *Site) us() Player {
	if s.Human {
		return Player{Name: s.Name, Rating: ourRating}
	}
	return Player{Name: s.Name, Title: "BOT", Rating: ourRating}
}

func (s *Site) account(*http.Request) reply {
	user := s.us().asUser()
	user["url"] = siteURL + "@/" + s.Name
	user["count"] = object{"all": s.GamesPlayed, "rated": 0, "draw": 0, "loss": 0, "win": 0, "bookmark": 0, "playing": 0, "import": 0, "me": 0}
	return reply{status: http.StatusOK, body: user}
}

func (s *Site) upgrade(*http.Request) reply {
	if !s.Human || s.GamesPlayed > 0 {
		return failure(http.StatusBadRequest, "This account has played a game or is a bot already")
	}
	s.Human = false
	return ok()
}

func (s *Site) testToken(r *http.Request) reply {
	tokens, _ := io.ReadAll(r.Body) // it is in memory
	grants := object{}
	for token := range strings.SplitSeq(string(tokens), ",") {
		if grants[token] = nil; token == s.Token && !s.revoked {
			grant := object{"userId": s.us().id(), "scopes": s.Scopes, "expires": nil}
			if !s.Expires.IsZero() {
				grant["expires"] = s.Expires.UnixMilli()
			}
			grants[token] = grant
		}
	}
	return reply{status: http.StatusOK, body: grants}
}

func (s *Site) listOnline(*http.Request) reply {
	list := newFeed(onlineLine, nil, s.us().asUser())
	for _, bot := range s.Online {
		list.opening = append(list.opening, bot.asUser())
	}
	list.end()
	return reply{feed: list}
}

// playing departs from the schema, as the site does, with the object for a status that the events have.
func (s *Site) playing(r *http.Request) reply {
	most, err := strconv.Atoi(r.FormValue("nb"))
	if err != nil {
		most = 9
	}
	games, ours := []object{}, 0
	for _, id := range s.running {
		if g := s.games[id]; g != nil && len(games) < most {
			if games = append(games, g.info()); g.botToMove() {
				ours++
			}
		}
	}
	return reply{status: http.StatusOK, body: object{"nowPlaying": games, "nbMyTurn": ours}}
}
