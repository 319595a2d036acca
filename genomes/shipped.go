package genomes

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"sync"
)

// Default is the name of the strongest shipped genome.
const Default = "champion"

//go:embed shipped/*.yaml
var shippedFiles embed.FS

// shipped parses each genome on first use, so that a program starts at once.
var shipped = sync.OnceValue(func() map[string]func() (*Genome, error) {
	parsers := map[string]func() (*Genome, error){}
	for _, name := range Names() {
		parsers[name] = sync.OnceValues(func() (*Genome, error) {
			text, err := shippedFiles.ReadFile("shipped/" + name + ".yaml")
			if err != nil {
				return nil, err
			}
			return Parse(text)
		})
	}
	return parsers
})

// Names returns the names of the shipped genomes in alphabetical order. Each is one word.
func Names() []string {
	files, _ := shippedFiles.ReadDir("shipped") // embedded, so it is there
	var names []string
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file.Name(), ".yaml"))
	}
	slices.Sort(names)
	return names
}

// IsShipped reports whether Shipped knows a name.
func IsShipped(name string) bool {
	_, isLevel := levelNamed(name)
	return isLevel || shipped()[strings.ToLower(name)] != nil
}

// Shipped returns the caller's own copy of a shipped genome or of one of the
// [Levels]. The name may be in any letter case.
func Shipped(name string) (*Genome, error) {
	if level, ok := levelNamed(name); ok {
		return level.genome()
	}
	parse := shipped()[strings.ToLower(name)]
	if parse == nil {
		return nil, fmt.Errorf("no shipped genome is named %.80q: there are %s", name, strings.Join(Names(), ", "))
	}
	g, err := parse()
	if err != nil {
		return nil, err
	}
	return g.Clone(), nil
}

// Load returns the shipped genome of that name, or else the one in the file at
// that path. The empty string means Default.
func Load(nameOrPath string) (*Genome, error) {
	if nameOrPath == "" {
		return Shipped(Default)
	}
	if IsShipped(nameOrPath) {
		return Shipped(nameOrPath)
	}
	g, err := ReadFile(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("genome \"%s\" is not a shipped one (%s), and its %w", nameOrPath, strings.Join(Names(), ", "), fs.ErrNotExist)
	}
	return g, err
}
