package connect4

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/swarmchess/swarmchess/internal/nearest"
)

// A Procedure is how a team turns its members' chances into moves.
type Procedure uint8

// The paper's two types of player.
const (
	E1 Procedure = iota // one move expected: each member drops with its own chance
	D1                  // definitely one: a single member is drawn
)

func (p Procedure) String() string { return [...]string{"E1", "D1"}[p] }

// A member's reading has a bit for each sensor that sees its own colour on top of a column.
const (
	ownColumn  = 1 // the sensor s
	leftColumn = 2 // the sensor sL
	bothSeen   = ownColumn | leftColumn
)

const (
	maxWeight    = 1e12
	twoBitWeight = 100
)

// A Team is a procedure, and the activity of a member at each reading of its sensors.
type Team struct {
	Procedure Procedure
	activity  [4]float64
}

// Random returns a team that senses nothing.
func Random(p Procedure) Team { return Team{p, [4]float64{1, 1, 1, 1}} }

// Sensors returns an E1 team whose activity is multiplied by fs on a column that
// its colour tops, and by fsL to the right of one. A weight of 1 leaves a sensor out.
func Sensors(fs, fsL float64) Team { return Team{E1, [4]float64{1, fs, fsL, fs * fsL}} }

// TwoBit returns an E1 team whose activity is w when one sensor fires, and 100 when both do.
func TwoBit(w float64) Team { return Team{E1, [4]float64{1, w, w, twoBitWeight}} }

func (t Team) validate() error {
	for _, a := range t.activity {
		if !(a >= 0 && a <= maxWeight) {
			return fmt.Errorf("an activity is %v, want 0 to %v", a, maxWeight)
		}
	}
	return nil
}

// String returns the team as [ParseTeam] reads it.
func (t Team) String() string {
	fs, fsL := t.activity[ownColumn], t.activity[leftColumn]
	switch t.activity {
	case Random(E1).activity:
		return t.Procedure.String()
	case Sensors(fs, 1).activity:
		return fmt.Sprintf("%v:s=%v", t.Procedure, fs)
	case Sensors(1, fsL).activity:
		return fmt.Sprintf("%v:sL=%v", t.Procedure, fsL)
	case Sensors(fs, fsL).activity:
		return fmt.Sprintf("%v:s=%v,sL=%v", t.Procedure, fs, fsL)
	case TwoBit(fs).activity:
		return fmt.Sprintf("%v:twobit=%v", t.Procedure, fs)
	}
	return fmt.Sprintf("%v:f00=%v,f10=%v,f01=%v,f11=%v", t.Procedure, t.activity[0], fs, fsL, t.activity[bothSeen])
}

// MarshalText writes the team as String does.
func (t Team) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// UnmarshalText reads the team as ParseTeam does.
func (t *Team) UnmarshalText(text []byte) (err error) {
	*t, err = ParseTeam(string(text))
	return err
}

var (
	procedures  = map[string]Procedure{"e1": E1, "d1": D1, "tc4-e1": E1, "tc4-d1": D1, "random": E1}
	weightNames = []string{"s", "sL", "twobit", "f00", "f10", "f01", "f11"}
	paperNames  = map[string]string{"fs": "s", "fsl": "sl", "two-bit": "twobit", "w": "twobit"}
	tableCells  = map[string]int{"f00": 0, "f10": ownColumn, "f01": leftColumn, "f11": bothSeen}
)

// ParseTeam reads a procedure, weights, or both: "D1", "s=10", "E1:s=2,sL=20",
// "twobit=5" or "D1:f00=0,f11=9". Letter case does not matter.
func ParseTeam(text string) (Team, error) {
	head, list, hasList := strings.Cut(strings.ToLower(text), ":")
	procedure, named := procedures[strings.TrimSpace(head)]
	switch {
	case named && !hasList:
		return Random(procedure), nil
	case !named && (hasList || !strings.Contains(head, "=")):
		return Team{}, errors.New("want E1 or D1, with any weights after a colon, as in E1:s=10,sL=2 or D1:twobit=5")
	case !named:
		list = head
	}
	weights, err := parseWeights(list)
	if err != nil {
		return Team{}, err
	}
	team, err := teamOf(weights)
	team.Procedure = procedure
	return team, errors.Join(err, team.validate())
}

func parseWeights(list string) (map[string]float64, error) {
	weights := map[string]float64{}
	for item := range strings.SplitSeq(list, ",") {
		name, value, _ := strings.Cut(item, "=")
		name = strings.TrimSpace(name)
		if ours, ok := paperNames[name]; ok {
			name = ours
		}
		known := nearest.Name(name, weightNames)
		if strings.ToLower(known) != name {
			return nil, fmt.Errorf("unknown weight %q (the nearest is %s): want %s", name, known, strings.Join(weightNames, ", "))
		}
		weight, err := strconv.ParseFloat(strings.TrimSpace(value), 64)
		if err != nil || !(weight >= 0 && weight <= maxWeight) {
			return nil, fmt.Errorf("%s is %q, want a number from 0 to %v, as in %[1]s=10", known, value, maxWeight)
		}
		if _, twice := weights[name]; twice {
			return nil, fmt.Errorf("%s is given twice", known)
		}
		weights[name] = weight
	}
	return weights, nil
}

// teamOf builds the one strategy that all the weights belong to.
func teamOf(weights map[string]float64) (Team, error) {
	only := func(names ...string) bool {
		for name := range weights {
			if !slices.Contains(names, name) {
				return false
			}
		}
		return true
	}
	weight := func(name string) float64 {
		if w, ok := weights[name]; ok {
			return w
		}
		return 1
	}
	switch {
	case only("s", "sl"):
		return Sensors(weight("s"), weight("sl")), nil
	case only("twobit"):
		return TwoBit(weight("twobit")), nil
	case only(slices.Collect(maps.Keys(tableCells))...):
		var team Team
		for name, reading := range tableCells {
			team.activity[reading] = weight(name)
		}
		return team, nil
	}
	return Team{}, errors.New("a team has one strategy: s and sL, or twobit, or the table f00, f10, f01 and f11")
}
