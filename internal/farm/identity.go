package farm

import (
	"context"
	"fmt"
	"sync"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/fingerprint"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/lot"
	"github.com/swarmchess/swarmchess/internal/uciclient"
)

// An Identity is what must be alike on two machines for their games to be.
type Identity struct {
	// Fingerprint sums up how the build plays.
	Fingerprint string `json:"fingerprint"`
	// Stockfish is its `id name`, or empty if the machine has none.
	Stockfish string `json:"stockfish"`
}

// buildFingerprint covers every shipped genome, and so every kind of mind.
var buildFingerprint = sync.OnceValues(func() (string, error) {
	var sums []uint64
	for _, name := range genomes.Names() {
		g, err := genomes.Shipped(name)
		if err != nil {
			return "", err
		}
		play, err := fingerprint.Of(g)
		if err != nil {
			return "", err
		}
		sums = append(sums, play.Sum)
	}
	return fmt.Sprintf("%016x", lot.Mix(0, sums...)), nil
})

// Identify returns this machine's identity.
func Identify(ctx context.Context, host job.Host) (identity Identity, err error) {
	if path, missing := host.Stockfish(); missing == nil {
		engine, err := uciclient.Start(ctx, path)
		if err != nil {
			return identity, err
		}
		identity.Stockfish = engine.Name()
		engine.Close()
	}
	identity.Fingerprint, err = buildFingerprint()
	return identity, err
}
