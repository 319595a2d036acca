package learned

import (
	"fmt"
	"slices"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/kernel"
	"github.com/swarmchess/swarmchess/internal/mind"
)

// The tables that a genome holds besides one for each sense that it has.
const (
	// HiddenTable has a row of Hidden weights for each lane.
	HiddenTable = "head.hidden"
	// KindsTable has a row for each kind of piece: Hidden biases, then Hidden output weights.
	KindsTable = "head.kinds"
	// BalanceTable, which a genome may lack, is one row that is added to every sum of signals.
	BalanceTable = "head.balance"
)

// Weights are stored as integers: senses and the balance times SenseScale, and the rest times HeadScale.
const (
	SenseScale = 256
	HeadScale  = 1024
	// BidScale turns the network's output into a bid, which is centipawns near a level game.
	BidScale = 75
)

// A network turns a sum of signals into a bid. A sense that the genome lacks has rows of zeros.
type network struct {
	rows    []kernel.Signal
	balance kernel.Signal
	layer   kernel.Layer
	heads   [6]struct {
		bias, output [kernel.Hidden]int32
	}
}

func loadNetwork(tables []mind.Table) (*network, error) {
	n := &network{rows: make([]kernel.Signal, RowCount())}
	seen := map[string]bool{}
	for _, table := range tables {
		if seen[table.Name] {
			return nil, fmt.Errorf("table %.40q comes twice", table.Name)
		}
		seen[table.Name] = true
		if err := n.load(table); err != nil {
			return nil, err
		}
	}
	for _, name := range []string{HiddenTable, KindsTable} {
		if !seen[name] {
			return nil, fmt.Errorf("a learned mind needs the table %s: start from a shipped genome, or make one with `swarmlab teach`", name)
		}
	}
	return n, nil
}

func (n *network) load(table mind.Table) error {
	rows, columns := 0, kernel.Lanes
	var store func(row int, values []int16)
	switch at := slices.IndexFunc(catalogue, func(s Sense) bool { return s.Name == table.Name }); {
	case at >= 0:
		rows, store = catalogue[at].Rows, func(row int, values []int16) { n.rows[catalogue[at].First+row] = kernel.Signal(values) }
	case table.Name == BalanceTable:
		rows, store = 1, func(_ int, values []int16) { n.balance = kernel.Signal(values) }
	case table.Name == HiddenTable:
		rows, columns, store = kernel.Lanes, kernel.Hidden, func(lane int, values []int16) {
			for unit, weight := range values {
				n.layer[lane/2][unit][lane%2] = weight
			}
		}
	case table.Name == KindsTable:
		rows, columns, store = len(n.heads), 2*kernel.Hidden, func(kind int, values []int16) {
			for unit := range kernel.Hidden {
				n.heads[kind].bias[unit], n.heads[kind].output[unit] = SenseScale*int32(values[unit]), int32(values[kernel.Hidden+unit])
			}
		}
	default:
		return fmt.Errorf("the sense %.40q is unknown; a newer Swarmchess may have it", table.Name)
	}
	if table.Columns != columns || len(table.Values) != rows*columns {
		return fmt.Errorf("table %s has %d values in rows of %d, want %d rows of %d", table.Name, len(table.Values), table.Columns, rows, columns)
	}
	for row := range rows {
		store(row, table.Values[row*columns:][:columns])
	}
	return nil
}

// bid is a kind's judgement of a sum of signals. Lane 0 also goes straight to the output.
func (n *network) bid(signals *kernel.Signal, kind board.Kind) int {
	head, total := &n.heads[kindIndex(kind)], n.balance
	kernel.Add(&total, signals)
	hidden := head.bias
	kernel.Project(&hidden, &total, &n.layer)
	sum := int64(total[0]) * HeadScale * HeadScale
	for unit, value := range &hidden {
		sum += int64(max(value, 0)) * int64(head.output[unit])
	}
	return int(min(max(sum*BidScale/(SenseScale*HeadScale*HeadScale), -maxOpinion), maxOpinion))
}
