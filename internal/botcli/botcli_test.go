package botcli

import (
	"encoding/json"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/swarmchess/swarmchess/internal/bot/checkup"
	"github.com/swarmchess/swarmchess/internal/standin"
	"github.com/swarmchess/swarmchess/internal/standin/standintest"
)

// setUp hides the user's own settings, puts others in an empty working directory, and points them at a stand-in on loopback.
func setUp(t *testing.T, options standin.Options, settings string) *standin.Site {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "SWARMCHESS_") {
			t.Setenv(name, "")
		}
	}
	options.Token, options.Auditor = standintest.Token, standintest.Auditor(t)
	site := standin.New(options)
	server := httptest.NewServer(site)
	t.Cleanup(server.Close)
	t.Setenv("LICHESS_URL", server.URL)
	t.Setenv("LICHESS_BOT_TOKEN", standintest.Token)
	t.Setenv("SWARMCHESS_CONFIG", "swarmchess.yaml")
	t.Chdir(t.TempDir())
	if err := os.WriteFile("swarmchess.yaml", []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
	return site
}

func run(t *testing.T, args, input string) (stdout, stderr string, code int) {
	var out, log standintest.Log
	code = Main(t.Context(), strings.Fields(args), World{Stdin: strings.NewReader(input), Stdout: &out, Stderr: &log})
	standintest.CheckSecrecy(t, out.String()+log.String(), "lichess-games")
	return out.String(), log.String(), code
}

func TestCheckGivesEachFailureItsRemedy(t *testing.T) {
	for name, c := range map[string]struct {
		site     standin.Options
		settings string
		spoil    func(*testing.T, *standin.Site)
		// want is the one finding that does not pass, and remedy a part of its remedy.
		want, remedy string
	}{
		"all is well":    {},
		"no token":       {spoil: func(t *testing.T, _ *standin.Site) { t.Setenv("LICHESS_BOT_TOKEN", "") }, want: "token failed", remedy: "LICHESS_BOT_TOKEN"},
		"revoked":        {spoil: func(_ *testing.T, s *standin.Site) { s.Revoke() }, want: "token failed", remedy: "create a token"},
		"no site":        {spoil: func(_ *testing.T, s *standin.Site) { s.Inject("account", standin.PortalPage) }, want: "site failed", remedy: "LICHESS_URL"},
		"429":            {spoil: func(_ *testing.T, s *standin.Site) { s.Inject("account", standin.TooMany) }, want: "site failed", remedy: "wait a minute"},
		"no scope":       {site: standin.Options{Scopes: "email:read"}, want: "scopes failed", remedy: "bot:play"},
		"expiring":       {site: standin.Options{Expires: time.Now().Add(time.Hour)}, want: "scopes warning", remedy: "create a token"},
		"not upgraded":   {site: standin.Options{Human: true}, want: "account failed", remedy: "lichessbot upgrade"},
		"has played":     {site: standin.Options{Human: true, GamesPlayed: 1}, want: "account failed", remedy: "new account"},
		"a bad key":      {settings: "lichess: {abort: 3}", want: "settings failed", remedy: "mend"},
		"a bad genome":   {settings: "genome: absent.yaml", want: "genomes failed", remedy: "paper-base"},
		"a bad place":    {settings: "lichess: {pgn_directory: swarmchess.yaml/games}", want: "games failed", remedy: "pgn_directory"},
		"a bad monitor":  {settings: "lichess: {monitor: here}", want: "monitor failed", remedy: "lichess.monitor"},
		"weak and rated": {settings: "genome: random", want: "fair play warning", remedy: "casual"},
		"weak and asking for rated": {
			settings: "genome: random\nlichess: {challenge: {modes: casual}, matchmaking: {allow_matchmaking: yes, challenge_mode: random}}",
			want:     "fair play warning", remedy: "challenge_mode",
		},
	} {
		t.Run(name, func(t *testing.T) {
			site := setUp(t, c.site, c.settings)
			if t.Setenv("SWARMCHESS_GENOME", map[bool]string{false: "paper-base"}[strings.HasPrefix(c.settings, "genome")]); c.spoil != nil {
				c.spoil(t, site)
			}
			stdout, _, code := run(t, "check --json", "")
			var result struct {
				Ready  bool
				Checks []checkup.Finding
			}
			if err := json.Unmarshal([]byte(stdout), &result); err != nil {
				t.Fatal(err)
			}
			var got, remedy string
			for _, f := range result.Checks {
				if f.Verdict != checkup.Passed {
					got, remedy = got+f.Subject+" "+f.Verdict, f.Remedy
				}
			}
			ready := !strings.HasSuffix(c.want, "failed")
			if got != c.want || !strings.Contains(remedy, c.remedy) || result.Ready != ready || (code == 0) != ready || site.Requests("events") > 0 {
				t.Errorf("exit %d with %s", code, stdout)
			}
		})
	}
}

