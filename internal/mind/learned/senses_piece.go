package learned

import (
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/roles"
)

var (
	placeSquare    = define("place.square", pieces, 64)
	placeEnemyKing = define("place.enemy_king", pieces, 8, 15)
	placeOwnKing   = define("place.own_king", pieces, 5, 9)

	safetyBearing  = define("safety.bearing", pieces, kinds, kinds)
	safetyExchange = define("safety.exchange", pieces, gains+1, 3, 3)
	safetyCornered = define("safety.cornered", pieces, 4, yesNo, 4)

	freedomSquares = define("freedom.safe_squares", pieces, 16)
	freedomReach   = define("freedom.reach", pieces, 4, 5)

	checksInTheAir = define("checks.in_the_air", pieces, int(roles.Mate)+1)

	roleAttacker    = define("roles.attacker", pieces, 6, 3)
	roleGuardian    = define("roles.guardian", pieces, gains, 3)
	roleOverloaded  = define("roles.overloaded", pieces, gains)
	roleBlocker     = define("roles.blocker", pieces, yesNo)
	rolePinned      = define("roles.pinned", pieces, 3, 3, yesNo, yesNo)
	roleSkewering   = define("roles.skewering", pieces, gains)
	roleForking     = define("roles.forking", pieces, gains, yesNo)
	roleDiscovering = define("roles.discovering", pieces, 6, gains)
	roleConfined    = define("roles.confined", pieces)
	roleMating      = define("roles.mating", pieces, 2)
)

// sensePiece appends the rows of the piece, ours or theirs, on a square of the picture.
func (p *picture) sensePiece(rows []uint16, at board.Square) []uint16 {
	c, kind, f := p.At(at).Color(), p.At(at).Kind(), &p.Facts[at&63]
	piece := 6*p.side(at) + kindIndex(kind)
	enemyKing, ownKing := p.Sides[c.Other()&1].King, p.Sides[c&1].King

	rows = append(rows, placeSquare.row(piece, int(at^p.flip)))
	var ring board.Bitboard
	if enemyKing != board.NoSquare {
		files, ranks := p.offset(at, enemyKing)
		rows, ring = append(rows, placeEnemyKing.row(piece, abs(files), ranks+7)), board.KingAttacks(enemyKing)
	}
	if ownKing != board.NoSquare && kind != board.King {
		files, ranks := p.offset(at, ownKing)
		rows = append(rows, placeOwnKing.row(piece, abs(files), ranks+4))
	}

	safe := f.Safe.Count()
	rows = append(rows, safetyBearing.row(piece, p.cheapestKind(f.Attackers), p.cheapestKind(f.Defenders)), freedomSquares.row(piece, safe))
	if f.Attackers != 0 && kind != board.King {
		rows = append(rows, safetyExchange.row(piece, yes(f.Exchange >= 0)+gain(f.Loss), f.Attackers.Count()-1, f.Defenders.Count()))
	}
	if f.Loss > 0 || f.Harassed > 0 {
		rows = append(rows, safetyCornered.row(piece, safe, yes(f.Loss > 0), (gain(f.Harassed)+1)/2))
	}
	farHalf := board.Bitboard(0xffffffff) << (32 * (1 - c&1))
	if f.Attacks&ring|f.Safe&farHalf != 0 {
		rows = append(rows, freedomReach.row(piece, (f.Attacks&ring).Count(), (f.Safe&farHalf).Count()))
	}
	if f.Check != roles.NoCheck {
		rows = append(rows, checksInTheAir.row(piece, int(f.Check)))
	}
	rows = p.senseRoles(rows, at, piece)

	switch kind {
	case board.Pawn:
		return p.sensePawn(rows, at)
	case board.King:
		return p.senseEnding(p.senseKing(rows, at), at)
	default:
		return p.senseEnding(p.senseAmongPawns(rows, at, piece), at)
	}
}

func (p *picture) senseRoles(rows []uint16, at board.Square, piece int) []uint16 {
	f := &p.Facts[at&63]
	for targets := p.Targets(roles.Attacker, at); targets != 0; targets &= targets - 1 {
		target := &p.Facts[targets.First()&63]
		rows = append(rows, roleAttacker.row(piece, kindIndex(p.At(targets.First()).Kind()), yes(target.Loss > 0)+yes(target.Defenders == 0)))
	}
	if f.Duties != 0 {
		duty := gain(int8(p.Duty(at, board.NoSquare)))
		rows = append(rows, roleGuardian.row(piece, duty, max(2*yes(f.Attackers != 0), yes(f.Harassed > 0))))
		if p.Targets(roles.Overloaded, at) != 0 {
			rows = append(rows, roleOverloaded.row(piece, duty))
		}
	}
	if blocked := p.Blocked(at); blocked != 0 {
		rows = append(rows, roleBlocker.row(piece, yes(blocked&p.OfKind(board.Pawn) != 0)))
	}
	if f.Pinner != board.NoSquare {
		pinner, shielded := p.At(f.Pinner).Kind(), p.At(f.Shielded).Kind()
		rows = append(rows, rolePinned.row(piece, int(pinner-board.Bishop), int(shielded)-int(board.Rook), yes(f.Harassed > 0), yes(f.Loss > 0)))
	}
	if f.Skewer > 0 || f.Skewered != board.NoSquare {
		rows = append(rows, roleSkewering.row(piece, gain(f.Skewer)))
	}
	if f.Forked != 0 {
		rows = append(rows, roleForking.row(piece, gain(f.Fork), yes(f.Forked&p.OfKind(board.King) != 0)))
	}
	if f.Masked != board.NoSquare {
		rows = append(rows, roleDiscovering.row(piece, kindIndex(p.At(f.Masked).Kind()), gain(f.Discovery)))
	}
	if p.IsConfined(at) {
		rows = append(rows, roleConfined.row(piece))
	}
	if f.MatingSquares != 0 {
		rows = append(rows, roleMating.row(piece, f.MatingSquares.Count()-1))
	}
	return rows
}
