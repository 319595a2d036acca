package farm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/job/jobtest"
	"github.com/swarmchess/swarmchess/internal/player"
	"github.com/swarmchess/swarmchess/internal/uciclient"
)

var testIdentity = Identity{Fingerprint: "0123", Stockfish: "Stockfish 15.1"}

func quiet(string, ...any) {}

func testOptions(slots int, kinds ...job.Kind) Options {
	return Options{Identity: testIdentity, Slots: slots, Kinds: kinds, Logf: quiet}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func listen(t testing.TB, address string, security Security) *Server {
	s := must(Listen(address, security))
	t.Cleanup(s.Close)
	return s
}

func dial(t testing.TB, s *Server) *nats.Conn {
	return must(Dial(t.Context(), s.URL(), Security{}, true, quiet))
}

func coordinate(t testing.TB, conn *nats.Conn, options Options) *Coordinator {
	c := must(NewCoordinator(t.Context(), conn, options))
	t.Cleanup(c.Close)
	return c
}

// work runs a worker in this process, and returns a function that waits for its end.
func work(t *testing.T, conn *nats.Conn, w *Worker) func() error {
	ended := make(chan error, 1)
	go func() {
		_, err := w.Run(t.Context(), conn)
		ended <- err
	}()
	wait := sync.OnceValue(func() error { return <-ended })
	t.Cleanup(func() { _ = wait() })
	return wait
}

func waitFor(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting for %s", what)
		}
	}
}

type logbook struct {
	mutex sync.Mutex
	text  string
}

func (l *logbook) logf(format string, args ...any) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.text += fmt.Sprintf(format+"\n", args...)
}

func (l *logbook) await(t *testing.T, words string) {
	t.Helper()
	waitFor(t, "the log to say "+words, func() bool {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		return strings.Contains(l.text, words)
	})
}

func TestRemoteWorkers(t *testing.T) {
	jobtest.Run(t, func(t *testing.T, workers int, kind job.Kind) job.Runner {
		s := listen(t, "0", Security{})
		work(t, dial(t, s), &Worker{Options: testOptions(workers, kind)})
		options := testOptions(0, kind)
		options.Lease = time.Minute // the suite counts runs, so a slow machine must not cause a second
		return coordinate(t, dial(t, s), options)
	})
}

func TestTheCoordinatorsOwnWorkers(t *testing.T) {
	jobtest.Run(t, func(t *testing.T, workers int, kind job.Kind) job.Runner {
		options := testOptions(workers, kind)
		options.Lease = time.Minute
		return coordinate(t, must(listen(t, "0", Security{}).Connect()), options)
	})
}

func TestAWorkerThatDiffersIsRefused(t *testing.T) {
	t.Parallel()
	s, log, options := listen(t, "0", Security{}), &logbook{}, testOptions(0)
	options.Logf = log.logf
	c := coordinate(t, dial(t, s), options)
	for words, identity := range map[string]Identity{
		`fingerprint of play is "4567"`:       {"4567", "Stockfish 15.1"},
		`Stockfish version is "Stockfish 16"`: {"0123", "Stockfish 16"},
		`Stockfish version is "none"`:         {"0123", ""},
	} {
		w := &Worker{Options: testOptions(8), Name: "odd\none"}
		w.Identity = identity
		if err := work(t, dial(t, s), w)(); !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), words) {
			t.Errorf("a worker with %+v ended with %v", identity, err)
		}
		log.await(t, "refused worker odd one: the "+words)
	}
	if c.Capacity() != 1 {
		t.Errorf("capacity = %d with no worker", c.Capacity())
	}
	if refusal := c.roster.refusal(beat{Protocol: protocolVersion + 1, Identity: testIdentity}); !strings.Contains(refusal, "version 2") {
		t.Errorf("a newer protocol gave %q", refusal)
	}
}

