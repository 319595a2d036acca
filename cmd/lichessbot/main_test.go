//go:build linux

package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/swarmchess/swarmchess/internal/standin"
	"github.com/swarmchess/swarmchess/internal/standin/standintest"
)

// binary is the bot as users build it.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "lichessbot")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "lichessbot")
	if output, err := exec.Command("go", "build", "-o", binary, ".").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("building the bot: %v\n%s", err, output))
	}
	m.Run()
}

// A stage is a stand-in on loopback, and a directory in which the binary runs against it.
type stage struct {
	testing.TB
	site     *standin.Site
	url, dir string
	log      standintest.Log
	bot      *exec.Cmd
	exited   chan struct{}
}

func newStage(t testing.TB, options standin.Options) *stage {
	options.Token = standintest.Token
	s := &stage{TB: t, site: standin.New(options), dir: t.TempDir()}
	server := httptest.NewServer(s.site)
	s.url = server.URL
	t.Cleanup(func() {
		s.site.Close()
		server.Close()
		for _, violation := range s.site.Violations() {
			t.Error(violation)
		}
		log := s.log.String()
		if standintest.CheckSecrecy(t, log, s.dir); t.Failed() {
			t.Logf("the log ends:\n%s", log[max(len(log)-6000, 0):])
		}
	})
	return s
}

func audited(t *testing.T) *stage {
	t.Parallel()
	return newStage(t, standin.Options{Auditor: standintest.Auditor(t)})
}

// start runs the binary with no settings but the token, the stand-in's URL and what is in the directory.
func (s *stage) start(args ...string) {
	bot, exited := exec.CommandContext(s.Context(), binary, args...), make(chan struct{})
	bot.Dir, bot.Stdout, bot.Stderr = s.dir, &s.log, &s.log
	bot.Env = []string{"HOME=" + s.dir, "LICHESS_URL=" + s.url, "LICHESS_BOT_TOKEN=" + standintest.Token}
	if err := bot.Start(); err != nil {
		s.Fatal(err)
	}
	go func() {
		_ = bot.Wait() // exitCode reads how it ended
		close(exited)
	}()
	s.Cleanup(func() { <-exited })
	s.bot, s.exited = bot, exited
}

func (s *stage) signal(signal os.Signal) {
	s.Helper()
	if err := s.bot.Process.Signal(signal); err != nil {
		s.Fatal(err)
	}
}

func (s *stage) wantExit(code int) {
	s.Helper()
	select {
	case <-s.exited:
	case <-time.After(2 * time.Minute):
		s.Fatal("the bot is still running")
	}
	if got := s.bot.ProcessState.ExitCode(); got != code {
		s.Errorf("exit code %d, want %d", got, code)
	}
}

func (s *stage) until(what string, happened func() bool) {
	s.Helper()
	for begin := time.Now(); !happened(); time.Sleep(10 * time.Millisecond) {
		if time.Since(begin) > 2*time.Minute {
			s.Fatalf("still waiting for %s", what)
		}
	}
}

func (s *stage) untilLogged(text string) {
	s.Helper()
	s.until(text, func() bool { return strings.Contains(s.log.String(), text) })
}

func (s *stage) write(name, text string) {
	if err := os.WriteFile(filepath.Join(s.dir, name), []byte(text), 0o600); err != nil {
		s.Fatal(err)
	}
}

// begin has a visitor challenge the bot, and waits for the bot's first move.
func (s *stage) begin() string {
	s.Helper()
	id := s.site.Challenge(standin.Terms{Opponent: standin.Player{Name: "Ann", Rating: 1500, Style: standin.Style{Manual: true}}, Limit: 900})
	s.until("a first move", func() bool { return len(s.site.Game(id).Moves) == 1 })
	return id
}

func (s *stage) exchange(id string) {
	s.Helper()
	plies := len(s.site.Game(id).Moves)
	s.site.Reply(id)
	s.until("a move", func() bool { return len(s.site.Game(id).Moves) == plies+2 })
}

func (s *stage) pgn(id string) string {
	data, _ := os.ReadFile(filepath.Join(s.dir, "lichess-games", "SwarmBot vs Ann - "+id+".pgn"))
	return string(data)
}

// finish has the visitor resign, and returns the saved game.
func (s *stage) finish(id string) string {
	s.Helper()
	s.site.Finish(id, "resign", "white")
	s.until("the saved game", func() bool { return strings.Contains(s.pgn(id), `[Result "1-0"]`) })
	return s.pgn(id)
}

// monitor returns the body of a page of the bot's monitor.
func (s *stage) monitor(path string) string {
	s.Helper()
	s.untilLogged("waiting for challenges")
	reply, err := http.Get("http://" + regexp.MustCompile(`address=(127\.0\.0\.1:\d+)`).FindStringSubmatch(s.log.String())[1] + path)
	if err != nil {
		s.Fatal(err)
	}
	defer reply.Body.Close()
	body, _ := io.ReadAll(reply.Body)
	return string(body)
}

