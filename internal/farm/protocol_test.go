package farm

import (
	"strings"
	"testing"

	"github.com/nats-io/nats.go"

	"github.com/swarmchess/swarmchess/internal/frozen"
)

func TestTheFormOfMessages(t *testing.T) {
	frozen.Check(t, "testdata/messages-v1.json", &struct {
		Call   call      `json:"call"`
		Beat   beat      `json:"beat"`
		Reply  beatReply `json:"reply"`
		Ticket ticket    `json:"ticket"`
		Chunk  chunk     `json:"chunk"`
	}{})
}

func FuzzChunk(f *testing.F) {
	f.Add(`{"job": 4, "hash": "cd", "offset": 512, "total": 600}`)
	f.Fuzz(func(t *testing.T, header string) {
		if c, ok := chunkOf(&nats.Msg{Header: nats.Header{chunkHeader: {header}}}); ok {
			if again, ok := chunkOf(c.message("", nil)); !ok || again != c || c.Offset < 0 || c.Total > maxBlobBytes {
				t.Fatalf("%q = %+v, and again %+v", header, c, again)
			}
		}
	})
}

func FuzzAddresses(f *testing.F) {
	for _, text := range []string{"4222", "[::1]:1", "nats://localhost:1,lab.example"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if host, _, err := checkAddress(text, Security{}); err == nil && !isLoopback(host) {
			t.Errorf("%q listens on %q with no token", text, host)
		}
		if shown, err := checkURLs(text, Security{}); err == nil && strings.Contains(shown, "@") {
			t.Errorf("%q is shown as %q", text, shown)
		}
	})
}
