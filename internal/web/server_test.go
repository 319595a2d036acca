package web

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/uciclient"
)

type testServer struct {
	*httptest.Server
	t *testing.T
}

func startServer(t *testing.T, options Options) *testServer {
	t.Helper()
	server, err := New(options)
	if err != nil {
		t.Fatal(err)
	}
	s := &testServer{httptest.NewServer(server), t}
	t.Cleanup(func() { s.Close(); server.Close() })
	return s
}

func findStockfish(t *testing.T) string {
	t.Helper()
	path, err := uciclient.FindStockfish("")
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// ask makes a GET if body is nil and else a POST. Headers are names and values by turns.
func (s *testServer) ask(path string, body io.Reader, headers ...string) (status int, text string) {
	s.t.Helper()
	method := http.MethodPost
	if body == nil {
		method = http.MethodGet
	}
	request, err := http.NewRequestWithContext(s.t.Context(), method, s.URL+path, body)
	if err != nil {
		s.t.Fatal(err)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	if host := request.Header.Get("Host"); host != "" {
		request.Host = host
	}
	response, err := s.Client().Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	return response.StatusCode, string(data)
}

// mustPost sends a string as it is, and anything else as JSON.
func (s *testServer) mustPost(path string, request, result any) {
	s.t.Helper()
	body, err := json.Marshal(request)
	if err != nil {
		s.t.Fatal(err)
	}
	if text, ok := request.(string); ok {
		body = []byte(text)
	}
	status, text := s.ask(path, bytes.NewReader(body))
	if err := json.Unmarshal([]byte(text), result); err != nil || status != http.StatusOK {
		s.t.Fatalf("%s answered %d, %.300s (%v)", path, status, text, err)
	}
}

func TestHostAndOriginAreChecked(t *testing.T) {
	s := startServer(t, Options{Hosts: []string{"chess.test", ""}})
	for _, c := range []struct {
		path    string
		headers []string
		want    int
	}{
		{"/api/setup", nil, 200},
		{"/api/setup", []string{"Host", "LOCALHOST:1"}, 200},
		{"/api/setup", []string{"Host", "[::1]:8064"}, 200},
		{"/api/setup", []string{"Host", "chess.test", "Origin", "https://chess.test"}, 200},
		{"/api/setup", []string{"Origin", s.URL}, 200},
		{"/", []string{"Sec-Fetch-Site", "cross-site"}, 200},
		{"/", []string{"Host", "other.test"}, 403},
		{"/", []string{"Host", ":8064"}, 403},
		{"/api/setup", []string{"Host", "localhost.other.test"}, 403},
		{"/api/setup", []string{"Host", "192.0.2.1"}, 403},
		{"/api/setup", []string{"Host", "other.test", "Origin", "http://other.test"}, 403},
		{"/api/setup", []string{"Origin", "http://other.test", "Swarmchess-Errors", "inline"}, 403},
		{"/api/setup", []string{"Origin", "http://127.0.0.1:1"}, 403},
		{"/api/setup", []string{"Origin", "null"}, 403},
		{"/api/setup", []string{"Sec-Fetch-Site", "cross-site"}, 403},
	} {
		if got, _ := s.ask(c.path, nil, c.headers...); got != c.want {
			t.Errorf("%s with %q: status %d, want %d", c.path, c.headers, got, c.want)
		}
	}
	if got, _ := s.ask("/api/game", strings.NewReader("{}"), "Origin", "http://other.test"); got != http.StatusForbidden {
		t.Errorf("a POST from another origin: status %d, want 403", got)
	}
}

func TestSizesAreLimited(t *testing.T) {
	server, err := New(Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	for path, limit := range map[string]int{
		"game": maxJSONBytes, "perceive": maxJSONBytes, "move": maxJSONBytes, "explain": maxJSONBytes, "pgn/write": maxJSONBytes,
		"genomes/write": maxJSONBytes, "pgn/read": maxFileBytes, "genomes/read": maxFileBytes, "curves/read": maxFileBytes,
	} {
		for _, declared := range []int64{int64(limit + 1), -1} {
			request := httptest.NewRequest(http.MethodPost, "http://localhost/api/"+path, bytes.NewReader(make([]byte, limit+1)))
			request.ContentLength = declared
			response := httptest.NewRecorder()
			server.ServeHTTP(response, request)
			if response.Code != http.StatusRequestEntityTooLarge {
				t.Errorf("%s with a declared length of %d: status %d, want 413", path, declared, response.Code)
			}
		}
	}
}

func TestARequestNamesNoFileAndNoProgram(t *testing.T) {
	dir := t.TempDir()
	genome, program, trace := filepath.Join(dir, "g.yaml"), filepath.Join(dir, "engine"), filepath.Join(dir, "ran")
	writeFile(t, genome, "version: 1\nmind: rules\n")
	if err := os.WriteFile(program, []byte("#!/bin/sh\ntouch "+trace+"\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	s := startServer(t, Options{Runs: []string{dir}})
	for _, name := range []string{genome, "uci:" + program, "stockfish:depth=1", "rung-0"} {
		for _, path := range []string{"/api/move", "/api/explain", "/api/genomes/write"} {
			if status, text := s.ask(path, strings.NewReader(fmt.Sprintf(`{"player": %q}`, name))); status != http.StatusNotFound {
				t.Errorf("%s for %s answered %d, %s", path, name, status, text)
			}
		}
	}
	if _, err := os.Stat(trace); err == nil {
		t.Error("the program was run")
	}
	for _, path := range []string{"/api/runs/1", "/api/runs/-1", "/api/runs/g.yaml", "/api/genomes/g.yaml", "/server.go", "/pieces/g.yaml"} {
		if status, text := s.ask(path, nil); status != http.StatusNotFound {
			t.Errorf("%s answered %d, %s", path, status, text)
		}
	}
}

func TestBadRequestsNameTheCause(t *testing.T) {
	s := startServer(t, Options{Stockfish: filepath.Join(t.TempDir(), "gone")})
	for _, c := range []struct{ path, body, want string }{
		{"game", `{"fen": 3}`, "not the JSON"},
		{"game", `{"position": ""}`, "unknown field"},
		{"game", `{"moves": ["e2e4", "e2e4"]}`, "ply 2"},
		{"game", `{"moves": [` + strings.Repeat(`"e2e4",`, maxPlies) + `"e2e4"]}`, "limit of 2000"},
		{"move", `{"player": "random", "moves": ["f2f3", "e7e5", "g2g4", "d8h4"]}`, "checkmate"},
		{"move", `{"player": "rung-1"}`, "no move from Stockfish"},
		{"explain", `{"player": "rung-1"}`, "not a swarm"},
		{"explain", `{"player": "random", "edits": {"pieces": {"king": {"radius": 8}}}}`, "radius is 8"},
		{"genomes/write", `{"player": "random", "edits": {"kinds": {"horse": null}}}`, "horse"},
		{"genomes/read", "version: 2\nmind: rules", "newer"},
		{"pgn/read", " ", "no game"},
		{"pgn/read", "1. e4 Ke7", "Ke7"},
		{"curves/read", "step,loss\n1,low\n2,0.5\n", "line 2"},
		{"curves/read", "step,loss\nfirst,0.5\n", "line 2"},
		{"curves/read", "1,0.5\n2,0.25\n", "a row that names"},
	} {
		if status, text := s.ask("/api/"+c.path, strings.NewReader(c.body)); status < 400 || !strings.Contains(text, c.want) {
			t.Errorf("%s of %.60s answered %d, %s; want an error with %q", c.path, c.body, status, text, c.want)
		}
	}
}

func TestEveryPieceHasItsOwnDrawing(t *testing.T) {
	files, err := drawings()
	different := map[string]bool{}
	for name, drawing := range files {
		different[string(drawing)] = true
		if err := xml.Unmarshal(drawing, new(struct{})); err != nil || !bytes.Contains(drawing, []byte("<path")) {
			t.Errorf("%s is %s (%v), want an SVG with a path", name, drawing, err)
		}
	}
	if len(different) != 12 {
		t.Errorf("%d different drawings (%v), want 12", len(different), err)
	}
}