func TestATokenIsAllItNeedsAndAKillCostsNoGame(t *testing.T) {
	s := audited(t)
	s.start()
	id := s.begin()
	for range 2 {
		s.signal(syscall.SIGKILL)
		s.wantExit(-1)
		plies := len(s.site.Game(id).Moves)
		s.site.Reply(id)
		s.start()
		s.until("a move after the restart", func() bool { return len(s.site.Game(id).Moves) == plies+2 })
	}
	if game := s.finish(id); !strings.Contains(game, `[Genome "champion"]`) || !strings.Contains(game, "3. ") {
		t.Errorf("the game is saved as\n%s", game)
	}
}

func TestTheFirstInterruptFinishesTheRunningGames(t *testing.T) {
	s := audited(t)
	s.start("--genome", "paper-base", "--monitor", "0", "--log-level", "debug")
	id := s.begin()
	s.signal(syscall.SIGTERM)
	s.until("the health to say so", func() bool { return strings.Contains(s.monitor("/healthz"), `"finishing":true`) })
	late := s.site.Challenge(standin.Terms{Opponent: standin.Player{Name: "Bob"}, Limit: 300})
	s.until("a refusal", func() bool { return s.site.Answer(late) == "declined later" })
	s.exchange(id)
	if metrics := s.monitor("/metrics"); !strings.Contains(metrics, "\nlichessbot_games_running 1\n") || strings.Contains(metrics, standintest.Token) {
		t.Errorf("the metrics are\n%s", metrics)
	}
	s.finish(id)
	s.wantExit(0)
}

func TestTheSecondInterruptLeavesAtOnce(t *testing.T) {
	s := audited(t)
	s.start("--genome", "paper-base")
	id := s.begin()
	s.signal(os.Interrupt)
	s.untilLogged("interrupt again")
	s.signal(os.Interrupt)
	s.wantExit(0)
	if status := s.site.Game(id).Status; status != "started" || s.pgn(id) != "" {
		t.Errorf("the game is left as %s, and saved as %q", status, s.pgn(id))
	}
}

func TestAHangUpReloadsForNewGamesAndABadFileKeepsTheOld(t *testing.T) {
	s := audited(t)
	genome := func(name string) {
		s.write("mine.yaml", "version: 1\nname: "+name+"\nmind: rules\ngenes: {radius: 2}\n")
	}
	reload := func(want string) {
		before := strings.Count(s.log.String(), want)
		s.signal(syscall.SIGHUP)
		s.until(want, func() bool { return strings.Count(s.log.String(), want) > before })
	}
	games := map[string]string{}
	genome("first")
	s.write("swarmchess.yaml", "genome: mine.yaml\nlichess: {abort_time: 600}")
	s.start()
	games[s.begin()] = "first"

	genome("second")
	s.write("swarmchess.yaml", "genome: mine.yaml\nlichess: {abort_time: 600, log_level: warn, challenge: {block_list: [bob]}}")
	reload("takes a restart")
	games[s.begin()] = "second"

	s.write("mine.yaml", "mind: none")
	reload("keeping the old")
	s.write("swarmchess.yaml", "genom: random")
	reload("keeping the old")
	games[s.begin()] = "second"
	blocked := s.site.Challenge(standin.Terms{Opponent: standin.Player{Name: "Bob"}, Limit: 300})
	s.until("a refusal", func() bool { return s.site.Answer(blocked) == "declined generic" })

	for id, name := range games {
		if game := s.finish(id); !strings.Contains(game, `[Genome "`+name+`"]`) || !strings.Contains(game, "[GenomeHash ") {
			t.Errorf("want the genome %s in\n%s", name, game)
		}
	}
}

func TestAFullDiskCostsNoGame(t *testing.T) {
	s := audited(t)
	s.start("--genome", "paper-base")
	allow := func(bytes uint64) {
		var limit unix.Rlimit
		_ = unix.Getrlimit(unix.RLIMIT_FSIZE, &limit) // the bot has inherited ours
		limit.Cur = min(bytes, limit.Max)
		if err := unix.Prlimit(s.bot.Process.Pid, unix.RLIMIT_FSIZE, &limit, nil); err != nil {
			t.Fatal(err)
		}
	}
	allow(20) // so that every write stops part of the way
	id := s.begin()
	s.untilLogged("cannot write to disk")
	s.exchange(id)
	s.site.Finish(id, "resign", "white")
	s.untilLogged("game over")
	if game := s.pgn(id); game != "" {
		t.Errorf("a part of the game is saved: %q", game)
	}
	allow(unix.RLIM_INFINITY)
	s.signal(os.Interrupt)
	s.wantExit(0)
	if game := s.pgn(id); !strings.HasSuffix(game, "1-0\n\n") {
		t.Errorf("the game is saved as %q", game)
	}
}

func TestARevokedTokenEndsItWithAClearMessage(t *testing.T) {
	s := audited(t)
	s.start("--genome", "paper-base")
	id := s.begin()
	s.site.Revoke()
	s.site.Reply(id)
	s.wantExit(1)
	s.untilLogged("lichessbot: the token is revoked")
}

func TestTheBinaryLinksNoLaboratory(t *testing.T) {
	modules, err := exec.Command("go", "version", "-m", binary).Output()
	if found := regexp.MustCompile(`nats|gonum.org/v1/plot|kin-openapi`).Find(modules); err != nil || found != nil {
		t.Errorf("found %q, with the error %v", found, err)
	}
}
