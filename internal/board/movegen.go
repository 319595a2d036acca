package board

import "slices"

// AppendMoves adds the legal moves to moves, in an order fixed by the position.
// It allocates nothing while moves has room for MaxMoves more.
func (p *Position) AppendMoves(moves []Move) []Move {
	moves = slices.Grow(moves, MaxMoves)
	list := moveList{moves: (*[MaxMoves]Move)(moves[len(moves) : len(moves)+MaxMoves])}
	p.generate(&list)
	return moves[:len(moves)+list.count]
}

// Moves returns the legal moves in a new slice.
func (p *Position) Moves() []Move {
	var buffer [MaxMoves]Move
	return slices.Clone(p.AppendMoves(buffer[:0]))
}

// CanMove reports whether the side to move has a legal move.
func (p *Position) CanMove() bool {
	us, king, occupied := p.turn, p.King(p.turn), p.Occupied()
	// A piece off every line through its king cannot be pinned, which settles most positions.
	free := p.Side(us) &^ (BishopAttacks(king, occupied) | RookAttacks(king, occupied))
	if Forward(us, free&p.byKind[Pawn])&^occupied != 0 && !p.InCheck() {
		return true
	}
	var buffer [MaxMoves]Move
	return len(p.AppendMoves(buffer[:0])) > 0
}

// Perft counts the move sequences of the given length.
func (p *Position) Perft(depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	plies := make([]perftPly, depth)
	plies[0].position = *p
	return perft(plies)
}

// A perftPly is room for one ply. A position local to the recursion would escape to the heap.
type perftPly struct {
	position Position
	moves    [MaxMoves]Move
}

func perft(plies []perftPly) (nodes uint64) {
	p, list := &plies[0].position, moveList{moves: &plies[0].moves}
	p.generate(&list)
	if len(plies) == 1 {
		return uint64(list.count)
	}
	next := &plies[1].position
	for _, m := range list.moves[:list.count] {
		*next = *p
		next.Play(m)
		nodes += perft(plies[1:])
	}
	return nodes
}

type moveList struct {
	moves *[MaxMoves]Move
	count int
}

func (l *moveList) add(m Move) {
	l.moves[l.count] = m
	l.count++
}

func (l *moveList) addAll(from Square, targets Bitboard) {
	moves, count := l.moves, l.count
	for ; targets != 0; targets &= targets - 1 {
		moves[count] = newMove(from, targets.First())
		count++
	}
	l.count = count
}

// addPawns adds the moves of the pawns that reach the targets by going step squares.
func (l *moveList) addPawns(targets Bitboard, step Square) {
	moves, count := l.moves, l.count
	for plain := targets &^ BackRanks; plain != 0; plain &= plain - 1 {
		moves[count] = newMove(plain.First()-step, plain.First())
		count++
	}
	for last := targets & BackRanks; last != 0; last &= last - 1 {
		for k := Queen; k >= Knight; k-- {
			moves[count] = newPromotion(last.First()-step, last.First(), k)
			count++
		}
	}
	l.count = count
}

