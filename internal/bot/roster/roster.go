// Package roster loads the genomes that the bot's settings name, each once,
// and picks the one for a game.
package roster

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/swarmchess/swarmchess/config"
	"github.com/swarmchess/swarmchess/genomes"
)

// An Entry is a loaded genome.
type Entry struct {
	*genomes.Genome
	// Source is the shipped name or the path that it was loaded from.
	Source string
	// Hash tells apart the files that share a name. It is empty for a shipped genome.
	Hash string
}

// A Roster never changes once it is loaded.
type Roster struct {
	main    string
	choices config.LichessGenomes
	entries map[string]Entry
}

// Load reads and checks every genome that the settings name.
func Load(s *config.Settings) (*Roster, error) {
	r := &Roster{main: s.Genome, choices: s.Lichess.Genomes, entries: map[string]Entry{}}
	if err := r.add("genome", r.main); err != nil {
		return nil, err
	}
	for speed, source := range r.choices.BySpeed {
		if err := r.add("lichess.genomes.by_speed."+speed, r.orMain(source)); err != nil {
			return nil, err
		}
	}
	for _, band := range r.choices.ByRating {
		if err := r.add("lichess.genomes.by_rating", band.Genome); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (r *Roster) add(key, source string) (err error) {
	if r.entries[source], err = r.From(source); err != nil {
		return fmt.Errorf("%s: %w", key, err)
	}
	return nil
}

// From returns the genome of a source, and loads it if the roster lacks it.
func (r *Roster) From(source string) (Entry, error) {
	if entry, ok := r.entries[source]; ok {
		return entry, nil
	}
	genome, err := genomes.Load(source)
	if err != nil {
		return Entry{}, err
	}
	// Making one swarm now prepares the weights, which no game should wait for.
	if _, err := genome.Swarm(); err != nil {
		return Entry{}, err
	}
	entry := Entry{Genome: genome, Source: source}
	if source != "" && !genomes.IsShipped(source) {
		data, err := os.ReadFile(source)
		if err != nil {
			return Entry{}, err
		}
		sum := sha256.Sum256(data)
		entry.Hash = hex.EncodeToString(sum[:4])
	}
	return entry, nil
}

// Pick returns the genome for a game. The opponent's rating, which is 0 if there
// is none, counts only in a casual game: to play down to it for rating is sandbagging.
func (r *Roster) Pick(speed string, rated bool, opponentRating int) Entry {
	for _, band := range r.choices.ByRating {
		if !rated && opponentRating > 0 && opponentRating < band.Below {
			return r.entries[band.Genome]
		}
	}
	return r.entries[r.orMain(r.choices.BySpeed[speed])]
}

func (r *Roster) orMain(source string) string {
	if source == "" {
		return r.main
	}
	return source
}

// Names returns the names of the genomes in alphabetical order.
func (r *Roster) Names() []string {
	var names []string
	for entry := range maps.Values(r.entries) {
		names = append(names, entry.Name)
	}
	slices.Sort(names)
	return names
}
