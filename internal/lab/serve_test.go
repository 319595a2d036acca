package lab

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestServeOffersTheUsersGenomeUntilInterrupted(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my-own.yaml")
	if err := os.WriteFile(path, []byte("version: 1\nmind: drives\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	reader, writer := io.Pipe()
	exit := make(chan int, 1)
	go func() {
		defer writer.Close()
		exit <- Main(ctx, []string{"serve", "--addr", "127.0.0.1:0", "--genome", path, "--json"}, nil, writer, t.Output())
	}()
	var serving struct{ URL string }
	if err := json.NewDecoder(reader).Decode(&serving); err != nil {
		t.Fatal(err)
	}
	response, err := http.Get(serving.URL + "/api/setup")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if setup, err := io.ReadAll(response.Body); err != nil || !strings.Contains(string(setup), `"name":"my-own"`) {
		t.Errorf("the setup is %s (%v), want the user's genome in it", setup, err)
	}
	if _, stderr, code := runLab(t, "serve", "--addr", strings.TrimPrefix(serving.URL, "http://")); code != 1 || !strings.Contains(stderr, "--addr") {
		t.Errorf("on a busy port: exit %d with %q, want 1 and advice", code, stderr)
	}
	interrupt()
	if code := <-exit; code != 0 {
		t.Errorf("exit %d after an interrupt, want 0", code)
	}
}

func TestServeListensOnLoopbackByDefault(t *testing.T) {
	if addr := newServeCommand(&app{}).Flag("addr").DefValue; !strings.HasPrefix(addr, "127.0.0.1:") {
		t.Errorf("the default address is %s", addr)
	}
}

func TestServeRefusesBadUsage(t *testing.T) {
	for _, args := range [][]string{{"--addr", "8064"}, {"--addr", "localhost:99999"}, {"--run", "serve.go"}} {
		if _, stderr, code := runLab(t, append([]string{"serve"}, args...)...); code != 2 || !strings.Contains(stderr, args[1]) {
			t.Errorf("serve %q: exit %d with %q, want 2 and the bad value", args, code, stderr)
		}
	}
}
