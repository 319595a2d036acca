package farm

import (
	"cmp"
	"fmt"
	"sync"
	"time"

	"github.com/swarmchess/swarmchess/internal/textfile"
)

const maxSlots = 1024

// A roster is a coordinator's list of the workers that it has admitted.
type roster struct {
	lease time.Duration
	logf  Logf

	mutex    sync.Mutex
	identity Identity
	// firstStockfish is the version that all must share when the coordinator has none.
	firstStockfish string
	members        map[string]member
}

type member struct {
	name  string
	slots int
	heard time.Time
}

func newRoster(o Options) *roster {
	return &roster{identity: o.Identity, lease: o.Lease, logf: o.Logf, members: map[string]member{}}
}

// note takes a worker's beat, and returns why the worker is refused, if it is.
func (r *roster) note(b beat) (refusal string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	name := printable(b.Name, 80)
	if refusal = r.refusal(b); refusal != "" {
		r.logf("refused worker %s: %s", name, refusal)
		return refusal
	}
	r.firstStockfish = cmp.Or(r.firstStockfish, b.Identity.Stockfish)
	_, known := r.members[b.Worker]
	if b.Leaving != "" {
		delete(r.members, b.Worker)
		r.logf("worker %s left: %s", name, printable(b.Leaving, 400))
		return ""
	}
	r.members[b.Worker] = member{name, min(max(b.Slots, 0), maxSlots), time.Now()}
	if !known {
		r.logf("worker %s joined, for %d at once", name, b.Slots)
	}
	return ""
}

func (r *roster) refusal(b beat) string {
	switch ours, theirs := r.identity, b.Identity; {
	case b.Protocol != protocolVersion:
		return fmt.Sprintf("the worker speaks version %d of the farm's protocol and the coordinator %d: install one release on both", b.Protocol, protocolVersion)
	case theirs.Fingerprint != ours.Fingerprint:
		return fmt.Sprintf("the fingerprint of play is %.40q on the worker and %q on the coordinator: install one release on both", theirs.Fingerprint, ours.Fingerprint)
	case ours.Stockfish != "" && theirs.Stockfish != ours.Stockfish:
		return fmt.Sprintf("the Stockfish version is %.60q on the worker and %q on the coordinator: name the same one with --stockfish", cmp.Or(theirs.Stockfish, "none"), ours.Stockfish)
	case r.firstStockfish != "" && theirs.Stockfish != "" && theirs.Stockfish != r.firstStockfish:
		return fmt.Sprintf("the Stockfish version is %.60q on the worker and %.60q on the first to join: name the same one with --stockfish", theirs.Stockfish, r.firstStockfish)
	default:
		return ""
	}
}

func (r *roster) dropSilent() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for id, m := range r.members {
		if time.Since(m.heard) > r.lease {
			delete(r.members, id)
			r.logf("worker %s has gone silent; its jobs go to others", m.name)
		}
	}
}

func (r *roster) nameOf(worker string) (name string, admitted bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	m, admitted := r.members[worker]
	return m.name, admitted
}

func (r *roster) slots() (total int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for _, m := range r.members {
		total += m.slots
	}
	return total
}

// printable makes another machine's text fit for one line of our log.
func printable(text string, most int) string {
	return fmt.Sprintf("%.*s", most, textfile.OneLine(text))
}
