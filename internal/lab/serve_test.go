package lab

import (
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// startServe returns the address of a server. When the test ends it is interrupted, and must exit cleanly.
func startServe(t *testing.T, args ...string) (url string) {
	t.Helper()
	reader, writer := io.Pipe()
	exit := make(chan int, 1)
	go func() {
		defer writer.Close()
		exit <- Main(t.Context(), append([]string{"serve", "--addr", "127.0.0.1:0", "--json"}, args...), nil, writer, t.Output())
	}()
	t.Cleanup(func() {
		if code := <-exit; code != 0 {
			t.Errorf("exit %d after an interrupt, want 0", code)
		}
	})
	var serving struct{ URL string }
	if err := json.NewDecoder(reader).Decode(&serving); err != nil {
		t.Fatal(err)
	}
	return serving.URL
}

func getJSON(t *testing.T, url string, result any) {
	t.Helper()
	response, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(result); err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s answered %s (%v)", url, response.Status, err)
	}
}

func TestServeOffersTheUsersGenome(t *testing.T) {
	path := filepath.Join(t.TempDir(), "my-own.yaml")
	if err := os.WriteFile(path, []byte("version: 1\nmind: drives\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	url := startServe(t, "--genome", path)
	type named struct{ Name string }
	var setup struct{ Players []named }
	if getJSON(t, url+"/api/setup", &setup); !slices.Contains(setup.Players, named{"my-own"}) {
		t.Errorf("the players are %v, want the user's genome among them", setup.Players)
	}
	if _, stderr, code := runLab(t, "serve", "--addr", strings.TrimPrefix(url, "http://")); code != 1 || !strings.Contains(stderr, "--addr") {
		t.Errorf("on a busy port: exit %d with %q, want 1 and advice", code, stderr)
	}
}

func TestServeDrawsTheCurvesOfRealRuns(t *testing.T) {
	for _, c := range []struct{ command, x, series string }{
		{"evolve --generations 2 --population 4 --games 2 --opponent random", "generation", "score"},
		{"teach --rounds 1 --lessons 100 --deep-share 0 --endings 0 --examples 200", "examples", "training_loss"},
	} {
		dir := filepath.Join(t.TempDir(), "run")
		url := startServe(t, "--run", dir)
		runLabJSON(t, new(any), append(strings.Fields(c.command), "--out", dir, "--seed", "1", "--workers", "1")...)
		var curve struct {
			X      string
			Series []struct {
				Name   string
				Points [][2]float64
			}
		}
		getJSON(t, url+"/api/runs/0", &curve)
		if curve.X != c.x || len(curve.Series) == 0 || curve.Series[0].Name != c.series || len(curve.Series[0].Points) == 0 {
			t.Errorf("after %s the curve is %+v, want %s over %s", c.command, curve, c.series, c.x)
		}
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
