package evolve

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/lot"
	"github.com/swarmchess/swarmchess/internal/optimise"
	"github.com/swarmchess/swarmchess/internal/player"
)

const (
	defaultMind = "drives"
	topSkill    = 20
	// The first deviation of CMA-ES: nearly that of a uniform draw, or a step from a parent that already plays well.
	randomStep, parentStep = 0.24, 0.12
)

// Each use of chance has a stream of its own, so that the games that confirm a winner are fresh.
const (
	breedingLots uint64 = iota
	trainingLots
	racingLots
	confirmingLots
)

// A plan is checked settings, with the genomes and players that they name.
type plan struct {
	Settings
	chromosome Chromosome
	parent     *genomes.Genome // nil for a random start
	opponent   player.Spec
	warmups    []warmup
}

type warmup struct {
	generations int
	opponent    player.Spec
}

func newPlan(s Settings) (*plan, error) {
	if err := s.validate(); err != nil {
		return nil, err
	}
	p := &plan{Settings: s}
	base, err := p.baseGenome()
	if err != nil {
		return nil, err
	}
	p.Mind, p.Scope = base.Mind, cmp.Or(s.Scope, scopeOf(base))
	if p.chromosome, err = newChromosome(base, p.Settings); err != nil {
		return nil, err
	}
	if p.opponent, err = player.Parse(s.Opponent); err != nil {
		return nil, err
	}
	for _, text := range s.Warmups {
		count, name, _ := strings.Cut(text, ":")
		var w warmup
		if w.generations, err = strconv.Atoi(count); err != nil || w.generations < 1 || w.generations > MaxGenerations {
			return nil, fmt.Errorf("warmup is %.80q, want GENERATIONS:PLAYER, as in 20:paper-base", text)
		}
		if w.opponent, err = player.Parse(name); err != nil {
			return nil, fmt.Errorf("warmup: %w", err)
		}
		p.warmups = append(p.warmups, w)
	}
	return p, nil
}

// baseGenome returns what all candidates have in common.
func (p *plan) baseGenome() (base *genomes.Genome, err error) {
	if p.From == "" {
		base = &genomes.Genome{Mind: cmp.Or(p.Mind, defaultMind)}
		if err := base.Validate(); err != nil && slices.Contains(genomes.Minds(), base.Mind) {
			return nil, fmt.Errorf("a %s mind cannot start at random: name its parent with --from", base.Mind)
		}
	} else {
		if p.parent, err = genomes.Load(p.From); err != nil {
			return nil, err
		}
		if base = p.parent.Clone(); p.Mind != "" && p.Mind != base.Mind {
			return nil, fmt.Errorf("mind is %.40q, but %s has a %s mind", p.Mind, p.From, base.Mind)
		}
	}
	base.Name, base.Description, base.Origin = p.Name, "", genomes.Origin{}
	return base, base.Validate()
}

// digest changes when a genome that the run reads has changed in a way that could change its play.
func (p *plan) digest() string {
	read := []*genomes.Genome{p.parent, p.opponent.Genome}
	for _, w := range p.warmups {
		read = append(read, w.opponent.Genome)
	}
	hash := sha256.New()
	for _, g := range read {
		if g != nil {
			_, _ = fmt.Fprintln(hash, g.Mind, g.Arbitration, g.Spread, g.Silent, g.Genes, g.Kinds, g.Pieces, g.Weights())
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:8])
}

func (p *plan) newCheckpoint() *checkpoint {
	c := &checkpoint{Version: formatVersion, Settings: p.Settings, Digest: p.digest(), Columns: p.chromosome.columns()}
	size := p.chromosome.size()
	switch {
	case p.Preset == Paper:
		c.Genetic = &optimise.Genetic{Dimensions: size, Population: p.Population}
		if p.parent != nil {
			c.Genetic.Start = p.chromosome.start()
		}
	case p.parent != nil:
		c.CMA = optimise.NewCMA(p.chromosome.start(), cmp.Or(p.Step, parentStep), p.Population, p.chromosome.correlation)
	default:
		c.CMA = optimise.NewCMA(slices.Repeat(optimise.Point{0.5}, size), cmp.Or(p.Step, randomStep), p.Population, p.chromosome.correlation)
	}
	return c
}

// opponentOf returns the opponent of a generation, counted from 0.
func (p *plan) opponentOf(generation int) player.Spec {
	for _, w := range p.warmups {
		if generation < w.generations {
			return w.opponent
		}
		generation -= w.generations
	}
	spec := p.opponent
	if e := spec.Engine; p.SkillEvery > 0 && e != nil && e.Path == "" && e.Skill == nil {
		rising := *e
		rising.Skill = new(min(generation/p.SkillEvery, topSkill))
		spec.Engine = &rising
	}
	return spec
}

// match returns the games of a stream of lots, with A left for a candidate.
func (p *plan) match(opponent player.Spec, games int, stream ...uint64) arena.Match {
	m := arena.Match{B: opponent, Games: games, Seed: lot.Mix(p.Seed, stream...)}
	if p.Rules == Paper {
		return UnderPaperRules(m)
	}
	m.Openings = arena.Shuffled(arena.BuiltinOpenings(), m.Seed)
	return m
}

// UnderPaperRules returns the match as Kofman et al. would play it.
func UnderPaperRules(m arena.Match) arena.Match {
	m.Openings, m.Colours, m.Rules = nil, arena.AlwaysBlack, arena.Rules{PlayOn: true}
	return m
}
