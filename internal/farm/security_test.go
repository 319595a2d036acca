package farm

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/swarmchess/swarmchess/internal/job"
)

func TestOnlyLoopbackGoesWithoutAToken(t *testing.T) {
	for address, want := range map[string]error{
		"4222": nil, ":4222": nil, "localhost:1": nil, "127.0.0.2:1": nil, "[::1]:1": nil,
		"0.0.0.0:1": ErrNoToken, "[::]:1": ErrNoToken, "lab.example:1": ErrNoToken,
		"localhost": ErrBadAddress, ":65536": ErrBadAddress, "a:b:c": ErrBadAddress,
	} {
		host, _, err := checkAddress(address, Security{})
		if !errors.Is(err, want) || err == nil && !isLoopback(host) {
			t.Errorf("listening on %q: host %q and %v, want %v", address, host, err, want)
		}
		if _, _, err := checkAddress(address, Security{Token: "secret"}); errors.Is(err, ErrNoToken) {
			t.Errorf("listening on %q with a token: %v", address, err)
		}
	}
	for urls, want := range map[string]error{
		DefaultURL: nil, "localhost:1": nil, "tls://user:secret@lab.example:1": nil,
		"lab.example": ErrNoToken, DefaultURL + ",nats://lab.example:1": ErrNoToken, "nats://": ErrBadAddress, "nats://secret@a:b": ErrBadAddress,
	} {
		shown, err := checkURLs(urls, Security{})
		if !errors.Is(err, want) || strings.Contains(shown, "secret") || err != nil && strings.Contains(err.Error(), "secret") {
			t.Errorf("checking %q: %q and %v, want %v and no secret", urls, shown, err, want)
		}
	}
}

func TestWorkersAreToldAnAddressThatTheyCanDial(t *testing.T) {
	for listening, want := range map[string]string{"nats://0.0.0.0:1": "nats://lab:1", "tls://[::]:1": "tls://lab:1", "nats://10.0.0.0:1": "nats://10.0.0.0:1"} {
		if got := dialable(listening, "lab"); got != want {
			t.Errorf("%s is given as %s, want %s", listening, got, want)
		}
	}
}

// selfSigned writes a certificate for loopback, and its key.
func selfSigned(t *testing.T) (certificate, key string) {
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	write := func(kind string, der []byte) string {
		path := filepath.Join(t.TempDir(), "file.pem")
		return must(path, os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
	}
	return write("CERTIFICATE", must(x509.CreateCertificate(rand.Reader, template, template, public, private))),
		write("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(private)))
}

func TestTokenAndTLS(t *testing.T) {
	t.Parallel()
	certificate, key := selfSigned(t)
	secure, bare := listen(t, "0", Security{Token: "secret", Certificate: certificate, Key: key}), listen(t, "0", Security{})
	for _, c := range []struct {
		server   *Server
		security Security
		want     string
	}{
		{secure, Security{Authority: certificate}, "token"},
		{secure, Security{Authority: certificate, Token: "guess"}, "token"},
		{secure, Security{Token: "secret"}, "certificate"},
		{bare, Security{Authority: certificate}, "secure connection not available"},
	} {
		if _, err := Dial(t.Context(), c.server.URL(), c.security, true, quiet); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("dialling with %+v gave %v, want an error with %q", c.security, err, c.want)
		}
	}

	c := coordinate(t, must(secure.Connect()), testOptions(0, naming))
	conn := must(Dial(t.Context(), secure.URL(), Security{Token: "secret", Authority: certificate}, false, quiet))
	ended := work(t, conn, &Worker{Options: testOptions(1, naming), Once: true})
	if result, err := c.Do(t.Context(), must(job.New("naming", 1))); string(result) != "for 1" {
		t.Errorf("a job over TLS gave %q, %v", result, err)
	}
	c.Close()
	if err := ended(); err != nil {
		t.Errorf("the worker ended with %v", err)
	}
}

func TestATakenPortIsAnError(t *testing.T) {
	address := listen(t, "0", Security{}).nats.Addr().String()
	if _, err := Listen(address, Security{}); err == nil || !strings.Contains(err.Error(), address) {
		t.Errorf("a second server on %s gave %v", address, err)
	}
}
