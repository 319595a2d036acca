package teach

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/atomicfile"
	"github.com/swarmchess/swarmchess/internal/job"
	"github.com/swarmchess/swarmchess/internal/lesson"
	"github.com/swarmchess/swarmchess/internal/lot"
)

// A Recipe says what to teach. Each round labels games and then trains on all lessons so far.
type Recipe struct {
	Rounds int
	// Lessons is how many positions the last round labels. DeepShare of the undecided ones are searched to Depth.
	Lessons   int
	DeepShare float64
	Depth     int
	// DeepLessons, if not zero, adds a round that labels so many positions, most of them deeply,
	// and refines the last round's genome on them.
	DeepLessons int
	// Endings is how many positions of the basic mates are taught.
	Endings int
	// Examples is how many lessons the last round trains on. Zero means a few passes over them.
	Examples int
	Rate     float64
	// PGN, if set, holds games whose moves, or only Player's, are to be imitated.
	PGN, Player string
	// Library, if set, is another run's directory, whose lessons are used too.
	Library string
	// Without lists groups of senses that the genome will lack.
	Without []string
	Seed    uint64
}

// The round that DeepLessons adds has this DeepShare, and this share of the Rate.
const deepRoundShare, deepRoundRate = 0.8, 0.4

// AllRounds counts the deep round too.
func (r Recipe) AllRounds() int { return r.Rounds + min(r.DeepLessons, 1) }

// lessonsOf gives each plain round a quarter of the next one's lessons, so that the best student plays most of the games.
func (r Recipe) lessonsOf(round int) (lessons int, deepShare float64) {
	if round > r.Rounds {
		return r.DeepLessons, deepRoundShare
	}
	return max(r.Lessons>>(2*(r.Rounds-round)), min(r.Lessons, lessonsPerBatch)), r.DeepShare
}

// A Run is a recipe being followed in a directory, from where it last stopped.
type Run struct {
	Recipe
	Dir string
	// Settings are kept for the function of that name.
	Settings map[string]string
	// Start returns the genome whose genes, name and origin the result has, and its weights if it has any.
	Start   func() (*genomes.Genome, error)
	Command string
	Runner  job.Runner
	Workers int
	// Stage announces a stage of some size, and returns what to tell of its progress.
	Stage func(name string, total int) func(done int, status string)
	Warn  func(string)

	state   checkpoint
	library library
	loaded  map[string]bool
}

// A Result is what a run has made.
type Result struct {
	Genome string `json:"genome"`
	Rounds int    `json:"rounds"`
	// ResumedFrom is the number of rounds that it found done.
	ResumedFrom int `json:"resumed_from"`
	// Lessons counts those trained on, by sort.
	Lessons  map[string]int `json:"lessons"`
	Examples int            `json:"examples"`
	Curve    []Point        `json:"curve"`
}

// Follow does the rounds that are left. If it is stopped at any moment, it loses
// at most the batches in flight or a minute of training.
func (r *Run) Follow(ctx context.Context) (Result, error) {
	var err error
	if r.state, err = readCheckpoint(r.Dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Result{}, err
	}
	fresh, resumedFrom := err != nil, r.state.Rounds
	parent, student, err := r.genomes(fresh)
	if err != nil {
		return Result{}, err
	}
	r.state.Settings, r.loaded = r.Settings, map[string]bool{}
	if err := r.prepareLessons(); err != nil {
		return Result{}, err
	}
	if fresh {
		err = r.begin(parent)
	}
	for err == nil && r.state.Rounds < r.AllRounds() {
		if r.refining() {
			parent = student
		}
		if err = r.label(ctx, student); err == nil {
			student, err = r.train(ctx, parent)
		}
	}
	if err == nil {
		err = r.loadLessons(1)
	}
	counts := r.library.counts
	return Result{
		Genome: r.path(genomeName), Rounds: r.state.Rounds, ResumedFrom: resumedFrom, Examples: r.state.Examples, Curve: r.state.Curve,
		Lessons: map[string]int{
			"quick": counts[quickShelf] + counts[hardQuickShelf], "deep": counts[deepShelf] + counts[hardDeepShelf],
			"endings": counts[endingShelf], "examples": counts[exampleShelf],
		},
	}, err
}

// refining reports whether the next round is the deep one.
func (r *Run) refining() bool { return r.state.Rounds >= r.Rounds }

const (
	genomeName = "best.yaml"
	lessonsDir = "lessons"
)

func (r *Run) path(names ...string) string {
	return filepath.Join(append([]string{r.Dir}, names...)...)
}

func (r *Run) roundPath(round int) string { return r.path(fmt.Sprintf("round-%d.yaml", round)) }

