package teach

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/board/boardtest"
	"github.com/swarmchess/swarmchess/internal/kernel"
	"github.com/swarmchess/swarmchess/internal/lesson"
	"github.com/swarmchess/swarmchess/internal/mind/learned"
	"github.com/swarmchess/swarmchess/swarm"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func plainGenome(w weights) *genomes.Genome {
	g := &genomes.Genome{Mind: learned.Kind.Name, Genes: genomes.Genes{}}
	if w != nil {
		g.SetWeights(w.tables(nil))
	}
	return g
}

// randomLesson labels every move of a seeded position with a random score.
func randomLesson(t *testing.T, seed uint64) (*swarm.Game, *lesson.Lesson) {
	t.Helper()
	played := boardtest.RandomGame(board.Start(), seed, 20+int(seed))
	game, err := swarm.NewGame("", true)
	check(t, err)
	for _, m := range played.Moves() {
		check(t, game.Play(m))
	}
	l, random := &lesson.Lesson{}, rand.New(rand.NewPCG(seed, 0))
	for _, m := range played.Position().Moves() {
		l.Labels = append(l.Labels, lesson.Label{Move: m, Quick: lesson.Centipawns(random.IntN(200) - 100), Deep: lesson.Unscored})
	}
	return game, l
}

func TestPlayBidsWhatTeachingComputes(t *testing.T) {
	champion, err := genomes.Shipped(genomes.Default)
	check(t, err)
	for name, change := range map[string]func(*genomes.Genome){
		"as it is": func(*genomes.Genome) {},
		"silent":   func(g *genomes.Genome) { g.Silent = true },
		"radius 2": func(g *genomes.Genome) { g.Genes["radius"] = 2 },
	} {
		w := weightsOf(champion, nil)
		g := plainGenome(w)
		change(g)
		player, err := g.Swarm()
		check(t, err)
		x, err := newExaminer(g)
		check(t, err)
		network := newLearner(w)
		for seed := range uint64(8) {
			game, l := randomLesson(t, seed)
			var e example
			if !x.examine(&e, game, l, nil) {
				continue // one legal move
			}
			network.forward(&e)
			for i, m := range e.moves {
				choice, _ := player.Choose(game, 0, m.move)
				if want := learned.BidScale * network.moves[i].output; math.Abs(float64(choice.Bid)-want) > 1.1 {
					t.Errorf("%s: %v in %s bids %d, and teaching has %.1f", name, m.move, game.FEN(), choice.Bid, want)
				}
			}
		}
	}
}

func TestTheSlopeIsThatOfTheLoss(t *testing.T) {
	w := newborn(1, nil)
	x, err := newExaminer(plainGenome(nil))
	check(t, err)
	game, l := randomLesson(t, 3)
	var e example
	x.examine(&e, game, l, nil)
	network := newLearner(w)
	network.discountsQuick = true
	network.learn(&e)
	loss := func() float64 {
		network.forward(&e)
		judged, _, expected := network.judge(&e)
		sum := judged.loss + regretWeight*expected
		for i, m := range e.moves {
			miss := math.Abs(network.moves[i].output - float64(m.target))
			huber := miss*miss/2 - math.Pow(max(miss-scoreClip, 0), 2)/2
			sum += scoreWeight * huber * (network.moves[i].teacher + 1/float64(len(e.moves)))
		}
		return sum
	}
	senses := learned.RowCount()
	for part, rows := range map[string][2]int{"senses": {0, senses}, "layer": {senses, headsRow}, "heads": {headsRow, balanceRow}, "quick": {quickRow, quickRow + 1}} {
		// A step along the slope raises the loss by the step times the slope's length.
		var squares float64
		for _, row := range network.slope[rows[0]:rows[1]] {
			for _, g := range row {
				squares += float64(g) * float64(g)
			}
		}
		const step = 0.002
		shifted := func(by float64) float64 {
			for row := rows[0]; row < rows[1]; row++ {
				for lane := range kernel.Lanes {
					w[row][lane] += float32(by/math.Sqrt(squares)) * network.slope[row][lane]
				}
			}
			return loss()
		}
		measured := (shifted(step) - shifted(-2*step)) / (2 * step)
		if shifted(step); !(math.Abs(measured/math.Sqrt(squares)-1) < 0.03) {
			t.Errorf("%s: the loss rises by %.4f, and the slope says %.4f", part, measured, math.Sqrt(squares))
		}
	}
}

func TestQuickScoresNeverOutrankTheDeepBest(t *testing.T) {
	game, l := randomLesson(t, 1)
	l.Labels[0].Quick, l.Labels[1].Deep, l.Labels[2].Deep = 900, -50, -300
	for i, p := range appendPicks(nil, game, l, nil) {
		if i != 1 && p.target >= worth(-50) {
			t.Errorf("label %v has the target %.2f, and the deep best %.2f", l.Labels[i], p.target, worth(-50))
		}
	}
}

func TestSampledMovesStandForAllOfThem(t *testing.T) {
	for seed := range uint64(20) {
		game, l := randomLesson(t, seed)
		var count float64
		for _, p := range appendPicks(nil, game, l, rand.New(rand.NewPCG(seed, 1))) {
			count += math.Exp(p.logCount)
		}
		if math.Abs(count-float64(len(l.Labels))) > 1e-9 {
			t.Errorf("the picks stand for %v of %d moves", count, len(l.Labels))
		}
	}
}

func TestFamiliesKeepTheTwoSidesApart(t *testing.T) {
	shared := func(a, b int) (count int) {
		for i, key := range familyKeys([]int{12, 64}, a) {
			if key == familyKeys([]int{12, 64}, b)[i] {
				count++
			}
		}
		return count
	}
	const ourPawn, ourQueen, theirPawn = 0, 4 * 64, 6 * 64
	if a, b, c := shared(ourPawn+9, ourPawn+10), shared(ourPawn+9, ourQueen+9), shared(ourPawn+9, theirPawn+9); a != 2 || b != 1 || c != 0 {
		t.Errorf("rows of one kind and rank share %d families, of one square %d, and of the two sides %d; want 2, 1 and 0", a, b, c)
	}
}
