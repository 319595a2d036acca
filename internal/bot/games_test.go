package bot

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/engine"
	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/standin"
)

// Positions in which White is far behind, level and far ahead, with no capture or mate in sight.
const (
	behind = "rrbk4/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 1"
	level  = "4k3/pppp4/8/8/8/8/4PPPP/4K3 w - - 0 1"
	ahead  = "4k3/pp6/8/8/8/8/4PPPP/4K1NN w - - 0 1"
)

func TestASavedGameReplaysFromItsGenomeAndSeed(t *testing.T) {
	scenario(t, func(r *rig) {
		r.start()
		id := r.challenge(visitor("Ann", 20))
		r.wantPlayedOut(id)
		genome, err := genomes.Load(r.tag(id, "Genome"))
		if err != nil {
			r.Fatal(err)
		}
		seed, _ := strconv.ParseUint(r.tag(id, "Seed"), 10, 64)
		player, _ := engine.New(genome, seed)
		for ply, move := range r.saved()[id].Moves {
			if choice, _ := player.Choose(); ply%2 == 0 {
				want(r, fmt.Sprint("ply ", ply), choice.Move, move.UCI(false))
			}
			if err := player.Play(move.UCI(false)); err != nil {
				r.Fatal(err)
			}
		}
		r.wantMetrics("move_seconds_count 11")
	})
}

func TestTheGenomeGoesBySpeedAndInCasualGamesByRating(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Genomes = config.LichessGenomes{
			BySpeed:  map[string]string{"bullet": "paper-threat"},
			ByRating: []config.LichessRatingBand{{Below: 1000, Genome: "random"}},
		}
		r.start()
		for _, c := range []struct {
			limit, rating int
			rated         bool
			genome        string
		}{
			{300, 1000, false, "paper-base"}, {60, 1000, false, "paper-threat"}, {60, 999, false, "random"},
			{300, 999, true, "paper-base"}, {60, 999, true, "paper-threat"}, {300, 0, false, "paper-base"},
		} {
			terms := puppet("Ann")
			terms.Limit, terms.Opponent.Rating, terms.Rated = c.limit, c.rating, c.rated
			id := r.challenge(terms)
			r.finish(id)
			want(r, fmt.Sprint(c), r.tag(id, "Genome"), c.genome)
		}
	})
}

func TestTheAIAndAnonymousPlayersArePlayedWithEitherColour(t *testing.T) {
	scenario(t, func(r *rig) {
		r.start()
		anonymous, machine := visitor("", 4), withBlack(visitor("", 4))
		machine.Opponent.AILevel = 3
		ids := []string{r.begin(anonymous), r.begin(machine)}
		r.wantPlayedOut(ids...)
		want(r, "Black", r.tag(ids[0], "Black"), "Anonymous")
		want(r, "the opponent", r.tag(ids[1], "Opponent"), "AI level 3")
	})
}

func TestAVariantThatStartsUnaskedIsAborted(t *testing.T) {
	scenario(t, func(r *rig) {
		r.start()
		terms := puppet("Ann")
		terms.Variant = "atomic"
		id := r.begin(terms)
		want(r, "the status", r.site.Game(id).Status, "aborted")
		r.wantPlies(id, 0)
	})
}

func TestCorrespondenceHoldsNoSlotAndIsLookedInOn(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Challenge.Concurrency, r.Correspondence.MaxGames = 1, 1
		r.start()
		id := r.challenge(byPost(puppet("Ann")))
		r.wantAnswer(r.challenge(byPost(puppet("Bob"))), "declined later")
		r.wantPlayedOut(r.challenge(visitor("Cy", 4)))
		for day := range 3 {
			r.wait(20 * time.Minute)
			r.until("the stream to be shut", func() bool { return !r.site.Game(id).Watched })
			r.site.Reply(id)
			r.wait(time.Duration(r.Correspondence.CheckinPeriod) * time.Second)
			r.wantPlies(id, 3+2*day)
		}
		r.wait(10 * time.Minute)
		r.finish(id)
		r.wantPlayedOut(id)
	})
}

func TestALongThinkIsNoFault(t *testing.T) {
	scenario(t, func(r *rig) {
		r.start()
		id := r.begin(puppet("Ann"))
		r.exchange(id, 1)
		r.wait(9 * time.Minute)
		r.exchange(id, 1)
		r.wantPlies(id, 5)
		want(r, "the openings", r.site.Requests("game"), 2)
		want(r, "the warnings", strings.Count(r.log.String(), `"warn"`), 0)
	})
}

func TestDrawOffersAreAnsweredByTheScore(t *testing.T) {
	for _, c := range []struct {
		fen     string
		enabled bool
		answers string
	}{{level, false, "[draw false]"}, {level, true, "[draw true]"}, {behind, true, "[draw true]"}, {ahead, true, "[draw false]"}} {
		scenario(t, func(r *rig) {
			r.DrawOrResign.OfferDrawEnabled, r.DrawOrResign.OfferDrawMoves, r.DrawOrResign.OfferDrawPieces = c.enabled, 2, 32
			r.start()
			id := r.begin(from(c.fen, puppet("Ann")))
			r.exchange(id, 2)
			r.site.OfferDraw(id)
			r.wait(10 * time.Second)
			game := r.site.Game(id)
			want(r, fmt.Sprint(c), fmt.Sprint(game.Answers), c.answers)
			want(r, "drawn", game.Status == "draw", c.answers == "[draw true]")
		})
	}
}

