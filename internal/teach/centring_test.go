package teach

import (
	"math"
	"testing"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/kernel"
	"github.com/swarmchess/swarmchess/internal/lesson"
)

// rehearse has a trainer take some steps on one example.
func rehearse(t *testing.T, trainer *trainer, label func(*lesson.Lesson), steps int) {
	t.Helper()
	game, taught := randomLesson(t, 3)
	label(taught)
	w, e := trainer.workers[0], &example{}
	w.examine(e, game, taught, nil)
	for range steps {
		w.learn(e)
		trainer.update(0.002, 1)
	}
	w.forward(e)
}

func TestTheBalanceRevivesASilentLane(t *testing.T) {
	const lane = 5
	trainer, err := newTrainer(plainGenome(nil), Recipe{}, 1)
	check(t, err)
	trainer.terms[balanceRow][lane] = -30
	trainer.sumAll()
	rehearse(t, trainer, func(*lesson.Lesson) {}, 20)
	if value := trainer.workers[0].moves[0].total[lane]; math.Abs(float64(value)) > 1 {
		t.Errorf("the lane stands at %.1f, want about 0", value)
	}
}

func TestASlopeThatWouldOnlyShiftALaneIsLeftOut(t *testing.T) {
	const balanced, rectified = 5, kernel.Lanes - 1
	trainer, err := newTrainer(plainGenome(nil), Recipe{}, 1)
	check(t, err)
	w := trainer.workers[0]
	var slopes [2]kernel.Vector
	for range 100 {
		for i := range slopes {
			slopes[i][balanced], slopes[i][rectified] = float32(3+2*i), 4
			w.removeDrift(&slopes[i], len(slopes))
		}
		trainer.update(0.002, 1)
	}
	if low, high := slopes[0][balanced], slopes[1][balanced]; math.Abs(float64(low+1)) > 0.01 || math.Abs(float64(high-1)) > 0.01 || slopes[0][rectified] != 4 {
		t.Errorf("slopes of 3 and 5 are left as %v and %v, want -1 and 1; and a rectified lane's 4 as %v", low, high, slopes[0][rectified])
	}
}

func TestMovingTheCentreLeavesAParentAsItIs(t *testing.T) {
	champion, err := genomes.Shipped(genomes.Default)
	check(t, err)
	trainer, err := newTrainer(champion, Recipe{}, 1)
	check(t, err)
	observed := newWeights()
	observed[balanceRow][5], observed[centreRow][5] = 4, 4
	trainer.followMeans(observed, 0.002, 1)
	trainer.sumAll()
	if trainer.terms[centreRow][5] != 2 {
		t.Errorf("the centre is %v, want halfway to 4", trainer.terms[centreRow][5])
	}
	for row, want := range weightsOf(champion, nil)[:centreRow] {
		if trainer.network[row] != want {
			t.Fatalf("row %d has changed", row)
		}
	}
}

func TestOnlyQuickLessonsBesideDeepOnesTeachTheQuickHead(t *testing.T) {
	quick, deep := func(*lesson.Lesson) {}, func(l *lesson.Lesson) { l.Labels[0].Deep = 50 }
	for _, c := range []struct {
		name        string
		label       func(*lesson.Lesson)
		deepLessons int
		want        bool
	}{{"a quick lesson", quick, 1, true}, {"a deep lesson", deep, 1, false}, {"a quick lesson with no deep ones", quick, 0, false}} {
		trainer, err := newTrainer(plainGenome(nil), Recipe{}, 1)
		check(t, err)
		trainer.suit(&library{counts: [shelves]int{deepShelf: c.deepLessons}}, 1, 0.002)
		rehearse(t, trainer, c.label, 1)
		if got := trainer.network[quickRow] != (kernel.Vector{}); got != c.want {
			t.Errorf("%s teaches it: %v, want %v", c.name, got, c.want)
		}
	}
}
