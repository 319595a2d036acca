package lichess

import (
	"encoding/json"
	"net/url"
	"reflect"
	"testing"
)

func TestAStatusIsReadInBothForms(t *testing.T) {
	for text, want := range map[string]struct{ over, unplayed bool }{
		`"started"`: {}, `{"id":20,"name":"started"}`: {}, `"created"`: {}, `null`: {}, `20`: {},
		`"mate"`: {over: true}, `{"name":"somethingNew"}`: {over: true}, `"aborted"`: {true, true}, `"noStart"`: {true, true},
	} {
		game := parseEvent([]byte(`{"type":"gameFinish","game":{"status":` + text + `,"gameId":"abc"}}`)).Game
		if game.Key() != "abc" || game.Status.Over() != want.over || game.Status.Unplayed() != want.unplayed {
			t.Errorf("%s: got %+v, want %+v", text, game, want)
		}
	}
}

func TestAMistypedFieldSpoilsNoOther(t *testing.T) {
	event := parseGameEvent([]byte(`{"wtime":"soon","white":7,"type":"gameState","moves":"e2e4","btime":5}`))
	if event.Type != "gameState" || event.Moves == nil || *event.Moves != "e2e4" || event.BTime != 5 {
		t.Errorf("got %+v", event)
	}
}

func FuzzEvents(f *testing.F) {
	for _, line := range []string{
		`{"type":"challenge","challenge":{"id":"a/b","challenger":null,"timeControl":{"limit":60}},"compat":{"bot":false}}`,
		`{"type":"gameStart","game":{"gameId":"abc","status":{"id":20,"name":"started"},"opponent":{"id":null}}}`,
		`{"type":"gameFull","white":{},"clock":null,"state":{"moves":"e2e4","status":"started"}}`, `{"type":"gameSt`, `[]`,
	} {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		event, inGame := parseEvent(line), parseGameEvent(line)
		if !json.Valid(line) && (event != Event{} || !reflect.DeepEqual(inGame, GameEvent{})) {
			t.Errorf("a broken line gives %+v and %+v", event, inGame)
		}
		for _, id := range []string{event.Game.Key(), event.Challenge.ID} {
			if ValidID(id) && (url.PathEscape(id) != id || id[0] == '.') {
				t.Errorf("%q is taken for safe in a path", id)
			}
		}
	})
}
