package bot

import (
	"io"
	"net/http"
	"testing"
	"time"

	"github.com/swarmchess/swarmchess/internal/standin"
)

func TestEachDeclineReachesTheSiteWithItsReason(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Challenge.Modes, r.Challenge.AcceptBot, r.Challenge.MaxBase = []string{"casual"}, false, 600
		r.start()
		ann := puppet("Ann").Opponent
		for reason, terms := range map[string]standin.Terms{
			"casual":  {Opponent: ann, Limit: 300, Rated: true},
			"variant": {Opponent: ann, Limit: 300, Variant: "atomic"},
			"tooFast": {Opponent: ann, Limit: 15},
			"tooSlow": {Opponent: ann, Limit: 900},
			"generic": {Opponent: ann, Limit: 300, Incompatible: true},
			"noBot":   asBot(puppet("SomeBot")),
		} {
			r.wantAnswer(r.challenge(terms), "declined "+reason)
			r.wantMetrics(`challenges_total{answer="` + reason + `"} 1`)
		}
	})
}

func TestTheQueue(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Challenge.Concurrency, r.Challenge.MaxQueue, r.Challenge.Preference = 1, 3, "human"
		r.start()
		first, robot, leaver, human := r.challenge(puppet("Ann")), r.challenge(asBot(puppet("SomeBot"))), r.challenge(puppet("Bob")), r.challenge(puppet("Cy"))
		r.wantAnswer(r.challenge(asBot(puppet("LateBot"))), "declined later")
		r.wantMetrics("challenges_queued 3")
		r.site.Settle(leaver, "canceled")
		r.wait(0)
		r.finish(first)
		r.wantAnswer(human, "accepted")
		r.wantAnswer(robot, "created")
		r.finish(human)
		r.wantAnswer(robot, "accepted")
		want(r, "the acceptances", r.site.Requests("accept"), 3)
	})
}

func TestRunningGamesCountAfterARestart(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Challenge.Concurrency = 1
		waiting := r.site.Challenge(puppet("Ann")) // which the stream replays first
		r.site.Start(puppet("Bob"))
		r.start()
		r.wait(5 * time.Second)
		r.wantAnswer(waiting, "created")
	})
}

func TestLimitsOnOpponents(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Challenge.Concurrency, r.Challenge.GamesReservedForHumans, r.Challenge.MaxSimultaneousGamesPerUser = 3, 2, 1
		r.start()
		r.wantAnswer(r.challenge(asBot(puppet("FirstBot"))), "accepted")
		r.wantAnswer(r.challenge(asBot(puppet("SecondBot"))), "created")
		r.wantAnswer(r.challenge(puppet("Ann")), "accepted")
		r.wantAnswer(r.challenge(puppet("ANN")), "declined later")
		r.wantAnswer(r.challenge(puppet("Bob")), "accepted")
	})
}

func TestABotThatComesTooOftenMustWait(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Challenge.MaxRecentBotChallenges = 1
		r.start()
		r.finish(r.challenge(asBot(puppet("KeenBot"))))
		r.wantAnswer(r.challenge(asBot(puppet("KeenBot"))), "declined later")
		r.wait(time.Minute)
		r.wantAnswer(r.challenge(asBot(puppet("KeenBot"))), "accepted")
	})
}

func TestAtTheDailyCapOnlyBotsAreTurnedAway(t *testing.T) {
	scenario(t, func(r *rig) {
		r.site.SpendBotGames(100)
		r.start()
		r.wantAnswer(r.challenge(asBot(puppet("FirstBot"))), "declined later")
		r.restart()
		r.wantAnswer(r.challenge(asBot(puppet("SecondBot"))), "declined later")
		r.wantAnswer(r.challenge(puppet("Ann")), "accepted")
		want(r, "the acceptances tried", r.site.Requests("accept"), 2)
	})
}

func TestAnOnlineBlockListIsObeyedAndNotSentTheToken(t *testing.T) {
	scenario(t, func(r *rig) {
		fetches := 0
		r.network.Serve("localhost:2", http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			want(r, "the list's Authorization", request.Header.Get("Authorization"), "")
			if fetches++; fetches > 1 {
				w.WriteHeader(http.StatusBadGateway)
			} else {
				_, _ = io.WriteString(w, "Troll\n")
			}
		}))
		r.Challenge.OnlineBlockList = []string{"http://localhost:2/list"}
		early := r.site.Challenge(puppet("troll"))
		r.start()
		r.wantAnswer(early, "declined generic")
		r.wait(listsPeriod + time.Minute)
		r.wantLogged("block list stays as it was")
		r.wantAnswer(r.challenge(puppet("TROLL")), "declined generic")
		r.wantAnswer(r.challenge(puppet("Ann")), "accepted")
	})
}

func TestFinishingPlaysTheRunningGamesOutAndTakesNoOther(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Challenge.Concurrency = 1
		r.start()
		id, slow, queued := r.challenge(visitor("Ann", 20)), r.challenge(byPost(puppet("Bob"))), r.challenge(puppet("Cy"))
		r.bot.Finish()
		r.wait(time.Second)
		r.wantAnswer(queued, "declined later")
		r.wantAnswer(r.challenge(byPost(puppet("Di"))), "declined later")
		stopped, _ := r.stopped()
		want(r, "stopped with a game on", stopped, false)
		r.wantPlayedOut(id)
		if stopped, err := r.stopped(); !stopped || err != nil {
			r.Errorf("stopped is %v, with the error %v", stopped, err)
		}
		want(r, "the correspondence game", r.site.Game(slow).Status, "started")
	})
}
