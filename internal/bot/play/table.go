package play

import (
	"errors"
	"fmt"
	"hash/fnv"
	"slices"
	"strings"
	"time"

	"github.com/swarmchess/swarmchess/engine"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/bot/archive"
	"github.com/swarmchess/swarmchess/internal/bot/roster"
	"github.com/swarmchess/swarmchess/internal/lichess"
	"github.com/swarmchess/swarmchess/internal/notation"
	"github.com/swarmchess/swarmchess/internal/pgn"
)

// errUnplayable marks a game whose rules or start are beyond the engine.
var errUnplayable = errors.New("the engine cannot play this game")

// A table is the chess of a game: the board, the moves and the engine. It knows nothing of the network.
type table struct {
	full   lichess.GameFull
	side   board.Color
	genome roster.Entry
	seed   uint64
	engine *engine.Engine
	// position has the moves in our own spelling, whichever the site used.
	position engine.Position
	game     *board.Game
	// heard has the moves as the site last spelt them, and plies what is known of each.
	heard []string
	plies []ply
}

// A ply is known only if this run of the bot saw it played.
type ply struct {
	clock time.Duration
	score *int // for our own moves
}

// Seed returns the engine's seed for a game: the FNV-1a hash of its id, brought into the range of the UCI option Seed.
func Seed(id string) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(id))
	return 1 + hash.Sum64()%(1<<31-1)
}

func newTable(id string, full lichess.GameFull, side board.Color, genome roster.Entry) (*table, error) {
	variant, fen := full.Variant.Name(), full.InitialFEN
	if variant != lichess.Standard && variant != lichess.Chess960 && variant != lichess.FromPosition {
		return nil, fmt.Errorf("%w: its variant is %.30q", errUnplayable, variant)
	}
	if fen == "" || fen == "startpos" {
		fen = board.StartFEN
	}
	start, err := board.ParseFEN(fen)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errUnplayable, err)
	}
	t := &table{
		full: full, side: side, genome: genome, seed: Seed(id), game: board.NewGame(start),
		position: engine.Position{FEN: fen, Chess960: variant == lichess.Chess960 || start.NeedsChess960()},
	}
	t.engine, err = engine.New(genome.Genome, t.seed)
	return t, err
}

func (t *table) ourTurn() bool { return t.game.Position().Turn() == t.side }

// shared returns how many of the table's moves a list begins with.
func (t *table) shared(moves []string) int {
	n := 0
	for ; n < min(len(moves), len(t.heard)); n++ {
		if moves[n] == t.heard[n] {
			continue
		}
		before := t.game.PositionAt(n) // castling has two spellings
		if m, err := before.ParseMove(moves[n]); err != nil || m != t.game.Moves()[n] {
			break
		}
	}
	return n
}

// set brings the table to the end of a list. It stops at a move that it cannot read, and skips none.
func (t *table) set(moves []string) error {
	kept := t.shared(moves)
	t.game.Rewind(kept)
	t.position.Moves, t.plies, t.heard = t.position.Moves[:kept], t.plies[:kept], moves[:kept]
	for i := kept; i < len(moves); i++ {
		m, err := t.game.Position().ParseMove(moves[i])
		if err != nil {
			return fmt.Errorf("ply %d: %w", i+1, err)
		}
		t.game.Play(m)
		t.position.Moves, t.plies, t.heard = append(t.position.Moves, m.UCI(t.position.Chess960)), append(t.plies, ply{}), moves[:i+1]
	}
	return nil
}

// choose returns the swarm's move, or with a rank above 0 one that it likes less.
func (t *table) choose(rank int) (engine.Choice, error) {
	if err := t.engine.SetPosition(t.position); err != nil {
		return engine.Choice{}, err
	}
	if rank == 0 {
		return t.engine.Choose()
	}
	choices, err := t.engine.Rank()
	if err != nil {
		return engine.Choice{}, err
	}
	return choices[rank%len(choices)], nil
}

// scoresHold reports whether the scores of our last moves, with the one in hand if there is one, all pass a test.
func (t *table) scoresHold(moves int, inHand *engine.Choice, passes func(score int) bool) bool {
	if inHand != nil {
		if moves--; !passes(inHand.Score) {
			return false
		}
	}
	for i := t.ourLastPly(); moves > 0; i, moves = i-2, moves-1 {
		if i < 0 || t.plies[i].score == nil || !passes(*t.plies[i].score) {
			return false
		}
	}
	return true
}

// ourLastPly returns the index of our last move, which is negative before the first.
func (t *table) ourLastPly() int {
	if t.ourTurn() {
		return len(t.plies) - 2
	}
	return len(t.plies) - 1
}

// why plays our last turn again with a trace. The history decides a move, so this works after a restart too.
func (t *table) why() string {
	last := t.ourLastPly()
	if last < 0 {
		return "None of us has moved yet."
	}
	then, before := t.position, t.game.PositionAt(last)
	then.Moves = then.Moves[:last]
	move := fmt.Sprintf("%d%s%s", before.MoveNumber(), [2]string{".", "..."}[t.side], notation.SAN(&before, t.game.Moves()[last]))
	if t.engine.SetPosition(then) == nil {
		if trace, err := t.engine.Explain(); err == nil && trace.Move == t.position.Moves[last] {
			return move + " " + trace.Why()
		}
	}
	return move + " was not the choice of the genome that plays now."
}

func (t *table) record() *archive.Record {
	game := pgn.Game{Start: t.game.PositionAt(0), Chess960: t.position.Chess960, Moves: slices.Clone(t.game.Moves())}
	for _, p := range t.plies {
		var parts []string
		if p.score != nil {
			forWhite := *p.score * [2]int{1, -1}[t.side]
			parts = append(parts, fmt.Sprintf("[%%eval %.2f]", float64(forWhite)/100))
		}
		if seconds := int(p.clock.Seconds()); p.clock > 0 && t.full.Clock != nil {
			parts = append(parts, fmt.Sprintf("[%%clk %d:%02d:%02d]", seconds/3600, seconds/60%60, seconds%60))
		}
		game.Comments = append(game.Comments, strings.Join(parts, " "))
	}
	return &archive.Record{Full: t.full, Side: t.side, Game: game, Genome: t.genome.Name, GenomeHash: t.genome.Hash, Seed: t.seed}
}
