package perception

import (
	"math/rand/v2"

	"github.com/swarmchess/swarmchess/internal/board"
)

// A job is a kind of codelet.
type job uint8

const (
	lookJob job = iota
	registerJob
	mapJob
	relateJob
	traceJob
	nameJob
	interceptJob
	releaseJob
	scoutJob
	reviewJob
	jobCount
)

// The urgencies of the codelets.
const (
	lookUrgency      = 15
	bearingUrgency   = 50
	shadowUrgency    = 250
	registerUrgency  = 250
	mapUrgency       = 10
	relateUrgency    = 50
	traceUrgency     = 10
	pawnTraceUrgency = 25
	nameUrgency      = 45
	topDownUrgency   = 100
	reviewUrgency    = 10
)

// A codelet is one small act of perception, about a square and perhaps a second
// square or a concept.
type codelet struct {
	job     job
	square  board.Square
	target  board.Square
	concept Concept
}

// A coderack holds the codelets that wait to run. It is a sum tree over the
// waiting codelets' urgencies, so posting and drawing take logarithmic time.
type coderack struct {
	waiting []codelet
	sums    [2 * rackRoom]int32
	// places holds one more than each waiting codelet's index.
	places [jobCount][64][64]uint16
}

// rackRoom is a power of two above the number of distinct codelets that 32 pieces can cause.
const rackRoom = 1 << 13

func (r *coderack) place(c codelet) *uint16 {
	return &r.places[c.job][c.square][uint8(c.target)+uint8(c.concept)]
}

// post adds a codelet. If it waits already, its urgency can only rise.
func (r *coderack) post(c codelet, urgency int32) {
	place := r.place(c)
	if *place == 0 {
		r.waiting = append(r.waiting, c)
		*place = uint16(len(r.waiting))
	}
	if index := int(*place) - 1; urgency > r.sums[rackRoom+index] {
		r.setUrgency(index, urgency)
	}
}

// draw removes one codelet, chosen with a chance in proportion to its urgency.
func (r *coderack) draw(lots *rand.Rand) codelet {
	lot, node := lots.Int32N(r.sums[1]), 1
	for node < rackRoom {
		if node *= 2; lot >= r.sums[node] {
			lot -= r.sums[node]
			node++
		}
	}
	index, last := node-rackRoom, len(r.waiting)-1
	drawn := r.waiting[index]
	r.waiting[index] = r.waiting[last]
	*r.place(r.waiting[index]) = uint16(index + 1)
	*r.place(drawn) = 0
	r.setUrgency(index, r.sums[rackRoom+last])
	r.setUrgency(last, 0)
	r.waiting = r.waiting[:last]
	return drawn
}

func (r *coderack) setUrgency(index int, urgency int32) {
	change := urgency - r.sums[rackRoom+index]
	for node := rackRoom + index; node > 0 && change != 0; node /= 2 {
		r.sums[node] += change
	}
}
