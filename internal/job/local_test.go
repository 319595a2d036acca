package job_test

import (
	"testing"

	"go.uber.org/goleak"

	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/job/jobtest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestLocal(t *testing.T) {
	jobtest.Run(t, func(_ *testing.T, workers int, kind job.Kind) job.Runner {
		return job.NewLocal(workers, job.Host{}, kind)
	})
}
