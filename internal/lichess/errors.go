package lichess

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	// usualPause is what the site asks for after a 429.
	usualPause   = time.Minute
	longestPause = 24 * time.Hour
	botCapKey    = "bot.vsBot.day"
)

// An Error is a reply other than success. Any other error of this package is a
// fault of the link, after which the request may or may not have been carried out.
type Error struct {
	Endpoint string
	Status   int
	// Message is the site's own explanation. It is empty for a reply that is not the API's, such as a proxy's page.
	Message string
	// Wait is how long to stay away, after a 429 or at a BotCap.
	Wait time.Duration
	// BotCap says that the daily cap on games between bots is reached: ours with status 429, the opponent's with 400.
	BotCap bool
}

func (e *Error) Error() string {
	text := fmt.Sprintf("%s: %d %s", e.Endpoint, e.Status, http.StatusText(e.Status))
	if e.Message != "" {
		text += fmt.Sprintf(": %.200q", e.Message)
	}
	return text
}

// Reply returns the reply behind an error, or the zero Error if there was none.
func Reply(err error) Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return *e
	}
	return Error{}
}

// Refused reports whether the site understood a request and said no, so that repeating it is no use.
func Refused(err error) bool {
	status := Reply(err).Status
	return status == http.StatusBadRequest || status == http.StatusNotFound
}

// Denied reports whether the site turned the token away. A 403 that is not the API's own comes from a firewall, and may pass.
func Denied(err error) bool {
	reply := Reply(err)
	return reply.Status == http.StatusUnauthorized || (reply.Status == http.StatusForbidden && reply.Message != "")
}

func readError(endpoint string, response *http.Response, token string) *Error {
	var reply struct {
		Error     string
		Ratelimit struct {
			Key     string
			Seconds int
		}
	}
	body, _ := io.ReadAll(io.LimitReader(response.Body, 1<<16)) // the status says enough
	decode(body, &reply)
	e := &Error{Endpoint: endpoint, Status: response.StatusCode, Message: redact(reply.Error, token), BotCap: reply.Ratelimit.Key == botCapKey}
	if e.Status != http.StatusTooManyRequests && !e.BotCap {
		return e
	}
	e.Wait = usualPause
	header := response.Header.Get("Retry-After")
	seconds, _ := strconv.Atoi(header)
	if when, err := http.ParseTime(header); err == nil {
		seconds = int(time.Until(when).Seconds())
	}
	if seconds = max(seconds, reply.Ratelimit.Seconds); seconds > 0 {
		e.Wait = time.Duration(min(seconds, int(longestPause.Seconds()))) * time.Second
	}
	return e
}

func redact(text, token string) string { return strings.ReplaceAll(text, token, "[token]") }
