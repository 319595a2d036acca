package roles

import "github.com/swarmchess/swarmchess/internal/board"

// readAttacks finds what each piece bears on, what sliders see behind the first piece, and pins to the king.
func (s *Scene) readAttacks() {
	occupied := s.Occupied()
	for rest := occupied; rest != 0; rest &= rest - 1 {
		at := rest.First()
		f := s.of(at)
		*f = Facts{}
		f.Attacks, f.pinLine = board.Attacks(s.At(at), at, occupied), board.Everywhere
		f.Pinner, f.Shielded, f.Masked, f.Skewered, f.Taker = none, none, none, none, none
	}
	for rest := s.sliders(); rest != 0; rest &= rest - 1 {
		at := rest.First()
		f, piece := s.of(at), s.At(at)
		f.xray = board.Attacks(piece, at, occupied&^f.Attacks) &^ f.Attacks
		enemy := s.side(piece.Color().Other())
		if !f.xray.Has(enemy.King) {
			continue
		}
		front := (board.Between(at, enemy.King) & occupied).First()
		if shield := s.of(front); s.At(front).Color() == piece.Color() {
			shield.Masked = enemy.King
		} else {
			shield.Pinner, shield.Shielded, shield.pinLine = at, enemy.King, board.Line(at, enemy.King)
			enemy.pinned |= board.Bit(front)
		}
	}
}

// readHolds builds each side's attack maps, and each piece's attackers and defenders.
func (s *Scene) readHolds() {
	occupied := s.Occupied()
	straight, diagonal := s.OfKind(board.Rook)|s.OfKind(board.Queen), s.OfKind(board.Bishop)|s.OfKind(board.Queen)
	for c := range board.Color(2) {
		side, ours, enemyKing := s.side(c), s.Side(c), s.side(c.Other()).King
		for rest := ours; rest != 0; rest &= rest - 1 {
			at := rest.First()
			f := s.of(at)
			covered, held := f.Attacks, f.Attacks&f.pinLine
			var battery squares
			if f.xray != 0 {
				for fronts := f.Attacks & ours & (straight&board.RookAttacks(at, 0) | diagonal&board.BishopAttacks(at, 0)); fronts != 0; fronts &= fronts - 1 {
					battery |= f.xray & s.beyond(at, fronts.First())
				}
				if covered.Has(enemyKing) {
					covered |= f.xray & s.beyond(at, enemyKing)
				}
			}
			side.coveredTwice |= side.Covered&covered | battery
			side.Covered |= covered
			side.HeldTwice |= side.Held&held | battery&f.pinLine
			side.Held |= held
			side.HeldBy[s.At(at).Kind()&7] |= held
			for friends := held & ours; friends != 0; friends &= friends - 1 {
				s.of(friends.First()).Defenders |= board.Bit(at)
			}
			for enemies := held & occupied &^ ours; enemies != 0; enemies &= enemies - 1 {
				s.of(enemies.First()).Attackers |= board.Bit(at)
			}
		}
	}
}

// beyond returns the squares of the line from one square through another that lie past the second.
func (s *Scene) beyond(from, through square) squares {
	below := board.Bit(through) - 1
	if through > from {
		return board.Line(from, through) &^ below &^ board.Bit(through)
	}
	return board.Line(from, through) & below
}

// readMoves finds where each piece can go, and judges from the maps alone where it would be safe.
func (s *Scene) readMoves() {
	empty := ^s.Occupied()
	minors := s.OfKind(board.Knight) | s.OfKind(board.Bishop)
	for c := range board.Color(2) {
		side, enemy, ours, theirs := s.side(c), s.side(c.Other()), s.Side(c), s.Side(c.Other())
		theirs &^= s.OfKind(board.King)
		byPawn := enemy.HeldBy[board.Pawn]
		byMinor := byPawn | enemy.HeldBy[board.Knight] | enemy.HeldBy[board.Bishop]
		byCheaper := [8]squares{board.Knight: byPawn, board.Bishop: byPawn, board.Rook: byMinor, board.Queen: byMinor | enemy.HeldBy[board.Rook]}
		asDear := [8]squares{board.Pawn: theirs, board.Queen: theirs & s.OfKind(board.Queen)}
		asDear[board.Rook] = asDear[board.Queen] | theirs&s.OfKind(board.Rook)
		asDear[board.Knight] = asDear[board.Rook] | theirs&minors
		asDear[board.Bishop] = asDear[board.Knight]
		for rest := ours; rest != 0; rest &= rest - 1 {
			at := rest.First()
			f, kind := s.of(at), s.At(at).Kind()&7
			switch kind {
			case board.King:
				f.Moves = f.Attacks &^ ours &^ enemy.Covered
				f.Safe = f.Moves
			case board.Pawn:
				steps := board.Forward(c, board.Bit(at)) & empty
				steps |= board.Forward(c, steps) & empty & board.RankSet(3+int(c))
				f.Moves = (steps | f.Attacks&theirs) & f.pinLine
				f.Safe = f.Moves & (theirs | ^enemy.Held | side.Held&^enemy.HeldTwice | side.HeldBy[board.Pawn]&^byPawn | side.HeldTwice)
				side.blocks |= f.Moves
			default:
				f.Moves = f.Attacks & (empty | theirs) & f.pinLine
				attacked := enemy.Held
				for sliders := f.Attackers & s.sliders(); sliders != 0; sliders &= sliders - 1 {
					attacked |= s.of(sliders.First()).xray & s.beyond(sliders.First(), at)
				}
				f.Safe = f.Moves & (asDear[kind] | ^(byCheaper[kind] | attacked&^side.HeldTwice))
				side.blocks |= f.Moves
			}
		}
	}
}

// bearingOn returns, for each of c's kinds, the squares from which it would attack one square.
func (s *Scene) bearingOn(c board.Color, at square) [8]squares {
	diagonal, straight := board.BishopAttacks(at, s.Occupied()), board.RookAttacks(at, s.Occupied())
	return [8]squares{0, board.PawnAttacks(c.Other(), at), board.KnightAttacks(at), diagonal, straight, diagonal | straight, board.KingAttacks(at)}
}
