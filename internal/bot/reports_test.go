package bot

// The faults that operators of other bots have reported.

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/swarmchess/swarmchess/internal/standin"
)

func TestCastlingIsReadInEverySpelling(t *testing.T) {
	const italian = "e2e4 e7e5 g1f3 g8f6 f1c4 f8c5 e1g1 e8g8"
	shuffled := from("nrkbqrbn/pppppppp/8/8/8/8/PPPPPPPP/NRK2RBN w KQkq - 0 1", withBlack(visitor("Ann", 8)))
	shuffled.Variant = "chess960"
	for name, c := range map[string]struct {
		terms standin.Terms
		moves string
	}{
		"e1h1 from a position":       {from("r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1", withBlack(visitor("Ann", 8))), "e1h1"},
		"e8f8 with Black to move":    {from("4kr2/pppppppp/8/8/8/8/PPPPPPPP/4KR2 b Kk - 0 1", visitor("Ann", 8)), "e8f8"},
		"rights as file letters":     {from("4kr2/pppppppp/8/8/8/8/PPPPPPPP/4KR2 b Ff - 0 1", visitor("Ann", 8)), "e8f8"},
		"e1h1 by a rook":             {from("4k3/pppppppp/8/8/8/8/PPPPPPPP/K3R3 w - - 0 1", withBlack(visitor("Ann", 8))), "e1h1"},
		"Chess960":                   {shuffled, "c1b1"},
		"e1g1 in a standard game":    {visitor("Ann", 14), italian},
		"e1h1 in a standard one too": {withBlack(visitor("Ann", 14)), italian},
	} {
		t.Run(name, func(t *testing.T) {
			scenario(t, func(r *rig) {
				id := r.site.Start(c.terms, strings.Fields(c.moves)...)
				r.start()
				r.wantPlayedOut(id)
			})
		})
	}
}

func TestAnOfferWithAMoveDrawsNoSecondMove(t *testing.T) {
	scenario(t, func(r *rig) {
		r.DrawOrResign.OfferDrawEnabled, r.DrawOrResign.OfferDrawMoves, r.DrawOrResign.OfferDrawPieces, r.DrawOrResign.OfferDrawScore = true, 2, 32, 9000
		r.start()
		// The state with the offer comes alone, and the one with the move is late.
		r.site.Inject(standin.GameLine, standin.None, standin.None, standin.None, standin.None, standin.Shed)
		id := r.challenge(visitor("Ann", 30))
		r.wantPlayedOut(id)
		game := r.site.Game(id)
		want(r, "the plies with an offer", fmt.Sprint(game.DrawOffers), "[2 22]")
		want(r, "the moves sent", r.site.Requests("move"), len(game.Sent))
	})
}

func TestADeadEventStreamIsReopened(t *testing.T) {
	scenario(t, func(r *rig) {
		r.start()
		r.wait(10 * time.Minute)
		want(r, "the openings of a stream that is only idle", r.site.Requests("events"), 1)
		r.site.Inject(standin.EventLine, standin.Silence)
		id := r.challenge(puppet("Ann"))
		r.wait(21 * time.Second)
		r.wantAnswer(id, "accepted")
	})
}

func TestA429OnTheEventStreamCostsAMinuteAndNoGame(t *testing.T) {
	scenario(t, func(r *rig) {
		r.start()
		id := r.begin(puppet("Ann"))
		r.site.Inject("events", standin.TooMany)
		r.site.Evict()
		r.exchange(id, 3)
		r.wantPlies(id, 7)
		r.wait(56 * time.Second)
		want(r, "the openings within the minute", r.site.Requests("events"), 2)
		r.wait(3 * time.Second)
		want(r, "the openings after it", r.site.Requests("events"), 3)
	})
}

