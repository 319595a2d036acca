// Package player is whoever the laboratory can seat at a board: a genome,
// Stockfish, or any UCI engine. A [Spec] describes one and can travel in a job;
// a [Pool] brings it to life.
package player

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/job"
)

const (
	fullSkill       = 20
	ladderDepth     = 8
	defaultMoveTime = 100 * time.Millisecond
)

// A Spec describes a player: it has a genome or an engine. Make one with Parse, OfGenome or Rung.
type Spec struct {
	Name   string          `json:"name"`
	Genome *genomes.Genome `json:"genome,omitempty"`
	// Weights is the hash of the attachment with a learned genome's tables, which its JSON leaves out.
	Weights string  `json:"weights,omitempty"`
	Engine  *Engine `json:"engine,omitempty"`

	attachment *job.Attachment
}

// An Engine is a UCI program and how it is asked for moves.
type Engine struct {
	// Path is empty for Stockfish, which each machine finds for itself.
	Path    string   `json:"path,omitempty"`
	Args    []string `json:"args,omitempty"`
	Options []Option `json:"options,omitempty"`
	// Skill is Stockfish's Skill Level; nil is full strength.
	Skill    *int          `json:"skill,omitempty"`
	Depth    int           `json:"depth,omitempty"`
	Nodes    int           `json:"nodes,omitempty"`
	MoveTime time.Duration `json:"movetime,omitempty"`
	// Pick is the range of MultiPV lines, from 1, among which each move is drawn. Zeros mean bestmove.
	Pick [2]int `json:"pick,omitzero"`
}

// An Option is a UCI option and its value.
type Option struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// OfGenome describes a genome that is held in memory, and must not change afterwards.
// It is cheap: clones of a learned genome share one attachment of weights.
func OfGenome(g *genomes.Genome) Spec {
	s := Spec{Name: g.Name, Genome: g, attachment: attachWeights(g.Weights())}
	if s.Name == "" {
		s.Name = g.Mind
	}
	if s.attachment != nil {
		s.Weights = s.attachment.Hash()
	}
	return s
}

// Rung describes a rung of the ladder.
func Rung(level int) Spec {
	depth := depthOfSkill(level)
	return Spec{Name: fmt.Sprintf("stockfish:skill=%d,depth=%d", level, depth), Engine: &Engine{Skill: &level, Depth: depth}}
}

// AsRung returns the rung that the player is in a game without clocks, if it is one.
func (s Spec) AsRung() (level int, ok bool) {
	if s.Engine == nil || s.Engine.skill() == fullSkill {
		return 0, false
	}
	e := *s.Engine
	e.Depth = cmp.Or(e.Depth, depthOfSkill(e.skill()))
	return e.skill(), reflect.DeepEqual(&e, Rung(e.skill()).Engine)
}

// FullStrength describes Stockfish at its highest skill, searching to a depth.
func FullStrength(depth int) Spec {
	return Spec{Name: fmt.Sprintf("stockfish:depth=%d", depth), Engine: &Engine{Depth: depth}}
}

// depthOfSkill lets a weakened Stockfish reach the depth at which it draws its move.
func depthOfSkill(level int) int {
	if level == fullSkill {
		return ladderDepth
	}
	return max(ladderDepth, level+1)
}

// Repeatable reports whether the seed decides the player's moves in a game without clocks.
// Stockfish's skill levels draw from the time of day, and other engines promise nothing.
func (s Spec) Repeatable() bool {
	e := s.Engine
	if e == nil {
		return true
	}
	unsettling := slices.ContainsFunc(e.Options, func(o Option) bool { return !strings.EqualFold(o.Name, "Hash") })
	return e.Path == "" && e.MoveTime == 0 && !unsettling && (e.skill() == fullSkill || e.Pick[0] > 0)
}

func (e *Engine) skill() int {
	if e.Skill == nil {
		return fullSkill
	}
	return *e.Skill
}
