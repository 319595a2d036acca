package farm

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"reflect"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/swarmchess/swarmchess/internal/arena"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/player"
)

// TestMain lets the test binary stand in for a worker's process: `worker URL MANNER SLOTS`.
func TestMain(m *testing.M) {
	if len(os.Args) != 5 || os.Args[1] != "worker" {
		os.Exit(m.Run())
	}
	ctx, cancel := context.WithCancel(context.Background())
	released := make(chan struct{})
	go func() { // a line releases a held game, and the end of the input ends the process
		input := bufio.NewReader(os.Stdin)
		_, _ = input.ReadString('\n')
		close(released)
		_, _ = io.Copy(io.Discard, input)
		cancel()
	}()
	kind := job.Kind{Name: arena.GameKind.Name, NewHandler: func(host job.Host) job.Handler {
		return &mannered{Handler: arena.GameKind.NewHandler(host), manner: os.Args[3], released: released}
	}}
	w := &Worker{Options: testOptions(0, kind)}
	must(fmt.Sscan(os.Args[4], &w.Slots))
	must(w.Run(ctx, must(Dial(ctx, os.Args[2], Security{}, true, quiet))))
}

// The manners of a worker's process.
const (
	plain   = "plain"
	holding = "holding" // says when it is amid its third game, and holds that until it is released
	parrot  = "parrot"  // answers every game with the record of its first
)

type mannered struct {
	job.Handler
	manner   string
	released <-chan struct{}
	games    int
	record   []byte
}

func (h *mannered) Handle(ctx context.Context, j job.Job) (_ []byte, err error) {
	if h.games++; h.manner == holding && h.games == 3 {
		fmt.Println("holding")
		<-h.released
	}
	if h.manner != parrot || h.record == nil {
		h.record, err = h.Handler.Handle(ctx, j)
	}
	return h.record, err
}

type process struct {
	*exec.Cmd
	input  io.WriteCloser
	output *bufio.Reader
}

func spawn(t testing.TB, s *Server, manner string, slots int) process {
	p := process{Cmd: exec.Command(must(os.Executable()), "worker", s.URL(), manner, fmt.Sprint(slots))}
	p.input, p.output, p.Stderr = must(p.StdinPipe()), bufio.NewReader(must(p.StdoutPipe())), os.Stderr
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = p.input.Close()
		_ = p.Wait()
	})
	return p
}

func (p process) awaitHolding() { must(p.output.ReadString('\n')) }

func (p process) release() { must(io.WriteString(p.input, "\n")) }

func testMatch(opponent string, games int) arena.Match {
	return arena.Match{A: must(player.Parse("paper-threat")), B: must(player.Parse(opponent)), Games: games, Seed: 5, Openings: arena.BuiltinOpenings()}
}

// playThrough has a farm play a match while trouble is made, and checks every game against the same match played here.
func playThrough(t *testing.T, trouble func(s *Server, log *logbook)) {
	match := testMatch("paper-base", 30)
	match.Rules.MaxPlies = 60
	play := func(r job.Runner) [][]arena.Record {
		records := make([][]arena.Record, match.Games)
		err := arena.PlayAll(t.Context(), r, match.Games, func(i int) (arena.Game, error) { return match.Game(i), nil }, func(i int, r arena.Record) error {
			records[i] = append(records[i], r)
			return nil
		})
		return must(records, err)
	}
	s, log, options := listen(t, "0", Security{}), &logbook{}, testOptions(0, arena.GameKind)
	options.Lease, options.Logf = 2*time.Second, log.logf
	c, played := coordinate(t, dial(t, s), options), make(chan [][]arena.Record, 1)
	go func() { played <- play(c) }()
	trouble(s, log)

	local := job.NewLocal(1, job.Host{}, arena.GameKind)
	defer local.Close()
	want := play(local)
	for i, got := range <-played {
		if len(got) != 1 || !reflect.DeepEqual(got, want[i]) {
			t.Errorf("game %d came %d times, as %s", i, len(got), must(json.Marshal(got)))
		}
	}
}

func TestEveryGameCountsOnceThoughAWorkerIsKilled(t *testing.T) {
	t.Parallel()
	playThrough(t, func(s *Server, log *logbook) {
		victim := spawn(t, s, holding, 1)
		victim.awaitHolding()
		if err := victim.Process.Kill(); err != nil {
			t.Fatal(err)
		}
		spawn(t, s, plain, 1)
		log.await(t, "has gone silent")
	})
}

func TestEveryGameCountsOnceThoughTheServerRestarts(t *testing.T) {
	t.Parallel()
	playThrough(t, func(s *Server, log *logbook) {
		first, second := spawn(t, s, holding, 1), spawn(t, s, holding, 1)
		first.awaitHolding()
		second.awaitHolding()
		address := s.nats.Addr().String()
		s.Close()
		first.release() // its result has nowhere to go
		listen(t, address, Security{})
		log.await(t, "the open jobs are sent again")
		second.release() // its game is in the queue a second time
	})
}

func TestAJobMayOutlastItsLease(t *testing.T) {
	t.Parallel()
	s, options := listen(t, "0", Security{}), testOptions(0, arena.GameKind)
	options.Lease = 2 * time.Second
	c, worker, match := coordinate(t, dial(t, s), options), spawn(t, s, holding, 1), testMatch("random", 3)
	ended := make(chan error, 1)
	go func() {
		_, err := match.Play(t.Context(), c, nil)
		ended <- err
	}()
	worker.awaitHolding()
	consumer := must(c.js.Consumer(t.Context(), streamName, c.queue.Load().name))
	// A ticket whose lease had run out would come to this second puller.
	for m := range must(consumer.Fetch(1, jetstream.FetchMaxWait(2*options.Lease))).Messages() {
		t.Errorf("ticket %.20s was handed out while its worker was alive", m.Data())
	}
	worker.release()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}
