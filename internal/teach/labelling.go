package teach

import (
	"context"
	"fmt"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/lesson"
	"github.com/swarmchess/swarmchess/swarm"
)

// MaxDepth is the deepest search that a deep label may ask for.
const MaxDepth = 20

const lessonsPerBatch = 5_000

// Labelling is the kind of job that plays a Batch of games and returns their lessons.
var Labelling = job.Kind{Name: "label", NewHandler: func(host job.Host) job.Handler { return &labeller{host: host} }}

type labeller struct {
	host    job.Host
	teacher *teacher
}

func (l *labeller) Handle(ctx context.Context, j job.Job) ([]byte, error) {
	var batch Batch
	if err := j.Decode(&batch); err != nil {
		return nil, err
	}
	if batch.Lessons > lessonsPerBatch || batch.Depth < 1 || batch.Depth > MaxDepth {
		return nil, fmt.Errorf("a batch of %d lessons at depth %d is past the limits of %d and %d", batch.Lessons, batch.Depth, lessonsPerBatch, MaxDepth)
	}
	var student *swarm.Swarm
	if batch.Student != "" {
		genome, err := job.Attached(j, batch.Student, genomes.Parse)
		if err != nil {
			return nil, err
		}
		if student, err = genome.Swarm(); err != nil {
			return nil, err
		}
	}
	if l.teacher == nil {
		path, err := l.host.Stockfish()
		if err != nil {
			return nil, err
		}
		if l.teacher, err = newTeacher(ctx, path); err != nil {
			return nil, err
		}
	}
	games, err := playSchoolGames(ctx, l.teacher, student, batch)
	if err != nil {
		return nil, err
	}
	return lesson.Encode(games), nil
}

func (l *labeller) Close() {
	if l.teacher != nil {
		l.teacher.engine.Close()
	}
}
