package teach

import (
	"cmp"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/swarmchess/swarmchess/internal/lesson"
	"github.com/swarmchess/swarmchess/internal/lot"
	"github.com/swarmchess/swarmchess/swarm"
)

// A shelf is a sort of lesson, which training draws on in a set share.
type shelf int

const (
	quickShelf shelf = iota
	deepShelf
	// The hard shelves hold the lessons in which the first label, the student's choice, was a blunder.
	hardQuickShelf
	hardDeepShelf
	endingShelf
	exampleShelf
	shelves
)

func shelfOf(l *lesson.Lesson) shelf {
	switch l.Source {
	case lesson.Example:
		return exampleShelf
	case lesson.Exact:
		return endingShelf
	}
	chosen, best := l.Labels[0], l.Labels[0]
	for _, label := range l.Labels {
		best.Quick, best.Deep = max(best.Quick, label.Quick), max(best.Deep, label.Deep)
	}
	switch {
	case best.Deep != lesson.Unscored && chosen.Deep != lesson.Unscored && isBlunder(chosen.Deep, best.Deep):
		return hardDeepShelf
	case best.Deep != lesson.Unscored:
		return deepShelf
	case isBlunder(chosen.Quick, best.Quick):
		return hardQuickShelf
	default:
		return quickShelf
	}
}

func isQuick(l *lesson.Lesson) bool {
	return l.Source == lesson.Stockfish && !slices.ContainsFunc(l.Labels, func(label lesson.Label) bool { return label.Deep != lesson.Unscored })
}

func isBlunder(chosen, best lesson.Score) bool {
	return int(best)-int(chosen) > 80 && best > -700 && worth(best)-worth(chosen) > 1.2
}

const (
	// One game in heldOutEvery is never trained on, and measures the learning curve.
	heldOutEvery = 50
	// A visit to a game takes about this share of its lessons, which mixes games well.
	visitShare = 0.1
)

// A library holds the lessons, and deals them out evenly in a fixed order.
type library struct {
	games, heldOut []shelved
	counts         [shelves]int
}

type shelved struct {
	lesson.Game
	hash    uint64
	shelves []shelf // of its lessons
}

func (b *library) size() (lessons int) {
	for _, count := range b.counts {
		lessons += count
	}
	return lessons
}

// sort puts the games in an order that does not depend on when they were loaded.
func (b *library) sort() {
	for _, games := range [][]shelved{b.games, b.heldOut} {
		slices.SortFunc(games, func(a, b shelved) int { return cmp.Compare(a.hash, b.hash) })
	}
}

func (b *library) add(games []lesson.Game) {
	for _, game := range games {
		hash := uint64(crc32.ChecksumIEEE([]byte(game.FEN)))
		for _, m := range game.Moves {
			hash = lot.Mix(hash, uint64(m))
		}
		entry := shelved{game, hash, make([]shelf, len(game.Lessons))}
		for i := range game.Lessons {
			entry.shelves[i] = shelfOf(&game.Lessons[i])
		}
		if hash%heldOutEvery == 0 && len(b.games) > 0 {
			b.heldOut = append(b.heldOut, entry)
			continue
		}
		b.games = append(b.games, entry)
		for _, s := range entry.shelves {
			b.counts[s]++
		}
	}
}

// shares returns how training divides its examples among the shelves. Stockfish's lessons
// take a fixed share together, in which the deep and the hard ones come up more often.
func (b *library) shares() [shelves]float64 {
	shares := [shelves]float64{endingShelf: 0.05, exampleShelf: 1}
	weights, sum := [...]float64{quickShelf: 1, deepShelf: 2.8, hardQuickShelf: 2, hardDeepShelf: 3.2}, 0.0
	for s, weight := range weights {
		sum += weight * float64(b.counts[s])
	}
	for s, weight := range weights {
		shares[s] = (1 - shares[endingShelf]) * weight * float64(b.counts[s]) / max(sum, 1)
	}
	return shares
}

// A dealer visits games. Each lesson comes up at even intervals, as often as its shelf's share asks.
type dealer struct {
	library *library
	seed    uint64
	chances [shelves]float64
	// perVisit is the mean number of lessons that a visit yields.
	perVisit float64
	order    []int
}

func (b *library) dealer(shares [shelves]float64, seed uint64) *dealer {
	d := &dealer{library: b, seed: seed, order: rand.New(rand.NewPCG(seed, 3)).Perm(len(b.games))}
	var lessons, sum, highest float64
	for s, count := range b.counts {
		if count > 0 {
			d.chances[s] = shares[s] / float64(count)
			lessons, sum, highest = lessons+float64(count), sum+shares[s], max(highest, d.chances[s])
		}
	}
	scale := min(visitShare*lessons/sum, 1/highest)
	for s := range d.chances {
		d.chances[s] *= scale
	}
	d.perVisit = scale * sum / float64(len(b.games))
	return d
}

// visit replays the game of the nth visit, and stops at each lesson that is due.
func (d *dealer) visit(n int, each func(*swarm.Game, *lesson.Lesson)) error {
	index, sweep := d.order[n%len(d.order)], n/len(d.order)
	return d.library.games[index].replay(func(l *lesson.Lesson, on shelf) bool {
		chance := d.chances[on]
		phase := float64(lot.Mix(d.seed, uint64(index), uint64(l.Ply))>>11) / (1 << 53)
		_, fraction := math.Modf(phase + float64(sweep)*chance)
		return fraction < chance
	}, each)
}

func (record *shelved) replay(wanted func(*lesson.Lesson, shelf) bool, each func(*swarm.Game, *lesson.Lesson)) error {
	var game *swarm.Game
	var err error
	for i := range record.Lessons {
		l := &record.Lessons[i]
		if !wanted(l, record.shelves[i]) {
			continue
		}
		if game == nil {
			game, err = swarm.NewGame(record.FEN, true)
		}
		for err == nil && game.Plies() < l.Ply {
			err = game.Play(record.Moves[game.Plies()])
		}
		if err != nil {
			return err
		}
		each(game, l)
	}
	return nil
}
