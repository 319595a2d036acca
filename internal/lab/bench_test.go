package lab

import (
	"slices"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/bench"
	"github.com/swarmchess/swarmchess/internal/kernel"
)

func TestBenchTimesEveryMindAndKernelBesideItsPeers(t *testing.T) {
	var result bench.Result
	runLabJSON(t, &result, "bench", "--quick", "--rounds", "1", "--genome", "../../genomes/testdata/rules-v1.yaml")
	if perft := result.Perft; len(perft) != 3 || perft[0].Nodes != 1_059_657 || perft[1].Nodes != perft[0].Nodes || perft[1].Ratio != 1 || perft[2].Name != "notnil" {
		t.Errorf("perft is %+v", perft)
	}
	var rows []string
	for _, row := range result.Players[1:] {
		rows = append(rows, row.Name, row.Mind, row.Kernel)
		isVector := row.Kernel != "" && row.Kernel != "portable"
		if row.Microseconds <= 0 || row.Ratio <= 0 || row.Allocations == nil || (row.OverPortable > 0) != isVector {
			t.Errorf("a row is %+v", row)
		}
		if isVector && !strings.Contains(result.Text(), " as fast with "+row.Kernel) {
			t.Errorf("the text does not compare the kernels:\n%s", result.Text())
		}
	}
	for _, want := range slices.Concat(genomes.Names(), genomes.Minds(), []string{"scouts", "portable", kernel.Name()}) {
		if !slices.Contains(rows, want) || !strings.Contains(result.Text(), want) {
			t.Errorf("%s is missing from\n%s", want, result.Text())
		}
	}
}
