// Package lichess is a client of the Lichess Bot API. It makes each request
// once and says how it failed; whether to try again is the caller's decision,
// since only the caller knows how much clock is left.
package lichess

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"github.com/swarmchess/swarmchess/internal/version"
)

const (
	requestTimeout = 10 * time.Second
	maxReplyBytes  = 4 << 20
	formType       = "application/x-www-form-urlencoded"
)

// A Dialer opens connections in place of the network.
type Dialer func(ctx context.Context, network, address string) (net.Conn, error)

// A Client speaks for one account. Many goroutines may use it.
type Client struct {
	base, token string
	http        *http.Client
	// lane lets one errand through at a time, as the site asks. Play does not queue in it.
	lane         chan struct{}
	unauthorized chan struct{}

	mu     sync.Mutex
	paused map[string]time.Time // by endpoint, after a 429
}

// New returns a client of the site at base. A nil dial means the network.
func New(base, token string, dial Dialer) (*Client, error) {
	if err := checkBase(base); err != nil {
		return nil, err
	}
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' || r == ',' }) {
		return nil, errors.New("the token is empty, or holds a space or another character that no token has: copy it again")
	}
	return &Client{
		base: strings.TrimRight(base, "/"), token: token,
		http: &http.Client{
			Transport: NewTransport(dial),
			// A redirect could carry the token to another host.
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
		lane: make(chan struct{}, 1), unauthorized: make(chan struct{}, 1), paused: map[string]time.Time{},
	}, nil
}

func checkBase(base string) error {
	u, err := url.Parse(base)
	switch {
	case err != nil || u.Hostname() == "" || (u.Scheme != "https" && u.Scheme != "http"):
		return errors.New("the site's URL must look like https://lichess.org")
	case u.User != nil || u.RawQuery != "" || u.Fragment != "":
		return errors.New("the site's URL must hold no password, query or fragment")
	case u.Scheme == "http" && u.Hostname() != "localhost" && !net.ParseIP(u.Hostname()).IsLoopback():
		return fmt.Errorf("http://%s would carry the token unencrypted: use https (http is for this machine alone)", u.Host)
	}
	return nil
}

// NewTransport returns a transport that knows no token. A nil dial means the network.
func NewTransport(dial Dialer) *http.Transport {
	// Under HTTP/2 all streams share one connection, and its silent death would take every game with it.
	var protocols http.Protocols
	protocols.SetHTTP1(true)
	transport := &http.Transport{
		DialContext: dial, Protocols: &protocols, MaxIdleConnsPerHost: 64,
		IdleConnTimeout: 45 * time.Second, TLSHandshakeTimeout: requestTimeout, DisableCompression: true,
	}
	if dial == nil {
		transport.DialContext = (&net.Dialer{Timeout: requestTimeout}).DialContext
		transport.Proxy = http.ProxyFromEnvironment // never used for loopback, and https passes through it sealed
	}
	return transport
}

// URL returns the site's address, with no slash at the end.
func (c *Client) URL() string { return c.base }

// Unauthorized signals that some request was answered with 401.
func (c *Client) Unauthorized() <-chan struct{} { return c.unauthorized }

// Close drops the idle connections.
func (c *Client) Close() { c.http.CloseIdleConnections() }

// A request is one call of the API.
type request struct {
	// endpoint names the call in errors, and is what a 429 pauses.
	endpoint          string
	method, path      string
	body, contentType string
	// inPlay marks a call on which a clock may be running: it waits for no other, and no pause holds it.
	inPlay bool
}

func post(endpoint, path string, form url.Values) request {
	r := request{endpoint: endpoint, method: http.MethodPost, path: path}
	if form != nil {
		r.body, r.contentType = form.Encode(), formType
	}
	return r
}

func get(endpoint, path string) request {
	return request{endpoint: endpoint, method: http.MethodGet, path: path}
}

// call makes a request and decodes its reply into result, which may be nil.
func (c *Client) call(ctx context.Context, r request, result any) error {
	body, err := c.read(ctx, r)
	if err != nil || (result == nil && len(bytes.TrimSpace(body)) == 0) {
		return err
	}
	if result == nil {
		result = &struct{}{}
	}
	if !decode(body, result) {
		return fmt.Errorf("%s: the reply is not JSON", r.endpoint)
	}
	return nil
}

func (c *Client) read(ctx context.Context, r request) ([]byte, error) {
	if !r.inPlay {
		select {
		case c.lane <- struct{}{}:
			defer func() { <-c.lane }()
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	body, err := c.send(ctx, r)
	if err != nil {
		return nil, err
	}
	defer func() { _ = body.Close() }()
	data, err := io.ReadAll(io.LimitReader(body, maxReplyBytes))
	if err != nil {
		return nil, c.broken(r, err)
	}
	return data, nil
}

// send returns the body of a successful reply.
func (c *Client) send(ctx context.Context, r request) (io.ReadCloser, error) {
	if wait := c.pauseLeft(r.endpoint); wait > 0 && !r.inPlay {
		return nil, &Error{Endpoint: r.endpoint, Status: http.StatusTooManyRequests, Message: "still waiting out the last refusal", Wait: wait}
	}
	req, err := http.NewRequestWithContext(ctx, r.method, c.base+r.path, strings.NewReader(r.body))
	if err != nil {
		return nil, c.broken(r, err)
	}
	req.Header.Set("Authorization", "Bearer "+c.token)
	req.Header.Set("User-Agent", version.Product+"-lichessbot/"+version.String())
	if r.contentType != "" {
		req.Header.Set("Content-Type", r.contentType)
	}
	response, err := c.http.Do(req)
	if err != nil {
		return nil, c.broken(r, err)
	}
	if response.StatusCode/100 == 2 {
		return response.Body, nil
	}
	defer func() { _ = response.Body.Close() }()
	failure := readError(r.endpoint, response, c.token)
	c.note(failure)
	return nil, failure
}

// broken reports a failure of the link. After a timeout the idle connections are likely dead too.
func (c *Client) broken(r request, err error) error {
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		err = urlErr.Err
	}
	if errors.Is(err, context.DeadlineExceeded) || errors.Is(err, errSilent) {
		c.http.CloseIdleConnections()
	}
	// The text alone is kept, since net/http quotes what a faulty server sent.
	return fmt.Errorf("%s: %s", r.endpoint, redact(err.Error(), c.token))
}

func (c *Client) note(failure *Error) {
	switch {
	case failure.Status == http.StatusUnauthorized:
		select {
		case c.unauthorized <- struct{}{}:
		default:
		}
	case failure.Status == http.StatusTooManyRequests && !failure.BotCap:
		c.mu.Lock()
		defer c.mu.Unlock()
		c.paused[failure.Endpoint] = time.Now().Add(failure.Wait)
	}
}

func (c *Client) pauseLeft(endpoint string) time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Until(c.paused[endpoint])
}

// decode reads a JSON object. A field of an unexpected type is left empty, as a null one is.
func decode(data []byte, into any) bool {
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return false
	}
	err := json.Unmarshal(data, into)
	_, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
	return err == nil || mistyped
}