func (p *Position) generate(list *moveList) {
	us, them := p.turn, p.turn.Other()
	ours, occupied, king := p.Side(us), p.Occupied(), p.King(us)
	checkers := p.Side(them) & (PawnAttacks(us, king)&p.byKind[Pawn] | KnightAttacks(king)&p.byKind[Knight])
	var pinned Bitboard
	for snipers := Snipers(&p.Layout, them, king); snipers != 0; snipers &= snipers - 1 {
		if shields := Between(king, snipers.First()) & occupied; shields == 0 {
			checkers |= snipers & -snipers
		} else if !shields.Several() {
			pinned |= shields & ours
		}
	}

	// A king walled in by its own side has no use for the enemy's attacks, unless it can castle with a neighbour.
	if steps := KingAttacks(king) &^ (ours &^ p.castling); steps != 0 {
		danger := p.attackedBy(them, occupied&^Bit(king))
		list.addAll(king, steps&^ours&^danger)
		if checkers == 0 && p.castling&ours != 0 {
			p.generateCastling(list, king, danger)
		}
	}
	targets := ^ours
	if checkers.Several() {
		return
	} else if checkers != 0 {
		targets = checkers | Between(king, checkers.First())
	}

	free := ours &^ pinned
	p.generatePawns(list, free&p.byKind[Pawn], targets)
	for rest := free & p.byKind[Knight]; rest != 0; rest &= rest - 1 {
		list.addAll(rest.First(), KnightAttacks(rest.First())&targets)
	}
	for rest := free & (p.byKind[Bishop] | p.byKind[Queen]); rest != 0; rest &= rest - 1 {
		list.addAll(rest.First(), BishopAttacks(rest.First(), occupied)&targets)
	}
	for rest := free & (p.byKind[Rook] | p.byKind[Queen]); rest != 0; rest &= rest - 1 {
		list.addAll(rest.First(), RookAttacks(rest.First(), occupied)&targets)
	}
	for ; pinned != 0; pinned &= pinned - 1 {
		from := pinned.First()
		if along := targets & Line(king, from); p.byKind[Pawn].Has(from) {
			p.generatePawns(list, Bit(from), along)
		} else {
			list.addAll(from, Attacks(p.At(from), from, occupied)&along)
		}
	}
	if p.enPassant != NoSquare {
		for from := range p.enPassantTakers(p.enPassant).Squares() {
			list.add(newMove(from, p.enPassant) | enPassantFlag)
		}
	}
}

func (p *Position) generatePawns(list *moveList, pawns, targets Bitboard) {
	us, empty := p.turn, ^p.Occupied()
	step := Ahead(us, 0) // wraps to -8 for Black
	ahead := Forward(us, pawns)
	list.addPawns(ahead&empty&targets, step)
	list.addPawns(Forward(us, ahead&empty)&empty&targets&RankSet(3+int(us)), 2*step)
	if prey := targets & p.Side(us.Other()); Beside(ahead)&prey != 0 {
		list.addPawns((ahead&^fileA)>>1&prey, step-1)
		list.addPawns((ahead&^fileH)<<1&prey, step+1)
	}
}

func (p *Position) generateCastling(list *moveList, king Square, danger Bitboard) {
	for rooks := p.castling & p.Side(p.turn); rooks != 0; rooks &= rooks - 1 {
		rook := rooks.First()
		m := newMove(king, rook) | castlingFlag
		kingTo, rookTo := castlingSquares(m)
		others := p.Occupied() &^ Bit(king) &^ Bit(rook)
		kingPath := Between(king, kingTo) | Bit(kingTo)
		if (kingPath|Between(rook, rookTo)|Bit(rookTo))&others != 0 || kingPath&danger != 0 {
			continue
		}
		// In Chess960 the rook may have been shielding the king's new square.
		if p.Attackers(kingTo, others|Bit(rookTo))&p.Side(p.turn.Other()) == 0 {
			list.add(m)
		}
	}
}

// enPassantTakers returns the mover's pawns that may legally capture onto s.
func (p *Position) enPassantTakers(s Square) Bitboard {
	us, them := p.turn, p.turn.Other()
	takers := PawnAttacks(them, s) & p.Pieces(us, Pawn)
	for rest := takers; rest != 0; rest &= rest - 1 {
		after := p.Occupied()&^Bit(rest.First())&^Bit(s^8) | Bit(s)
		if p.Attackers(p.King(us), after)&p.Side(them)&after != 0 {
			takers &^= Bit(rest.First())
		}
	}
	return takers
}

func (p *Position) attackedBy(c Color, occupied Bitboard) Bitboard {
	side := p.Side(c)
	attacked := Beside(Forward(c, side&p.byKind[Pawn])) | KingAttacks(p.King(c))
	for rest := side & p.byKind[Knight]; rest != 0; rest &= rest - 1 {
		attacked |= KnightAttacks(rest.First())
	}
	for rest := side & (p.byKind[Bishop] | p.byKind[Queen]); rest != 0; rest &= rest - 1 {
		attacked |= BishopAttacks(rest.First(), occupied)
	}
	for rest := side & (p.byKind[Rook] | p.byKind[Queen]); rest != 0; rest &= rest - 1 {
		attacked |= RookAttacks(rest.First(), occupied)
	}
	return attacked
}