func TestARematchThatNeverStartsFreesItsSlot(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Challenge.Concurrency = 1
		r.start()
		rematch := puppet("Ann")
		rematch.NeverStarts = true
		r.wantAnswer(r.challenge(rematch), "accepted")
		next := r.challenge(puppet("Bob"))
		r.wantAnswer(next, "created")
		r.wait(15 * time.Second)
		r.wantAnswer(next, "accepted")
	})
}

func TestASlotCountsFromTheAcceptance(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Challenge.Concurrency = 1
		r.start()
		r.site.Inject(standin.EventLine, standin.None, standin.Shed) // the first game's start
		ids := []string{r.challenge(visitor("Ann", 20)), r.challenge(visitor("Bob", 4)), r.challenge(visitor("Cy", 4))}
		r.wait(10 * time.Second)
		want(r, "the games", len(r.site.Games()), 1)
		r.wantPlayedOut(ids...)
	})
}

func TestEveryGameThatStartsIsPlayedAndOurChallengesAreWithdrawnWhenFull(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Challenge.Concurrency = 1
		r.start()
		takenUp, open := r.site.OldChallenge(asBot(visitor("OldBot", 6))), r.site.OldChallenge(asBot(puppet("SlowBot")))
		r.wait(time.Second)
		r.wantAnswer(open, "created")
		r.site.Inject("cancel", standin.ServerError, standin.ServerError)
		first := r.challenge(visitor("Ann", 20))
		r.site.Settle(takenUp, "accepted")
		r.wait(0)
		r.wantPlies(takenUp, 1)
		r.wantPlayedOut(first, takenUp) // to cancel a challenge that has become a game would abort it
		r.wantAnswer(open, "canceled")
	})
}

func TestANullChallengerAndABotWithoutRatingsArePassedOver(t *testing.T) {
	online := []standin.Player{{Name: "NewBot", Title: "BOT"}, asBot(visitor("OldBot", 4)).Opponent}
	scenarioOn(t, withOnline(t, online...), func(r *rig) {
		r.Matchmaking.AllowMatchmaking = true
		r.start()
		r.wantAnswer(r.challenge(standin.Terms{Limit: 300}), "declined generic")
		r.wait(10 * time.Minute)
		want(r, "the bots challenged", r.challenged(), "OldBot")
	})
}

func TestEitherStreamEndsAGameOnce(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Challenge.Concurrency, r.PGNFileGrouping = 1, "all"
		r.start()
		id, next, last := r.challenge(puppet("Ann")), r.challenge(puppet("Bob")), r.challenge(puppet("Cy"))
		r.exchange(id, 2)
		r.site.FinishInEvents(id, "outoftime", "white")
		r.wait(5 * time.Second)
		want(r, "the result", r.tag(id, "Result")+" "+r.tag(id, "Termination"), "1-0 Time forfeit")
		r.site.Finish(id, "outoftime", "white")
		r.wait(5 * time.Second)
		r.wantAnswer(next, "accepted")
		r.wantAnswer(last, "created")
		r.wantMetrics(`games_total{outcome="win"} 1`)
		want(r, "the saved games", len(r.saved()), 1)
	})
}

func TestANoShowIsAborted(t *testing.T) {
	for _, terms := range []standin.Terms{puppet("Ann"), withBlack(puppet("Ann"))} {
		scenario(t, func(r *rig) {
			r.start()
			id := r.challenge(terms)
			r.wait(29 * time.Second)
			want(r, "the status after 29 s", r.site.Game(id).Status, "started")
			r.wait(2 * time.Second)
			want(r, "the status after 31 s", r.site.Game(id).Status, "aborted")
			want(r, "the result", r.tag(id, "Result"), "*")
		})
	}
}

func TestANoShowThatCannotBeAbortedHoldsNoSlot(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Challenge.Concurrency = 1
		r.start()
		terms := puppet("Ann")
		terms.NoAbort = true
		id, next := r.challenge(terms), r.challenge(visitor("Bob", 4))
		r.wantPlayedOut(next)
		r.exchange(id, 1)
		r.wantPlies(id, 3)
	})
}
