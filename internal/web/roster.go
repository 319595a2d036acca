package web

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/player"
	"github.com/swarmchess/swarmchess/internal/version"
	"github.com/swarmchess/swarmchess/swarm"
)

const (
	maxUploads = 16
	topRung    = 20
)

// An entry is a player that a request may name. A request names nothing else.
type entry struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Group       string `json:"group"`
	Description string `json:"description"`
	Elo         int    `json:"elo,omitempty"`

	genome *genomes.Genome // nil for Stockfish
	rung   int
}

// A roster lists the players. Many goroutines may use it.
type roster struct {
	fixed []entry

	mutex   sync.Mutex
	uploads []entry // the oldest first
}

func newRoster(own []*genomes.Genome, withStockfish bool) (*roster, error) {
	r := &roster{}
	ship := func(name, group string, elo int) error {
		g, err := genomes.Shipped(name)
		if err == nil {
			r.fixed = append(r.fixed, entry{ID: name, Name: name, Group: group, Description: g.Description, Elo: elo, genome: g})
		}
		return err
	}
	for _, name := range genomes.Names() {
		if err := ship(name, "genome", 0); err != nil {
			return nil, err
		}
	}
	for _, level := range genomes.Levels() {
		if err := ship(level.Name, "level", level.Elo); err != nil {
			return nil, err
		}
	}
	for _, g := range own {
		e, err := r.ownEntry(g)
		if err != nil {
			return nil, err
		}
		r.fixed = append(r.fixed, e)
	}
	for rung := 0; withStockfish && rung <= topRung; rung++ {
		r.fixed = append(r.fixed, entry{
			ID: fmt.Sprintf("rung-%d", rung), Name: fmt.Sprintf("Stockfish skill %d", rung), Group: "stockfish", rung: rung,
			Description: fmt.Sprintf("Rung %d of the ladder: it searches to depth %d.", rung, player.Rung(rung).Engine.Depth),
		})
	}
	return r, nil
}

// ownEntry takes its id from the genome's content, so that a saved game finds
// its player after a restart, and a name that no other player has.
func (r *roster) ownEntry(g *genomes.Genome) (entry, error) {
	text, err := g.Encode()
	if err != nil {
		return entry{}, err
	}
	hash := sha256.Sum256(text)
	e := entry{ID: fmt.Sprintf("own-%x", hash[:8]), Name: cmp.Or(g.Name, "genome"), Group: "own", Description: g.Description, genome: g}
	if slices.ContainsFunc(r.all(), func(other entry) bool { return other.Name == e.Name && other.ID != e.ID }) {
		e.Name = fmt.Sprintf("%s-%x", e.Name, hash[:2])
	}
	return e, nil
}

func (r *roster) all() []entry {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Concat(r.fixed, r.uploads)
}

func (r *roster) find(id string) (entry, error) {
	for _, e := range r.all() {
		if e.ID == id {
			return e, nil
		}
	}
	return entry{}, refusef(http.StatusNotFound, "there is no player %.80q; an uploaded genome lasts only until the server stops", id)
}

// upload adds a genome, in memory only. The oldest upload makes room for it if need be.
func (r *roster) upload(text []byte) (entry, error) {
	g, err := genomes.Parse(text)
	if err != nil {
		return entry{}, fmt.Errorf("that is not a genome: %w", err)
	}
	e, err := r.ownEntry(g)
	if err != nil {
		return entry{}, err
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !slices.ContainsFunc(slices.Concat(r.fixed, r.uploads), func(other entry) bool { return other.ID == e.ID }) {
		r.uploads = append(r.uploads, e)
		r.uploads = slices.Delete(r.uploads, 0, max(0, len(r.uploads)-maxUploads))
	}
	return e, nil
}

type setupView struct {
	Version string      `json:"version"`
	Default string      `json:"default"`
	Players []entry     `json:"players"`
	Pieces  []pieceView `json:"pieces"`
	Runs    []string    `json:"runs"`
}

type pieceView struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
}

func (s *Server) setup(*http.Request) (setupView, error) {
	view := setupView{Version: version.String(), Default: genomes.Default, Players: s.players.all(), Runs: runNames(s.runs)}
	for id := range swarm.Identity(swarm.TeamSize) {
		view.Pieces = append(view.Pieces, pieceView{id.String(), id.Kind().String()})
	}
	return view, nil
}
