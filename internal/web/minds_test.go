package web

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/swarmchess/swarmchess/genomes"
)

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

	saved, err := genomes.Parse(p.download("#download-genome", "_i_mine-edited.yaml"))
	if err != nil || saved.Pieces["queen-knight"]["capture"] != -50 || saved.Genes["capture"] != 10 {
		t.Errorf("the file holds %+v (%v), want the team's capture at 10 and the knight's at -50", saved, err)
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
