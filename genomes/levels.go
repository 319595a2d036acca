package genomes

import "strings"

// A Level is the default genome, weakened to a measured strength.
type Level struct {
	// Name is what Shipped and Load know it by.
	Name string
	// Elo is its rating on the ladder's scale, which docs/strength.md describes.
	Elo int

	whim float64
}

// The ratings are measured: see docs/strength.md.
var levels = []Level{
	{"level-1", 390, 140},
	{"level-2", 650, 105},
	{"level-3", 880, 82},
	{"level-4", 1100, 62},
	{"level-5", 1300, 44},
	{"level-6", 1600, 25},
	{"level-7", 1790, 0},
}

// Levels returns the levels, weakest first. The last plays at full strength.
func Levels() []Level { return append([]Level(nil), levels...) }

// LevelNear returns the level whose rating is nearest to elo.
func LevelNear(elo int) Level {
	best := levels[0]
	for _, level := range levels[1:] {
		if elo > (best.Elo+level.Elo)/2 {
			best = level
		}
	}
	return best
}

func levelNamed(name string) (Level, bool) {
	for _, level := range levels {
		if strings.EqualFold(level.Name, name) {
			return level, true
		}
	}
	return Level{}, false
}

func (l Level) genome() (*Genome, error) {
	g, err := Shipped(Default)
	if err != nil {
		return nil, err
	}
	g.Name, g.Description, g.Origin = l.Name, "A measured level of "+Default+".", Origin{Parents: []string{Default}}
	g.Genes["whim"] = l.whim
	return g, nil
}
