package config

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
)

func TestTheBotsExampleHasEveryKeyAtItsDefault(t *testing.T) {
	example, err := os.ReadFile("../deploy/swarmchess.example.yaml")
	if err != nil {
		t.Fatal(err)
	}
	dir := isolateSettings(t)
	got := mustLoadSettings(t, saveSettings(t, dir, string(example)))
	if !reflect.DeepEqual(got.Lichess, Default().Lichess) || got.Genome != Default().Genome {
		t.Errorf("got %+v,\nwant %+v", got.Lichess, Default().Lichess)
	}
	for _, key := range keysOf(settingsOf(reflect.ValueOf(&got.Lichess).Elem(), "")) {
		if !strings.Contains(string(example), " "+key[strings.LastIndexByte(key, '.')+1:]+":") {
			t.Errorf("the example lacks %s", key)
		}
	}

	uncommented := strings.NewReplacer("# bullet:", "bullet:", "# - {", "- {", "# quick960:", "quick960:").Replace(string(example))
	l := mustLoadSettings(t, saveSettings(t, dir, uncommented)).Lichess
	if len(l.Genomes.BySpeed) != 1 || len(l.Genomes.ByRating) != 1 || len(l.Matchmaking.Overrides) != 1 {
		t.Errorf("the suggestions give %+v and %+v", l.Genomes, l.Matchmaking.Overrides)
	}
}

func TestTheBotsSettingsAreTidied(t *testing.T) {
	l := mustLoadSettings(t, saveSettings(t, isolateSettings(t), `
lichess:
  token: " abc "
  challenge: {variants: "Standard, FROMPOSITION"}
  genomes: {by_rating: [{below: 1200, genome: paper-base}, {below: 800, genome: Random}]}
  matchmaking:
    challenge_mode: Rated
    overrides: {slow: {challenge_days: [3]}, quick: {challenge_initial_time: [60], challenge_mode: casual}}`)).Lichess
	offer := func(name string) string {
		o := l.Matchmaking.Overrides[name]
		return fmt.Sprint(o.ChallengeMode, o.ChallengeInitialTime, o.ChallengeIncrement, o.ChallengeDays)
	}
	for _, c := range [][2]string{
		{l.Token, "abc"},
		{fmt.Sprint(l.Challenge.Variants), "[standard fromPosition]"},
		{fmt.Sprint(l.Genomes.ByRating), "[{800 random} {1200 paper-base}]"},
		{offer("slow"), "rated[] [2] [3]"},
		{offer("quick"), "casual[60] [2] []"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestABadSettingOfTheBotNamesItsCause(t *testing.T) {
	dir := isolateSettings(t)
	for text, want := range map[string]string{
		"challenge: {variants: [atomic]}":                                     `lichess.challenge.variants has "atomic", want one of standard, chess960`,
		"challenge: {min_base: 600, max_base: 60}":                            "min_base is 600, which is more than max_base",
		"challenge: {concurrency: 0}":                                         "want 1 to",
		"challenge: {only_bot: yes, accept_bot: no}":                          "leaves nobody to play",
		"challenge: {online_block_list: [list.txt]}":                          "want a URL",
		"genomes: {by_speed: {fast: random}}":                                 `by_speed has "fast"`,
		"genomes: {by_rating: [{below: 900}]}":                                "needs `below` and `genome`",
		"matchmaking: {challenge_initial_time: [100]}":                        "a multiple of 60",
		"matchmaking: {challenge_initial_time: 15, challenge_increment: [0]}": "UltraBullet",
		"matchmaking: {overrides: {x: {challenge_days: [4]}}}":                "overrides.x.challenge_days has 4",
		"ai: {levels: [9]}":                                                   "want 1 to 8",
		"pgn_directory: ''":                                                   "every game is saved",
	} {
		if _, err := Load(saveSettings(t, dir, "lichess:\n  "+text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
