package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/swarmchess/swarmchess/internal/nearest"
	"github.com/swarmchess/swarmchess/internal/textfile"
)

const (
	fileName      = "swarmchess.yaml"
	formatVersion = 1
	maxFileBytes  = 1 << 20
)

// findFile returns the file to read when none is named, or the empty string.
func findFile() string {
	if path := os.Getenv(envPrefix + "CONFIG"); path != "" {
		return path
	}
	dirs := []string{"."}
	if program, err := os.Executable(); err == nil {
		dirs = append(dirs, filepath.Dir(program))
	}
	if dir, err := os.UserConfigDir(); err == nil {
		dirs = append(dirs, filepath.Join(dir, "swarmchess"), dir)
	}
	for _, dir := range dirs {
		for _, name := range []string{fileName, "swarmchess.yml"} {
			path := filepath.Join(dir, name)
			if _, err := os.Stat(path); err == nil {
				return path
			}
		}
	}
	return ""
}

// readFile returns the nodes of a file by key. They are kept as nodes so that
// errors have a line, and so that a name such as 007 is not made a number.
func readFile(path string, known []setting) (map[string]any, error) {
	text, err := textfile.Read(path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return nil, nil
	} else if err != nil {
		return nil, fmt.Errorf("not YAML or JSON: %w%s", err, textfile.YAMLHint(string(text)))
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) && (err != nil || !isNull(second.Content[0])) {
		return nil, errors.New("a second document follows the settings: remove the `---` between them")
	}
	root := document.Content[0]
	if err := checkVersion(root); err != nil {
		return nil, err
	}
	values := map[string]any{}
	return values, collect(values, root, "", append(keysOf(known), "version"))
}

// checkVersion comes before all else, since a newer file may well have keys that are unknown here.
func checkVersion(root *yaml.Node) error {
	if root.Kind != yaml.MappingNode {
		return nil
	}
	for pair := range slices.Chunk(root.Content, 2) {
		if keyOf(pair[0]) != "version" {
			continue
		}
		if err := textfile.CheckVersion(pair[1].Value, formatVersion); err != nil {
			return errorAt(pair[1], "%w", err)
		}
	}
	return nil
}

// collect gathers the values of a section, and of those within it, under their whole keys.
func collect(values map[string]any, section *yaml.Node, prefix string, known []string) error {
	if section.Kind != yaml.MappingNode && !isNull(section) {
		example := known[slices.IndexFunc(known, func(key string) bool { return strings.HasPrefix(key, prefix) })]
		return errorAt(section, "want keys with values, such as %s", example)
	}
	for pair := range slices.Chunk(section.Content, 2) {
		key, value := prefix+keyOf(pair[0]), unalias(pair[1])
		switch {
		case values[key] != nil:
			return errorAt(pair[0], "%s is set twice", key)
		case slices.Contains(known, key):
			values[key] = value
		case slices.ContainsFunc(known, func(k string) bool { return strings.HasPrefix(k, key+".") }):
			if err := collect(values, value, key+".", known); err != nil {
				return err
			}
		default:
			return errorAt(pair[0], "unknown key %.60q: the nearest known one is %q", key, nearestKey(key, known))
		}
	}
	return nil
}

// nearestKey also knows sections, and a right name under the wrong one.
func nearestKey(key string, known []string) string {
	name := key[strings.LastIndexByte(key, '.')+1:]
	var all, namesakes []string
	for _, k := range known {
		if k == name || strings.HasSuffix(k, "."+name) {
			namesakes = append(namesakes, k)
		}
		all = append(all, k)
		for at := strings.LastIndexByte(k, '.'); at >= 0; at = strings.LastIndexByte(k[:at], '.') {
			all = append(all, k[:at])
		}
	}
	if namesakes != nil {
		return nearest.Name(key, namesakes)
	}
	return nearest.Name(key, all)
}

func keyOf(node *yaml.Node) string { return strings.ToLower(strings.TrimSpace(node.Value)) }

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.Tag == "!!null" }

func unalias(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// errorAt names the node's line, if it has one: a node made of a variable does not.
func errorAt(node *yaml.Node, format string, args ...any) error {
	if node.Line == 0 {
		return fmt.Errorf(format, args...)
	}
	return fmt.Errorf("line %d: %w", node.Line, fmt.Errorf(format, args...))
}
