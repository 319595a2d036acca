package standintest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/standin"
)

// These tests show that the checks which the bot passes can fail.

func send(site *standin.Site, line string) (status int) {
	method, rest, _ := strings.Cut(line, " ")
	path, form, _ := strings.Cut(rest, " ")
	request := httptest.NewRequest(method, path, strings.NewReader(form))
	request.Header.Set("Authorization", "Bearer "+Token)
	request.Header.Set("Content-Type", formType)
	reply := httptest.NewRecorder()
	site.ServeHTTP(reply, request)
	return reply.Code
}

// siteWithAGame has Game0001 running with the bot to move, and the challenge Game0002 open.
func siteWithAGame(t *testing.T, auditor standin.Auditor) *standin.Site {
	site := standin.New(standin.Options{Token: Token, Auditor: auditor})
	t.Cleanup(site.Close)
	terms := standin.Terms{Opponent: standin.Player{Name: "Ann", Style: standin.Style{Manual: true}}, Limit: 3600}
	site.Start(terms, strings.Fields("e2e4 e7e5 g1f3 g8f6 f1c4 f8c5")...)
	site.Challenge(terms)
	return site
}

func TestTheStandInNotesEveryMisdeed(t *testing.T) {
	const game = "POST /api/bot/game/Game0001/"
	for _, c := range []struct {
		request string
		// allowed is how often the request is no misdeed.
		allowed int
		want    string
	}{
		{game + "move/a1a5", 0, "a1a5"},
		{game + "move/a2a3", 1, "out of turn"},
		{game + "move/e1h1", 0, "wrongly spelt"},
		{game + "draw/true", 1, "within 20 plies"},
		{game + "takeback/true", 0, "asks for a take-back"},
		{game + "claim-victory", 0, "too soon"},
		{game + "chat room=player&text=" + strings.Repeat("x", 141), 0, "the line"},
		{"POST /api/challenge/Game0002/decline reason=toofast", 0, "no reason"},
		{"POST /api/challenge/Game0002/cancel", 0, "the other side's"},
		{"POST /api/challenge/ai level=9&clock.limit=60", 0, "bad challenge"},
		{"POST /api/challenge/ai level=1&clock.limit=60", 5, "more than 5"},
		{"GET /api/account", 30, "more than 30"},
		{"POST /api/board/seek", 0, "no such route"},
	} {
		site := siteWithAGame(t, nil)
		for range c.allowed + 1 {
			send(site, c.request)
		}
		if got := site.Violations(); len(got) != 1 || !strings.Contains(got[0], c.want) {
			t.Errorf("%s: got %q, want one with %q", c.request, got, c.want)
		}
	}
}

type breaches []string

func (b *breaches) Errorf(format string, args ...any) { *b = append(*b, fmt.Sprintf(format, args...)) }

func TestTheAuditorReportsEveryBreach(t *testing.T) {
	if Auditor(t) == nil {
		t.Skip("the schema is not at hand")
	}
	for request, isBreach := range map[string]bool{
		"GET /api/account/playing?nb=50":                           false,
		"GET /api/account/playing?nb=51":                           true,
		"GET /api/account/playing?most=5":                          true,
		"POST /api/bot/game/Game0001/draw/false":                   false,
		"POST /api/bot/game/Game0001/draw/no":                      true,
		"POST /api/bot/game/Game0001/chat room=player":             true,
		"POST /api/challenge/Game0002/decline reason=toofast":      true,
		"POST /api/challenge/ann clock.limit=60&days=1&colour=red": true,
	} {
		var found breaches
		if send(siteWithAGame(t, Auditor(&found)), request); (found != nil) != isBreach {
			t.Errorf("%s: got %q", request, found)
		}
	}
	stream := &http.Request{Pattern: "GET /api/bot/game/stream/{gameId}"}
	for line, isBreach := range map[string]bool{
		`{"type":"opponentGone","gone":true}`: false, `{"type":"opponentGone"}`: true, `{"type":"opponentLeft","gone":true}`: true,
	} {
		var found breaches
		if Auditor(&found).Reply(stream, http.StatusOK, []byte(line)); (found != nil) != isBreach {
			t.Errorf("%s: got %q", line, found)
		}
	}
}