// genomes returns the genome that every round trains from, and the one that plays the next round's games.
func (r *Run) genomes(fresh bool) (parent, student *genomes.Genome, err error) {
	if !fresh && exists(r.roundPath(0)) {
		parent, err = genomes.ReadFile(r.roundPath(0))
	} else {
		parent, err = r.Start()
	}
	if student = parent; err == nil && r.state.Rounds > 0 {
		student, err = genomes.ReadFile(r.roundPath(r.state.Rounds))
	}
	return parent, student, err
}

// begin keeps a copy of a parent that has weights, since its file may change or move, and then the first checkpoint.
func (r *Run) begin(parent *genomes.Genome) error {
	if parent.Weights() != nil {
		text, err := parent.Encode()
		if err == nil {
			err = atomicfile.Write(r.roundPath(0), text)
		}
		if err != nil {
			return err
		}
	}
	return r.state.save(r.Dir, nil)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// prepareLessons makes the lessons that need no Stockfish.
func (r *Run) prepareLessons() error {
	lessons := map[string][]lesson.Game{}
	if path := r.path(lessonsDir, "examples.lessons"); r.PGN != "" && !exists(path) {
		var err error
		if lessons[path], err = exampleLessons(r.PGN, r.Player, r.Warn); err != nil {
			return err
		}
	}
	if r.Library != "" && !exists(filepath.Join(r.Library, lessonsDir)) {
		return fmt.Errorf("%s holds no lessons: name the --out directory of an earlier run", r.Library)
	}
	if err := os.MkdirAll(r.path(lessonsDir), 0o777); err != nil {
		return err
	}
	if path := r.path(lessonsDir, "endings.lessons"); r.Endings > 0 && !exists(path) {
		r.Stage("solving the basic mates", 0)
		lessons[path] = endingLessons(r.Endings, r.Seed)
	}
	for path, games := range lessons {
		if err := atomicfile.Write(path, lesson.Encode(games)); err != nil {
			return err
		}
	}
	return nil
}

// label makes the batches of the next round that are not on disk yet.
func (r *Run) label(ctx context.Context, student *genomes.Genome) error {
	round := r.state.Rounds + 1
	lessons, deepShare := r.lessonsOf(round)
	path := func(batch int) string { return r.path(lessonsDir, fmt.Sprintf("%02d-%05d.lessons", round, batch)) }
	batches := (lessons + lessonsPerBatch - 1) / lessonsPerBatch
	var missing []int
	for batch := range batches {
		if !exists(path(batch)) {
			missing = append(missing, batch)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	template := Batch{DeepShare: deepShare, Depth: r.Depth}
	var attachment *job.Attachment
	if student.Weights() != nil {
		text, err := student.Encode()
		if err != nil {
			return err
		}
		attachment = job.Attach(text)
		template.Student = attachment.Hash()
	}
	progress, done := r.Stage(fmt.Sprintf("round %d of %d, labelling", round, r.AllRounds()), lessons), batches-len(missing)
	return job.Each(ctx, r.Runner, len(missing), func(i int) (job.Job, error) {
		batch := template
		batch.Seed, batch.Lessons = lot.Mix(r.Seed, uint64(round), uint64(missing[i])), min(lessonsPerBatch, lessons-missing[i]*lessonsPerBatch)
		return job.New(Labelling.Name, batch, attachment)
	}, func(i int, encoded []byte) error {
		if _, err := lesson.Decode(encoded); err != nil {
			return fmt.Errorf("a worker's lessons: %w", err)
		}
		done++
		progress(min(done*lessonsPerBatch, lessons), "")
		return atomicfile.Write(path(missing[i]), encoded)
	})
}

// loadLessons adds the files that are new to the library, but for this run's batches from before a round.
func (r *Run) loadLessons(firstRound int) error {
	dirs := []string{r.Dir}
	if r.Library != "" {
		dirs = append(dirs, r.Library)
	}
	for _, dir := range dirs {
		files, err := os.ReadDir(filepath.Join(dir, lessonsDir))
		if err != nil {
			return err
		}
		for _, file := range files {
			path := filepath.Join(dir, lessonsDir, file.Name())
			prefix, _, _ := strings.Cut(file.Name(), "-")
			round, err := strconv.Atoi(prefix)
			if filepath.Ext(path) != ".lessons" || r.loaded[path] || dir == r.Dir && err == nil && round > 0 && round < firstRound {
				continue
			}
			data, err := os.ReadFile(path)
			if err != nil {
				return err
			}
			games, err := lesson.Decode(data)
			if err != nil {
				return fmt.Errorf("%s: %w; delete the file to go on without it", path, err)
			}
			r.library.add(games)
			r.loaded[path] = true
		}
	}
	r.library.sort()
	return nil
}
