// Package jobtest is the one test suite that every way of handing out jobs must pass.
package jobtest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/swarmchess/swarmchess/internal/job"
)

const kindName = "test"

// A NewRunner makes the runner under test. All its workers are in one place, so they share attachments.
type NewRunner func(t *testing.T, workers int, kind job.Kind) job.Runner

// A handle is a job's work. It is given the job's payload and how many jobs its handler has done before.
type handle func(ctx context.Context, j job.Job, payload string, earlier int) (string, error)

type handler struct {
	handle  handle
	earlier int
	live    *atomic.Int64
}

func (h *handler) Handle(ctx context.Context, j job.Job) ([]byte, error) {
	var payload string
	if err := j.Decode(&payload); err != nil {
		return nil, err
	}
	result, err := h.handle(ctx, j, payload, h.earlier)
	h.earlier++
	return []byte(result), err
}

func (h *handler) Close() { h.live.Add(-1) }

// Run runs the suite.
func Run(t *testing.T, newRunner NewRunner) {
	for name, test := range map[string]func(*testing.T, starter){
		"each result comes once":         eachResultComesOnce,
		"all workers are busy at once":   allWorkersAreBusyAtOnce,
		"handlers last until an error":   handlersLastUntilAnError,
		"large things travel whole":      largeThingsTravelWhole,
		"stopping abandons running jobs": stoppingAbandonsRunningJobs,
		"running out lets the rest land": runningOutLetsTheRestLand,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var live atomic.Int64
			t.Cleanup(func() {
				if n := live.Load(); n != 0 {
					t.Errorf("%d handlers were not closed", n)
				}
			})
			test(t, func(workers int, h handle) job.Runner {
				r := newRunner(t, workers, job.Kind{Name: kindName, NewHandler: func(job.Host) job.Handler {
					live.Add(1)
					return &handler{handle: h, live: &live}
				}})
				t.Cleanup(r.Close)
				return r
			})
		})
	}
}

type starter func(workers int, h handle) job.Runner

func numbered(i int) (job.Job, error) { return job.New(kindName, fmt.Sprint(i)) }

func ignore(int, []byte) error { return nil }

func echo(_ context.Context, _ job.Job, payload string, _ int) (string, error) { return payload, nil }

func do(t *testing.T, r job.Runner, payload string) (string, error) {
	j, _ := job.New(kindName, payload)
	result, err := r.Do(t.Context(), j)
	return string(result), err
}

func eachResultComesOnce(t *testing.T, start starter) {
	r, counts := start(3, echo), make([]int, 200)
	err := job.Each(t.Context(), r, len(counts), numbered, func(i int, result []byte) error {
		if counts[i]++; string(result) != fmt.Sprint(i) {
			return fmt.Errorf("job %d got the result %q", i, result)
		}
		return nil
	})
	for i, count := range counts {
		if count != 1 || err != nil {
			t.Fatalf("job %d came %d times (%v)", i, count, err)
		}
	}
	if result, err := do(t, r, ""); result != "" || err != nil {
		t.Errorf("an empty result came as %q, %v", result, err)
	}
	if _, err := r.Do(t.Context(), job.Job{Kind: "nonsense"}); err == nil || !strings.Contains(err.Error(), "nonsense") {
		t.Errorf("an unknown kind gave %v", err)
	}
}

func allWorkersAreBusyAtOnce(t *testing.T, start starter) {
	const workers = 4
	var arrived atomic.Int64
	everyone := make(chan struct{})
	r := start(workers, func(context.Context, job.Job, string, int) (string, error) {
		if arrived.Add(1) == workers {
			close(everyone)
		}
		select {
		case <-everyone:
			return "", nil
		case <-time.After(time.Minute):
			return "", errors.New("the other workers never began")
		}
	})
	if err := job.Each(t.Context(), r, workers, numbered, ignore); err != nil {
		t.Error(err)
	}
}

func handlersLastUntilAnError(t *testing.T, start starter) {
	r := start(1, func(_ context.Context, _ job.Job, payload string, earlier int) (string, error) {
		switch payload {
		case "fail":
			return "", errors.New("told to fail")
		case "panic":
			panic("told to panic")
		}
		return fmt.Sprint("after ", earlier), nil
	})
	for _, step := range [][2]string{{"", "after 0"}, {"", "after 1"}, {"fail", "told to fail"}, {"", "after 0"}, {"panic", "told to panic"}, {"", "after 0"}} {
		if result, err := do(t, r, step[0]); !strings.Contains(fmt.Sprint(result, err), step[1]) || (err != nil) != (step[0] != "") {
			t.Fatalf("job %q gave %q, %v; want %q", step[0], result, err, step[1])
		}
	}
}

func largeThingsTravelWhole(t *testing.T, start starter) {
	shared := job.Attach(bytes.Repeat([]byte("0123456789abcde"), 170_000))
	payload := strings.Repeat("payload", 160_000)
	var parses atomic.Int64
	r := start(2, func(_ context.Context, j job.Job, payload string, _ int) (string, error) {
		text, err := job.Attached(j, shared.Hash(), func(data []byte) (string, error) {
			parses.Add(1)
			return string(data), nil
		})
		return payload + text, err
	})
	err := job.Each(t.Context(), r, 3, func(int) (job.Job, error) { return job.New(kindName, payload, shared) }, func(_ int, result []byte) error {
		if string(result) != payload+string(shared.Data()) {
			return fmt.Errorf("a result of %d bytes is not what was sent", len(result))
		}
		return nil
	})
	if err != nil || parses.Load() != 1 {
		t.Errorf("the attachment was parsed %d times, want once (%v)", parses.Load(), err)
	}
}

func stoppingAbandonsRunningJobs(t *testing.T, start starter) {
	began := make(chan struct{}, 1)
	r := start(1, func(ctx context.Context, _ job.Job, payload string, _ int) (string, error) {
		if payload == "quick" {
			return payload, nil
		}
		select {
		case began <- struct{}{}:
		default:
		}
		<-ctx.Done()
		return "", ctx.Err()
	})
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		<-began
		cancel()
	}()
	if err := job.Each(ctx, r, math.MaxInt, numbered, ignore); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupt gave %v", err)
	}
	// The one worker must come free again.
	results := 0
	err := job.Each(t.Context(), r, math.MaxInt, func(int) (job.Job, error) { return job.New(kindName, "quick") }, func(int, []byte) error {
		results++
		return job.ErrStop
	})
	if err != nil || results != 1 {
		t.Errorf("after ErrStop: %d results and %v, want 1 and no error", results, err)
	}
}

func runningOutLetsTheRestLand(t *testing.T, start starter) {
	results := 0
	err := job.Each(t.Context(), start(2, echo), math.MaxInt, func(i int) (job.Job, error) {
		if i == 7 {
			return job.Job{}, job.ErrStop
		}
		return numbered(i)
	}, func(int, []byte) error {
		results++
		return nil
	})
	if err != nil || results != 7 {
		t.Errorf("%d results and %v, want 7 and no error", results, err)
	}
}
