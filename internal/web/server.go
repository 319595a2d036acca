// Package web is the page on which people play a swarm and watch it think, and
// the server behind it. The server referees and the page holds no rule of chess.
// The server keeps no games: each request brings its own. docs/web.md lists the routes.
package web

import (
	"context"
	"embed"
	"io/fs"
	"net"
	"net/http"
	"time"

	"github.com/swarmchess/swarmchess/genomes"
)

//go:embed static
var staticFiles embed.FS

const (
	headerTimeout  = 10 * time.Second
	requestTimeout = time.Minute
)

// Options hold everything on this machine that the page may use. A request can add nothing to them.
type Options struct {
	// Genomes are the user's own, offered beside the shipped ones.
	Genomes []*genomes.Genome
	// Runs are the directories of runs of evolve or teach.
	Runs []string
	// Stockfish is its path, or empty if there is none.
	Stockfish string
	// Hosts are the names to which the server answers, besides localhost and its own addresses.
	Hosts []string
}

// A Server is the page and its routes, as an http.Handler.
type Server struct {
	http.Handler
	players   *roster
	stockfish *stockfish
	runs      []string
}

// New returns a server, which the caller closes.
func New(options Options) (*Server, error) {
	players, err := newRoster(options.Genomes, options.Stockfish != "")
	if err != nil {
		return nil, err
	}
	page, err := fs.Sub(staticFiles, "static")
	if err != nil {
		return nil, err
	}
	s := &Server{players: players, stockfish: newStockfish(options.Stockfish), runs: options.Runs}
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.HandleFunc("GET /pieces/{name}", servePiece)
	mux.Handle("GET /api/setup", route(s.setup))
	mux.Handle("POST /api/game", takingJSON(referee))
	mux.Handle("POST /api/move", takingJSON(s.move))
	mux.Handle("POST /api/explain", takingJSON(s.explain))
	mux.Handle("POST /api/perceive", takingJSON(perceive))
	mux.Handle("POST /api/pgn/read", takingFile(readPGN))
	mux.Handle("POST /api/pgn/write", takingJSON(writePGN))
	mux.Handle("GET /api/genomes/{id}", route(s.describeGenome))
	mux.Handle("POST /api/genomes/read", takingFile(s.players.upload))
	mux.Handle("POST /api/genomes/write", takingJSON(s.writeGenome))
	mux.Handle("GET /api/runs/{index}", route(s.runCurve))
	mux.Handle("POST /api/curves/read", takingFile(parseCurve))
	s.Handler = guard(options.Hosts, mux)
	return s, nil
}

// Serve answers on the listener until the context ends, which is not an error.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler: s, BaseContext: func(net.Listener) context.Context { return ctx }, MaxHeaderBytes: 64 << 10,
		ReadHeaderTimeout: headerTimeout, ReadTimeout: requestTimeout, WriteTimeout: 2 * requestTimeout,
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		// No request changes anything that outlives the process, so none is worth waiting for.
		return server.Close()
	}
}

// Close ends Stockfish, if it was started.
func (s *Server) Close() { s.stockfish.close() }
