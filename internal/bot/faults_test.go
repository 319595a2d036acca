package bot

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/swarmchess/swarmchess/internal/standin"
	"github.com/swarmchess/swarmchess/internal/standin/standintest"
)

func TestNoGameIsLostToAFailedRequest(t *testing.T) {
	for _, route := range []string{"account", "events", "playing", "accept", "game", "move", "chat"} {
		for _, fault := range append(standin.RequestFaults(), standin.BadToken) {
			t.Run(route+"/"+string(fault), func(t *testing.T) {
				scenario(t, func(r *rig) {
					r.Greeting.Hello = "Hello"
					switch r.site.Inject(route, fault); route {
					case "move": // and twice running once the clock runs
						r.site.Inject(route, standin.None, standin.None, fault, fault)
					case "game": // and when the stream is reopened in the middle
						r.site.Inject(route, standin.None, fault)
						r.site.Inject(standin.GameLine, append(make([]standin.Fault, 6), standin.Cut)...)
					}
					terms := visitor("Ann", 12)
					terms.Limit = 60
					id := r.challenge(terms)
					r.start()
					r.wantPlayedOut(id)
				})
			})
		}
	}
}

func TestNoGameIsLostToASpoiltLine(t *testing.T) {
	const plies = 4
	for _, fault := range standin.LineFaults() {
		// The lines are the gameFull, a state a ply, and the end.
		for line := range plies + 2 {
			t.Run(fmt.Sprintf("%s/game line %d", fault, line), func(t *testing.T) {
				scenario(t, func(r *rig) {
					r.start()
					r.site.Inject(standin.GameLine, append(make([]standin.Fault, line), fault)...)
					terms := withBlack(visitor("Ann", plies))
					terms.Limit, terms.Increment = 15, 1
					r.wantPlayedOut(r.challenge(terms))
				})
			})
		}
		for line, event := range []string{"challenge", "gameStart", "gameFinish"} {
			t.Run(string(fault)+"/"+event, func(t *testing.T) {
				scenario(t, func(r *rig) {
					r.start()
					r.site.Inject(standin.EventLine, append(make([]standin.Fault, line), fault)...)
					id := r.challenge(visitor("Ann", plies))
					if r.wait(time.Minute); r.site.Answer(id) == "created" && event == "challenge" {
						r.site.Evict() // nothing but a new stream tells of a challenge again
					}
					r.wantPlayedOut(id)
					want(r, "acceptances", r.site.Requests("accept"), 1)
					r.wantMetrics(`games_total{outcome="win"} 1`, "games_running 0")
				})
			})
		}
	}
}

var seeds = flag.Uint64("seeds", 3, "how many rounds TestNoGameIsLostInChaos plays")

func TestNoGameIsLostInChaos(t *testing.T) {
	for seed := range *seeds {
		scenarioOn(t, standin.Options{Unlimited: true}, func(r *rig) {
			r.Challenge.Concurrency, r.MovesPerMinute, r.Greeting.Hello = 8, 0, "Hello"
			var ids []string
			for i := range 8 {
				terms := visitor(fmt.Sprint("Visitor", i), 30)
				terms.Limit, terms.Increment, terms.Black = 300, 3, i%2 == 0
				ids = append(ids, r.site.Start(terms))
			}
			r.site.Chaos(standin.AtRandom(rand.New(rand.NewPCG(seed, 0)), 0.1))
			r.start()
			r.wait(20 * time.Second)
			r.restart()
			r.wantPlayedOut(ids...)
		})
	}
}

// outage puts something else in the site's place while it is on.
func (r *rig) outage(status int) (on *atomic.Bool) {
	on = new(atomic.Bool)
	r.network.Serve(standintest.Host, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		if on.Load() {
			http.Error(w, "<html>Down for now</html>", status)
		} else {
			r.site.ServeHTTP(w, request)
		}
	}))
	return on
}

func TestTheBotWaitsForASiteThatIsDown(t *testing.T) {
	for _, status := range []int{http.StatusServiceUnavailable, http.StatusForbidden, http.StatusNotFound} {
		scenario(t, func(r *rig) {
			down := r.outage(status)
			down.Store(true)
			r.start()
			r.wait(10 * time.Minute)
			want(r, "the health", r.get("/healthz").Code, http.StatusServiceUnavailable)
			down.Store(false)
			r.wantPlayedOut(r.challenge(visitor("Ann", 4)))
			want(r, "the health", r.get("/healthz").Code, http.StatusOK)
		})
	}
}

