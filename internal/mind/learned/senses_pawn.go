package learned

import "github.com/swarmchess/swarmchess/internal/board"

const pawnRanks = 6

var (
	pawnNeighbours = define("pawns.neighbours", sides, 3, 3, 3, 3, 3)
	pawnStructure  = define("pawns.structure", sides, pawnRanks, yesNo, 3, yesNo)
	pawnPasserKing = define("pawns.passer_and_kings", sides, pawnRanks, 6, 7)
	pawnRace       = define("pawns.race", sides, pawnRanks, 4)
	pawnFile       = define("pawns.file", pieces, yesNo, yesNo)
	pawnOutpost    = define("pawns.outpost", pieces, 8, yesNo)
	pawnBishop     = define("pawns.bishop_colour", sides, 7, 4)
	rolePromoter   = define("roles.promoter", sides, pawnRanks, 3, 3, yesNo)
)

func (p *picture) sensePawn(rows []uint16, at board.Square) []uint16 {
	c, bit, side := p.At(at).Color(), board.Bit(at), p.side(at)
	own, enemy := p.Pieces(c, board.Pawn), p.Pieces(c.Other(), board.Pawn)
	rank, stop, path := board.RelativeRank(c, at)-1, board.Forward(c, bit), board.Span(c, bit)
	beside := board.Beside(bit)
	supporters, neighbourFiles := board.Forward(c.Other(), beside)&own, board.Beside(board.FileSet(at.File()))

	rows = append(rows, pawnNeighbours.row(side, (beside&own).Count(), supporters.Count(), (board.Forward(c, board.Beside(stop))&enemy).Count(),
		yes(stop&p.Occupied() != 0)+yes(stop&enemy != 0), (board.Span(c, beside)&enemy).Count()))
	backward := own&neighbourFiles&^board.Span(c, beside) == 0
	rows = append(rows, pawnStructure.row(side, rank, yes(path&own != 0), yes(backward)+yes(own&neighbourFiles == 0), yes(path&enemy != 0)))
	if !p.IsPassed(at) {
		return rows
	}

	ours, theirs := &p.Sides[c&1], &p.Sides[c.Other()&1]
	unsafe := theirs.Held&^ours.Held | p.Side(c.Other())
	rows = append(rows, rolePromoter.row(side, rank, yes(stop&p.Occupied() != 0)+yes(stop&p.Side(c.Other()) != 0),
		yes(stop&unsafe == 0)+yes(path&unsafe == 0), yes(supporters|beside&own != 0)))
	if ours.King == board.NoSquare || theirs.King == board.NoSquare {
		return rows
	}
	rows = append(rows, pawnPasserKing.row(side, rank, board.Distance(ours.King, stop.First()), board.Distance(theirs.King, stop.First())))
	if p.force[c.Other()&1] == 0 {
		steps := min(pawnRanks-rank, 5) + (path & p.Side(c)).Count()
		chase := board.Distance(theirs.King, (path&board.BackRanks).First()) - yes(c != p.ToMove)
		rows = append(rows, pawnRace.row(side, rank, chase-steps+2))
	}
	return rows
}

// senseAmongPawns tells how a knight, bishop, rook or queen stands to the pawns.
func (p *picture) senseAmongPawns(rows []uint16, at board.Square, piece int) []uint16 {
	c, kind := p.At(at).Color(), p.At(at).Kind()
	own, enemy := p.Pieces(c, board.Pawn), p.Pieces(c.Other(), board.Pawn)
	if kind >= board.Rook {
		file := board.FileSet(at.File())
		return append(rows, pawnFile.row(piece, yes(file&own != 0), yes(file&enemy != 0)))
	}
	if board.Span(c, board.Beside(board.Bit(at)))&enemy == 0 {
		rows = append(rows, pawnOutpost.row(piece, board.RelativeRank(c, at), yes(p.Sides[c&1].HeldBy[board.Pawn].Has(at))))
	}
	if kind == board.Bishop {
		colour := board.LightSquares
		if !colour.Has(at) {
			colour = ^colour
		}
		fixed := own & board.Forward(c.Other(), p.Occupied())
		rows = append(rows, pawnBishop.row(p.side(at), (own&colour).Count(), (fixed&colour).Count()))
	}
	return rows
}
