// Package gate decides which challenges the bot's settings admit, and which of them goes first.
package gate

import (
	"cmp"
	"slices"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/lichess"
)

// A Gate judges challenges by themselves, without regard to how busy the bot is.
type Gate struct {
	Rules *config.LichessChallenge
	// Me has the ratings that the rules' RatingDifference is measured from.
	Me    lichess.User
	Lists *Lists
}

// Judge returns the reason to decline a challenge, or "" if it is welcome.
func (g Gate) Judge(c lichess.Challenge) lichess.Reason {
	// The person comes first, so that nobody is told to change terms in vain.
	return cmp.Or(g.person(c), g.variant(c), g.clock(c), g.mode(c))
}

func (g Gate) person(c lichess.Challenge) lichess.Reason {
	rules, who := g.Rules, c.Challenger
	switch {
	case who.ID == "" && who.Name == "":
		return lichess.Generic
	case slices.ContainsFunc(rules.BlockList, who.Is) || g.Lists.Has(rules.OnlineBlockList, cmp.Or(who.ID, who.Name)):
		return lichess.Generic
	case len(rules.AllowList) > 0 && !slices.ContainsFunc(rules.AllowList, who.Is):
		return lichess.Generic
	case who.IsBot() && !rules.AcceptBot:
		return lichess.NoBot
	case !who.IsBot() && rules.OnlyBot:
		return lichess.OnlyBot
	case who.Rating > 0 && (who.Rating < rules.MinRating || who.Rating > rules.MaxRating):
		return lichess.Generic
	}
	ours := g.Me.Perf(c.Variant.Name(), c.Speed).Rating
	if rules.RatingDifference > 0 && who.Rating > 0 && ours > 0 && max(who.Rating-ours, ours-who.Rating) > rules.RatingDifference {
		return lichess.Generic
	}
	return ""
}

func (g Gate) variant(c lichess.Challenge) lichess.Reason {
	variant, fen := c.Variant.Name(), c.InitialFEN
	if fen == "" || fen == "startpos" {
		fen = board.StartFEN
	}
	if variant == lichess.Standard && fen != board.StartFEN {
		variant = lichess.FromPosition
	}
	_, err := board.ParseFEN(fen)
	switch {
	case !slices.Contains(g.Rules.Variants, variant) && slices.Equal(g.Rules.Variants, []string{lichess.Standard}):
		return lichess.OnlyStandard
	case !slices.Contains(g.Rules.Variants, variant) || err != nil:
		return lichess.OtherVariant
	}
	return ""
}

var speeds = []string{lichess.UltraBullet, lichess.Bullet, "blitz", "rapid", "classical", lichess.Correspondence}

func (g Gate) clock(c lichess.Challenge) lichess.Reason {
	rules, control := g.Rules, c.TimeControl
	switch {
	case !slices.Contains(rules.TimeControls, c.Speed):
		return g.speed(c.Speed)
	case c.Unplayable:
		return lichess.Generic
	case control.Type == "unlimited":
		return tooFastOrSlow(false, rules.MaxDays > 0)
	case control.DaysPerTurn > 0:
		return tooFastOrSlow(control.DaysPerTurn < rules.MinDays, rules.MaxDays > 0 && control.DaysPerTurn > rules.MaxDays)
	case control.Limit == 0 && control.Increment == 0:
		return lichess.TimeControl
	}
	needsIncrement := rules.BulletRequiresIncrement && c.Challenger.IsBot() && c.Speed == lichess.Bullet && control.Increment == 0
	return tooFastOrSlow(control.Limit < rules.MinBase || control.Increment < rules.MinIncrement || needsIncrement,
		control.Limit > rules.MaxBase || control.Increment > rules.MaxIncrement)
}

// speed says which way a challenger should go from a speed that we do not play.
func (g Gate) speed(speed string) lichess.Reason {
	at := slices.Index(speeds, speed)
	played := func(speed string) bool { return slices.Contains(g.Rules.TimeControls, speed) }
	if at < 0 {
		return lichess.TimeControl
	}
	return cmp.Or(tooFastOrSlow(slices.ContainsFunc(speeds[at:], played), slices.ContainsFunc(speeds[:at], played)), lichess.TimeControl)
}

func tooFastOrSlow(fast, slow bool) lichess.Reason {
	switch {
	case fast && slow:
		return lichess.TimeControl
	case fast:
		return lichess.TooFast
	case slow:
		return lichess.TooSlow
	}
	return ""
}

func (g Gate) mode(c lichess.Challenge) lichess.Reason {
	switch {
	case len(g.Rules.Modes) == 0:
		return lichess.Generic
	case c.Rated && !slices.Contains(g.Rules.Modes, "rated"):
		return lichess.WantCasual
	case !c.Rated && !slices.Contains(g.Rules.Modes, "casual"):
		return lichess.WantRated
	}
	return ""
}

// Sort puts a queue, which is in order of arrival, in the order of acceptance.
func (g Gate) Sort(queue []lichess.Challenge) {
	slices.SortStableFunc(queue, func(a, b lichess.Challenge) int { return g.merit(b) - g.merit(a) })
}

func (g Gate) merit(c lichess.Challenge) int {
	const preferred, ratedOrTitled = 1 << 20, 200
	merit := 0
	if g.Rules.Preference != "none" && c.Challenger.IsBot() == (g.Rules.Preference == "bot") {
		merit += preferred
	}
	if g.Rules.SortBy == "best" {
		merit += c.Challenger.Rating
		if c.Rated {
			merit += ratedOrTitled
		}
		if c.Challenger.Title != "" && !c.Challenger.IsBot() {
			merit += ratedOrTitled
		}
	}
	return merit
}
