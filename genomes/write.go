package genomes

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/swarmchess/swarmchess/internal/mind"
)

type storedGenome struct {
	Version     int           `yaml:"version"`
	Name        storedText    `yaml:"name,omitempty"`
	Description storedText    `yaml:"description,omitempty"`
	Mind        string        `yaml:"mind"`
	Arbitration string        `yaml:"arbitration,omitempty"`
	Spread      int           `yaml:"spread,omitempty"`
	Silent      bool          `yaml:"silent,omitempty"`
	Genes       *yaml.Node    `yaml:"genes,omitempty"`
	Kinds       *yaml.Node    `yaml:"kinds,omitempty"`
	Pieces      *yaml.Node    `yaml:"pieces,omitempty"`
	Origin      storedOrigin  `yaml:"origin,omitempty"`
	Weights     []storedTable `yaml:"weights,omitempty"`
}

type storedOrigin struct {
	Command storedText   `yaml:"command,omitempty"`
	Seed    uint64       `yaml:"seed,omitempty"`
	Parents []storedText `yaml:"parents,omitempty"`
}

type storedText string

// MarshalYAML quotes text of several lines: the encoder's block style loses some, such as one that starts with a tab.
func (t storedText) MarshalYAML() (any, error) {
	if utf8.ValidString(string(t)) && strings.ContainsAny(string(t), "\n\u2028\u2029") {
		return &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: string(t)}, nil
	}
	return string(t), nil
}

type storedTable struct {
	Name    string     `yaml:"name"`
	Columns int        `yaml:"columns"`
	Values  *yaml.Node `yaml:"values"`
}

// Encode checks the genome and returns it as the YAML that Parse reads.
func (g *Genome) Encode() ([]byte, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	kind, _ := mindKind(g.Mind) // checked above
	stored := storedGenome{
		Version: formatVersion, Name: storedText(g.Name), Description: storedText(g.Description), Mind: g.Mind,
		Arbitration: g.Arbitration, Spread: g.Spread, Silent: g.Silent, Origin: storedOrigin{Command: storedText(g.Origin.Command), Seed: g.Origin.Seed},
		Genes: genesNode(kind, g.Genes), Kinds: overridesNode(kind, g.Kinds, kindNames()), Pieces: overridesNode(kind, g.Pieces, pieceNames()),
	}
	for _, parent := range g.Origin.Parents {
		stored.Origin.Parents = append(stored.Origin.Parents, storedText(parent))
	}
	for _, table := range g.Weights() {
		var packed []byte
		for _, value := range table.Values {
			packed = binary.AppendVarint(packed, int64(value))
		}
		values := &yaml.Node{Kind: yaml.ScalarNode, Style: yaml.DoubleQuotedStyle, Value: base64.StdEncoding.EncodeToString(packed)}
		stored.Weights = append(stored.Weights, storedTable{table.Name, table.Columns, values})
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(stored), encoder.Close()); err != nil {
		return nil, fmt.Errorf("writing the genome: %w", err)
	}
	return text.Bytes(), nil
}

// genesNode lists genes in the order of the chromosome, or is nil if there are none.
func genesNode(kind mind.Kind, genes Genes) (node *yaml.Node) {
	for _, gene := range kind.Genes {
		if value, set := genes[gene.Name]; set && len(gene.Choices) > 0 {
			node = withEntry(node, gene.Name, scalar(gene.Choices[int(value)]))
		} else if set {
			node = withEntry(node, gene.Name, scalar(strconv.FormatFloat(value, 'f', -1, 64)))
		}
	}
	return node
}

func overridesNode(kind mind.Kind, overrides map[string]Genes, names []string) (node *yaml.Node) {
	for _, name := range names {
		if genes := genesNode(kind, overrides[name]); genes != nil {
			node = withEntry(node, name, genes)
		}
	}
	return node
}

func withEntry(node *yaml.Node, key string, value *yaml.Node) *yaml.Node {
	if node == nil {
		node = &yaml.Node{Kind: yaml.MappingNode}
	}
	node.Content = append(node.Content, scalar(key), value)
	return node
}

func scalar(text string) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: text} }
