// Package standintest serves the stand-in to tests, and holds its traffic to the site's published schema.
package standintest

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
	"testing"
)

// Host is where tests serve the stand-in on a Network, and URL what they tell the bot.
const (
	Host = "localhost:1"
	URL  = "http://" + Host
)

// A Network is servers in memory, so that a test can run on the clock of
// testing/synctest. Its Dial reaches them and nothing else.
type Network struct {
	t     testing.TB
	mu    sync.Mutex
	hosts map[string]*listener
}

// NewNetwork returns a network that closes with the test.
func NewNetwork(t testing.TB) *Network { return &Network{t: t, hosts: map[string]*listener{}} }

// Serve serves a handler at HOST:PORT.
func (n *Network) Serve(address string, handler http.Handler) {
	l := &listener{connections: make(chan net.Conn), closed: make(chan struct{})}
	server := &http.Server{Handler: handler, ErrorLog: log.New(io.Discard, "", 0)}
	go func() { _ = server.Serve(l) }() // it ends when closed
	n.t.Cleanup(func() { _ = server.Close() })
	n.mu.Lock()
	defer n.mu.Unlock()
	n.hosts[address] = l
}

// Dial connects to a server of the network. Any other address fails the test.
func (n *Network) Dial(ctx context.Context, _, address string) (net.Conn, error) {
	n.mu.Lock()
	l := n.hosts[address]
	n.mu.Unlock()
	if l == nil {
		n.t.Errorf("the bot dials %s", address)
		return nil, fmt.Errorf("no such host: %s", address)
	}
	client, server := net.Pipe()
	select {
	case l.connections <- server:
		return client, nil
	case <-l.closed:
		return nil, net.ErrClosed
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

type listener struct {
	connections chan net.Conn
	closed      chan struct{}
	once        sync.Once
}

func (l *listener) Accept() (net.Conn, error) {
	select {
	case c := <-l.connections:
		return c, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *listener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return nil
}

func (l *listener) Addr() net.Addr { return &net.UnixAddr{Name: "memory"} }
