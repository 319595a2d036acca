package farm

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

const startTimeout = time.Minute

// A Server is a NATS server within this process. It keeps its queues in memory.
type Server struct {
	nats      *server.Server
	directory string
	token     string
	// Exposed says that it listens beyond loopback with no TLS, so that the token can be overheard.
	Exposed bool
}

// checkAddress reads HOST:PORT, :PORT or PORT. With no host it is loopback.
func checkAddress(address string, security Security) (host string, port int, err error) {
	text := address
	if !strings.Contains(text, ":") {
		text = ":" + text
	}
	host, portText, splitErr := net.SplitHostPort(text)
	number, portErr := strconv.ParseUint(portText, 10, 16)
	if splitErr != nil || portErr != nil {
		return "", 0, fmt.Errorf("%w %.60q to listen on: want HOST:PORT, or a port alone for loopback", ErrBadAddress, address)
	}
	if host = cmp.Or(host, "127.0.0.1"); !isLoopback(host) && security.Token == "" {
		return "", 0, fmt.Errorf("listening on %s: %w", address, ErrNoToken)
	}
	return host, cmp.Or(int(number), server.RANDOM_PORT), nil
}

// Listen starts a server. Port 0 is any free one. Beyond loopback it must have a token.
func Listen(address string, security Security) (*Server, error) {
	host, port, err := checkAddress(address, security)
	if err != nil {
		return nil, err
	}
	options := &server.Options{Host: host, Port: port, Authorization: security.Token, JetStream: true, NoSigs: true, AuthTimeout: 10}
	if security.Certificate != "" {
		options.TLSConfig, err = server.GenTLSConfig(&server.TLSConfigOpts{CertFile: security.Certificate, KeyFile: security.Key})
		if err != nil {
			return nil, fmt.Errorf("the certificate for TLS: %w", err)
		}
		options.TLS, options.TLSTimeout = true, 10
	}
	// JetStream wants a directory even for streams in memory.
	if options.StoreDir, err = os.MkdirTemp("", "swarmlab-nats-"); err != nil {
		return nil, err
	}
	s := &Server{directory: options.StoreDir, token: security.Token, Exposed: !isLoopback(host) && !options.TLS}
	if s.nats, err = server.NewServer(options); err == nil {
		err = s.start()
	}
	if err != nil {
		s.Close()
		return nil, fmt.Errorf("listening on %s: %w", address, err)
	}
	return s, nil
}

func (s *Server) start() error {
	var log fatalLog
	s.nats.SetLogger(&log, false, false)
	s.nats.Start()
	for deadline := time.Now().Add(startTimeout); time.Now().Before(deadline); {
		if message := log.message.Load(); message != nil {
			return errors.New(*message)
		}
		if s.nats.ReadyForConnections(beatInterval) {
			return nil
		}
	}
	return errors.New("the server did not start")
}

// URL returns the address that a worker should dial.
func (s *Server) URL() string {
	hostname, _ := os.Hostname() // without one, the address stays as it is
	return dialable(s.nats.ClientURL(), hostname)
}

// dialable puts the machine's name in place of an address that stands for all of its own.
func dialable(serverURL, hostname string) string {
	for _, everywhere := range []string{"//0.0.0.0:", "//[::]:"} {
		if hostname != "" {
			serverURL = strings.Replace(serverURL, everywhere, "//"+hostname+":", 1)
		}
	}
	return serverURL
}

// Connect returns a connection that does not leave the process.
func (s *Server) Connect() (*nats.Conn, error) {
	return nats.Connect("", append(Security{Token: s.token}.options(), nats.InProcessServer(s.nats), nats.Timeout(startTimeout))...)
}

// Close stops the server, and its queues are gone.
func (s *Server) Close() {
	if s.nats != nil {
		s.nats.Shutdown()
		s.nats.WaitForShutdown()
	}
	_ = os.RemoveAll(s.directory)
}

// A fatalLog keeps the reason why a server could not start, which it tells only its log.
type fatalLog struct{ message atomic.Pointer[string] }

func (l *fatalLog) Fatalf(format string, args ...any) {
	l.message.Store(new(fmt.Sprintf(format, args...)))
}
func (*fatalLog) Errorf(string, ...any)  {}
func (*fatalLog) Warnf(string, ...any)   {}
func (*fatalLog) Noticef(string, ...any) {}
func (*fatalLog) Debugf(string, ...any)  {}
func (*fatalLog) Tracef(string, ...any)  {}
