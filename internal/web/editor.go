package web

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"strings"

	"github.com/swarmchess/swarmchess/genomes"
)

const editedSuffix = "-edited"

// genes are the parts of a genome that the editor shows. As edits, they hold only what is changed.
type genes struct {
	Genes       genomes.Genes            `json:"genes,omitempty"`
	Kinds       map[string]genomes.Genes `json:"kinds,omitempty"`
	Pieces      map[string]genomes.Genes `json:"pieces,omitempty"`
	Arbitration string                   `json:"arbitration,omitempty"`
	Spread      int                      `json:"spread,omitempty"`
	Silent      *bool                    `json:"silent,omitempty"`
}

// A mind is a player of the roster, with edits if it is a genome.
type mind struct {
	Player string `json:"player"`
	Edits  *genes `json:"edits"`
	// Seed is in quotes, since JavaScript's numbers lose the low bits of large ones.
	Seed uint64 `json:"seed,string"`
}

// genomeOf returns a mind's genome, which the caller must not change.
func (s *Server) genomeOf(m mind) (*genomes.Genome, error) {
	e, err := s.players.find(m.Player)
	switch {
	case err != nil:
		return nil, err
	case e.genome == nil:
		return nil, fmt.Errorf("%s is not a swarm, so it has no genes and no bids", e.Name)
	case m.Edits == nil:
		return e.genome, nil
	}
	g := e.genome.Clone()
	maps.Copy(g.Genes, m.Edits.Genes)
	overlay(g.Kinds, m.Edits.Kinds)
	overlay(g.Pieces, m.Edits.Pieces)
	g.Arbitration, g.Spread = cmp.Or(m.Edits.Arbitration, g.Arbitration), cmp.Or(m.Edits.Spread, g.Spread)
	if m.Edits.Silent != nil {
		g.Silent = *m.Edits.Silent
	}
	g.Name = fmt.Sprintf("%.45s%s", strings.TrimSuffix(e.Name, editedSuffix), editedSuffix)
	g.Description = fmt.Sprintf("%s, with genes changed in the browser.", e.Name)
	g.Origin = genomes.Origin{Command: "swarmlab serve", Parents: []string{e.Name}}
	return g, nil
}

func overlay(overrides, edits map[string]genomes.Genes) {
	for name, changed := range edits {
		if overrides[name] == nil {
			overrides[name] = genomes.Genes{}
		}
		maps.Copy(overrides[name], changed)
	}
}

type genomeView struct {
	ID     string         `json:"id"`
	Mind   string         `json:"mind"`
	Schema []genomes.Gene `json:"schema"`
	genes
}

func (s *Server) describeGenome(r *http.Request) (genomeView, error) {
	id := r.PathValue("id")
	g, err := s.genomeOf(mind{Player: id})
	if err != nil {
		return genomeView{}, err
	}
	schema, err := genomes.GenesOfMind(g.Mind)
	return genomeView{id, g.Mind, schema, genes{g.Genes, g.Kinds, g.Pieces, g.Arbitration, g.Spread, &g.Silent}}, err
}

func (s *Server) writeGenome(_ context.Context, m mind) (map[string]string, error) {
	g, err := s.genomeOf(m)
	if err != nil {
		return nil, err
	}
	text, err := g.Encode()
	return map[string]string{"name": cmp.Or(g.Name, "genome"), "yaml": string(text)}, err
}
