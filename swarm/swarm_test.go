package swarm_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/swarmchess/swarmchess/internal/frozen"
	"github.com/swarmchess/swarmchess/internal/mind/mindtest"
	"github.com/swarmchess/swarmchess/swarm"
)

func TestNewNamesWhatIsWrongWithATeam(t *testing.T) {
	of := func(mind swarm.Mind) swarm.Team {
		return swarm.Team{Mind: func(swarm.Identity, swarm.Kind) swarm.Mind { return mind }}
	}
	for want, team := range map[string]swarm.Team{
		"no minds":       {},
		"has no mind":    of(nil),
		"radius is 8":    of(puppet{traits: swarm.Traits{Radius: 8}}),
		"radius is -1":   of(puppet{traits: swarm.Traits{Radius: -1}}),
		"answer size -1": of(puppet{traits: swarm.Traits{AnswerSize: -1}}),
	} {
		if _, err := swarm.New(team); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestTheRefereeAnswersOnlyThoseWhoAsk(t *testing.T) {
	const shuffle = "g1f3 g8f6 f3g1 f6g8 "
	for _, c := range []struct {
		fen, moves, move string
		want             swarm.Verdict
	}{
		{"", "", "e2e4", swarm.PlaysOn},
		{"", "f2f3 e7e5 g2g4", "d8h4", swarm.Mates},
		{"", shuffle, "g1f3", swarm.Repeats},
		{"", shuffle + shuffle, "g1f3", swarm.Draws},
		{"7k/8/8/6Q1/8/8/8/K7 w - - 0 1", "", "g5g6", swarm.Draws},
		{"7k/8/8/8/8/8/p7/K7 w - - 0 1", "", "a1a2", swarm.Draws},
		{"7k/8/6K1/8/8/8/8/R7 w - - 99 90", "", "a1a2", swarm.Draws},
		{"7k/8/6K1/8/8/8/8/R7 w - - 99 90", "", "a1a8", swarm.Mates},
	} {
		for asks, want := range map[bool]swarm.Verdict{true: c.want, false: swarm.PlaysOn} {
			game := mindtest.Game(t, c.fen, c.moves)
			choice, _ := puppet{traits: swarm.Traits{AsksReferee: asks}, bid: func(view *swarm.View, bids []swarm.Bid) {
				bids[0].Value = int32(view.Verdict(view.Moves()[0]))
			}}.team(swarm.Team{}).Choose(game, 1, must(game.ParseMove(c.move)))
			if swarm.Verdict(choice.Bid) != want || choice.Mates != (c.want == swarm.Mates) {
				t.Errorf("%s in %s, asking %v: verdict %d and mates %v, want %d", c.move, game.FEN(), asks, choice.Bid, choice.Mates, want)
			}
		}
	}
}

func TestTheScoreIsTheMindsOrElseTheMaterial(t *testing.T) {
	game := mindtest.Game(t, "7k/8/8/3r4/4P3/8/8/K7 w - - 0 1", "")
	for scores, want := range map[bool]int{true: 42, false: 100} {
		team := puppet{traits: swarm.Traits{Scores: scores}, bid: func(_ *swarm.View, bids []swarm.Bid) { bids[0].Score = 42 }}.team(swarm.Team{})
		if choice, _ := team.Choose(game, 1, must(game.ParseMove("e4d5"))); choice.Score != want {
			t.Errorf("with Scores %v the score is %d, want %d", scores, choice.Score, want)
		}
	}
}

// council is a mind whose king shares what it sees, and whose pieces vote against being left under attack.
var council = puppet{
	traits: swarm.Traits{Radius: 3, AnswerSize: 1},
	signal: func(view *swarm.View) swarm.Signal {
		if view.Piece().Kind() != swarm.King {
			return swarm.Signal{}
		}
		return swarm.Signal{Sightings: view.Seen().Side(swarm.Black), Alarm: true, Stress: 5}
	},
	answer: func(view *swarm.View, proposal swarm.Proposal, fare []int16) bool {
		var picture swarm.Layout
		view.Picture(&picture, proposal)
		fare[0] -= int16((picture.Attackers(view.Square(), picture.Occupied()) & picture.Side(swarm.Black)).Count())
		return view.Piece().Kind() != swarm.King
	},
	bid: func(view *swarm.View, bids []swarm.Bid) {
		for i, m := range view.Moves() {
			bids[i].Value = int32(m.To().Rank())
			view.Reason(m, "advances", m.To().Rank())
			for _, answer := range view.Consult(view.Propose(m)) {
				bids[i].Value += 10 * int32(answer.Fare[0])
				view.Vote(m, answer.From, 10*int(answer.Fare[0]), "would be attacked")
			}
		}
	},
}

// The pawn on b3 shields the knight from the bishop.
const councilFEN = "7k/8/8/8/b7/1P6/2N5/K7 w - - 0 1"

func councilTrace(t *testing.T, team swarm.Team) *swarm.Trace {
	game := mindtest.Game(t, councilFEN, "")
	return council.team(team).Explain(game, 1, must(game.ParseMove("b3b4")), must(game.ParseMove("b3a4")))
}

func TestMatesAnswerFromTheirOwnPicturesUnlessSilent(t *testing.T) {
	bids := councilTrace(t, swarm.Team{}).Bids
	if want := []swarm.Vote{{Piece: "queen-knight", Square: "c2", Value: -10, Why: "would be attacked"}}; bids[0].Move != "b3a4" ||
		len(bids[0].Votes) != 0 || bids[1].Bid != -7 || !slices.Equal(bids[1].Votes, want) {
		t.Errorf("the bids are %+v, want the knight alone to vote, against b4", bids)
	}
	silent := councilTrace(t, swarm.Team{Silent: true})
	if silent.Bids[0].Bid != 3 || silent.Bids[1].Bid != 3 || silent.Pieces[0].Signal != nil {
		t.Errorf("a silent team gives %+v", silent)
	}
}

func TestATraceKeepsItsJSONForm(t *testing.T) {
	want := &swarm.Trace{}
	frozen.Check(t, "testdata/trace-v1.json", want)
	if got := councilTrace(t, swarm.Team{}); !reflect.DeepEqual(got, want) {
		t.Errorf("the trace is %+v, want %+v", got, want)
	}
}

func TestWhy(t *testing.T) {
	bid := func(value int, reasons ...swarm.Reason) swarm.BidTrace {
		return swarm.BidTrace{Kind: "rook", From: "a1", To: "a8", Bid: value, Reasons: reasons}
	}
	reason := func(text string, value int) swarm.Reason { return swarm.Reason{Text: text, Value: value} }
	for want, bids := range map[string][]swarm.BidTrace{
		"No piece has a move.":                                  nil,
		"The rook on a1 goes to a8: it checks and pins.":        {bid(6, reason("checks", 3), reason("pins", 2), reason("waits", 1))},
		"The rook on a1 goes to a8: it is the only move.":       {bid(0)},
		"The rook on a1 goes to a8: no other piece bid more.":   {bid(-1, reason("hangs", -1)), bid(-2)},
		"The rook on a1 goes to a8: it won the draw of lots.":   {bid(0), bid(0)},
		"The king on g1 castles in place: it is the only move.": {{Kind: "king", From: "g1", To: "g1"}},
	} {
		if got := (&swarm.Trace{Bids: bids}).Why(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
