package fingerprint_test

import (
	"testing"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/fingerprint"
)

// A change that is not meant to change play must leave these as they are.
func TestShippedGenomesPlayAsTheyDid(t *testing.T) {
	for name, want := range map[string]string{
		"random":       "7f150888907cb1fb",
		"paper-base":   "0d4489d47fe6ab1f",
		"paper-threat": "528cef74c22a04b5",
	} {
		genome, err := genomes.Shipped(name)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := fingerprint.Of(genome); err != nil || got.String() != want {
			t.Errorf("the fingerprint of %s is %v, %v, want %s", name, got, err, want)
		}
	}
}

func TestABadGenomeHasNoFingerprint(t *testing.T) {
	if got, err := fingerprint.Of(&genomes.Genome{Mind: "none"}); err == nil {
		t.Errorf("got %v, want an error", got)
	}
}
