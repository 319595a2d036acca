package config

import (
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A setting is a field of Settings, or of a struct within it, that takes a value: text, a switch,
// a number, a duration, an encoding.TextUnmarshaler, or a pointer, list or map of those or of structs.
// Its tags say the rest:
//
//	mapstructure:"name"  its key within its section; "-" for a field that is no setting
//	env:"NAME"           a variable that is read when the SWARMCHESS_ one is not set
//	range:"1,256"        the least and greatest value of a whole number or a duration
//	config:"path"        a path, taken from the file's directory
//	config:"genome"      the same, unless it names a shipped genome
//	config:"program"     the same, unless it is a bare name to find on the PATH
type setting struct {
	key   string
	tag   reflect.StructTag
	value reflect.Value
}

// settingsOf lists the settings of a struct, and of the structs within it.
func settingsOf(section reflect.Value, prefix string) []setting {
	var settings []setting
	for field, value := range section.Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("mapstructure"), ",")
		switch {
		case name == "-" || !field.IsExported():
		case name == "" && field.Anonymous:
			settings = append(settings, settingsOf(value, prefix)...)
		case name == "":
			panic("config: the field " + field.Name + " has no mapstructure tag")
		case isSection(value):
			settings = append(settings, settingsOf(value, prefix+name+".")...)
		default:
			settings = append(settings, setting{prefix + name, field.Tag, value})
		}
	}
	return settings
}

func isSection(value reflect.Value) bool {
	return value.Kind() == reflect.Struct && unmarshalerOf(value) == nil
}

func keysOf(settings []setting) []string {
	keys := make([]string, len(settings))
	for i, s := range settings {
		keys[i] = s.key
	}
	return keys
}

// readVariable takes the text of an environment variable. A list or map may be written there as on one line of YAML.
func (s setting) readVariable(text string) error {
	text = strings.TrimSpace(text)
	node := &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	if kind := s.value.Kind(); (kind == reflect.Slice || kind == reflect.Map) && strings.IndexAny(text, "[{") == 0 {
		var document yaml.Node
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			return err
		}
		node = document.Content[0]
	}
	return s.read(node, "")
}

// read takes a node's value; a key with nothing after it keeps its default. Paths are taken from dir.
func (s setting) read(node *yaml.Node, dir string) error {
	switch node = unalias(node); {
	case isNull(node):
		return nil
	case s.value.Kind() == reflect.Pointer:
		s.value.Set(reflect.New(s.value.Type().Elem()))
		return setting{s.key, s.tag, s.value.Elem()}.read(node, dir)
	case unmarshalerOf(s.value) != nil:
	case s.value.Kind() == reflect.Slice:
		return s.readList(node, dir)
	case s.value.Kind() == reflect.Map:
		return s.readMap(node, dir)
	case s.value.Kind() == reflect.Struct:
		return s.readRecord(node, dir)
	}
	if node.Kind != yaml.ScalarNode {
		return errorAt(node, "%s takes one value: if this is text, put it in quotes", s.key)
	}
	if err := s.parse(node.Value, dir); err != nil {
		return errorAt(node, "%s is %.40q, %w", s.key, node.Value, err)
	}
	return nil
}

func (s setting) readList(node *yaml.Node, dir string) error {
	items := node.Content
	switch node.Kind {
	case yaml.MappingNode:
		return errorAt(node, "%s takes a list: begin each entry with `- `", s.key)
	case yaml.ScalarNode:
		for text := range strings.SplitSeq(node.Value, ",") {
			if text = strings.TrimSpace(text); text != "" {
				items = append(items, &yaml.Node{Kind: yaml.ScalarNode, Value: text, Line: node.Line})
			}
		}
	}
	items = slices.DeleteFunc(slices.Clone(items), isNull)
	s.value.Set(reflect.MakeSlice(s.value.Type(), len(items), len(items)))
	for i, item := range items {
		if item.Kind == yaml.AliasNode && item.Alias.Kind != yaml.ScalarNode { // a few bytes could stand for gigabytes
			return errorAt(item, "an entry of %s cannot be an alias", s.key)
		}
		if err := (setting{s.key, s.tag, s.value.Index(i)}).read(item, dir); err != nil {
			return err
		}
	}
	return nil
}

func (s setting) readMap(node *yaml.Node, dir string) error {
	if node.Kind != yaml.MappingNode {
		return errorAt(node, "%s takes keys with values", s.key)
	}
	s.value.Set(reflect.MakeMap(s.value.Type()))
	for pair := range slices.Chunk(node.Content, 2) {
		key := reflect.ValueOf(keyOf(pair[0])).Convert(s.value.Type().Key())
		entry := setting{s.key + "." + key.String(), s.tag, reflect.New(s.value.Type().Elem()).Elem()}
		if s.value.MapIndex(key).IsValid() {
			return errorAt(pair[0], "%.60q is set twice", entry.key)
		}
		if err := entry.read(pair[1], dir); err != nil {
			return err
		}
		s.value.SetMapIndex(key, entry.value)
	}
	return nil
}

func (s setting) readRecord(node *yaml.Node, dir string) error {
	fields, values := settingsOf(s.value, s.key+"."), map[string]any{}
	if err := collect(values, node, s.key+".", keysOf(fields)); err != nil {
		return err
	}
	for _, field := range fields {
		if value, ok := values[field.key].(*yaml.Node); ok {
			if err := field.read(value, dir); err != nil {
				return err
			}
		}
	}
	return nil
}
