package learned

import (
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/mind"
	"github.com/swarmchess/swarmchess/internal/roles"
	"github.com/swarmchess/swarmchess/swarm"
)

const (
	patientTurns = 20
	// A piece is well ahead when its opinion is this high.
	wellAhead = 300
)

// A taste is a personal gene that adds to a bid, in proportion to how much a move appeals to it.
type taste struct {
	name, help       string
	liking, aversion string // the reason, when it raises the bid and when it lowers it
	// appeal is in percent, and negative for a taste against something.
	appeal func(p *picture, view *swarm.View, opinion int) int
}

var tastes = [...]taste{
	{"boldness", "for a check", "likes to give check", "dislikes giving check", func(p *picture, _ *swarm.View, _ int) int {
		return 100 * yes(p.InCheck())
	}},
	{"trading", "for a capture that the enemy must take back", "likes to trade", "dislikes trading", func(p *picture, _ *swarm.View, _ int) int {
		return 100 * yes(p.victim() != board.NoKind && p.landed().Loss > 0)
	}},
	{"menace", "for a move after which the team threatens to win material", "likes to make threats", "dislikes making threats", func(p *picture, _ *swarm.View, _ int) int {
		return 100 * yes(!p.InCheck() && p.Sides[p.us].Gain > 0 && p.Sides[p.them].Gain == 0)
	}},
	{"simplicity", "for taking a queen when well ahead; less for a lesser piece or lead", "simplifies while ahead", "keeps pieces on while ahead", func(p *picture, _ *swarm.View, opinion int) int {
		return 100 * max(p.victim().Value()-1, 0) * min(max(opinion, 0), wellAhead) / (8 * wellAhead)
	}},
	{"wariness", "against leaving the enemy two kinds of trick in the air, unless it is in check; half for one", "likes sharp play", "distrusts the enemy's tricks", func(p *picture, _ *swarm.View, _ int) int {
		if p.InCheck() { // the enemy has no time for tricks
			return 0
		}
		theirs := &p.Sides[p.them]
		tricks := yes(theirs.InTheAir > 1) + yes(theirs.Combination > 0) + yes(theirs.Trap > 1) + yes(theirs.Check > roles.LooseCheck) + yes(theirs.Gain > 1 && p.victim() == board.NoKind)
		return -50 * min(tricks, 2)
	}},
	{"caution", "against a move to an attacked square", "likes to be in the thick of it", "minds going where it is attacked", func(p *picture, _ *swarm.View, _ int) int {
		return -100 * yes(p.landed().Attackers != 0)
	}},
	{"advance", "for a move toward the enemy's side, and against one back", "likes the direction", "dislikes the direction", func(p *picture, _ *swarm.View, _ int) int {
		_, ranks := p.offset(p.proposal.Move().From(), p.proposal.Move().To())
		return 100 * min(max(ranks, -1), 1)
	}},
	{"restlessness", "for having waited 20 turns; less for fewer", "has waited for its turn", "is content to wait", func(_ *picture, view *swarm.View, _ int) int {
		return 100 * min(view.Waited(), patientTurns) / patientTurns
	}},
	{"nerves", "for moving at full stress; less at less", "is stirred by stress", "freezes under stress", func(_ *picture, view *swarm.View, _ int) int {
		return view.Stress()
	}},
}

func tasteGene(name, help string) mind.Gene {
	return mind.Gene{Name: name, Help: help, Min: -100, Max: 100}
}

func tasteGenes() (genes []mind.Gene) {
	for _, t := range tastes {
		genes = append(genes, tasteGene(t.name, t.help))
	}
	return genes
}

func (l *learnedMind) addTastes(bid *mind.Tally, opinion int) {
	// Tastes have no say in a basic mate, where only haste tells moves apart.
	if !l.picture.Side(l.picture.them).Several() {
		return
	}
	for i, gene := range &l.tastes {
		if t := &tastes[i]; gene != 0 {
			value := gene * t.appeal(&l.picture, bid.View, opinion) / (100 * 100)
			bid.Add(either(value > 0, t.liking, t.aversion), value)
		}
	}
}

func (p *picture) landed() *roles.Facts { return &p.Facts[p.proposal.Move().To()&63] }
