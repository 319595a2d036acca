package web

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/swarmchess/swarmchess/engine"
	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/swarm"
)

const checkedFEN = "7k/8/8/8/8/5n2/8/R3K3 w - - 0 1"

// The bot's PGN names a genome and a seed, which bring back the debate that chose its move.
func TestSightSignalsAndStressInAGameOfTheBot(t *testing.T) {
	own := &genomes.Genome{Name: "short-sighted", Mind: "drives", Genes: genomes.Genes{"radius": 2}}
	const seed = 1<<63 + 5
	e, err := engine.New(own, seed)
	if err != nil || e.SetPosition(engine.Position{FEN: checkedFEN}) != nil {
		t.Fatal(err)
	}
	trace, _ := e.Explain()
	p := openPage(t, Options{Genomes: []*genomes.Genome{own}})
	p.paste(fmt.Sprintf("[Genome %q]\n[SwarmSide \"white\"]\n[Seed \"%d\"]\n[FEN %q]\n\n%s *", own.Name, uint64(seed), checkedFEN, trace.Move))
	p.waitForText("#verdict", "short-sighted would play")
	p.wantCount("#stress .stress", 1)
	p.wantCount("#rivals .arrow, #arrows .arrow", 4)
	p.click("#at-a1")
	p.waitForText("#piece-card", "rook on a1")
	p.waitFor(`#sight .field[width="296"][height="296"]`)
	p.wantCount("#sight .heard", 1)
	p.wantCount("#signals .wire.alarm", 1)
	p.click("#layer-signals")
	p.wantCount("#signals *", 0)
	p.click("#forward")
	p.waitForText("#verdict", "short-sighted played")
	p.waitForText("#why", trace.Why())
}

func TestTheDefaultGenomeShowsItsVotesAndReasons(t *testing.T) {
	p := openPage(t, Options{})
	var want explanation
	p.server.mustPost("/api/explain", turn{mind: mind{Player: genomes.Default, Seed: pageSeed}}, &want)
	bid := slices.MaxFunc(want.Trace.Bids, func(a, b swarm.BidTrace) int { return len(a.Votes) - len(b.Votes) })
	if len(bid.Votes) == 0 || len(bid.Reasons) == 0 {
		t.Fatalf("the most contested bid is %+v, want votes and reasons", bid)
	}
	p.click("#bids .link", fmt.Sprintf("#bids [data-key=%s]", bid.Move))
	p.waitForText("#case", "Reasons for "+want.SAN[bid.Move])
	p.waitForText("#case", fmt.Sprintf("%d vote", len(bid.Votes)))
	against := slices.DeleteFunc(slices.Clone(bid.Votes), func(v swarm.Vote) bool { return v.Value > 0 })
	p.wantCount("#votes > .for", len(bid.Votes)-len(against))
	p.wantCount("#votes > .against", len(against))
	p.waitFor("#reasons li")
}

func TestEditingAPieceChangesItsBidsAndTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mine.yaml")
	writeFile(t, path, "version: 1\nname: <i>mine\nmind: drives\ngenes: {capture: 10}\n")
	p := openPage(t, Options{})
	p.newGame("human", "random", "4k3/8/8/3p3p/8/2N5/8/4K2R w - - 0 1")
	p.click("#tab-genome")
	p.waitFor("#gene-nerve")
	p.do(chromedp.SetUploadFiles("#genome-file", []string{path}))
	p.waitFor("#gene-capture")
	p.set("#scope", "pieces:queen-knight")
	p.set("#gene-capture", "50")
	p.waitForText("#draft-bids .bid", "Nxd5+4000 by your edits")
	p.waitForText("#arrows .pill.focus", "5000")
	p.set("#gene-capture", "-50")
	p.waitForText("#draft-bids .bid", "Rxh5")

	p.set("#scope", "team")
	p.click("#gene-silent")
	saved, err := genomes.Parse(p.download("#download-genome", "_i_mine-edited.yaml"))
	if err != nil || !saved.Silent || saved.Pieces["queen-knight"]["capture"] != -50 || saved.Genes["capture"] != 10 {
		t.Errorf("the file holds %+v (%v), want a silent team with capture at 10, and the knight's at -50", saved, err)
	}
	p.click("#face-draft")
	p.waitForText("#seat-top", "<i>mine (edited)")
}

func TestCapyblancaIsALayer(t *testing.T) {
	p := openPage(t, Options{})
	p.newGame("human", "human", "4k3/4n3/8/8/8/8/8/4RK2 b - - 0 1")
	p.wantCount("#attention *, #roles *", 0)
	p.click("#layer-roles")
	p.waitFor("#attention .attention")
	p.waitFor("#roles .pill")
	p.click("#tab-perception")
	p.waitForText("#role-list", "pinned")
}

func TestCurvesFollowARun(t *testing.T) {
	dir := t.TempDir()
	p := openPage(t, Options{Runs: []string{dir}})
	p.click("#tab-curves")
	p.waitForText("#charts", "nothing yet")
	writeFile(t, filepath.Join(dir, curveFile), "generation,best,<b>mean\n1,0.25,0.1\n2,0.5,\n")
	p.wantCount("#charts .chart", 2)
	p.waitForText("#charts", "Best0.5 at generation 2")
	p.waitForText("#charts", "<b>mean0.1 at generation 1")
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}
