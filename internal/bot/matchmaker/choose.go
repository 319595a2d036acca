package matchmaker

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/internal/lichess"
)

func oneOf[T any](choices []T) T { return choices[rand.N(len(choices))] }

func drawOffer(rules *config.LichessMatchmaking) config.LichessOffer {
	return oneOf(append(slices.Collect(maps.Values(rules.Overrides)), rules.LichessOffer))
}

// drawTerms settles what an offer leaves to chance. A random variant is one that the bot would accept itself.
func drawTerms(offer config.LichessOffer, accepted []string) lichess.Terms {
	terms := lichess.Terms{Variant: offer.ChallengeVariant}
	if terms.Variant == "random" {
		terms.Variant = lichess.Standard
		if slices.Contains(accepted, lichess.Chess960) && (!slices.Contains(accepted, lichess.Standard) || rand.N(2) == 0) {
			terms.Variant = lichess.Chess960
		}
	}
	terms.Rated = offer.ChallengeMode == "rated" || (offer.ChallengeMode == "random" && rand.N(2) == 0)
	if clocks := len(offer.ChallengeInitialTime); rand.N(clocks+len(offer.ChallengeDays)) < clocks {
		terms.Limit, terms.Increment = oneOf(offer.ChallengeInitialTime), oneOf(offer.ChallengeIncrement)
	} else {
		terms.Days = oneOf(offer.ChallengeDays)
	}
	return terms
}

// suits reports whether a bot has a rating for the terms, earned in play, that the offer admits.
func suits(bot, me lichess.User, offer config.LichessOffer, terms lichess.Terms) bool {
	theirs, ours := bot.Perf(terms.Variant, terms.Speed()), me.Perf(terms.Variant, terms.Speed())
	switch most := offer.OpponentRatingDifference; {
	case bot.ID == me.ID || bot.Disabled || bot.TOSViolation || theirs.Games == 0:
		return false
	case offer.OpponentMinRating != nil && theirs.Rating < *offer.OpponentMinRating:
		return false
	case offer.OpponentMaxRating != nil && theirs.Rating > *offer.OpponentMaxRating:
		return false
	case most != nil && *most > 0 && ours.Rating > 0:
		return max(theirs.Rating-ours.Rating, ours.Rating-theirs.Rating) <= *most
	}
	return true
}

// drawOpponent draws evenly, or with a preference takes the best of three draws, which leaves every bot a chance.
func drawOpponent(bots []lichess.User, preference string, terms lichess.Terms) lichess.User {
	drawn := []lichess.User{oneOf(bots), oneOf(bots), oneOf(bots)}
	byRating := func(a, b lichess.User) int {
		return a.Perf(terms.Variant, terms.Speed()).Rating - b.Perf(terms.Variant, terms.Speed()).Rating
	}
	switch preference {
	case "high":
		return slices.MaxFunc(drawn, byRating)
	case "low":
		return slices.MinFunc(drawn, byRating)
	}
	return drawn[0]
}
