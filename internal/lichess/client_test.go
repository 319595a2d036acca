package lichess

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/swarmchess/swarmchess/internal/standin/standintest"
)

// against runs a test with a client of a server in memory. To dial any other address fails it.
func against(t *testing.T, serve http.HandlerFunc, test func(*testing.T, *Client)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		network := standintest.NewNetwork(t)
		network.Serve(standintest.Host, serve)
		client, err := New(standintest.URL+"/", standintest.Token, network.Dial)
		if err != nil {
			t.Fatal(err)
		}
		defer client.Close()
		test(t, client)
	})
}

func replying(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if header != nil {
			w.Header().Set(header[0], header[1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func TestNewRefusesWhatWouldExposeTheToken(t *testing.T) {
	dial := standintest.NewNetwork(t).Dial
	for _, c := range []struct{ url, token, want string }{
		{"http://site.invalid", "abc", "unencrypted"},
		{"site.invalid", "abc", "must look like"},
		{"https://user:word@site.invalid", "abc", "no password"},
		{standintest.URL, "a\nb", "copy it again"},
		{standintest.URL, "", "empty"},
	} {
		if _, err := New(c.url, c.token, dial); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v: got %v", c, err)
		}
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	against(t, replying(http.StatusTemporaryRedirect, "", "Location", "http://localhost:2/"), func(t *testing.T, c *Client) {
		if _, err := c.Grant(t.Context()); Reply(err).Status != http.StatusTemporaryRedirect {
			t.Errorf("got %v", err)
		}
	})
}

func TestNoErrorQuotesTheToken(t *testing.T) {
	for _, serve := range []http.HandlerFunc{
		replying(http.StatusBadRequest, `{"error":"bad token `+standintest.Token+`"}`),
		replying(http.StatusBadGateway, "<p>"+standintest.Token),
		replying(http.StatusOK, `{"`+standintest.Token+`": {`),
		func(w http.ResponseWriter, _ *http.Request) {
			connection, _, _ := http.NewResponseController(w).Hijack()
			_, _ = io.WriteString(connection, standintest.Token+"\r\n\r\n")
			_ = connection.Close()
		},
	} {
		against(t, serve, func(t *testing.T, c *Client) {
			if _, err := c.Grant(t.Context()); err == nil || strings.Contains(err.Error(), standintest.Token) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestARefusalSaysHowLongToWait(t *testing.T) {
	const capped = `{"error":"enough","ratelimit":{"key":"bot.vsBot.day","seconds":5400}}`
	for _, c := range []struct {
		serve http.HandlerFunc
		wait  time.Duration
		cap   bool
	}{
		{replying(http.StatusTooManyRequests, "<html>"), time.Minute, false},
		{replying(http.StatusTooManyRequests, "", "Retry-After", "90"), 90 * time.Second, false},
		{replying(http.StatusTooManyRequests, "", "Retry-After", "Sat, 01 Jan 2000 00:05:00 GMT"), 5 * time.Minute, false}, // synctest starts at midnight
		{replying(http.StatusTooManyRequests, "", "Retry-After", "99999999999"), 24 * time.Hour, false},
		{replying(http.StatusTooManyRequests, capped), 90 * time.Minute, true},
		{replying(http.StatusBadRequest, capped), 90 * time.Minute, true},
		{replying(http.StatusBadRequest, `{"error":{"days":["bad"]}}`), 0, false},
	} {
		against(t, c.serve, func(t *testing.T, client *Client) {
			if got := Reply(client.Accept(t.Context(), "id")); got.Wait != c.wait || got.BotCap != c.cap {
				t.Errorf("got %+v, want a wait of %v and the cap %v", got, c.wait, c.cap)
			}
		})
	}
}

func TestA429PausesItsOwnEndpointAndNeverPlay(t *testing.T) {
	var requests atomic.Int32
	serve := func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.WriteHeader(http.StatusTooManyRequests)
	}
	against(t, serve, func(t *testing.T, c *Client) {
		accept := func() error { return c.Accept(t.Context(), "id") }
		move := func() error { return c.Move(t.Context(), "id", "e2e4", false) }
		for i, step := range []struct {
			send func() error
			want int32
		}{
			{accept, 1}, {accept, 1}, {func() error { return c.Cancel(t.Context(), "id") }, 2}, {move, 3}, {move, 4},
			{func() error { time.Sleep(time.Minute); return accept() }, 5},
		} {
			if err := step.send(); Reply(err).Status != http.StatusTooManyRequests || requests.Load() != step.want {
				t.Errorf("step %d: got %v after %d requests, want %d", i, err, requests.Load(), step.want)
			}
		}
	})
}

func TestErrandsGoOneAtATimeAndMovesPassThem(t *testing.T) {
	against(t, func(http.ResponseWriter, *http.Request) { time.Sleep(time.Second) }, func(t *testing.T, c *Client) {
		var errands sync.WaitGroup
		begin := time.Now()
		for range 3 {
			errands.Go(func() { _ = c.Accept(t.Context(), "id") })
		}
		synctest.Wait()
		err := c.Move(t.Context(), "id", "e2e4", false)
		moved := time.Since(begin)
		if errands.Wait(); err != nil || moved != time.Second || time.Since(begin) != 3*time.Second {
			t.Errorf("the move took %v with the error %v, and the errands %v", moved, err, time.Since(begin))
		}
	})
}

func TestAStreamDeliversWholeLines(t *testing.T) {
	for body, want := range map[string]string{
		"\n{\"type\":\"a\"}\r\n\n<html>\n{\"type\":\"b\"}\n{\"type\":\"c\"}": `["a" "" "b"] event stream: the stream ended`,
		strings.Repeat("x", maxLineBytes+1):                                  "[] event stream: bufio.Scanner: token too long",
	} {
		against(t, replying(http.StatusOK, body), func(t *testing.T, c *Client) {
			stream, err := c.Events(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			var types []string
			for event := range stream.Lines {
				types = append(types, event.Type)
			}
			if got := fmt.Sprintf("%q %v", types, stream.Err()); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}
