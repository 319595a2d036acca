package player

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/uciclient"
)

// maxIdle bounds a worker's memory in a tournament of many engines.
const maxIdle = 4

// A Pool starts players for one goroutine, and keeps their engines running between games.
type Pool struct {
	host job.Host
	idle []*process // the longest unused first
}

type process struct {
	*uciclient.Engine
	key string
}

// NewPool returns an empty pool, which runs only the engines that the host allows.
func NewPool(host job.Host) *Pool { return &Pool{host: host} }

// Start returns a player, which the caller releases after its games.
func (p *Pool) Start(ctx context.Context, spec Spec) (Player, error) {
	started, err := p.start(ctx, spec)
	if err != nil {
		return nil, fmt.Errorf("player %s: %w", spec.Name, err)
	}
	return started, nil
}

func (p *Pool) start(ctx context.Context, spec Spec) (Player, error) {
	if spec.Genome != nil {
		s, err := spec.Genome.Swarm()
		return &collective{swarm: s}, err
	}
	e := spec.Engine
	if e == nil {
		return nil, errors.New("neither a genome nor an engine")
	}
	key := fmt.Sprintf("%q %q %q %t", e.Path, e.Args, e.Options, e.Path != "" && e.Pick[1] > 0)
	s := &searcher{pool: p, spec: e, process: p.take(ctx, key)}
	if s.process == nil {
		engine, err := p.launch(ctx, e)
		if err != nil {
			return nil, err
		}
		s.process = &process{engine, key}
	}
	if err := s.configure(); err != nil {
		s.process.Close()
		return nil, err
	}
	return s, nil
}

// take returns an idle process that still answers, or nil.
func (p *Pool) take(ctx context.Context, key string) *process {
	at := slices.IndexFunc(p.idle, func(idle *process) bool { return idle.key == key })
	if at < 0 {
		return nil
	}
	taken := p.idle[at]
	p.idle = slices.Delete(p.idle, at, at+1)
	if taken.Ready(ctx) != nil {
		taken.Close()
		return nil
	}
	return taken
}

func (p *Pool) keep(idle *process) {
	if p.idle = append(p.idle, idle); len(p.idle) > maxIdle {
		p.idle[0].Close()
		p.idle = slices.Delete(p.idle, 0, 1)
	}
}

func (p *Pool) launch(ctx context.Context, e *Engine) (*uciclient.Engine, error) {
	path, err := p.locate(e)
	if err != nil {
		return nil, err
	}
	engine, err := uciclient.Start(ctx, path, e.Args...)
	if err != nil {
		return nil, err
	}
	for _, o := range e.Options {
		if p.host.Remote && engine.TakesText(o.Name) {
			err = fmt.Errorf("%w: the option %.40q could name a file", job.ErrUnfit, o.Name)
		} else {
			err = engine.SetOption(o.Name, o.Value)
		}
		if err != nil {
			engine.Close()
			return nil, err
		}
	}
	return engine, nil
}

// locate finds the program. From a remote job it takes only the name, to look up among the host's own.
func (p *Pool) locate(e *Engine) (string, error) {
	switch name := ProgramName(e.Path); {
	case p.host.Remote && len(e.Args) > 0:
		return "", fmt.Errorf("%w: it runs no engine with a job's arguments; put them in a script", job.ErrUnfit)
	case e.Path == "" && p.host.Stockfish == nil:
		return uciclient.FindStockfish("")
	case e.Path == "":
		return p.host.Stockfish()
	case !p.host.Remote:
		return e.Path, nil
	case p.host.Engines[name] == "":
		return "", fmt.Errorf("%w: it has no engine named %.80q; offer one with --engine", job.ErrUnfit, name)
	default:
		return p.host.Engines[name], nil
	}
}

// Close ends the idle engines.
func (p *Pool) Close() {
	for _, idle := range p.idle {
		idle.Close()
	}
	p.idle = nil
}
