package board

// Sliders use "kindergarten" look-ups: one multiplication gathers a line's six
// inner squares into an index. The tables take 8 KB, so they are built in
// microseconds and leave the cache to a learned mind's weights.
const (
	gatherAcross = fileA << 1
	gatherUp     = Bitboard(0x0080402010080400)
)

var (
	acrossAttacks [8][64]Bitboard // by file; the same answer on every rank
	upAttacks     [8][64]Bitboard // by rank, on the a-file
	diagonals     [64][2]Bitboard
	rays          [64]struct{ diagonal, straight Bitboard } // on an empty board

	knightAttacks [64]Bitboard
	pawnAttacks   [2][64]Bitboard
	within        [8][64]Bitboard
	between       [64][64]Bitboard
	lines         [64][64]Bitboard
	distances     [64][64]uint8
)

// PawnAttacks returns the squares that c's pawn on s attacks.
func PawnAttacks(c Color, s Square) Bitboard { return pawnAttacks[c&1][s&63] }

// KnightAttacks returns the squares that a knight on s attacks.
func KnightAttacks(s Square) Bitboard { return knightAttacks[s&63] }

// KingAttacks returns the squares that a king on s attacks.
func KingAttacks(s Square) Bitboard { return within[1][s&63] &^ (1 << (s & 63)) }

// BishopAttacks returns the squares that a bishop on s attacks.
func BishopAttacks(s Square, occupied Bitboard) Bitboard {
	d, across := &diagonals[s&63], &acrossAttacks[s&7]
	return across[occupied&d[0]*gatherAcross>>58]&d[0] | across[occupied&d[1]*gatherAcross>>58]&d[1]
}

// RookAttacks returns the squares that a rook on s attacks.
func RookAttacks(s Square, occupied Bitboard) Bitboard {
	return acrossAttacks[s&7][occupied>>(s&56)>>1&63]&(0xff<<(s&56)) |
		upAttacks[s>>3&7][occupied>>(s&7)&fileA*gatherUp>>58]<<(s&7)
}

// Attacks returns the squares that p attacks from s.
func Attacks(p Piece, s Square, occupied Bitboard) Bitboard {
	switch p.Kind() {
	case Pawn:
		return PawnAttacks(p.Color(), s)
	case Knight:
		return KnightAttacks(s)
	case Bishop:
		return BishopAttacks(s, occupied)
	case Rook:
		return RookAttacks(s, occupied)
	case Queen:
		return BishopAttacks(s, occupied) | RookAttacks(s, occupied)
	case King:
		return KingAttacks(s)
	default:
		return 0
	}
}

// Within returns the squares at most radius (0 to 7) king's steps from s.
func Within(s Square, radius int) Bitboard { return within[radius&7][s&63] }

// Between returns the squares strictly between two squares that share a line.
func Between(a, b Square) Bitboard { return between[a&63][b&63] }

// Line returns the whole rank, file or diagonal through a and b, if they share one.
func Line(a, b Square) Bitboard { return lines[a&63][b&63] }

func init() {
	for s := range NoSquare {
		within[0][s] = Bit(s)
		for radius := 1; radius < len(within); radius++ {
			within[radius][s] = Grow(within[radius-1][s])
		}
		pawnAttacks[White][s] = Beside(Forward(White, Bit(s)))
		pawnAttacks[Black][s] = Beside(Forward(Black, Bit(s)))
		diagonals[s] = [2]Bitboard{walk(s, 1, 1, 0), walk(s, 1, -1, 0)}
		rays[s].diagonal, rays[s].straight = diagonals[s][0]|diagonals[s][1], walk(s, 1, 0, 0)|walk(s, 0, 1, 0)
		for other := range NoSquare {
			relate(s, other)
		}
	}
	for i := range 8 {
		for inner := range Bitboard(64) {
			acrossAttacks[i][inner] = walk(SquareAt(i, 0), 1, 0, inner<<1) * fileA
			var column Bitboard
			for s := range (inner << 1).Squares() {
				column |= Bit(SquareAt(0, int(s)))
			}
			upAttacks[i][column*gatherUp>>58] = walk(SquareAt(0, i), 0, 1, column)
		}
	}
}

func relate(a, b Square) {
	across, up := b.File()-a.File(), b.Rank()-a.Rank()
	distance := max(across, -across, up, -up)
	distances[a][b] = uint8(distance)
	if across*across+up*up == 5 {
		knightAttacks[a] |= Bit(b)
	}
	if a != b && (across == 0 || up == 0 || across*across == up*up) {
		across, up = across/distance, up/distance
		lines[a][b] = walk(a, across, up, 0) | Bit(a)
		between[a][b] = walk(a, across, up, Bit(b)) & walk(b, across, up, Bit(a))
	}
}

// walk goes both ways along a line, up to and including the first occupied squares.
func walk(from Square, across, up int, occupied Bitboard) Bitboard {
	var reached Bitboard
	for _, sign := range [2]int{1, -1} {
		file, rank := from.File()+sign*across, from.Rank()+sign*up
		for ; uint(file) < 8 && uint(rank) < 8; file, rank = file+sign*across, rank+sign*up {
			reached |= Bit(SquareAt(file, rank))
			if occupied.Has(SquareAt(file, rank)) {
				break
			}
		}
	}
	return reached
}
