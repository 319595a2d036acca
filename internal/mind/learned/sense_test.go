package learned

import (
	"fmt"
	"hash/crc32"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/board/boardtest"
	"github.com/swarmchess/swarmchess/internal/mind"
	"github.com/swarmchess/swarmchess/swarm"
)

// A digest sums up, sense by sense, the rows that a team has sensed.
type digest map[string]uint32

func (d digest) Sensed(rows []uint16) {
	for _, row := range rows {
		at, _ := slices.BinarySearchFunc(catalogue, int(row), func(s Sense, row int) int { return s.First + s.Rows - 1 - row })
		value := int(row) - catalogue[at].First
		d[catalogue[at].Name] = crc32.Update(d[catalogue[at].Name], crc32.IEEETable, []byte{byte(value), byte(value >> 8)})
	}
}

func (digest) Judged(board.Move, int) {}

func defaultGenes() mind.Genes {
	genes := mind.Genes{}
	for _, gene := range Kind.Genes {
		genes[gene.Name] = gene.Default
	}
	return genes
}

// Stored genomes rely on what each row means. testdata/senses.txt gains a line for
// each new sense, and no line of it is ever changed.
func TestSensesKeepTheirMeaning(t *testing.T) {
	sums := digest{}
	newMind := Recording(sums)
	team, err := swarm.New(swarm.Team{Mind: func(swarm.Identity, swarm.Kind) swarm.Mind { return newMind(defaultGenes()) }})
	if err != nil {
		t.Fatal(err)
	}
	for seed, fen := range []string{
		board.StartFEN, "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
		"r1bq1rk1/pp2bppp/2n1pn2/2pp2N1/3P4/2PBP3/PP1N1PPP/R1BQ1RK1 w - - 0 1",
		"8/5pk1/6p1/1P6/8/p7/5PP1/6K1 w - - 0 1", "8/8/8/4k3/8/8/8/R3K2Q w - - 0 1", "8/8/8/4k3/8/8/8/R3K3 w - - 0 1",
	} {
		game, err := swarm.NewGame(fen, false)
		for ply := 0; err == nil && ply < 60; ply++ {
			choice, ok := team.Choose(game, uint64(seed))
			if !ok {
				break
			}
			err = game.Play(choice.Move)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	pinned, err := os.ReadFile("testdata/senses.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range catalogue {
		if line := fmt.Sprintf("%s %v %08x\n", s.Name, s.Shape, sums[s.Name]); !strings.Contains(string(pinned), line) || sums[s.Name] == 0 {
			t.Errorf("not pinned, or never sensed: %s", line)
		}
	}
	if lines := strings.Count(string(pinned), "\n"); lines != len(catalogue) {
		t.Errorf("%d senses are pinned, and there are %d", lines, len(catalogue))
	}
}

func TestEverySenseButStressHasWords(t *testing.T) {
	for _, s := range catalogue {
		if (topicOf(s) == nil) != (s.Group() == "stress") {
			t.Errorf("%s has the topic %v", s.Name, topicOf(s))
		}
	}
}

func TestFactsPastTheirSizeTakeTheLastRow(t *testing.T) {
	s := sense{first: 10, sizes: [6]int{3, 4}}
	if low, middle, high := s.row(-5, -1), s.row(1, 2), s.row(9, 9); low != 10 || middle != 16 || high != 21 {
		t.Errorf("rows %d, %d and %d, want 10, 16 and 21", low, middle, high)
	}
}

func TestEachEnemyIsTheWardOfItsNearestMate(t *testing.T) {
	p := picture{known: boardtest.Position(t, "4k3/8/8/p6n/8/1R6/8/6K1 w - - 0 1").Layout, us: board.White, them: board.Black}
	p.assignWards()
	for mate, want := range map[string]string{"b3": "a5 e8", "g1": "h5"} {
		at, _ := board.ParseSquare(mate)
		var got []string
		for ward := range p.wards[at].Squares() {
			got = append(got, ward.String())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s watches %s, want %s", mate, got, want)
		}
	}
}
