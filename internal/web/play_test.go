package web

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/swarmchess/swarmchess/genomes"
	"github.com/swarmchess/swarmchess/internal/board"
	"github.com/swarmchess/swarmchess/internal/notation"
	"github.com/swarmchess/swarmchess/internal/pgn"
)

const promotionFEN = "7k/P7/8/8/8/8/6p1/K7 w - - 0 1"

// Stockfish advises the user, who drags and clicks by turns until the swarm is mated.
func TestAWholeGameThroughThePage(t *testing.T) {
	p := openPage(t, Options{Stockfish: findStockfish(t)})
	p.newGame("human", "random", "")
	game := board.NewGame(board.Start())
	for game.Ending() == board.Ongoing {
		var advice chosenMove
		p.server.mustPost("/api/move", turn{lineOf(board.Start(), game.Moves(), false), mind{Player: "rung-20"}}, &advice)
		if from, to := advice.Move[:2], advice.Move[2:4]; len(game.Moves())%4 == 0 {
			p.drag(from, to)
		} else {
			p.click("#at-"+from, "#at-"+to)
		}
		if letter := advice.Move[4:]; letter != "" {
			p.click("#promote-" + map[string]string{"q": "queen", "r": "rook", "b": "bishop", "n": "knight"}[letter])
		}
		p.until(`$$("#moves button").length > %d && !$("#status").textContent.includes("confer")`, len(game.Moves()))
		for _, san := range strings.Fields(p.eval(`$$("#moves button").map(b => b.textContent).join(" ")`))[len(game.Moves()):] {
			m, err := notation.Parse(game.Position(), san)
			if err != nil {
				t.Fatal(err)
			}
			game.Play(m)
		}
	}
	p.waitForText("#status", "Checkmate. White wins.")
	p.wantCount("#check .check", 1)
	p.wantCount("#marks .last-move", 2)
	p.wantCount("#pieces .piece", game.Position().Occupied().Count())

	p.click("#open-exchange")
	p.until(`$("#pgn-out").value`)
	if got := p.eval(`$("#fen-out").value`); got != game.Position().FEN() {
		t.Errorf("the page's FEN is %s, want %s", got, game.Position().FEN())
	}
	for saved, err := range pgn.Read(bytes.NewReader(p.download("#download-pgn", "swarmchess.pgn"))) {
		if err != nil || saved.Result != pgn.WhiteWins || saved.Tag("Black") != "random" || fmt.Sprint(saved.Moves) != fmt.Sprint(game.Moves()) {
			t.Errorf("the saved game is %v (%v), want White's win by %v", saved, err, game.Moves())
		}
	}
}

func TestMovingByMouse(t *testing.T) {
	p := openPage(t, Options{})
	p.newGame("human", "human", promotionFEN)
	p.drag("a7", "a8")
	p.waitFor("#promotion:not([hidden])")
	p.press(kb.Escape)
	p.wantSquare("a7", "white pawn")
	p.drag("a7", "a8")
	p.click("#promote-rook")
	p.waitForMoves("a8=R+")
	p.wantSquare("h8", "black king", "in check")
	p.wantSquare("a8", "white rook", "just moved")

	p.newGame(genomes.Levels()[0].Name, "human", "r3k3/8/8/8/8/8/P7/7K b q - 0 1")
	p.until(`$("#grid [role=gridcell]").id === "at-h1"`)
	p.drag("e8", "e5")
	p.click("#at-e8")
	p.wantCount("#hints .hint", 7)
	p.click("#at-a8")
	p.wantCount("#moves button", 2)
	p.waitForText("#moves button", "O-O-O")
	p.click("#take-back")
	p.waitForMoves("")
	p.wantSquare("a8", "black rook")
	p.click("#flip")
	p.until(`$("#grid [role=gridcell]").id === "at-a8"`)
}

func TestPiecesSlide(t *testing.T) {
	p := openPage(t, Options{})
	p.paste("[FEN \"r3k3/8/8/8/8/8/8/7K b q - 0 1\"]\n\n1... O-O-O *")
	p.media("prefers-reduced-motion", "no-preference")
	p.eval(`(window.slid = [], $("#pieces").addEventListener("transitionend", e => slid.push(e.target.dataset.square)))`)
	p.click("#forward")
	p.until(`slid.toSorted().join() === "c8,d8"`)
}

