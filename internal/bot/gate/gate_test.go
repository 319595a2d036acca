package gate

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/internal/lichess"
	"github.com/swarmchess/swarmchess/internal/standin/standintest"
)

type (
	rules     = config.LichessChallenge
	challenge = lichess.Challenge
)

func blitzFromAnn() challenge {
	c := challenge{Challenger: lichess.Player{ID: "ann", Name: "Ann", Rating: 1600}, Speed: "blitz"}
	c.TimeControl.Type, c.TimeControl.Limit, c.TimeControl.Increment = "clock", 180, 2
	return c
}

func byPost(c *challenge, kind string, days int) {
	c.Speed, c.TimeControl.Type, c.TimeControl.DaysPerTurn, c.TimeControl.Limit, c.TimeControl.Increment = "correspondence", kind, days, 0, 0
}

func TestJudge(t *testing.T) {
	const ending = "4k3/8/8/8/8/8/4P3/4K3 b - - 0 1"
	for name, test := range map[string]struct {
		set  func(*rules, *challenge)
		want lichess.Reason
	}{
		"the defaults":        {func(*rules, *challenge) {}, ""},
		"nobody":              {func(_ *rules, c *challenge) { c.Challenger = lichess.Player{} }, "generic"},
		"blocked":             {func(r *rules, _ *challenge) { r.BlockList = []string{"ANN"} }, "generic"},
		"allowed":             {func(r *rules, _ *challenge) { r.AllowList = []string{"bob", "ANN"} }, ""},
		"not allowed":         {func(r *rules, _ *challenge) { r.AllowList = []string{"bob"} }, "generic"},
		"a bot":               {func(r *rules, c *challenge) { r.AcceptBot, c.Challenger.Title = false, "BOT" }, "noBot"},
		"a human":             {func(r *rules, _ *challenge) { r.OnlyBot = true }, "onlyBot"},
		"too weak":            {func(r *rules, _ *challenge) { r.MinRating = 1601 }, "generic"},
		"too strong":          {func(r *rules, _ *challenge) { r.MaxRating = 1599 }, "generic"},
		"just within ratings": {func(r *rules, _ *challenge) { r.MinRating, r.MaxRating, r.RatingDifference = 1600, 1600, 100 }, ""},
		"too far from us":     {func(r *rules, _ *challenge) { r.RatingDifference = 99 }, "generic"},
		"Chess960":            {func(_ *rules, c *challenge) { c.Variant.Key = "chess960" }, ""},
		"atomic":              {func(_ *rules, c *challenge) { c.Variant.Key = "atomic" }, "variant"},
		"only standard":       {func(r *rules, c *challenge) { r.Variants, c.Variant.Key = []string{"standard"}, "chess960" }, "standard"},
		"a position":          {func(_ *rules, c *challenge) { c.Variant.Key, c.InitialFEN = "fromPosition", ending }, ""},
		"a hidden position":   {func(r *rules, c *challenge) { r.Variants, c.InitialFEN = []string{"standard"}, ending }, "standard"},
		"no king":             {func(_ *rules, c *challenge) { c.InitialFEN = strings.Replace(ending, "4k3", "8", 1) }, "variant"},
		"a faster speed":      {func(r *rules, _ *challenge) { r.TimeControls = []string{"rapid"} }, "tooFast"},
		"a slower speed":      {func(r *rules, _ *challenge) { r.TimeControls = []string{"bullet"} }, "tooSlow"},
		"a speed between":     {func(r *rules, _ *challenge) { r.TimeControls = []string{"bullet", "rapid"} }, "timeControl"},
		"a short base":        {func(r *rules, _ *challenge) { r.MinBase = 181 }, "tooFast"},
		"a long base":         {func(r *rules, _ *challenge) { r.MaxBase = 179 }, "tooSlow"},
		"a short increment":   {func(r *rules, _ *challenge) { r.MinIncrement = 3 }, "tooFast"},
		"a long increment":    {func(r *rules, _ *challenge) { r.MaxIncrement = 1 }, "tooSlow"},
		"a bot's bare bullet": {func(r *rules, c *challenge) {
			r.BulletRequiresIncrement, c.Challenger.Title, c.Speed, c.TimeControl.Increment = true, "BOT", "bullet", 0
		}, "tooFast"},
		"few days":           {func(r *rules, c *challenge) { r.MinDays = 3; byPost(c, "correspondence", 2) }, "tooFast"},
		"many days":          {func(r *rules, c *challenge) { r.MaxDays = 3; byPost(c, "correspondence", 5) }, "tooSlow"},
		"no clock":           {func(_ *rules, c *challenge) { byPost(c, "unlimited", 0) }, "tooSlow"},
		"no clock, no limit": {func(r *rules, c *challenge) { r.MaxDays = 0; byPost(c, "unlimited", 0) }, ""},
		"rated":              {func(r *rules, c *challenge) { r.Modes, c.Rated = []string{"casual"}, true }, "casual"},
		"casual":             {func(r *rules, _ *challenge) { r.Modes = []string{"rated"} }, "rated"},
		"not for the API":    {func(_ *rules, c *challenge) { c.Unplayable = true }, "generic"},
	} {
		r, c := config.Default().Lichess.Challenge, blitzFromAnn()
		test.set(&r, &c)
		gate := Gate{Rules: &r, Me: lichess.User{Perfs: map[string]lichess.Perf{"blitz": {Rating: 1500}}}, Lists: &Lists{}}
		if got := gate.Judge(c); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestSort(t *testing.T) {
	for settings, want := range map[[2]string]string{
		{"first", "none"}: "abcd", {"first", "human"}: "acdb", {"first", "bot"}: "bacd", {"best", "none"}: "bcda", {"best", "human"}: "cdab",
	} {
		queue := []challenge{
			{ID: "a", Challenger: lichess.Player{Rating: 1000}}, {ID: "b", Challenger: lichess.Player{Rating: 2000, Title: "BOT"}},
			{ID: "c", Challenger: lichess.Player{Rating: 1400}, Rated: true}, {ID: "d", Challenger: lichess.Player{Rating: 1500}},
		}
		Gate{Rules: &rules{SortBy: settings[0], Preference: settings[1]}}.Sort(queue)
		if got := queue[0].ID + queue[1].ID + queue[2].ID + queue[3].ID; got != want {
			t.Errorf("%v: got %s, want %s", settings, got, want)
		}
	}
}

func TestAListReadsHoweverItIsSaved(t *testing.T) {
	for text, fault := range map[string]string{
		"bob\nann\n": "", "\ufeffAnn\r\n\r\nBob": "", "# rude\n  @Ann  # since May\n": "", "bob\rann\r": "", "\xff\xfea\x00n\x00n\x00": "",
		"<html>\nann\n": "web page", strings.Repeat("ann\n", maxListBytes/4+1): "limit",
	} {
		network, urls := standintest.NewNetwork(t), []string{standintest.URL}
		network.Serve(standintest.Host, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, text) }))
		lists := NewLists(network.Dial)
		err := lists.Refresh(t.Context(), urls)
		if (err == nil) != (fault == "") || (err != nil && !strings.Contains(err.Error(), fault)) || lists.Has(urls, "ANN") != (fault == "") || lists.Has(urls, "rude") {
			t.Errorf("%.30q: got %.9v with the error %v", text, lists.names, err)
		}
	}
}
