package connect4

import (
	"strings"
	"testing"
)

var spellings = map[string]string{
	"E1": "E1", " d1 ": "D1", "random": "E1", "TC4-D1": "D1", "s=10": "E1:s=10", "e1:FSL=2.5": "E1:sL=2.5",
	"D1: sL=20, s=2": "D1:s=2,sL=20", "two-bit=5": "E1:twobit=5", "E1:s=0": "E1:s=0", "E1:f11=9": "E1:f00=1,f10=1,f01=1,f11=9",
}

func TestTeamsAreRead(t *testing.T) {
	for text, want := range spellings {
		if got := mustParse(t, text).String(); got != want {
			t.Errorf("%q is read as %s, want %s", text, got, want)
		}
	}
}

func TestBadTeamsNameTheirFault(t *testing.T) {
	for text, want := range map[string]string{
		"": "want E1 or D1", "E2": "want E1 or D1", "F1:s=2": "want E1 or D1", "E1:": "unknown weight", "twobits=2": "nearest is twobit",
		"E1:s": "as in s=10", "s=-1": "from 0", "s=NaN": "from 0", "s=1,fs=2": "twice", "s=2,twobit=3": "one strategy", "s=1e9,sL=1e9": "an activity",
	} {
		if _, err := ParseTeam(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParseTeam(f *testing.F) {
	for text := range spellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if team, err := ParseTeam(text); err == nil && mustParse(t, team.String()) != team {
			t.Errorf("%q does not survive being written as %v", text, team)
		}
	})
}
