package arena

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/player"
)

// TestMain lets the test binary stand in for a misbehaving engine: `engine MANNER`.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "engine" {
		misbehave(os.Args[2])
		return
	}
	goleak.VerifyTestMain(m)
}

// misbehave plays the first legal move once, and then goes wrong.
func misbehave(manner string) {
	var position Opening
	moves := 0
	for lines := bufio.NewScanner(os.Stdin); lines.Scan() && lines.Text() != "quit"; {
		switch word, rest, _ := strings.Cut(lines.Text(), " "); word {
		case "uci":
			fmt.Printf("id name Rogue \"%d\"\nuciok\n", os.Getpid())
		case "isready":
			fmt.Println("readyok")
		case "position":
			start, played, _ := strings.Cut(rest, " moves ")
			position = Opening{strings.TrimPrefix(strings.TrimPrefix(start, "startpos"), "fen "), strings.Fields(played)}
		case "go":
			move := must(position.Game()).Position().Moves()[0].String()
			if moves++; moves > 1 {
				switch manner {
				case "crash":
					os.Exit(3)
				case "hang":
					continue
				case "illegal":
					move = "a1a1"
				case "mute":
					move = "(none)"
				}
			}
			fmt.Println("bestmove", move)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func rogue(manner string) player.Spec {
	return player.Spec{Name: manner, Engine: &player.Engine{Path: must(os.Executable()), Args: []string{"engine", manner}}}
}

func newRunner(t *testing.T, workers int) job.Runner {
	r := job.NewLocal(workers, job.Host{}, GameKind)
	t.Cleanup(r.Close)
	return r
}

func TestAnEngineAtFaultForfeitsAndIsRestarted(t *testing.T) {
	for manner, ending := range map[string]Ending{"crash": Crash, "hang": Hang, "illegal": IllegalMove, "mute": IllegalMove} {
		t.Run(manner, func(t *testing.T) {
			t.Parallel()
			m := Match{A: must(player.Parse("random")), B: rogue(manner), Games: 2}
			if ending == Hang {
				m.Rules.MoveTimeout = 3 * time.Second
			}
			processes := map[string]bool{}
			s := must(m.Play(t.Context(), newRunner(t, 1), func(p Played) error {
				processes[p.Record.Engines[0]+p.Record.Engines[1]] = true
				if text := must(p.PGN("test", time.Time{})).String(); len(p.Record.Moves) < 2 || !strings.Contains(text, `Engine "Rogue \"`) {
					t.Errorf("the engine should be named, and should have moved once, in\n%s", text)
				}
				return nil
			}))
			if s.Wins != 2 || s.Endings[ending] != 2 || len(processes) != 2 || !strings.HasPrefix(s.Faults[0].What, manner+", as black, ") {
				t.Errorf("with %d processes:\n%s", len(processes), s)
			}
		})
	}
}

func TestAFlagFallsOnlyToASideThatCanWin(t *testing.T) {
	pool := player.NewPool(job.Host{})
	defer pool.Close()
	for fen, want := range map[string]string{"4k3/p7/8/8/8/8/P7/4K3 w - -": BlackWins, "4k3/8/8/8/8/8/P7/4K3 w - -": Draw} {
		g := Game{White: rogue("honest"), Black: must(player.Parse("random")), Opening: Opening{FEN: fen}, Rules: Rules{Clock: TimeControl{Base: 1}}}
		if r := must(g.Play(t.Context(), pool)); r.Result != want || r.Ending != OutOfTime {
			t.Errorf("from %s: %+v, want %s on time", fen, r, want)
		}
	}
}

func TestAnInterruptKeepsTheGamesBehindAHungOne(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	random := must(player.Parse("random"))
	var kept []int
	err := PlayInOrder(ctx, newRunner(t, 2), 1000, func(i int) Game {
		switch i {
		case 0:
			return Game{White: rogue("hang"), Black: random}
		case 10:
			cancel()
		}
		return Game{White: random, Black: random, Rules: Rules{MaxPlies: 4}}
	}, func(i int, _ Record) error {
		kept = append(kept, i)
		return nil
	})
	if !errors.Is(err, context.Canceled) || len(kept) < 7 || kept[0] == 0 {
		t.Errorf("kept games %v with %v, want the finished ones and an interrupt", kept, err)
	}
}

func TestAnEngineThatCannotPlayIsAnError(t *testing.T) {
	random := must(player.Parse("random"))
	for want, m := range map[string]Match{
		"Chess960":       {A: random, B: rogue("honest"), Games: 2, Openings: []Opening{{FEN: "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w GBgb -"}}},
		"no-such-engine": {A: random, B: must(player.Parse("uci:no-such-engine")), Games: 2},
		`no option "No"`: {A: random, B: must(player.Parse("stockfish:option.No=1")), Games: 1},
	} {
		if s, err := m.Play(t.Context(), newRunner(t, 1), nil); err == nil || !strings.Contains(err.Error(), want) || s.Games != 0 {
			t.Errorf("%d games and %v, want none and an error with %q", s.Games, err, want)
		}
	}
}
