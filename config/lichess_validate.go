package config

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
)

func lichessVariants() []string { return []string{"standard", "chess960", "fromPosition"} }

func lichessSpeeds() []string {
	return []string{"bullet", "blitz", "rapid", "classical", "correspondence"}
}

// validate reports every fault at once, and gives each word its proper letter case.
func (l *Lichess) validate() error {
	var f lichessFaults
	l.Token, l.URL = strings.TrimSpace(l.Token), strings.TrimSpace(l.URL)
	f.require(l.PGNDirectory != "", "pgn_directory is empty: every game is saved, so name a directory")
	f.word("pgn_file_grouping", &l.PGNFileGrouping, "game", "opponent", "all")
	f.word("log_format", &l.LogFormat, "console", "json")
	f.word("log_level", &l.LogLevel, "debug", "info", "warn", "error")
	l.Genomes.validate(&f)
	l.Challenge.validate(&f)
	l.Matchmaking.validate(&f)
	f.clock("ai.initial_time", []int{l.AI.InitialTime}, []int{l.AI.Increment})
	return errors.Join(f...)
}

func (g *LichessGenomes) validate(f *lichessFaults) {
	for _, speed := range slices.Sorted(maps.Keys(g.BySpeed)) {
		f.word("genomes.by_speed", &speed, lichessSpeeds()...)
	}
	slices.SortStableFunc(g.ByRating, func(a, b LichessRatingBand) int { return a.Below - b.Below })
	for i, band := range g.ByRating {
		f.require(band.Below > 0 && band.Genome != "", "genomes.by_rating: each entry needs `below` and `genome`")
		f.require(i == 0 || g.ByRating[i-1].Below != band.Below, "genomes.by_rating has two entries below %d", band.Below)
	}
}

func (c *LichessChallenge) validate(f *lichessFaults) {
	f.word("challenge.sort_by", &c.SortBy, "first", "best")
	f.word("challenge.preference", &c.Preference, "none", "human", "bot")
	f.words("challenge.variants", c.Variants, lichessVariants()...)
	f.words("challenge.time_controls", c.TimeControls, lichessSpeeds()...)
	f.words("challenge.modes", c.Modes, "casual", "rated")
	f.ordered("challenge.min_base", c.MinBase, "max_base", c.MaxBase)
	f.ordered("challenge.min_increment", c.MinIncrement, "max_increment", c.MaxIncrement)
	f.ordered("challenge.min_days", c.MinDays, "max_days", cmp.Or(c.MaxDays, c.MinDays))
	f.ordered("challenge.min_rating", c.MinRating, "max_rating", c.MaxRating)
	f.ordered("challenge.games_reserved_for_humans", c.GamesReservedForHumans, "concurrency", c.Concurrency)
	f.require(c.AcceptBot || !c.OnlyBot, "challenge.only_bot is on and accept_bot is off, which leaves nobody to play")
	f.urls("challenge.online_block_list", c.OnlineBlockList)
}

func (m *LichessMatchmaking) validate(f *lichessFaults) {
	f.word("matchmaking.challenge_filter", &m.ChallengeFilter, "none", "coarse", "fine")
	f.urls("matchmaking.online_block_list", m.OnlineBlockList)
	m.LichessOffer.validate(f, "matchmaking.")
	if len(*f) > 0 {
		return // the overrides would repeat the main offer's faults
	}
	for _, name := range slices.Sorted(maps.Keys(m.Overrides)) {
		offer := m.Overrides[name].over(m.LichessOffer)
		offer.validate(f, "matchmaking.overrides."+name+".")
		m.Overrides[name] = offer
	}
}

