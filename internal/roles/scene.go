// Package roles reads one picture of the board: its attack maps, the exchanges
// on its squares, and the roles that pieces play in it. It is the one definition
// of those roles, for the pieces' senses and for Capyblanca's perception. It
// never makes a move, and the picture may lack any piece, even a king.
//
// Learned genomes were trained on these readings, so a change to one changes
// how stored genomes play. Add a new reading instead.
package roles

import "github.com/swarmchess/swarmchess/internal/board"

type (
	square  = board.Square
	squares = board.Bitboard
)

const none = board.NoSquare

// KingPrize is what a king counts for as a target, in pawns.
const KingPrize = 20

var worths = [8]int8{board.Pawn: 1, board.Knight: 3, board.Bishop: 3, board.Rook: 5, board.Queen: 9, board.King: KingPrize}

// A Scene is a picture that has been read. Reading allocates nothing.
type Scene struct {
	board.Layout
	ToMove board.Color
	// Facts are good only for occupied squares.
	Facts [64]Facts
	Sides [2]Side
	// Escape is good only while the side to move is in check.
	Escape Escape
}

// Facts are what the picture says of one piece. Gains and losses are in pawns.
type Facts struct {
	// Attacks are the squares it bears on. Moves are where it can go, as far as pins
	// allow, and Safe are those of them where it does not seem to be lost.
	Attacks, Moves, Safe squares
	// Attackers and Defenders leave out pieces that a pin holds back.
	Attackers, Defenders squares
	// Duties are the friends and mating squares that fall without it.
	Duties squares
	// Forked are the targets of its best fork, here or one move away.
	Forked        squares
	MatingSquares squares

	pinLine, xray squares

	// Pinner attacks it, with the dearer friend Shielded behind it.
	Pinner, Shielded square
	// Masked is the enemy that a friendly slider would threaten if it stepped aside.
	Masked square
	// Skewered is the enemy that it would win behind another, here or one move away.
	Skewered square

	// Exchange is the enemy's best result on capturing it, and Loss that result if it is a gain.
	Exchange, Loss int8
	// Stake is what more it would lose without a defender that it depends on.
	Stake int8
	// Fork, Skewer and Discovery are what it could gain by each, one move away.
	Fork, Skewer, Discovery int8
	// Harassed is what the enemy could threaten to win from it with one safe move.
	Harassed int8
	Check    Check
	// Taker is the attacker that gets the Exchange.
	Taker      square
	GuardsMate bool
}

// A Side is what the picture says of one side as a whole.
type Side struct {
	King square
	// Covered is every square it attacks, pinned or not, and through the enemy king.
	Covered squares
	// Held is every square where it could capture, and HeldTwice where two pieces could.
	Held, HeldTwice squares
	HeldBy          [8]squares
	coveredTwice    squares
	blocks          squares // where a piece other than the king can step
	pinned          squares // to the king

	// Gain is its best exchange, on the square Prey, and SecondGain its best elsewhere.
	Gain, SecondGain int8
	Prey             square
	// CheckingGain is its best capture with check, and Combination its best that removes or lures a guard.
	CheckingGain, Combination int8
	// Promotion is what it gains by promoting. Skewer is its best skewer that stands now.
	Promotion, Skewer int8
	// InTheAir is its best fork, skewer or discovery one move away; WithCheck the best that checks.
	InTheAir, WithCheck int8
	// Trap is its best threat, one move away, to a piece that cannot flee.
	Trap       int8
	Check      Check
	SafeChecks int8
}

// Read sets the scene to a picture with a side to move.
func (s *Scene) Read(l *board.Layout, toMove board.Color) {
	s.Layout, s.ToMove = *l, toMove
	s.Sides = [2]Side{{King: l.King(board.White), Prey: none}, {King: l.King(board.Black), Prey: none}}
	s.readAttacks()
	s.readHolds()
	s.readMoves()
	s.readExchanges()
	s.readLines()
	for c := range board.Color(2) {
		s.readChecks(c)
		s.readForks(c)
	}
	for c := range board.Color(2) {
		s.readCombinations(c)
	}
	s.readEscape()
}

// InCheck reports whether the side to move is in check.
func (s *Scene) InCheck() bool {
	return s.Sides[s.ToMove.Other()&1].Covered.Has(s.Sides[s.ToMove&1].King)
}

func (s *Scene) of(at square) *Facts { return &s.Facts[at&63] }

func (s *Scene) side(c board.Color) *Side { return &s.Sides[c&1] }

func (s *Scene) worth(at square) int8 { return worths[s.At(at).Kind()&7] }

func (s *Scene) sliders() squares {
	return s.OfKind(board.Bishop) | s.OfKind(board.Rook) | s.OfKind(board.Queen)
}

// Cheapest returns the square of the least valuable of some pieces, or NoSquare.
func (s *Scene) Cheapest(pieces squares) square {
	if !pieces.Several() {
		return pieces.First()
	}
	for k := board.Pawn; k < board.King; k++ {
		if some := pieces & s.OfKind(k); some != 0 {
			return some.First()
		}
	}
	return pieces.First()
}

// Dearest returns the worth in pawns of the most valuable of some pieces, or 0.
func (s *Scene) Dearest(pieces squares) (worth int8) {
	for ; pieces != 0; pieces &= pieces - 1 {
		worth = max(worth, s.worth(pieces.First()))
	}
	return worth
}
