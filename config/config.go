// Package config reads the settings that the engine, the bot and the laboratory
// share; docs/configuration.md lists them. The environment outranks the file,
// which outranks the defaults. Flags and UCI options are for the caller to lay on top.
package config

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"github.com/spf13/viper"
	"go.yaml.in/yaml/v3"

	"github.com/swarmchess/swarmchess/genomes"
)

const envPrefix = "SWARMCHESS_"

// Settings are what one swarmchess.yaml can say.
type Settings struct {
	// File is the file that was read, or empty if there was none.
	File string `mapstructure:"-"`

	// Genome is a shipped name or a path, as genomes.Load takes it, for the engine and the bot alike.
	Genome string `mapstructure:"genome" config:"genome"`
	// Stockfish is the program that the laboratory runs; empty means to look for it.
	Stockfish string `mapstructure:"stockfish" config:"program"`

	// Seed is the engine's seed; 0 means a new one each game.
	Seed int `mapstructure:"seed" range:"0,2147483647"`
	// MultiPV is how many moves the engine reports.
	MultiPV int `mapstructure:"multipv" range:"1,256"`
	// Explain has the engine give the reasons for each move.
	Explain bool `mapstructure:"explain"`
	// Pace is the engine's usual pause before a move; 0 means none.
	Pace time.Duration `mapstructure:"pace" range:"0s,1m"`
	// MoveOverhead is the time on the clock that the pause never touches.
	MoveOverhead time.Duration `mapstructure:"move_overhead" range:"0s,1m"`
	// Chess960 has the engine read and write castling as Chess960 does.
	Chess960 bool `mapstructure:"chess960"`
	// LimitStrength has the engine play the level nearest to Elo in place of Genome.
	LimitStrength bool `mapstructure:"limit_strength"`
	// Elo is the rating for LimitStrength.
	Elo int `mapstructure:"elo" range:"0,4000"`

	// Lichess holds the bot's settings.
	Lichess Lichess `mapstructure:"lichess"`
}

// Default returns the settings in force with no file and no environment.
func Default() *Settings {
	levels := genomes.Levels()
	return &Settings{
		Genome:       genomes.Default,
		MultiPV:      1,
		MoveOverhead: 100 * time.Millisecond,
		Elo:          levels[len(levels)-1].Elo,
		Lichess:      defaultLichess(),
	}
}

// Load reads and checks the settings. The file is the one at path; if path is
// empty, the one that SWARMCHESS_CONFIG names, or else the first swarmchess.yaml
// in the working directory, beside the program or in the user's config directory.
// It is no error that there is none. An unknown key is an error that names the nearest known one.
//
// Paths in the file are taken from the file's directory. What they name is not opened.
func Load(path string) (*Settings, error) {
	s := Default()
	if s.File = path; path == "" {
		s.File = findFile()
	}
	known := settingsOf(reflect.ValueOf(s).Elem(), "")
	layers := viper.New()
	if s.File != "" {
		values, err := readFile(s.File, known)
		if err == nil {
			err = layers.MergeConfigMap(values)
		}
		if err != nil {
			return nil, fmt.Errorf("config %s: %w", s.File, err)
		}
	}
	for _, setting := range known {
		if err := s.take(setting, layers); err != nil {
			return nil, err
		}
	}
	if err := s.Lichess.validate(); err != nil {
		if s.File != "" {
			err = fmt.Errorf("config %s: %w", s.File, err)
		}
		return nil, err
	}
	return s, nil
}

// take gives a setting the value of the strongest layer that has one.
func (s *Settings) take(setting setting, layers *viper.Viper) error {
	names := []string{envPrefix + strings.ToUpper(strings.ReplaceAll(setting.key, ".", "_"))}
	if other := setting.tag.Get("env"); other != "" {
		names = append(names, other)
	}
	if err := layers.BindEnv(append([]string{setting.key}, names...)...); err != nil {
		return err
	}
	switch value := layers.Get(setting.key).(type) {
	case *yaml.Node:
		dir, err := filepath.Abs(filepath.Dir(s.File))
		if err == nil {
			err = setting.read(value, dir)
		}
		if err != nil {
			return fmt.Errorf("config %s: %w", s.File, err)
		}
	case string:
		if os.Getenv(names[0]) == "" {
			names = names[1:]
		}
		if err := setting.readVariable(value); err != nil {
			return fmt.Errorf("%s: %w", names[0], err)
		}
	}
	return nil
}
