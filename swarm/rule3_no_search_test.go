package swarm_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/board/boardtest"
	"github.com/swarmchess/swarmchess/swarm"
)

func TestAMateIsShownEachMoveOnceAndCanGoNoFurther(t *testing.T) {
	forEveryMind(t, func(c trial) int {
		c.quicken()
		type question struct {
			mate swarm.Square
			move swarm.Move
		}
		team, asked := c.swarm(), map[question]bool{}
		var bidder []swarm.Move
		team.Wrap(func(mind swarm.Mind) swarm.Mind {
			spy := puppetOf(mind)
			spy.bid = func(view *swarm.View, bids []swarm.Bid) {
				bidder = view.Moves()
				mind.Bid(view, bids)
			}
			spy.answer = func(view *swarm.View, proposal swarm.Proposal, fare []int16) bool {
				q := question{view.Square(), proposal.Move()}
				if asked[q] || q.move != 0 && !slices.Contains(bidder, q.move) {
					c.Fatalf("the piece on %v is asked about %v again, or not by its owner", q.mate, q.move)
				}
				if len(view.Moves()) > 0 || view.Consult(proposal) != nil || view.Propose(q.move).Move() != 0 || view.Verdict(q.move) != swarm.PlaysOn {
					c.Fatalf("the piece on %v can look beyond %v", q.mate, q.move)
				}
				asked[q] = q.move != 0
				return mind.Answer(view, proposal, fare)
			}
			return spy
		})
		return len(team.Rank(replay(c.game), c.seed))
	})
}

// The right to castle changes the enemy's replies, and nothing in any picture.
func TestTheEnemysRepliesChangeNoBid(t *testing.T) {
	forEveryMind(t, func(c trial) int {
		c.quicken()
		p := c.game.PositionAt(min(len(c.game.Moves()), c.random.IntN(8)))
		fields := strings.Fields(p.FEN())
		fields[2] = "-"
		with, without := board.NewGame(p), board.NewGame(must(board.ParseFEN(strings.Join(fields, " "))))
		if p.CastlingRooks()&p.Side(p.Turn().Other()) == 0 {
			return 0
		}
		team, moves := c.swarm(), movesJudgedAlike(with, without, board.Everywhere)
		want, got := bidsOf(team.Rank(replay(with), c.seed, moves...)), bidsOf(team.Rank(replay(without), c.seed, moves...))
		if !maps.Equal(got, want) {
			c.Fatalf("in %s the bids are %v, and with no castling %v", p.FEN(), want, got)
		}
		return countTelling(want)
	})
}

func TestAPictureIsOneMoveFromThePresent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := boardtest.Games(60).Draw(t, "game")
		var picture swarm.Layout // reused, so that a chain of moves would show
		puppet{traits: swarm.Traits{Radius: swarm.MaxRadius}, bid: func(view *swarm.View, _ []swarm.Bid) {
			for _, m := range view.Moves() {
				want := *game.Position()
				want.Play(m)
				if view.Picture(&picture, view.Propose(m)); picture != want.Layout {
					t.Fatalf("%v in %s is pictured as\n%s", m, game.Position().FEN(), board.Diagram(&picture))
				}
			}
			if view.Picture(&picture, swarm.Proposal{}); picture != game.Position().Layout {
				t.Fatalf("staying is pictured as\n%s", board.Diagram(&picture))
			}
		}}.team(swarm.Team{}).Choose(replay(game), 1)
	})
}

// The nouns are aliases, so a method added to the board's types would be handed to every mind, and promised for ever.
func TestTheNounsOfChessOfferNoMoves(t *testing.T) {
	for noun, want := range map[reflect.Type]string{
		reflect.TypeFor[*swarm.Layout]():  "At Attackers King Occupied OfKind Pieces Side",
		reflect.TypeFor[*swarm.Squares](): "Count First Has Several Squares",
		reflect.TypeFor[*swarm.Square]():  "File Rank String",
		reflect.TypeFor[*swarm.Move]():    "From IsCastling IsEnPassant Promotion String To UCI",
		reflect.TypeFor[*swarm.Piece]():   "Color Kind String",
		reflect.TypeFor[*swarm.Kind]():    "String Value",
		reflect.TypeFor[*swarm.Color]():   "Other String",
	} {
		var methods []string
		for method := range noun.Methods() {
			methods = append(methods, method.Name)
		}
		if got := strings.Join(methods, " "); got != want {
			t.Errorf("%v has the methods %s, want %s", noun, got, want)
		}
	}
}

// Our own minds import the board, so the types alone would not stop them from making a position of a picture.
func TestOurMindsMakeNoPosition(t *testing.T) {
	forbidden := []string{"board.Position", "board.Game", "board.NewGame", "board.ParseFEN", "board.Start", "swarm.Game", "swarm.NewGame", "swarm.New"}
	files := 0
	check := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "test.go") {
			return err
		}
		files++
		for node := range ast.Preorder(must(parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution))) {
			if selector, ok := node.(*ast.SelectorExpr); ok {
				if from, ok := selector.X.(*ast.Ident); ok && slices.Contains(forbidden, from.Name+"."+selector.Sel.Name) {
					t.Errorf("%s uses %s.%s", path, from.Name, selector.Sel.Name)
				}
			}
		}
		return nil
	}
	for _, root := range []string{"../internal/mind", "../internal/roles"} {
		if err := filepath.WalkDir(root, check); err != nil || files == 0 {
			t.Errorf("read %d files of %s: %v", files, root, err)
		}
	}
}