func TestWorkersShareOneStockfishThoughTheCoordinatorHasNone(t *testing.T) {
	r := newRoster(Options{Logf: quiet})
	for i, c := range []struct {
		stockfish string
		admitted  bool
	}{{"", true}, {"Stockfish 16", true}, {"Stockfish 15.1", false}, {"", true}, {"Stockfish 16", true}} {
		if refusal := r.note(beat{Protocol: protocolVersion, Worker: fmt.Sprint(i), Identity: Identity{Stockfish: c.stockfish}}); (refusal == "") != c.admitted {
			t.Errorf("worker %d, with %q, was told %q", i, c.stockfish, refusal)
		}
	}
}

func TestAWorkerLeavesAJobThatItCannotDoAsAsked(t *testing.T) {
	t.Parallel()
	s := listen(t, "0", Security{})
	for words, j := range map[string]job.Job{
		"none here":              must(testMatch("stockfish", 1).Game(0).Job()),
		`unknown field "atomic"`: {Kind: arena.GameKind.Name, Payload: []byte(`{"rules": {"atomic": true}}`)},
	} {
		c, w := coordinate(t, dial(t, s), testOptions(0, arena.GameKind)), &Worker{Options: testOptions(1, arena.GameKind), Once: true}
		w.Host.Stockfish = func() (string, error) { return "", errors.New("none here") }
		settled := make(chan error)
		go func() {
			_, err := c.Do(t.Context(), j)
			settled <- err
		}()
		if err := work(t, dial(t, s), w)(); !errors.Is(err, job.ErrUnfit) || !strings.Contains(err.Error(), words) {
			t.Errorf("the worker ended with %v, want it unfit with %q", err, words)
		}
		c.Close()
		if err := <-settled; !errors.Is(err, errStopped) {
			t.Errorf("the job ended with %v, want it to wait for another worker", err)
		}
	}
}

func TestAWorkerRunsOnlyItsOwnEngines(t *testing.T) {
	t.Parallel()
	s, log, options := listen(t, "0", Security{}), &logbook{}, testOptions(0, arena.GameKind)
	options.Logf = log.logf
	c := coordinate(t, dial(t, s), options)
	stockfish := must(uciclient.FindStockfish(""))
	game := must(arena.Game{White: must(player.Parse("uci:" + stockfish + ",depth=1")), Black: must(player.Parse("random")), Rules: arena.Rules{MaxPlies: 2}}.Job())

	// The path in the job is good on this machine, and still the first worker leaves it to one that offers the engine.
	work(t, dial(t, s), &Worker{Options: testOptions(1, arena.GameKind), Name: "bare"})
	results := make(chan []byte)
	go func() { results <- must(c.Do(t.Context(), game)) }()
	log.await(t, "worker bare left: player uci:")
	log.await(t, "it has no engine named")
	equipped := &Worker{Options: testOptions(1, arena.GameKind)}
	equipped.Host.Engines = map[string]string{player.ProgramName(stockfish): stockfish}
	work(t, dial(t, s), equipped)
	var record arena.Record
	if err := json.Unmarshal(<-results, &record); err != nil || !strings.HasPrefix(record.Engines[0], "Stockfish") {
		t.Errorf("record = %+v, %v", record, err)
	}
}

// A namer answers every job with a name.
type namer string

func (n namer) Handle(_ context.Context, j job.Job) ([]byte, error) {
	return append([]byte(n), j.Payload...), nil
}

func (namer) Close() {}

var naming = job.Kind{Name: "naming", NewHandler: func(job.Host) job.Handler { return namer("for ") }}

func TestAWorkerServesSeveralCoordinators(t *testing.T) {
	t.Parallel()
	s := listen(t, "0", Security{})
	work(t, dial(t, s), &Worker{Options: testOptions(1, naming)})
	var both sync.WaitGroup
	for number := range 2 {
		c := coordinate(t, dial(t, s), testOptions(0, naming))
		both.Go(func() {
			err := job.Each(t.Context(), c, 20, func(int) (job.Job, error) { return job.New("naming", number) }, func(_ int, result []byte) error {
				if string(result) != fmt.Sprint("for ", number) {
					return fmt.Errorf("coordinator %d got the result %q", number, result)
				}
				return nil
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	both.Wait()
}
