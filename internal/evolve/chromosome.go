package evolve

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/nearest"
	"github.com/swarmchess/swarmchess/internal/optimise"
	"github.com/swarmchess/swarmchess/swarm"
)

const (
	// paperMinRadius is where the range of the paper's first gene begins (Table 1).
	paperMinRadius = 2
	// tie is how far one gene of two pieces moves together at first, so that
	// what all of them need is learned from the games of all.
	tie = 0.3
)

// A Chromosome lays genes out as a point for an optimiser: owner after owner,
// and each owner's genes in the order of its mind.
type Chromosome struct {
	// Owners are "team", the kinds of piece, or the pieces.
	Owners []string
	Genes  []genomes.Gene

	scope string
	base  *genomes.Genome // has everything that does not evolve
}

func newChromosome(base *genomes.Genome, s Settings) (Chromosome, error) {
	c := Chromosome{scope: s.Scope, base: base}
	for id := range swarm.Identity(swarm.TeamSize) {
		if owner := c.ownerOf(id); !slices.Contains(c.Owners, owner) {
			c.Owners = append(c.Owners, owner)
		}
	}
	all, err := genomes.GenesOfMind(base.Mind)
	if err != nil {
		return c, err
	}
	var known []string
	for _, gene := range all {
		known = append(known, gene.Name)
		if gene.Name == "radius" && s.Preset == Paper {
			gene.Min = paperMinRadius
		}
		if slices.Contains(s.Genes, gene.Name) || len(s.Genes) == 0 && evolvesUnasked(base, gene) {
			c.Genes = append(c.Genes, gene)
		}
	}
	for _, name := range s.Genes {
		if !slices.Contains(known, name) {
			return c, fmt.Errorf("a %s mind has no gene %.40q (nearest: %s); there are %s", base.Mind, name, nearest.Name(name, known), strings.Join(known, ", "))
		}
	}
	return c, nil
}

// evolvesUnasked leaves a learned genome the sight and the switches that it was taught with,
// and its whims, which cost strength and so would always die out.
func evolvesUnasked(g *genomes.Genome, gene genomes.Gene) bool {
	return len(g.Weights()) == 0 || len(gene.Choices) == 0 && gene.Name != "radius" && !strings.HasSuffix(gene.Name, "whim")
}

// scopeOf returns the scope that keeps all the individuality of a genome.
func scopeOf(g *genomes.Genome) string {
	switch {
	case len(g.Pieces) > 0 || len(g.Weights()) > 0:
		return Pieces
	case len(g.Kinds) > 0:
		return Kinds
	default:
		return Team
	}
}

func (c Chromosome) ownerOf(id swarm.Identity) string {
	switch c.scope {
	case Pieces:
		return id.String()
	case Kinds:
		return id.Kind().String()
	default:
		return Team
	}
}

func (c Chromosome) size() int { return len(c.Owners) * len(c.Genes) }

// Value returns one owner's gene at a point: whole genes in equal shares of the
// axis, and the others in the hundredths that minds count in.
func (c Chromosome) Value(p optimise.Point, owner, gene int) float64 {
	g, x := c.Genes[gene], p[owner*len(c.Genes)+gene]
	value := math.Round((g.Min+x*(g.Max-g.Min))*100) / 100
	if g.Whole {
		value = math.Floor(g.Min + x*(g.Max-g.Min+1))
	}
	if value == 0 {
		value = 0 // not "-0"
	}
	return min(max(value, g.Min), g.Max)
}

// start returns the base genome's own point. An owner of pieces that differ gets their mean.
func (c Chromosome) start() optimise.Point {
	p := make(optimise.Point, 0, c.size())
	for _, owner := range c.Owners {
		for _, g := range c.Genes {
			sum, members := 0.0, 0.0
			for id := range swarm.Identity(swarm.TeamSize) {
				if c.ownerOf(id) == owner {
					sum, members = sum+c.base.GenesOf(id, id.Kind())[g.Name], members+1
				}
			}
			x := (sum/members - g.Min) / (g.Max - g.Min)
			if g.Whole {
				x = (sum/members - g.Min + 0.5) / (g.Max - g.Min + 1)
			}
			p = append(p, min(max(x, 0), 1))
		}
	}
	return p
}

// genome returns the base genome with the genes of a point.
func (c Chromosome) genome(p optimise.Point) *genomes.Genome {
	g := c.base.Clone()
	// Left in place, the base's overrides would hide the genes that evolve.
	for _, overrides := range []map[string]genomes.Genes{g.Kinds, g.Pieces} {
		for _, genes := range overrides {
			for _, gene := range c.Genes {
				delete(genes, gene.Name)
			}
		}
	}
	for o, owner := range c.Owners {
		genes := genomes.Genes{}
		for i, gene := range c.Genes {
			genes[gene.Name] = c.Value(p, o, i)
		}
		switch c.scope {
		case Pieces:
			maps.Copy(genes, g.Pieces[owner])
			g.Pieces[owner] = genes
		case Kinds:
			maps.Copy(genes, g.Kinds[owner])
			g.Kinds[owner] = genes
		default:
			maps.Copy(g.Genes, genes)
		}
	}
	return g
}

func (c Chromosome) correlation(i, j int) float64 {
	if i%len(c.Genes) == j%len(c.Genes) {
		return tie
	}
	return 0
}

// columns names each coordinate, as "knight.capture", or "capture" for the team.
func (c Chromosome) columns() (names []string) {
	for _, owner := range c.Owners {
		for _, gene := range c.Genes {
			names = append(names, strings.TrimPrefix(owner+"."+gene.Name, Team+"."))
		}
	}
	return names
}
