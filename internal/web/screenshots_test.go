package web

import (
	"flag"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/swarmchess/swarmchess/genomes"
)

var (
	screenshotDir = flag.String("screenshots", "", "save pictures of the page in this directory")
	screenshotRun = flag.String("screenshot-run", "", "the run whose curves the pictures show")
)

// The pictures show the default genome's reply to this opening.
const pictured = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. Ng5 d5 5. exd5 Na5 6. Bb5+ c6 7. dxc6 bxc6 8. Be2 h6 9. Nf3 e4 10. Ne5"

func TestTakeScreenshots(t *testing.T) {
	if *screenshotDir == "" {
		t.Skip("only with -screenshots DIR")
	}
	p := openPage(t, Options{Runs: strings.Fields(*screenshotRun)}, chromedp.EmulateViewport(1440, 900))
	shoot := func(name string) {
		picture, err := chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
		if err != nil {
			t.Fatal(err)
		}
		writeFile(t, filepath.Join(*screenshotDir, name+".png"), string(picture))
	}
	theme := func(name string) { p.eval(`document.documentElement.dataset.theme = %q`, name) }
	shoot("start")
	p.click("#open-exchange")
	p.until(`$("#pgn-out").value`)
	shoot("pgn")
	p.click("#exchange [data-close]")
	p.paste(pictured)
	p.click("#last", "#open-new")
	p.set("#new-black", genomes.Default)
	p.set("#new-start", "here")
	shoot("new-game")
	p.click("#start")
	p.waitForText("#status", "Your move")
	p.waitForText("#verdict", "played")
	p.eval(`document.activeElement.blur()`)
	p.click("h1")
	shoot("board")

	theme("dark")
	p.click("#at-d8")
	shoot("dark")
	p.click("#tab-genome")
	p.waitFor("#gene-radius")
	p.set("#scope", "pieces:king-bishop")
	p.set("#gene-radius", "3")
	p.waitFor("#reset-draft:enabled")
	shoot("genome")
	p.click("#reset-draft", "#tab-curves")
	p.waitFor("#charts .chart, #charts pre")
	p.click("#at-e5")
	shoot("curves")
	theme("light")
	p.click("#at-e5", "#tab-perception")
	p.waitFor("#role-list .heading")
	shoot("capyblanca")

	p.click("#tab-debate")
	p.do(chromedp.EmulateViewport(900, 700))
	shoot("tablet")
	p.do(chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateScale(1.5)))
	p.click("#back", "#forward")
	p.waitForText("#verdict", "played")
	shoot("phone")
	theme("dark")
	shoot("phone-dark")

	p.newGame("human", "human", "r3k2r/1P3ppp/8/q7/8/8/5PPP/3QK2R w Kkq - 0 1")
	p.waitForText("#verdict", "would play")
	shoot("phone-check")
	p.drag("d1", "d2")
	p.waitForMoves("Qd2")
	p.drag("a5", "a4")
	p.waitForMoves("Qd2 Qa4")
	p.drag("b7", "a8")
	shoot("phone-promotion")
}
