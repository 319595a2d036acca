package teach

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/lesson"
	"github.com/swarmchess/swarmchess/internal/mind"
	"github.com/swarmchess/swarmchess/internal/mind/learned"
	"github.com/swarmchess/swarmchess/swarm"
)

// An example is a lesson as the network meets it. Sibling moves share most parts
// of their signals, so each distinct part is held, and computed, once.
type example struct {
	source   lesson.Source
	quick    bool     // no label is deep
	rows     []uint16 // of all parts
	partEnds []int32  // into rows
	members  []uint16 // the parts of all moves
	moves    []exampleMove
	// level is what a player's chosen move should read as, since a choice comes with no score.
	level float64
}

type exampleMove struct {
	end    int32 // into members
	move   board.Move
	head   uint8
	target float32
	// logCount is the logarithm of how many moves this one stands for.
	logCount float32
}

func (e *example) part(i int) []uint16 {
	if i == 0 {
		return e.rows[:e.partEnds[0]]
	}
	return e.rows[e.partEnds[i-1]:e.partEnds[i]]
}

func (e *example) parts(move int) []uint16 {
	if move == 0 {
		return e.members[:e.moves[0].end]
	}
	return e.members[e.moves[move-1].end:e.moves[move].end]
}

// An examiner turns lessons into examples by having a recording swarm bid on them.
type examiner struct {
	swarm   *swarm.Swarm
	example *example
	slots   [1 << 11]uint16 // a hash table of the example's parts, counted from 1
	picks   []pick
	only    []board.Move
}

func newExaminer(g *genomes.Genome) (*examiner, error) {
	x := &examiner{}
	newMind := learned.Recording(x)
	var err error
	x.swarm, err = swarm.New(swarm.Team{
		Mind:   func(id swarm.Identity, k swarm.Kind) swarm.Mind { return newMind(mind.Genes(g.GenesOf(id, k))) },
		Silent: g.Silent,
	})
	return x, err
}

// examine fills e from the lesson in the game's position, reusing its memory. With
// no random source it takes every move. It reports whether there is a choice to learn.
func (x *examiner) examine(e *example, game *swarm.Game, l *lesson.Lesson, random *rand.Rand) bool {
	x.picks, x.only = appendPicks(x.picks[:0], game, l, random), x.only[:0]
	for _, p := range x.picks {
		x.only = append(x.only, p.move)
	}
	*e = example{l.Source, isQuick(l), e.rows[:0], e.partEnds[:0], e.members[:0], e.moves[:0], 0}
	x.example = e
	clear(x.slots[:])
	x.swarm.Choose(game, 0, x.only...)
	if l.Source == lesson.Example && !slices.ContainsFunc(e.moves, func(m exampleMove) bool { return m.target == 0 }) {
		return false // the chosen move ended the game
	}
	return len(e.moves) > 1
}

func (x *examiner) Sensed(rows []uint16) {
	e, hash := x.example, uint32(0)
	for _, row := range rows {
		hash = hash*0x01000193 + uint32(row)
	}
	slot := &x.slots[hash*0x9e3779b1>>21]
	if *slot == 0 || !slices.Equal(e.part(int(*slot)-1), rows) {
		e.rows = append(e.rows, rows...)
		e.partEnds = append(e.partEnds, int32(len(e.rows)))
		*slot = uint16(len(e.partEnds))
	}
	e.members = append(e.members, *slot-1)
}

func (x *examiner) Judged(m board.Move, head int) {
	e, p := x.example, x.picks[slices.Index(x.only, m)]
	e.moves = append(e.moves, exampleMove{int32(len(e.members)), m, uint8(head), float32(p.target), float32(p.logCount)})
}

// A pick is a move that an example will hold.
type pick struct {
	move             board.Move
	target, logCount float64
	sure             bool
}

const (
	firstPicks   = 2 // labels come with the student's favourites first
	bestPicks    = 3
	capturePicks = 3
	randomPicks  = 3
	// unchosen is the target of the moves that a player passed over.
	unchosen = -100
)

// appendPicks chooses the moves that matter, and a few of the rest to stand for them all.
func appendPicks(picks []pick, game *swarm.Game, l *lesson.Lesson, random *rand.Rand) []pick {
	shift, ceiling := quickCorrection(l)
	for i, label := range l.Labels {
		p := pick{move: label.Move, sure: i < firstPicks}
		switch {
		case l.Source == lesson.Example:
			p.target = float64(min(i, 1) * unchosen)
			p.sure = true
		case l.Source == lesson.Exact:
			p.target, p.sure = exactWorth(label.Deep), false
		case label.Deep != lesson.Unscored:
			p.target, p.sure = worth(label.Deep), true
		default:
			p.target = min(worth(label.Quick)+shift, ceiling)
		}
		picks = append(picks, p)
	}
	if random == nil || l.Source == lesson.Exact {
		return picks
	}
	slices.SortStableFunc(picks, func(a, b pick) int { return cmp.Compare(b.target, a.target) })
	sure, captures := 0, 0
	for i := range picks {
		if _, tempting := game.IdentityOn(picks[i].move.To()); tempting && !picks[i].sure && captures < capturePicks {
			picks[i].sure, captures = true, captures+1
		}
		if picks[i].sure || i < bestPicks {
			picks[sure], picks[i] = picks[i], picks[sure]
			sure++
		}
	}
	rest := picks[sure:]
	drawn := min(len(rest), randomPicks)
	for i := range drawn {
		j := i + random.IntN(len(rest)-i)
		rest[i], rest[j] = rest[j], rest[i]
		rest[i].logCount = math.Log(float64(len(rest)) / float64(drawn))
	}
	return picks[:sure+drawn]
}

// quickCorrection tells how to read a lesson's quick scores beside its deep ones:
// shifted as the deep search shifted the ordinary moves, and below its best.
func quickCorrection(l *lesson.Lesson) (shift, ceiling float64) {
	best, bestShift, count := math.Inf(-1), 0.0, 0
	for _, label := range l.Labels {
		if l.Source == lesson.Stockfish && label.Deep != lesson.Unscored {
			deep := worth(label.Deep)
			moved := min(max(deep-worth(label.Quick), -8), 1)
			if shift, count = shift+moved, count+1; deep > best {
				best, bestShift = deep, moved
			}
		}
	}
	switch count {
	case 0:
		return 0, math.Inf(1)
	case 1:
		return min(shift, 0), best - 0.3
	default:
		return (shift - bestShift) / float64(count-1), best - 0.3
	}
}
