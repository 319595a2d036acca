package matchmaker

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/internal/lichess"
)

func TestTheFrozenLedger(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // whose clock starts on 1 January 2000
		m, err := New(nil, nil, nil, "testdata/v1.json")
		if err != nil {
			t.Fatal(err)
		}
		if frozen, _ := os.ReadFile("testdata/v1.json"); string(m.ledger.marshal()) != string(frozen) {
			t.Errorf("it is written back as %s", m.ledger.marshal())
		}
		s := config.Default().Lichess
		s.Matchmaking.AllowMatchmaking, s.AI.Levels, s.AI.GamesPerDay = true, []int{1}, 1
		if bots, ai := m.waits(&s); bots != 90*time.Minute || ai != 20*time.Hour {
			t.Errorf("the waits are %v for bots and %v for the AI", bots, ai)
		}
		bullet, rapid := lichess.Terms{Variant: "standard", Limit: 60}, lichess.Terms{Variant: "standard", Limit: 600}
		if l := &m.ledger; !l.spares("SlowBot", bullet) || l.spares("SlowBot", rapid) || !l.spares("busybot", rapid) {
			t.Errorf("the wrong bots are spared: %+v", l.Decliners)
		}
	})
}

func TestAForeignOrNewerLedgerIsRefused(t *testing.T) {
	for text, want := range map[string]string{"somebot,blitz\n": "not a file that lichessbot wrote", `{"version": 2}`: "newer"} {
		path := filepath.Join(t.TempDir(), "decliners")
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := New(nil, nil, nil, path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestARatingPreferenceTiltsTheDraw(t *testing.T) {
	rated := func(rating int) lichess.User {
		return lichess.User{Perfs: map[string]lichess.Perf{"bullet": {Rating: rating}}}
	}
	const draws, margin = 4000, 300 // over nine standard deviations
	for preference, want := range map[string]int{"none": draws / 2, "high": draws * 7 / 8, "low": draws / 8} {
		strong := 0
		for range draws {
			strong += drawOpponent([]lichess.User{rated(0), rated(1)}, preference, lichess.Terms{Limit: 60}).Perfs["bullet"].Rating
		}
		if strong < want-margin || strong > want+margin {
			t.Errorf("%s: the stronger bot is drawn %d times, want about %d", preference, strong, want)
		}
	}
}
