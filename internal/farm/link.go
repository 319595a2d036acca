package farm

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strings"

	"github.com/nats-io/nats.go"
)

// DefaultURL is where a NATS server on this machine listens unless it is told otherwise.
const DefaultURL = "nats://127.0.0.1:4222"

// ErrNoToken is wrapped by the refusal to go beyond loopback without a token.
var ErrNoToken = errors.New("a token is required beyond loopback")

// ErrBadAddress is wrapped by the error for an address or a URL that cannot be read.
var ErrBadAddress = errors.New("bad address")

// Security is how a machine proves itself and whom it trusts. Each field but Token is the path of a file.
type Security struct {
	Token string
	// Credentials is a NATS credentials file, for a server with accounts.
	Credentials string
	// Certificate and Key are the embedded server's, or else this client's.
	Certificate, Key string
	// Authority signed the server's certificate. Naming it makes TLS a must.
	Authority string
}

// Logf writes one line of a log. Many goroutines may call it.
type Logf func(format string, args ...any)

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// checkURLs checks a list of servers, and returns it without its secrets, for logs.
func checkURLs(list string, security Security) (string, error) {
	var shown []string
	for text := range strings.SplitSeq(list, ",") {
		if text = strings.TrimSpace(text); !strings.Contains(text, "://") {
			text = "nats://" + text
		}
		u, err := url.Parse(text)
		if err != nil || u.Hostname() == "" {
			return "", fmt.Errorf("%w of the NATS server: want nats://HOST:PORT", ErrBadAddress)
		}
		if !isLoopback(u.Hostname()) && u.User == nil && security.Token == "" && security.Credentials == "" {
			return "", fmt.Errorf("%s: %w", u.Host, ErrNoToken)
		}
		shown = append(shown, u.Scheme+"://"+u.Host)
	}
	return strings.Join(shown, ","), nil
}

// Dial connects to a server, and from then on reconnects for ever. If patient,
// it also waits for a server that is not there yet. A server that refuses is an error.
func Dial(ctx context.Context, urls string, security Security, patient bool, logf Logf) (*nats.Conn, error) {
	shown, err := checkURLs(urls, security)
	if err != nil {
		return nil, err
	}
	options := append(security.options(),
		nats.Name("swarmlab"), nats.MaxReconnects(-1), nats.ReconnectWait(beatInterval), nats.Timeout(requestTimeout),
		nats.PingInterval(DefaultLease), nats.NoCallbacksAfterClientClose(),
		nats.ReconnectBufSize(-1), // every sender retries for itself
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { logf("NATS: %v", err) }),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { logf("lost the server at %s; waiting for it", shown) }),
		nats.ReconnectHandler(func(*nats.Conn) { logf("connected to %s again", shown) }))
	for waiting := false; ; waiting = true {
		conn, err := nats.Connect(urls, options...)
		if err == nil {
			return conn, nil
		}
		failure, _ := errors.AsType[*net.OpError](err)
		absent := errors.Is(err, nats.ErrNoServers) || failure != nil && (failure.Op == "dial" || failure.Timeout())
		switch {
		case errors.Is(err, nats.ErrAuthorization):
			return nil, fmt.Errorf("the server at %s refused us: the token or the credentials are wrong or missing", shown)
		case !absent || !patient:
			return nil, fmt.Errorf("connecting to %s: %w", shown, err)
		case !waiting:
			logf("waiting for a server at %s (%v)", shown, err)
		}
		if !pause(ctx) {
			return nil, ctx.Err()
		}
	}
}

func (s Security) options() (options []nats.Option) {
	if s.Token != "" {
		options = append(options, nats.Token(s.Token))
	}
	if s.Credentials != "" {
		options = append(options, nats.UserCredentials(s.Credentials))
	}
	if s.Certificate != "" {
		options = append(options, nats.ClientCert(s.Certificate, s.Key))
	}
	if s.Authority != "" {
		options = append(options, nats.RootCAs(s.Authority))
	}
	return options
}

// closedError explains a connection that the client has given up, as it does when a token stops being taken.
func closedError(conn *nats.Conn) error {
	return fmt.Errorf("the connection to the server is closed for good: %w", errors.Join(conn.LastError(), nats.ErrConnectionClosed))
}
