package lab

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/swarmchess/swarmchess/internal/job"
)

// jobKinds holds every kind of job that a worker can do. A command's file adds its own, in init.
var jobKinds []job.Kind

// workFlags say where a command's jobs run.
type workFlags struct {
	app     *app
	workers int
}

// addWorkFlags adds --workers and the other flags of a command that hands out jobs.
func (a *app) addWorkFlags(command *cobra.Command) *workFlags {
	w := &workFlags{app: a}
	addWorkersFlag(command, &w.workers)
	return w
}

// start returns the runner that the flags ask for. The caller closes it.
func (w *workFlags) start(context.Context) (job.Runner, error) {
	return job.NewLocal(w.workers, job.Host{Stockfish: w.app.stockfish}, jobKinds...), nil
}
