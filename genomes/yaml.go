package genomes

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

var jsonEscape = regexp.MustCompile(`(?i)(\\ud[89a-f]..)+|\\.`)

// asYAML respells the escapes of JSON that the YAML parser refuses: surrogate pairs, and the slash.
func asYAML(text []byte) []byte {
	if bytes.IndexByte(text, '\\') < 0 || !json.Valid(text) {
		return text
	}
	return jsonEscape.ReplaceAllFunc(text, func(escape []byte) []byte {
		var plain string
		if escape[1] != '/' && len(escape) == 2 || json.Unmarshal(fmt.Appendf(nil, `"%s"`, escape), &plain) != nil {
			return escape
		}
		return []byte(plain)
	})
}

func isNull(node *yaml.Node) bool { return node.Kind == yaml.ScalarNode && node.Tag == "!!null" }

// mapping returns the entries of a node under lower-case keys.
func mapping(node *yaml.Node) (map[string]*yaml.Node, error) {
	if node.Kind != yaml.MappingNode && !isNull(node) {
		return nil, fmt.Errorf("line %d: want keys with values, such as `mind: rules`", node.Line)
	}
	fields := map[string]*yaml.Node{}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := strings.ToLower(pair[0].Value), pair[1]
		if fields[key] != nil {
			return nil, fmt.Errorf("line %d: %.40q is set twice", pair[0].Line, key)
		}
		if value.Kind == yaml.AliasNode {
			value = value.Alias
		}
		fields[key] = value
	}
	return fields, nil
}

func readRecord(node *yaml.Node, readers map[string]func(*yaml.Node) error) error {
	fields, err := mapping(node)
	if err != nil {
		return err
	}
	return readKeys(fields, readers)
}

// readKeys hands each field to the reader of its key.
func readKeys(fields map[string]*yaml.Node, readers map[string]func(*yaml.Node) error) error {
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		read := readers[key]
		if read == nil {
			return fmt.Errorf("line %d: %w", fields[key].Line, unknown("key", key, slices.Sorted(maps.Keys(readers))))
		}
		if err := read(fields[key]); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
	}
	return nil
}

const wholeNumber, anyText = "a whole number", "text"

func into[T any](target *T) func(*yaml.Node) error {
	return func(node *yaml.Node) error {
		want := wholeNumber
		switch any(target).(type) {
		case *string:
			want = anyText
		case *bool:
			want = "true or false"
		case *[]string:
			want = "a list of names"
		}
		if want != anyText && node.Kind == yaml.ScalarNode { // in quotes or not, as with genes
			node = &yaml.Node{Kind: yaml.ScalarNode, Value: node.Value, Line: node.Line}
		}
		// The decoder would drop a fraction in silence.
		number, err := strconv.ParseFloat(node.Value, 64)
		if hasFraction := err == nil && number != math.Trunc(number); (want != wholeNumber || !hasFraction) && node.Decode(target) == nil {
			return nil
		}
		return fmt.Errorf("line %d: found %.40q, want %s", node.Line, node.Value, want)
	}
}