func TestResigningIsOffUnlessAskedFor(t *testing.T) {
	for enabled, status := range map[bool]string{false: "started", true: "resign"} {
		scenario(t, func(r *rig) {
			r.DrawOrResign.ResignEnabled = enabled
			r.start()
			id := r.begin(from(behind, puppet("Ann")))
			r.exchange(id, 1)
			want(r, "the status after two bad scores", r.site.Game(id).Status, "started")
			r.exchange(id, 1)
			want(r, "the status after three", r.site.Game(id).Status, status)
		})
	}
}

func TestTakebacksAreGrantedUpToTheLimitAcrossARestart(t *testing.T) {
	scenario(t, func(r *rig) {
		r.MaxTakebacksAccepted = 2
		r.start()
		id := r.begin(puppet("Ann"))
		r.exchange(id, 2)
		for _, plies := range []int{3, 3, 5} {
			r.site.AskTakeback(id)
			r.wait(5 * time.Second)
			r.wantPlies(id, plies)
			r.exchange(id, 1)
			r.wantPlies(id, plies+2)
			r.restart()
		}
		want(r, "the answers", fmt.Sprint(r.site.Game(id).Answers), "[takeback true takeback true takeback false]")
		r.finish(id)
		r.wantPlayedOut(id)
	})
}

func TestAFailedAnswerToAnOfferDoesNotStallTheGame(t *testing.T) {
	for _, fault := range standin.RequestFaults() {
		t.Run(string(fault), func(t *testing.T) {
			scenario(t, func(r *rig) {
				r.MaxTakebacksAccepted = 1
				r.start()
				id := r.begin(puppet("Ann"))
				r.exchange(id, 2)
				r.site.Inject("takeback", fault)
				r.site.Inject("draw", fault)
				r.site.AskTakeback(id)
				r.wait(70 * time.Second)
				r.wantPlies(id, 3)
				r.site.OfferDraw(id)
				r.wait(0)
				r.site.Reply(id)
				r.wait(15 * time.Second)
				r.wantPlies(id, 5)
			})
		})
	}
}

func TestTheWinIsClaimedOnlyFromAnOpponentWhoStaysAway(t *testing.T) {
	scenario(t, func(r *rig) {
		r.start()
		id := r.begin(puppet("Ann"))
		r.exchange(id, 2)
		r.site.Leave(id, 10)
		r.wait(9 * time.Second)
		r.site.Return(id)
		r.wait(time.Minute)
		want(r, "the claims", r.site.Requests("claim"), 0)
		r.site.Inject("claim", standin.ServerError)
		r.site.Leave(id, 10)
		r.wait(20 * time.Second)
		want(r, "the end", r.tag(id, "LichessStatus")+" "+r.tag(id, "Result"), "timeout 1-0")
	})
}

func TestChat(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Greeting = config.LichessGreeting{Hello: "Hi {opponent}, from {me}", HelloSpectators: "!help", Goodbye: strings.Repeat("😀\n", 99), GoodbyeSpectators: "Bye"}
		r.start()
		id := r.begin(puppet("Ann"))
		want(r, "the greetings", fmt.Sprint(r.site.Game(id).Chat), "[player: Hi Ann, from SwarmBot spectator: !help]")
		for _, c := range []struct{ user, room, text, answer string }{
			{"Ann", "player", "!why", r.site.Game(id).Moves[0][2:]},
			{"Fan", "spectator", " !GENOME please", "spectator: Genome paper-base, a rules mind, seed "},
			{"Ann", "player", "!help", "!why"},
			{"Ann", "player", "why?", ""},
			{"lichess", "player", "!help", ""},
		} {
			before := len(r.site.Game(id).Chat)
			r.site.Say(id, c.user, c.room, c.text)
			r.wait(5 * time.Second)
			if answer := strings.Join(r.site.Game(id).Chat[before:], "\n"); !strings.Contains(answer, c.answer) || (answer == "") != (c.answer == "") {
				r.Errorf("%q is answered with %q, want %q in it", c.text, answer, c.answer)
			}
		}
		r.finish(id)
		r.wait(10 * time.Second)
		chat := r.site.Game(id).Chat
		want(r, "the lines", len(chat), 7)
		want(r, "the last", chat[len(chat)-1], "spectator: Bye")
	})
}

func TestAFloodOfCommandsDelaysNoMove(t *testing.T) {
	scenario(t, func(r *rig) {
		r.start()
		id := r.begin(puppet("Ann"))
		for i := range 100 {
			r.site.Say(id, "Ann", "player", []string{"!why", "!help", "!genome"}[i%3])
		}
		r.site.Reply(id)
		r.wait(0)
		r.wantPlies(id, 3)
		r.wait(time.Minute)
		if lines := r.site.Requests("chat"); lines < 4 || lines > 12 {
			r.Errorf("%d answers, want a few", lines)
		}
	})
}

func TestPausesRespectTheClock(t *testing.T) {
	for name, set := range map[string]func(*config.Lichess){
		"fake_think_time":     func(s *config.Lichess) { s.FakeThinkTime = true },
		"rate_limiting_delay": func(s *config.Lichess) { s.RateLimitingDelay = 60000 },
	} {
		scenario(t, func(r *rig) {
			set(r.Lichess)
			r.start()
			terms := visitor("Ann", 60)
			terms.Limit = 30
			r.wantPlayedOut(r.challenge(terms))
			if !slices.ContainsFunc(r.site.Latencies(), func(l standin.Latency) bool { return l.Duration > 100*time.Millisecond }) {
				r.Errorf("%s makes no pause", name)
			}
		})
	}
}
