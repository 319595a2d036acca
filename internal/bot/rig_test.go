package bot

import (
	"context"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/rs/zerolog"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/internal/pgn"
	"github.com/swarmchess/swarmchess/internal/standin"
	"github.com/swarmchess/swarmchess/internal/standin/standintest"
)

// A rig is the real bot and the stand-in, joined in memory and run on the clock of
// synctest: waits cost nothing, and a goroutine that outlives the test fails it.
type rig struct {
	*testing.T
	site     *standin.Site
	network  *standintest.Network
	settings *config.Settings
	// The settings' section lichess.
	*config.Lichess
	log standintest.Log

	bot    *Bot
	cancel context.CancelFunc
	done   chan error
}

// scenario runs a test, and then fails it for whatever the stand-in or the schema forbids, and for a leaked token.
func scenario(t *testing.T, test func(*rig)) {
	t.Helper()
	scenarioOn(t, standin.Options{Auditor: standintest.Auditor(t)}, test)
}

func scenarioOn(t *testing.T, options standin.Options, test func(*rig)) {
	t.Helper()
	options.Token = standintest.Token
	synctest.Test(t, func(t *testing.T) {
		r := &rig{T: t, site: standin.New(options), network: standintest.NewNetwork(t), settings: config.Default()}
		r.settings.Genome, r.Lichess = "paper-base", &r.settings.Lichess
		r.URL, r.Token, r.PGNDirectory, r.Greeting = standintest.URL, standintest.Token, t.TempDir(), config.LichessGreeting{}
		r.network.Serve(standintest.Host, r.site)
		t.Cleanup(r.close)
		test(r)
	})
}

func (r *rig) close() {
	r.kill()
	r.site.Close()
	for _, violation := range r.site.Violations() {
		r.Error(violation)
	}
	log := r.log.String()
	standintest.CheckSecrecy(r, log, r.PGNDirectory)
	if r.Failed() || strings.Contains(log, "a bug stopped") {
		r.Errorf("the log ends:\n%s", log[max(len(log)-6000, 0):])
	}
}

