package swarm_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/board/boardtest"
	"github.com/swarmchess/swarmchess/swarm"
)

func TestWhatAPieceCannotKnowChangesNoneOfItsBids(t *testing.T) {
	for name, silent := range map[string]bool{"signals off": true, "signals on": false} {
		t.Run(name, func(t *testing.T) {
			forEveryMind(t, func(c trial) (compared int) {
				c.genome.Silent, c.genome.Genes["radius"] = silent, float64(c.random.IntN(3))
				c.genome.Pieces[swarm.Identity(c.random.IntN(swarm.TeamSize)).String()] = genomes.Genes{"radius": float64(c.random.IntN(5))}
				w := newWorld(c, c.swarm(), lastTurns(c.game, c.random.IntN(3)))
				pieces := slices.Collect(w.record.Position().Side(w.record.Position().Turn()).Squares())
				c.random.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
				for _, at := range pieces[:min(len(pieces), 4)] {
					compared += w.compareWithAnother(at)
				}
				return compared
			})
		})
	}
}

// lastTurns returns the end of a game as a game of its own, begun by the side that is to move.
func lastTurns(game *board.Game, turns int) *board.Game {
	first := len(game.Moves()) - 2*min(turns, len(game.Moves())/2)
	tail, _ := playIfLegal(game.PositionAt(first), game.Moves()[first:])
	return tail
}

func playIfLegal(start board.Position, moves []board.Move) (*board.Game, bool) {
	game := board.NewGame(start)
	for _, m := range moves {
		if !slices.Contains(game.Position().Moves(), m) {
			return nil, false
		}
		game.Play(m)
	}
	return game, true
}

// A world is a short game, with what the team signals at its end.
type world struct {
	trial
	team    *swarm.Swarm
	record  *board.Game
	played  *swarm.Game
	signals []string
	sighted board.Bitboard
}

func newWorld(c trial, team *swarm.Swarm, record *board.Game) *world {
	w := &world{trial: c, team: team, record: record, played: replay(record)}
	if c.genome.Silent {
		return w
	}
	for _, piece := range team.Explain(w.played, c.seed, board.NoMove).Pieces {
		if piece.Signal == nil {
			continue
		}
		signal := fmt.Sprint(piece.Square, *piece.Signal)
		for _, name := range piece.Signal.Sightings {
			w.sighted |= board.Bit(square(name))
			signal += record.Position().At(square(name)).String()
		}
		w.signals = append(w.signals, signal)
	}
	return w
}

// hiddenFrom returns the squares that a piece has never seen nor heard of, and that no move has touched.
// A piece that consults its mates may hear of whatever they have seen.
func (w *world) hiddenFrom(id swarm.Identity) board.Bitboard {
	consults := !w.genome.Silent && w.genome.GenesOf(id, swarm.Pawn)["consults"] != 0
	known, game, us := w.sighted, replay(w.record), w.record.Position().Turn()
	for ply := len(w.record.Moves()); ply >= 0; ply -= 2 {
		game.Rewind(ply)
		p := w.record.PositionAt(ply)
		for at := range p.Side(us).Squares() {
			if watcher, _ := game.IdentityOn(at); watcher == id || consults {
				known |= board.Within(at, int(w.genome.GenesOf(watcher, swarm.Pawn)["radius"]))
			}
		}
	}
	for _, m := range w.record.Moves() {
		known |= board.Bit(m.From()) | board.Bit(m.To()) | board.Bit(board.CaptureSquare(m)) | board.Between(m.From(), m.To())
	}
	return ^known
}

// another returns a world that differs, but not in anything that the piece on a square may know.
func (w *world) another(at board.Square) *world {
	id, _ := w.played.IdentityOn(at)
	changed := w.hiddenFrom(id)
	for range 4 {
		start, valid := boardtest.Rearrange(w.record.PositionAt(0), changed, w.random.Uint64())
		changed &= board.Bitboard(w.random.Uint64()) // a smaller change is likelier to go unsignalled
		if !valid || start == w.record.PositionAt(0) {
			continue
		}
		if record, legal := playIfLegal(start, w.record.Moves()); legal {
			other := newWorld(w.trial, w.team, record)
			if same, _ := other.played.IdentityOn(at); same == id && slices.Equal(other.signals, w.signals) {
				return other
			}
		}
	}
	return nil
}

func (w *world) compareWithAnother(at board.Square) (compared int) {
	other := w.another(at)
	if other == nil {
		return 0
	}
	moves := movesJudgedAlike(w.record, other.record, board.Bit(at))
	want, got := bidsOf(w.team.Rank(w.played, w.seed, moves...)), bidsOf(w.team.Rank(other.played, w.seed, moves...))
	if !maps.Equal(got, want) {
		w.Fatalf("with %v, the piece on %v bids\n%v in %s, but\n%v in %s", w.genome.Genes, at, want, w.played.FEN(), got, other.played.FEN())
	}
	return countTelling(want)
}

// movesJudgedAlike returns the moves of some pieces of which the referee says the same in two games.
// The list starts with NoMove, since an empty one would allow every move.
func movesJudgedAlike(a, b *board.Game, pieces board.Bitboard) []board.Move {
	moves := []board.Move{board.NoMove}
	for _, m := range a.Position().Moves() {
		if pieces.Has(m.From()) && slices.Contains(b.Position().Moves(), m) && fmt.Sprint(a.After(m)) == fmt.Sprint(b.After(m)) {
			moves = append(moves, m)
		}
	}
	return moves
}

func countTelling(bids map[swarm.Move]int) (count int) {
	for _, bid := range bids {
		if bid != 0 {
			count++
		}
	}
	return count
}

func TestAViewHoldsItsRadiusAndTheSightingsAndNothingElse(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game, radius := boardtest.Games(60).Draw(t, "game"), rapid.IntRange(0, swarm.MaxRadius).Draw(t, "radius")
		silent, p := rapid.Bool().Draw(t, "silent"), game.Position()
		holds := func(l *swarm.Layout, view *swarm.View, lookouts ...swarm.Square) {
			var want board.Layout
			for s := range p.Occupied().Squares() {
				if slices.ContainsFunc(lookouts, func(at swarm.Square) bool { return board.Distance(at, s) <= radius }) {
					board.Place(&want, s, p.At(s))
				}
			}
			if *l != want {
				t.Fatalf("the piece on %v in %s knows\n%swant\n%s", view.Square(), p.FEN(), board.Diagram(l), board.Diagram(&want))
			}
		}
		puppet{
			traits: swarm.Traits{Radius: radius},
			signal: func(view *swarm.View) swarm.Signal {
				holds(view.Known(), view, view.Square())
				if view.Piece().Kind() != swarm.King {
					return swarm.Signal{}
				}
				return swarm.Signal{From: 63, Sightings: board.Everywhere} // it claims more than it sees
			},
			bid: func(view *swarm.View, _ []swarm.Bid) {
				holds(view.Seen(), view, view.Square())
				if silent {
					holds(view.Known(), view, view.Square())
					return
				}
				holds(view.Known(), view, view.Square(), p.King(p.Turn()))
				if heard := view.Heard(); len(heard) != 1 || heard[0].From != p.King(p.Turn()) {
					t.Fatalf("it heard %v, want the king alone", heard)
				}
			},
		}.team(swarm.Team{Silent: silent}).Choose(replay(game), 1)
	})
}
