package genomes

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/swarmchess/swarmchess/internal/mind"
	"github.com/swarmchess/swarmchess/internal/textfile"
)

const (
	formatVersion = 1
	maxFileBytes  = 32 << 20
	// maxEntries bounds the parser's memory. A genome with every gene of every piece has a few hundred.
	maxEntries = 500_000
)

// ReadFile reads and checks a genome file. One with no name takes the file's.
func ReadFile(path string) (*Genome, error) {
	text, err := textfile.Read(path, maxFileBytes)
	if err != nil {
		return nil, fmt.Errorf("reading a genome: %w", err)
	}
	g, err := Parse(text)
	if err == nil && g.Name == "" {
		g.Name = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
		err = g.Validate()
	}
	if err != nil {
		return nil, fmt.Errorf("genome %s: %w", path, err)
	}
	return g, nil
}

// Parse reads and checks a genome in YAML or JSON, of at most 32 MB. Keys and
// words may be in any letter case. A newer format version is refused.
func Parse(text []byte) (*Genome, error) {
	if len(text) > maxFileBytes {
		return nil, fmt.Errorf("larger than the limit of %d bytes", maxFileBytes)
	}
	text = textfile.Decode(text)
	if bytes.Count(text, []byte{'\n'})+bytes.Count(text, []byte{','}) > maxEntries {
		return nil, fmt.Errorf("not a genome: it has more than the limit of %d lines and commas", maxEntries)
	}
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(asYAML(text)))
	if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
		return nil, errors.New("the file is empty")
	} else if err != nil {
		return nil, fmt.Errorf("not YAML or JSON: %w%s", err, textfile.YAMLHint(string(text)))
	}
	if err := decoder.Decode(&second); err == nil && !isNull(second.Content[0]) || err != nil && !errors.Is(err, io.EOF) {
		return nil, errors.New("something follows the genome: a file holds one")
	}
	fields, err := mapping(document.Content[0])
	if err != nil {
		return nil, err
	}
	if err := checkVersion(fields["version"]); err != nil {
		return nil, err
	}
	g := &Genome{}
	if err := g.readFields(fields); err != nil {
		return nil, err
	}
	if err := g.Validate(); err != nil {
		return nil, err
	}
	return g, nil
}

func checkVersion(node *yaml.Node) error {
	if node == nil {
		return fmt.Errorf("the format version is missing: add `version: %d`", formatVersion)
	}
	if err := textfile.CheckVersion(node.Value, formatVersion); err != nil {
		return fmt.Errorf("line %d: %w", node.Line, err)
	}
	return nil
}

func (g *Genome) readFields(fields map[string]*yaml.Node) error {
	if fields["mind"] == nil {
		return fmt.Errorf("the mind is missing: add `mind:` with one of %s", strings.Join(Minds(), ", "))
	}
	g.Mind = strings.ToLower(fields["mind"].Value)
	kind, err := mindKind(g.Mind)
	if err != nil {
		return err
	}
	done := func(*yaml.Node) error { return nil }
	err = readKeys(fields, map[string]func(*yaml.Node) error{
		"version": done, "mind": done,
		"name": into(&g.Name), "description": into(&g.Description),
		"arbitration": into(&g.Arbitration), "spread": into(&g.Spread), "silent": into(&g.Silent),
		"genes":   func(n *yaml.Node) (err error) { g.Genes, err = readGenes(kind, n); return err },
		"kinds":   func(n *yaml.Node) (err error) { g.Kinds, err = readOverrides(kind, n); return err },
		"pieces":  func(n *yaml.Node) (err error) { g.Pieces, err = readOverrides(kind, n); return err },
		"weights": g.readWeights,
		"origin": func(n *yaml.Node) error {
			return readRecord(n, map[string]func(*yaml.Node) error{
				"command": into(&g.Origin.Command), "seed": into(&g.Origin.Seed), "parents": into(&g.Origin.Parents),
			})
		},
	})
	g.Arbitration = strings.ToLower(g.Arbitration)
	return err
}

func readOverrides(kind mind.Kind, node *yaml.Node) (map[string]Genes, error) {
	fields, err := mapping(node)
	overrides := map[string]Genes{}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		if overrides[name], err = readGenes(kind, fields[name]); err != nil {
			return nil, fmt.Errorf("%.40s: %w", name, err)
		}
	}
	return overrides, err
}

func readGenes(kind mind.Kind, node *yaml.Node) (Genes, error) {
	fields, err := mapping(node)
	genes := Genes{}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		gene, err := findGene(kind, name)
		if err == nil {
			genes[name], err = readGene(gene, fields[name].Value)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", fields[name].Line, err)
		}
	}
	return genes, err
}

var switchWords = map[string]string{"yes": "true", "on": "true", "no": "false", "off": "false"}

func readGene(gene mind.Gene, text string) (float64, error) {
	if len(gene.Choices) == 0 {
		value, err := strconv.ParseFloat(text, 64)
		if err != nil {
			return 0, fmt.Errorf("%s is %.40q, want a number such as 2.5", gene.Name, text)
		}
		return value, nil
	}
	word := strings.ToLower(text)
	at := slices.IndexFunc(gene.Choices, func(choice string) bool { return choice == word || choice == switchWords[word] })
	if at < 0 {
		return 0, fmt.Errorf("%s is %.40q, want one of %s", gene.Name, text, strings.Join(gene.Choices, ", "))
	}
	return float64(at), nil
}

func (g *Genome) readWeights(node *yaml.Node) error {
	if node.Kind != yaml.SequenceNode && !isNull(node) {
		return fmt.Errorf("line %d: want a list of tables", node.Line)
	}
	tables := make([]Table, len(node.Content))
	for i, item := range node.Content {
		if item.Kind == yaml.AliasNode { // a few bytes could stand for gigabytes
			return fmt.Errorf("line %d: a table cannot be an alias", item.Line)
		}
		table := &tables[i]
		if err := readRecord(item, map[string]func(*yaml.Node) error{
			"name": into(&table.Name), "columns": into(&table.Columns),
			"values": func(n *yaml.Node) (err error) { table.Values, err = decodeValues(n); return err },
		}); err != nil {
			return err
		}
	}
	if len(tables) > 0 {
		g.SetWeights(tables)
	}
	return nil
}

// decodeValues reads base64 of signed varints, in which most weights take one byte.
func decodeValues(node *yaml.Node) ([]int16, error) {
	packed, err := base64.StdEncoding.DecodeString(strings.ReplaceAll(node.Value, " ", "")) // a folded line leaves one
	if err != nil || node.Anchor != "" || node.Kind != yaml.ScalarNode {
		return nil, fmt.Errorf("line %d: want plain base64", node.Line)
	}
	values := make([]int16, 0, len(packed))
	for len(packed) > 0 {
		value, size := binary.Varint(packed)
		if size <= 0 || value < math.MinInt16 || value > math.MaxInt16 {
			return nil, fmt.Errorf("line %d: weight %d is damaged", node.Line, len(values)+1)
		}
		values, packed = append(values, int16(value)), packed[size:]
	}
	return values, nil
}
