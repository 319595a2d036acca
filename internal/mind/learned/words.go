package learned

import (
	"slices"
	"sync"

	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/mind"
	"github.com/swarmchess/swarmchess/internal/roles"
)

// A topic is some senses or groups of them, and a way to say how a move changed them for good or ill.
type topic struct {
	senses []string
	words  func(c change, good bool) string
}

var topics = []topic{
	{[]string{"material", "move.victim", "move.exchange"}, change.materialWords},
	{[]string{"safety", OutlookSense, ForecastSense, "material.phase", "roles.attacker", "prospects"}, change.safetyWords},
	{[]string{"roles"}, change.roleWords},
	{[]string{"checks", "roles.mating"}, change.checkWords},
	{[]string{"king", "endings"}, change.kingWords},
	{[]string{"pawns", "roles.promoter"}, change.pawnWords},
	{[]string{"freedom", "roles.confined", "roles.blocker"}, change.freedomWords},
	{[]string{"place", "move"}, change.placeWords},
}

var material, safety, tactics, checks, place = &topics[0], &topics[1], &topics[2], &topics[3], &topics[7]

var rowTopics = sync.OnceValue(func() (byRow []*topic) {
	for _, s := range catalogue {
		for t, i := topicOf(s), 0; i < s.Rows; i++ {
			byRow = append(byRow, t)
		}
	}
	return byRow
})

// A change is the proposer's picture before and after a move.
type change struct {
	before, after *picture
	move          board.Move
}

func either(good bool, praise, blame string) string {
	if good {
		return praise
	}
	return blame
}

func (c change) mover() (was, is *roles.Facts) {
	return &c.before.Facts[c.move.From()], &c.after.Facts[c.move.To()]
}

// mostChanged returns the square, after the move, of the piece of a side whose measure rose most, if any did.
func (c change) mostChanged(side board.Color, measure func(*roles.Facts) int8) (most board.Bitboard) {
	var rise int8
	for at := range c.before.Side(side).Squares() {
		now := c.after.place(at)
		if !c.after.Side(side).Has(now) {
			continue
		}
		if by := measure(&c.after.Facts[now]) - measure(&c.before.Facts[at]); by > rise {
			most, rise = board.Bit(now), by
		}
	}
	return most
}

func loss(f *roles.Facts) int8 { return f.Loss }

func relief(f *roles.Facts) int8 { return -f.Loss }

func (c change) materialWords(good bool) string {
	switch victim := c.after.victim(); {
	case good && c.move.Promotion() != board.NoKind:
		return "becomes a " + c.move.Promotion().String()
	case good && victim != board.NoKind:
		return mind.Captures[victim]
	case victim != board.NoKind:
		return "trades at a bad time"
	default:
		return "promotes too soon"
	}
}

// speaker returns the topic that gives a topic's reason for this move: itself, or one that says the same thing better.
func (c change) speaker(t *topic) *topic {
	_, is := c.mover()
	switch wins := c.after.victim() != board.NoKind || c.move.Promotion() != board.NoKind; {
	case t == material && !wins && is.Attackers != 0:
		return safety
	case t == material && !wins:
		return place
	case t == safety && wins && int(is.Loss) <= c.after.victim().Value():
		return material
	case t == safety && !wins && c.after.InCheck() && is.Loss == 0:
		return checks
	default:
		return t
	}
}

func (c change) safetyWords(good bool) string {
	p, landing := c.after, board.Bit(c.move.To())
	aims := p.Targets(roles.Attacker, c.move.To()) &^ p.OfKind(board.King)
	hanging, saved, threatened := c.mostChanged(p.us, loss), c.mostChanged(p.us, relief), c.mostChanged(p.them, loss)
	switch {
	case !good && hanging == landing:
		return "can be taken on " + c.move.To().String()
	case !good && hanging != 0:
		return "leaves " + p.Name(hanging) + " hanging"
	case !good && c.mostChanged(p.them, relief) != 0:
		return "lets " + p.Name(c.mostChanged(p.them, relief)) + " off"
	case !good:
		return "eases the pressure on the enemy"
	case saved == landing:
		return "escapes an attack"
	case saved != 0:
		return "saves " + p.Name(saved)
	case threatened != 0:
		return "threatens " + p.Name(threatened)
	case aims != 0:
		return "puts pressure on " + p.Name(board.Bit(aims.First()))
	default:
		return "leaves the team better protected"
	}
}

func (c change) roleWords(good bool) string {
	p := c.after
	was, is := c.mover()
	pinned := func(f *roles.Facts) int8 { return int8(yes(f.Pinner != board.NoSquare)) }
	doubles := func(f *roles.Facts) int8 { return max(f.Fork, f.Skewer, f.Discovery) }
	switch {
	case !good && c.mostChanged(p.them, doubles) != 0:
		return "allows a double attack by " + p.Name(c.mostChanged(p.them, doubles))
	case !good && c.mostChanged(p.us, pinned) != 0:
		return "leaves " + p.Name(c.mostChanged(p.us, pinned)) + " pinned"
	case !good && was.Duties&^is.Duties != 0:
		return "stops guarding " + p.Name(board.Bit((was.Duties &^ is.Duties).First()))
	case !good && c.newThreat() != nil:
		return "lets " + p.Name(board.Bit(c.newThreat().From)) + " go after " + p.Name(board.Bit(c.newThreat().Target))
	case !good:
		return "gives up tactical chances"
	case is.Forked != 0 && is.Forked&^is.Attacks == 0:
		return "forks " + p.Name(is.Forked)
	case c.mostChanged(p.them, pinned) != 0:
		return "pins " + p.Name(c.mostChanged(p.them, pinned))
	case is.Skewered != board.NoSquare:
		return "lines up a skewer on " + p.Name(board.Bit(is.Skewered))
	case c.mostChanged(p.us, doubles) != 0:
		return "prepares a double attack by " + p.Name(c.mostChanged(p.us, doubles))
	case was.Pinner != board.NoSquare && is.Pinner == board.NoSquare:
		return "steps out of a pin"
	case is.Duties&^was.Duties != 0:
		return "guards " + p.Name(board.Bit((is.Duties &^ was.Duties).First()))
	default:
		return "leaves the enemy fewer tricks"
	}
}