func TestAGameOutOfReachIsNotTakenForFinished(t *testing.T) {
	scenario(t, func(r *rig) {
		down := r.outage(http.StatusNotFound)
		r.start()
		id := r.begin(byPost(puppet("Ann")))
		down.Store(true)
		r.wait(20 * time.Minute)
		want(r, "the saved games", len(r.saved()), 0)
		down.Store(false)
		r.site.Reply(id)
		r.wait(3 * time.Minute)
		r.wantPlies(id, 3)
		r.finish(id)
		r.wantPlayedOut(id)
	})
}

func TestARefusedMoveGivesWayToTheNextBest(t *testing.T) {
	scenario(t, func(r *rig) {
		var disliked string
		r.network.Serve(standintest.Host, http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			if _, move, ok := strings.Cut(request.URL.Path, "/move/"); ok && (disliked == "" || disliked == move) {
				disliked = move
				http.Error(w, `{"error":"Piece cannot move there"}`, http.StatusBadRequest)
				return
			}
			r.site.ServeHTTP(w, request)
		}))
		r.start()
		id := r.begin(puppet("Ann"))
		r.wait(10 * time.Second)
		r.wantPlies(id, 1)
	})
}

func TestMovesKeepWithinTheSitesLimit(t *testing.T) {
	scenarioOn(t, standin.Options{}, func(r *rig) {
		r.start()
		var ids []string
		for i := range 8 {
			terms := visitor(fmt.Sprint("Flash", i), 160)
			terms.Opponent.Style.Think = time.Millisecond
			ids = append(ids, r.site.Challenge(terms))
		}
		r.wantPlayedOut(ids...)
		if moves := r.site.Requests("move"); moves <= 180 {
			r.Errorf("%d moves do not try the limit", moves)
		}
	})
}

// Tests of several games at once rely on this: without it, they pass or fail as the goroutines happen to run.
func TestAGameGoesTheSameWayBesideOthers(t *testing.T) {
	var games [2]string
	for run := range games {
		scenario(t, func(r *rig) {
			r.start()
			id := r.challenge(visitor("Ann", 12))
			if run == 1 {
				r.challenge(visitor("Bob", 12))
			}
			r.wantPlayedOut(id)
			games[run] = strings.Join(r.site.Game(id).Moves, " ")
		})
	}
	want(t, "the game beside another", games[1], games[0])
}

func TestTwoCopiesKeepWithinTheLimitOnStreams(t *testing.T) {
	scenario(t, func(r *rig) {
		r.start()
		for range 20 * 60 {
			r.site.Evict()
			r.wait(time.Second)
		}
		r.wantLogged("another copy of the bot")
		r.wantPlayedOut(r.challenge(visitor("Ann", 4)))
	})
}

func TestARestartChangesNoMove(t *testing.T) {
	var games [2]string
	for run := range games {
		scenario(t, func(r *rig) {
			r.Greeting.Hello = "Hello"
			r.start()
			id := r.begin(puppet("Ann"))
			for range 6 {
				if run == 1 {
					r.settings.Genome = "random" // which is for new games
					r.restart()
				}
				r.exchange(id, 1)
			}
			r.finish(id)
			r.wantPlayedOut(id)
			want(r, "the greetings", r.site.Requests("chat"), 1)
			games[run] = strings.Join(r.site.Game(id).Moves, " ")
		})
	}
	want(t, "the game with restarts", games[1], games[0])
}

func TestARestartPlaysOnWhileTheSiteRefusesAllElse(t *testing.T) {
	scenario(t, func(r *rig) {
		r.start()
		id := r.begin(withBlack(puppet("Ann")))
		r.exchange(id, 2)
		for _, route := range []string{"account", "events", "playing"} {
			r.site.Inject(route, standin.TooMany)
		}
		r.restart()
		r.exchange(id, 2)
		r.wantPlies(id, 8)
	})
}

