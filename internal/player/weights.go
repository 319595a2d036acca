package player

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"slices"
	"sync"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/job"
)

const maxRecentWeights = 8

type attachedWeights struct {
	first      *genomes.Table // tables never change, so their address identifies them
	attachment *job.Attachment
}

var recent struct {
	sync.Mutex
	weights []attachedWeights
}

func attachWeights(tables []genomes.Table) *job.Attachment {
	if len(tables) == 0 {
		return nil
	}
	recent.Lock()
	defer recent.Unlock()
	for _, w := range recent.weights {
		if w.first == &tables[0] {
			return w.attachment
		}
	}
	var data bytes.Buffer
	_ = gob.NewEncoder(&data).Encode(tables) // plain data into memory cannot fail
	attachment := job.Attach(data.Bytes())
	recent.weights = slices.Insert(recent.weights[:min(len(recent.weights), maxRecentWeights-1)], 0, attachedWeights{&tables[0], attachment})
	return attachment
}

// Attachment returns what must go with a job that holds the spec, or nil.
func (s Spec) Attachment() *job.Attachment { return s.attachment }

// Receive completes a spec that was read from a job's payload.
func (s *Spec) Receive(j job.Job) error {
	if s.Weights == "" {
		return nil
	}
	carrier, err := job.Attached(j, s.Weights, readWeights)
	if err != nil {
		return err
	}
	// Only a clone shares the work of preparing the weights, so the genes move onto one.
	genes, err := json.Marshal(s.Genome)
	if err != nil {
		return err
	}
	s.Genome = carrier.Clone()
	return json.Unmarshal(genes, s.Genome)
}

func readWeights(data []byte) (*genomes.Genome, error) {
	var tables []genomes.Table
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&tables); err != nil {
		return nil, fmt.Errorf("reading a genome's weights: %w", err)
	}
	carrier := &genomes.Genome{}
	carrier.SetWeights(tables)
	return carrier, nil
}