// newThreat returns the enemy's best quiet threat in the air that it did not have before the move, or nil.
func (c change) newThreat() (best *roles.Prospect) {
	for i := range c.after.prospects {
		o := &c.after.prospects[i]
		old := slices.ContainsFunc(c.before.prospects, func(was roles.Prospect) bool { return was.From == o.From && was.To == o.To && was.Target == o.Target })
		if !old && o.Target != board.NoSquare && c.after.At(o.To) == board.NoPiece && (best == nil || o.Prize > best.Prize) {
			best = o
		}
	}
	return best
}

func (c change) checkWords(good bool) string {
	p := c.after
	ours, theirs, theirsBefore := p.Sides[p.us].Check, p.Sides[p.them].Check, c.before.Sides[p.them].Check
	switch {
	case p.InCheck():
		return either(good, "gives check", "gives a check that is easily met")
	case !good && theirs >= roles.LastingMate:
		return "allows a mating attack"
	case !good && theirs > theirsBefore:
		return "exposes the king to checks"
	case !good:
		return "gives up checking chances"
	case theirsBefore >= roles.LastingMate && theirs < roles.LastingMate:
		return "stops a mate"
	case ours >= roles.LastingMate:
		return "threatens mate"
	case theirs < theirsBefore:
		return "takes a check away from the enemy"
	default:
		return "keeps checks in hand"
	}
}

func (c change) kingWords(good bool) string {
	p := c.after
	_, is := c.mover()
	switch enemyKing := p.Sides[p.them].King; {
	case p.force[p.them] == 0 && p.force[p.us] >= 5:
		return either(good, "tightens the net around the enemy king", "gives the enemy king room")
	case p.force[p.them] < 8:
		return either(good, "helps its king in the ending", "hinders its king in the ending")
	case good && enemyKing != board.NoSquare && is.Attacks&board.KingAttacks(enemyKing) != 0:
		return "presses on the enemy king"
	default:
		return either(good, "makes its king safer", "weakens its king's position")
	}
}

func (c change) pawnWords(good bool) string {
	p, to := c.after, c.move.To()
	switch kind := p.At(to).Kind(); {
	case p.IsPassed(to):
		return either(good, "advances as a passed pawn", "runs ahead too soon")
	case kind == board.Pawn || p.victim() == board.Pawn:
		return either(good, "improves the pawn structure", "spoils the pawn structure")
	case good && kind == board.Rook && board.FileSet(to.File())&p.Pieces(p.us, board.Pawn) == 0:
		return "takes an open file"
	default:
		return either(good, "suits the pawn structure", "does not suit the pawn structure")
	}
}

func (c change) freedomWords(good bool) string {
	if was, is := c.mover(); is.Safe.Count() != was.Safe.Count() && good == (is.Safe.Count() > was.Safe.Count()) {
		return either(good, "gains room to move", "loses room to move")
	}
	return either(good, "gives the team more scope", "gives the team less scope")
}

func (c change) placeWords(good bool) string {
	const centre board.Bitboard = 0x0000_0018_1800_0000
	p, from, to := c.after, c.move.From(), c.move.To()
	switch kind := c.before.At(from).Kind(); {
	case c.move.IsCastling():
		return either(good, "castles", "castles too soon")
	case !good:
		return "leaves a better square"
	case (kind == board.Knight || kind == board.Bishop) && board.RelativeRank(p.us, from) == 0:
		return "develops"
	case centre.Has(to):
		return "takes the centre"
	default:
		return "finds a better square"
	}
}

// mateWords says what a move does to the mate on a square, where that agrees with its vote.
func (c change) mateWords(mate board.Square, good bool) string {
	p := c.after
	was, is := &c.before.Facts[mate], &p.Facts[p.place(mate)]
	if c.before.At(mate) == board.NoPiece {
		return "" // out of the proposer's sight
	}
	switch taken := p.wards[mate] &^ p.Side(p.them); {
	case good && taken != 0:
		return "is rid of " + c.before.Name(taken)
	case is.Loss != was.Loss && good == (is.Loss < was.Loss):
		return either(good, "is out of danger", "would hang")
	case c.before.At(mate).Kind() == board.King:
		return either(good, "sees the team better off", "sees the team worse off")
	case is.Defenders.Count() != was.Defenders.Count() && good == (is.Defenders.Count() > was.Defenders.Count()):
		return either(good, "gains a guard", "loses a guard")
	case is.Safe.Count() != was.Safe.Count() && good == (is.Safe.Count() > was.Safe.Count()):
		return either(good, "gains room", "loses room")
	case p.wards[mate] != 0 && !p.wards[mate].Several():
		return "sees " + c.before.Name(p.wards[mate]) + either(good, " worse placed", " better placed")
	case p.wards[mate] != 0:
		return either(good, "sees nearby enemies worse placed", "sees nearby enemies better placed")
	default:
		return ""
	}
}