func TestAGameThatEndsWhileTheBotIsAwayIsSaved(t *testing.T) {
	scenario(t, func(r *rig) {
		r.start()
		id := r.begin(puppet("Ann"))
		r.kill()
		r.site.Reply(id)
		r.site.Finish(id, "resign", "white")
		r.start()
		r.wantPlayedOut(id)
		notes, _ := filepath.Glob(filepath.Join(r.PGNDirectory, ".running", "*"))
		want(r, "the notes left", len(notes), 0)
	})
}

func TestANoteOnAGameThatTheSiteLacksIsDropped(t *testing.T) {
	scenario(t, func(r *rig) {
		note := filepath.Join(r.PGNDirectory, ".running", "Vanished.json")
		if os.Mkdir(filepath.Dir(note), 0o700) != nil || os.WriteFile(note, []byte("{"), 0o600) != nil {
			r.Fatal("cannot write the note")
		}
		r.Challenge.Concurrency = 1
		r.start()
		r.wantPlayedOut(r.challenge(visitor("Ann", 4)))
		_, err := os.Stat(note)
		want(r, "the note is gone", os.IsNotExist(err), true)
	})
}

func TestPlayGoesOnWithoutADisk(t *testing.T) {
	scenario(t, func(r *rig) {
		obstacle := filepath.Join(r.PGNDirectory, "file")
		if err := os.WriteFile(obstacle, nil, 0o600); err != nil {
			r.Fatal(err)
		}
		r.PGNDirectory = filepath.Join(obstacle, "games")
		r.start()
		ids := []string{r.challenge(visitor("Ann", 4)), r.challenge(visitor("Bob", 4))}
		r.wait(time.Minute)
		r.wantMetrics("games_unsaved 2", `games_total{outcome="win"} 2`)
		want(r, "the complaints", strings.Count(r.log.String(), "cannot write to disk"), 1)
		if err := os.Remove(obstacle); err != nil {
			r.Fatal(err)
		}
		r.wantPlayedOut(ids...)
		r.wantMetrics("games_unsaved 0")
	})
}

func TestARevokedTokenEndsTheBot(t *testing.T) {
	for name, within := range map[string]time.Duration{"idle": checkPeriod + 5*time.Second, "in play": 5 * time.Second} {
		scenario(t, func(r *rig) {
			if r.start(); name == "in play" {
				r.challenge(visitor("Ann", 100))
			}
			r.wait(3 * time.Second)
			r.site.Revoke()
			r.wait(within)
			if _, err := r.stopped(); err == nil || !strings.Contains(err.Error(), "revoked") || !strings.Contains(err.Error(), "LICHESS_BOT_TOKEN") {
				r.Errorf("%s: got %v, want the cause and its remedy", name, err)
			}
		})
	}
}

func TestAnAccountThatCannotPlayEndsTheBot(t *testing.T) {
	for message, options := range map[string]standin.Options{"lichessbot upgrade": {Human: true}, "bot:play": {Scopes: "email:read"}} {
		scenarioOn(t, options, func(r *rig) {
			r.start()
			r.wait(5 * time.Second)
			if _, err := r.stopped(); err == nil || !strings.Contains(err.Error(), message) {
				r.Errorf("got %v, want %q", err, message)
			}
		})
	}
}

func TestOddLinesChangeNothing(t *testing.T) {
	scenarioOn(t, standin.Options{}, func(r *rig) {
		r.start()
		id := r.begin(puppet("Ann"))
		r.exchange(id, 1)
		moves := r.site.Game(id).Moves
		for i, line := range []map[string]any{
			{"type": "gameState", "moves": "", "status": "started"},
			{"type": "gameState", "moves": strings.Join(slices.Concat(moves, []string{"z9z9", "e7e5"}), " ")},
			{"type": "gameState", "moves": 7, "wtime": "soon", "status": nil},
			{"type": "gameFull", "state": nil},
			{"type": "chatLine", "text": nil, "username": nil},
			{"type": "opponentGone", "gone": true, "claimWinInSeconds": nil},
			{"type": nil},
		} {
			r.site.Send(id, line)
			r.wait(2 * time.Second)
			r.exchange(id, 1)
			r.wantPlies(id, 5+2*i)
		}
		r.finish(id)
		r.wantPlayedOut(id)
	})
}
