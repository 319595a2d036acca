package bot

import (
	"flag"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/internal/standin"
	"github.com/swarmchess/swarmchess/internal/standin/standintest"
)

var days = flag.Int("days", 1, "how many days TestLeftRunning simulates")

func withOnline(t *testing.T, bots ...standin.Player) standin.Options {
	return standin.Options{Auditor: standintest.Auditor(t), Online: bots}
}

// online is a bot that gives an answer to every challenge: see standin.Player.
func online(name string, rating int, answer string) standin.Player {
	return standin.Player{Name: name, Title: "BOT", Rating: rating, Answer: answer, Style: standin.Style{Think: time.Second, ResignAt: 2}}
}

func (r *rig) sent() []standin.Challenge {
	return slices.DeleteFunc(r.site.Challenges(), func(c standin.Challenge) bool { return !c.Outgoing })
}

// challenged returns the names of those whom the bot has challenged, each once.
func (r *rig) challenged() string {
	var names []string
	for _, c := range r.sent() {
		names = append(names, c.Opponent.Name)
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), " ")
}

func TestMatchmakingIsOffUnlessAskedFor(t *testing.T) {
	scenarioOn(t, withOnline(t, online("SomeBot", 1500, "")), func(r *rig) {
		r.start()
		r.wait(10 * time.Minute)
		want(r, "the challenges", r.site.Requests("challenge")+r.site.Requests("ai"), 0)
	})
}

func TestMatchmakingChoosesOpponentsAndTermsAsTold(t *testing.T) {
	bots := []standin.Player{
		online("WeakBot", 1300, ""), online("StrongBot", 1900, ""), online("RudeBot", 1500, ""), online("BannedBot", 1500, ""), online("FitBot", 1600, ""),
	}
	scenarioOn(t, withOnline(t, bots...), func(r *rig) {
		m := &r.Matchmaking
		m.AllowMatchmaking, m.BlockList, m.IncludeChallengeBlockList, r.Challenge.BlockList = true, []string{"rudebot"}, true, []string{"BANNEDBOT"}
		m.LichessOffer = config.LichessOffer{
			ChallengeVariant: "chess960", ChallengeMode: "rated", ChallengeInitialTime: []int{90}, ChallengeIncrement: []int{1},
			OpponentMinRating: new(1400), OpponentRatingDifference: new(300),
		}
		r.start()
		r.wait(10 * time.Minute)
		want(r, "the bots challenged", r.challenged(), "FitBot")
		first := r.sent()[0]
		want(r, "the terms", fmt.Sprintf("%s %v %d+%d", first.Variant, first.Rated, first.Limit, first.Increment), "chess960 true 90+1")
		r.wantPlayedOut(first.ID)
		want(r, "the opponent", r.tag(first.ID, "Opponent"), "bot")
	})
}

func TestMatchmakingKeepsToTheRoomForCorrespondence(t *testing.T) {
	slow := func(name string) standin.Player { return asBot(puppet(name)).Opponent }
	scenarioOn(t, withOnline(t, slow("ABot"), slow("BBot"), slow("CBot")), func(r *rig) {
		m := &r.Matchmaking
		m.AllowMatchmaking, m.ChallengeInitialTime, m.ChallengeDays, r.Correspondence.MaxGames = true, nil, []int{2}, 2
		r.start()
		r.wait(10 * time.Minute)
		want(r, "the games", len(r.site.Games()), 2)
		want(r, "the days", r.sent()[0].Days, 2)
	})
}

func TestMatchmakingSparesThoseWhoSayNo(t *testing.T) {
	for _, c := range []struct {
		answer, filter string
		// challenges is how many are sent in an hour and a half, at one of two speeds.
		challenges int
	}{
		{"generic", "fine", 1}, {"tooFast", "fine", 2}, {"tooFast", "coarse", 1}, {"later", "fine", 2}, {"ignore", "fine", 2}, {"capped", "fine", 1},
	} {
		scenarioOn(t, withOnline(t, online("SomeBot", 1500, c.answer)), func(r *rig) {
			m := &r.Matchmaking
			m.AllowMatchmaking, m.ChallengeFilter, m.ChallengeInitialTime = true, c.filter, []int{60, 600}
			r.start()
			r.wait(30 * time.Minute)
			r.restart()
			r.wait(time.Hour)
			want(r, fmt.Sprint(c), r.site.Requests("challenge"), c.challenges)
		})
	}
}

func TestTheAIsLevelsTakeTurnsWithinTheDaysAllowance(t *testing.T) {
	scenario(t, func(r *rig) {
		r.AI.Levels, r.AI.GamesPerDay = []int{1, 4}, 3
		r.site.Inject("ai", standin.None, standin.LostReply)
		r.start()
		r.wait(10 * time.Minute)
		r.restart()
		var levels []int
		for _, game := range r.site.Games() {
			r.wantPlayedOut(game.ID)
			want(r, "rated", game.Rated, false)
			levels = append(levels, game.Opponent.AILevel)
		}
		want(r, "the levels", fmt.Sprint(levels), "[1 4 1]")
		want(r, "the challenges", r.site.Requests("ai"), 3)
	})
}

// TestLeftRunning has a bot that never rests meet the site's daily limits. With -days 30 it is a month.
func TestLeftRunning(t *testing.T) {
	bots := []standin.Player{online("ABot", 1500, ""), online("BBot", 1500, ""), online("BusyBot", 1500, "later"), online("MuteBot", 1500, "ignore")}
	scenarioOn(t, standin.Options{Online: bots}, func(r *rig) {
		r.Matchmaking.AllowMatchmaking, r.Matchmaking.ChallengeTimeout, r.AI.Levels, r.PGNFileGrouping = true, 0, []int{1}, "all"
		r.start()
		r.wait(time.Second)
		var ids []string
		var goroutines []int
		for day := 1; day <= *days; day++ {
			ids = append(ids, r.challenge(visitor("Ann", 4)))
			r.wait(23 * time.Hour)
			want(r, fmt.Sprint("the games by day ", day), len(r.site.Games()), day*(1+100+20))
			goroutines = append(goroutines, runtime.NumGoroutine())
			r.wait(time.Hour - 2*time.Second)
		}
		r.bot.Finish()
		r.wantPlayedOut(ids...)
		want(r, "the games saved", len(r.saved()), len(r.site.Games()))
		want(r, "the warnings", strings.Count(r.log.String(), `"warn"`), 0)
		if slices.Max(goroutines) > 2*goroutines[0] {
			r.Errorf("goroutines by day: %v", goroutines)
		}
	})
}