// over fills in what an override leaves out. One that gives only days, or only a clock, plays only that.
func (o LichessOffer) over(main LichessOffer) LichessOffer {
	hasClock, hasDays := o.ChallengeInitialTime != nil || o.ChallengeIncrement != nil, o.ChallengeDays != nil
	if o.ChallengeInitialTime == nil && (hasClock || !hasDays) {
		o.ChallengeInitialTime = main.ChallengeInitialTime
	}
	if o.ChallengeIncrement == nil {
		o.ChallengeIncrement = main.ChallengeIncrement
	}
	if !hasClock && !hasDays {
		o.ChallengeDays = main.ChallengeDays
	}
	o.ChallengeVariant, o.ChallengeMode = cmp.Or(o.ChallengeVariant, main.ChallengeVariant), cmp.Or(o.ChallengeMode, main.ChallengeMode)
	o.OpponentMinRating, o.OpponentMaxRating = cmp.Or(o.OpponentMinRating, main.OpponentMinRating), cmp.Or(o.OpponentMaxRating, main.OpponentMaxRating)
	o.OpponentRatingDifference = cmp.Or(o.OpponentRatingDifference, main.OpponentRatingDifference)
	o.RatingPreference = cmp.Or(o.RatingPreference, main.RatingPreference)
	return o
}

func (o *LichessOffer) validate(f *lichessFaults, prefix string) {
	f.word(prefix+"challenge_variant", &o.ChallengeVariant, "standard", "chess960", "random")
	f.word(prefix+"challenge_mode", &o.ChallengeMode, "casual", "rated", "random")
	f.word(prefix+"rating_preference", &o.RatingPreference, "none", "high", "low")
	f.require(len(o.ChallengeInitialTime)+len(o.ChallengeDays) > 0, "%schallenge_initial_time and challenge_days are both empty", prefix)
	if len(o.ChallengeIncrement) == 0 {
		o.ChallengeIncrement = []int{0}
	}
	f.clock(prefix+"challenge_initial_time", o.ChallengeInitialTime, o.ChallengeIncrement)
	for _, days := range o.ChallengeDays {
		f.require(slices.Contains([]int{1, 2, 3, 5, 7, 10, 14}, days), "%schallenge_days has %d, want 1, 2, 3, 5, 7, 10 or 14", prefix, days)
	}
	if o.OpponentMinRating != nil && o.OpponentMaxRating != nil {
		f.ordered(prefix+"opponent_min_rating", *o.OpponentMinRating, "opponent_max_rating", *o.OpponentMaxRating)
	}
}

// lichessFaults gathers what is wrong under the key lichess.
type lichessFaults []error

func (f *lichessFaults) require(ok bool, format string, args ...any) {
	if !ok {
		*f = append(*f, fmt.Errorf("lichess."+format, args...))
	}
}

func (f *lichessFaults) word(key string, word *string, choices ...string) {
	at := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, strings.TrimSpace(*word)) })
	f.require(at >= 0, "%s has %.40q, want one of %s", key, *word, strings.Join(choices, ", "))
	if at >= 0 {
		*word = choices[at]
	}
}

func (f *lichessFaults) words(key string, words []string, choices ...string) {
	for i := range words {
		f.word(key, &words[i], choices...)
	}
}

func (f *lichessFaults) ordered(lowKey string, low int, highKey string, high int) {
	f.require(low <= high, "%s is %d, which is more than %s, %d", lowKey, low, highKey, high)
}

func (f *lichessFaults) urls(key string, addresses []string) {
	for _, address := range addresses {
		u, err := url.Parse(address)
		f.require(err == nil && u.Host != "" && (u.Scheme == "https" || u.Scheme == "http"), "%s has %.60q, want a URL that begins with https://", key, address)
	}
}

// clock holds every pair to what the site lets a bot propose.
func (f *lichessFaults) clock(key string, initials, increments []int) {
	for _, initial := range initials {
		f.require(initial%60 == 0 || slices.Contains([]int{15, 30, 45, 90}, initial), "%s has %d, want seconds: 15, 30, 45, 90 or a multiple of 60", key, initial)
		f.require(initial+40*slices.Min(increments) >= 30, "%s has %d, which with an increment of %d is UltraBullet, closed to bots", key, initial, slices.Min(increments))
	}
}