// start runs a bot on a copy of the settings.
func (r *rig) start() {
	r.Helper()
	settings := *r.settings
	b, err := New(&settings, Options{Log: zerolog.New(&r.log).Level(zerolog.InfoLevel).With().Timestamp().Logger(), Dial: r.network.Dial})
	if err != nil {
		r.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	r.bot, r.cancel, r.done = b, cancel, done
	go func() {
		done <- b.Run(ctx)
		close(done)
	}()
	r.wait(0)
}

func (r *rig) kill() {
	if r.bot != nil {
		r.cancel()
		if err := <-r.done; err != nil {
			r.Errorf("the bot ended with: %v", err)
		}
	}
}

func (r *rig) restart() {
	r.kill()
	r.start()
}

// wait lets time pass, and everybody do what is due.
func (r *rig) wait(d time.Duration) {
	time.Sleep(d + time.Millisecond)
	synctest.Wait()
}

func (r *rig) stopped() (stopped bool, err error) {
	select {
	case err := <-r.done:
		return true, err
	default:
		return false, nil
	}
}

func (r *rig) until(what string, happened func() bool) {
	r.Helper()
	for begin := time.Now(); !happened(); r.wait(time.Second) {
		if time.Since(begin) > time.Hour {
			r.Fatalf("after an hour, still waiting for %s", what)
		}
	}
}

func (r *rig) challenge(terms standin.Terms) string {
	id := r.site.Challenge(terms)
	r.wait(0)
	return id
}

// begin starts a game with some moves played, and lets the bot answer them.
func (r *rig) begin(terms standin.Terms, moves ...string) string {
	id := r.site.Start(terms, moves...)
	r.wait(0)
	return id
}

// exchange has a manual opponent move, and the bot answer, a number of times.
func (r *rig) exchange(id string, times int) {
	for range times {
		r.site.Reply(id)
		r.wait(time.Second)
	}
}

func (r *rig) finish(id string) {
	r.site.Finish(id, "draw", "")
	r.wait(time.Second)
}

func (r *rig) wantAnswer(id, answer string) {
	r.Helper()
	want(r, "the answer to "+id, r.site.Answer(id), answer)
}

func (r *rig) wantPlies(id string, plies int) {
	r.Helper()
	want(r, "the plies of "+id, len(r.site.Game(id).Moves), plies)
}

func (r *rig) wantLogged(text string) {
	r.Helper()
	if !strings.Contains(r.log.String(), text) {
		r.Errorf("the log lacks %q", text)
	}
}

// wantPlayedOut waits for games to end, and wants each decided on the board and saved once, as the site has it.
func (r *rig) wantPlayedOut(ids ...string) {
	r.Helper()
	for _, id := range ids {
		r.until("the end of "+id, func() bool { return !slices.Contains([]string{"", "started"}, r.site.Game(id).Status) })
	}
	r.wait(2 * time.Minute)
	saved := r.saved()
	for _, id := range ids {
		game := r.site.Game(id)
		if game.Status == "aborted" || (game.Lost() && game.Status != "mate") {
			r.Errorf("%s ended as %s, won by %q, after %d plies", id, game.Status, game.Winner, len(game.Moves))
		}
		if saved[id] == nil {
			r.Fatalf("%s is not saved", id)
		}
		var moves []string
		for _, m := range saved[id].Moves {
			moves = append(moves, m.UCI(true))
		}
		want(r, "the saved moves", strings.Join(moves, " "), strings.Join(game.Moves, " "))
		want(r, "the saved result", saved[id].Result, map[string]string{"white": "1-0", "black": "0-1", "": "1/2-1/2"}[game.Winner])
	}
	want(r, "the faults that never struck", r.site.Pending(), 0)
}

// saved returns the games on disk by id.
func (r *rig) saved() map[string]*pgn.Game {
	r.Helper()
	games := map[string]*pgn.Game{}
	paths, _ := filepath.Glob(filepath.Join(r.PGNDirectory, "*.pgn"))
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		for game, err := range pgn.Read(strings.NewReader(string(data))) {
			if err != nil || games[game.Tag("GameId")] != nil {
				r.Fatalf("%s is damaged, or repeats a game: %v", path, err)
			}
			games[game.Tag("GameId")] = game
		}
	}
	return games
}

func (r *rig) tag(id, name string) string {
	r.Helper()
	game := r.saved()[id]
	if game == nil {
		r.Fatalf("%s is not saved", id)
	}
	return game.Tag(name)
}

func (r *rig) get(path string) *httptest.ResponseRecorder {
	reply := httptest.NewRecorder()
	r.bot.Monitor().Handler().ServeHTTP(reply, httptest.NewRequest(http.MethodGet, path, nil))
	return reply
}

func (r *rig) wantMetrics(lines ...string) {
	r.Helper()
	metrics := r.get("/metrics").Body.String()
	for _, line := range lines {
		if !strings.Contains(metrics, "\nlichessbot_"+line+"\n") {
			r.Errorf("the metrics lack %s", line)
		}
	}
}

func want[T comparable](t testing.TB, what string, got, wanted T) {
	t.Helper()
	if got != wanted {
		t.Errorf("%s: got %v, want %v", what, got, wanted)
	}
}

// visitor plays at random, a move a second, and resigns after some plies.
func visitor(name string, plies int) standin.Terms {
	return standin.Terms{Opponent: standin.Player{Name: name, Rating: 1500, Style: standin.Style{Think: time.Second, ResignAt: plies}}, Limit: 180}
}

// puppet moves when the test says so. The bot has White.
func puppet(name string) standin.Terms {
	return standin.Terms{Opponent: standin.Player{Name: name, Rating: 1500, Style: standin.Style{Manual: true}}, Limit: 600}
}

func asBot(terms standin.Terms) standin.Terms {
	terms.Opponent.Title = "BOT"
	return terms
}

func withBlack(terms standin.Terms) standin.Terms {
	terms.Black = true
	return terms
}

func from(fen string, terms standin.Terms) standin.Terms {
	terms.Variant, terms.FEN = "fromPosition", fen
	return terms
}

func byPost(terms standin.Terms) standin.Terms {
	terms.Limit, terms.Days = 0, 3
	return terms
}