func TestMovingByKeyboard(t *testing.T) {
	p := openPage(t, Options{})
	p.newGame("human", "human", "7k/8/8/8/8/8/p3P3/7K w - - 0 1")
	p.eval(`$("#grid [tabindex='0']").focus()`)
	p.press(kb.Enter)
	p.waitForText("#spoken", "e4")
	p.wantSquare("e3", "empty", "legal move")
	p.press(kb.ArrowUp + kb.ArrowUp + kb.Enter)
	p.waitForMoves("e4")
	p.press(kb.ArrowDown + kb.ArrowDown + strings.Repeat(kb.ArrowLeft, 4) + kb.Enter + kb.ArrowDown + " " + kb.ArrowUp + kb.Enter)
	p.waitForMoves("e4 a1=N")
	p.press("m")
	p.until(`document.activeElement.id === "typed-move"`)
	p.press(kb.Backspace + "e6" + kb.Enter) // the driver types the shortcut's letter too
	p.waitForText("#trouble", "“e6” is not a legal move here.")
	p.press(kb.Backspace + "5" + kb.Enter)
	p.waitForMoves("e4 a1=N e5")
	p.waitForText("#spoken", "2. e5. Black to move")
}

func TestMovingByTouchOnAPhone(t *testing.T) {
	p := openPage(t, Options{}, chromedp.EmulateViewport(360, 740, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.newGame("human", "human", promotionFEN)
	p.tap("#at-a7", "#at-a8", "#promote-knight")
	p.waitForMoves("a8=N")
	p.swipe("h8", "g7")
	p.waitForMoves("a8=N Kg7")
	for _, tab := range []string{"debate", "genome", "perception", "curves"} {
		p.tap("#tab-" + tab)
		p.waitFor("#" + tab + ":not([hidden])")
		if width := p.eval("document.documentElement.scrollWidth"); width != "360" {
			t.Errorf("with the %s tab the page is %s wide, want 360", tab, width)
		}
	}
}

func TestABadFENIsExplainedAndLosesNoGame(t *testing.T) {
	p := openPage(t, Options{})
	p.newGame("human", "human", "")
	p.drag("e2", "e4")
	p.waitForMoves("e4")
	const kingless = "8/8/8/8/8/8/8/K7 w - - 0 1"
	p.click("#open-new")
	p.set("#new-fen", kingless)
	p.click("#start")
	p.waitForText("#new-error", "king")
	p.click("#new [data-close]", "#open-exchange")
	p.set("#pasted", kingless)
	p.click("#load")
	p.waitForText("#exchange-error", "king")
	p.waitForMoves("e4")

	p.do(chromedp.Reload())
	p.waitForMoves("e4")
}

func TestMarkupInAPGNStaysText(t *testing.T) {
	const markup = `<img src=x onerror='window.hacked=1'><b id=bold>x</b>`
	game := fmt.Sprintf("[Event %q]\n[White %q]\n[Black \"</script>&amp;\"]\n\n1. e4 {%s} e5 2. Nf3 1-0\n\n", markup, markup, markup)
	p := openPage(t, Options{})
	p.click("#open-exchange")
	p.set("#pasted", game+game)
	p.click("#load")
	p.waitForText("#found-games button", markup)
	p.click("#found-games button")
	p.waitForMoves("e4 e5 Nf3")
	for selector, want := range map[string]string{"#seat-bottom b": markup, "#seat-top b": "</script>&amp;", "#tags dd": markup} {
		if got := p.text(selector); got != want {
			t.Errorf("%s reads %q, want %q", selector, got, want)
		}
	}
	p.wantSquare("e4", "empty")
	p.press(kb.ArrowRight)
	p.wantSquare("e4", "white pawn", "just moved")
	p.click("#last")
	p.waitForText("#status", "The game ended 1-0.")
	p.click("#open-exchange")
	p.until(`$("#pgn-out").value.includes(%q)`, markup)
	if p.eval(`window.hacked || $("#bold") || $("img[src=x]")`) != "null" {
		t.Error("the markup became part of the page")
	}
}

func TestWatchingStockfishPlayASwarm(t *testing.T) {
	p := openPage(t, Options{Stockfish: findStockfish(t)})
	p.newGame("rung-20", "paper-base", "7k/8/5K2/8/8/8/8/R7 b - - 0 1")
	p.waitForText("#status", "Checkmate. White wins.")
	p.click("#take-back")
	p.waitForText("#status", "Paused")
	p.click("#forward")
	p.waitForText("#status", "Checkmate. White wins.")
}

func TestASavedSessionOfEachVersion(t *testing.T) {
	saved, err := os.ReadFile("testdata/session-1.json")
	if err != nil {
		t.Fatal(err)
	}
	p := openPage(t, Options{})
	p.eval(`localStorage.setItem("swarmchess", %q)`, saved)
	p.do(chromedp.Reload())
	p.waitForMoves("d4 d5")
	p.waitForText("#seat-bottom", "paper-base (edited)")

	p.eval(`localStorage.setItem("swarmchess", '{"version":2}')`)
	p.do(chromedp.Reload())
	p.waitForText("#trouble", "newer")
	if got := p.eval(`localStorage.getItem("swarmchess")`); got != `{"version":2}` {
		t.Errorf("the newer session became %s", got)
	}
}