func TestUpgradeAsksFirst(t *testing.T) {
	for _, c := range []struct {
		site              standin.Options
		args, input, want string
		code, upgrades    int
	}{
		{standin.Options{Human: true}, "upgrade", "Yes\r\n", "is now a BOT", 0, 1},
		{standin.Options{Human: true}, "upgrade --yes", "", "is now a BOT", 0, 1},
		{standin.Options{Human: true}, "upgrade", "no\n", "irreversible", 1, 0},
		{standin.Options{Human: true}, "upgrade", "", "nothing was changed", 1, 0},
		{standin.Options{Human: true, GamesPlayed: 2}, "upgrade --yes", "", "register a new account", 1, 0},
		{standin.Options{Human: true, Scopes: "email:read"}, "upgrade --yes", "", "the scope bot:play", 1, 1},
		{standin.Options{}, "upgrade", "", "already", 0, 0},
	} {
		site := setUp(t, c.site, "")
		if stdout, stderr, code := run(t, c.args, c.input); code != c.code || !strings.Contains(stdout+stderr, c.want) || site.Requests("upgrade") != c.upgrades {
			t.Errorf("%+v: exit %d after %d upgrades, with %s%s", c, code, site.Requests("upgrade"), stdout, stderr)
		}
	}
}

func TestTheCommandLine(t *testing.T) {
	for _, c := range []struct {
		args, settings, want string
		code                 int
	}{
		{"--version", "", "Swarmchess", 0},
		{"--help", "", "LICHESS_BOT_TOKEN", 0},
		{"check --genome paper-base", "", "Ready to play", 0},
		{"stats", "", "No games yet", 0},
		{"stats --json", "", `"rows": []`, 0},
		{"stats absent.pgn", "", "absent.pgn", 1},
		{"--genome absent.yaml", "", "absent.yaml", 1},
		{"run --genome random --monitor here", "", "want a port", 1},
		{"chek", "", "check", 2},
		{"--log-format xml", "", "console, json", 2},
		{"demo --games 0", "", "want 1 to", 2},
		// A token in the wrong place is quoted by the error.
		{standintest.Token, "", "[token]", 2},
		{"run", "lichess: {log_level: lip_abcdefgh12345678}", `"[token]"`, 1},
	} {
		setUp(t, standin.Options{}, c.settings)
		stdout, stderr, code := run(t, c.args, "")
		if said := map[bool]string{true: stdout, false: stderr}[code == 0]; code != c.code || !strings.Contains(said, c.want) {
			t.Errorf("%+v: exit %d with %s%s", c, code, stdout, stderr)
		}
	}
}

func TestTheDemoPlaysWithoutTheUsersAccount(t *testing.T) {
	site := setUp(t, standin.Options{}, "genome: paper-base\nlichess: {challenge: {only_bot: true}}")
	stdout, stderr, code := run(t, "demo --out games --log-format json", "")
	for _, want := range []string{"SwarmBot - Visitor", "chess960", "fromPosition", "SwarmBot: Hello Visitor!", "declined, with the reason variant"} {
		if code != 0 || !strings.Contains(stdout, want) {
			t.Fatalf("exit %d, and no %q in %s%s", code, want, stdout, stderr)
		}
	}
	for line := range strings.Lines(stderr) {
		if !json.Valid([]byte(line)) {
			t.Errorf("the log has %q", line)
		}
	}
	if games, _ := filepath.Glob("games/*.pgn"); len(games) != 3 || site.Requests("account") > 0 {
		t.Errorf("the games are %q, after %d log-ins at the user's site", games, site.Requests("account"))
	}
	if stats, _, code := run(t, "stats games", ""); code != 0 || !strings.Contains(stats, "paper-base  human    2") || !strings.Contains(stdout, stats) {
		t.Errorf("exit %d with %s", code, stats)
	}
}
