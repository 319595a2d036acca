package uci

import (
	"fmt"
	"os"

	"github.com/swarmchess/swarmchess/engine"
	"github.com/swarmchess/swarmchess/genomes"
)

// A player is an engine that loads in the background, so that `uciok` need not wait for a large genome.
type player struct {
	source string // a shipped name or a path
	loaded chan struct{}

	genome *genomes.Genome
	engine *engine.Engine
	err    error
}

func loadPlayer(source string) *player {
	p := &player{source: source, loaded: make(chan struct{})}
	go func() {
		defer close(p.loaded)
		p.err = p.load()
	}()
	return p
}

func (p *player) load() (err error) {
	// To open a pipe or a terminal could wait for ever.
	if info, err := os.Stat(p.source); err == nil && !info.Mode().IsRegular() && !genomes.IsShipped(p.source) {
		return fmt.Errorf("genome %s is not a file", quote(p.source))
	}
	if p.genome, err = genomes.Load(p.source); err == nil {
		p.engine, err = engine.New(p.genome, 0)
	}
	return err
}

func (p *player) wait() error {
	<-p.loaded
	return p.err
}

// ready returns the player of the genome in force. A file that cannot be loaded is reported and given up.
func (s *server) ready() *player {
	if source := s.options.genomeInForce(); source != s.player.source {
		s.player = loadPlayer(source)
	}
	err := s.player.wait()
	if err == nil {
		return s.player
	}
	if s.player.source != s.options.genomeFile {
		panic(err) // the tests load every shipped genome
	}
	s.options.genomeFile = ""
	s.tell("%v; playing %s instead", err, s.options.genomeInForce())
	return s.ready()
}
