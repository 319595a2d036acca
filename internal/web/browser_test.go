package web

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

const (
	patience = 90 * time.Second
	pageSeed = 1<<30 + 1 // what the page makes of the fixed lot
)

var closeBrowser = func() {}

func TestMain(m *testing.M) {
	m.Run()
	closeBrowser()
}

// sharedBrowser starts one Chromium for all the tests that need it.
var sharedBrowser = sync.OnceValues(func() (context.Context, error) {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome",
		"/Applications/Chromium.app/Contents/MacOS/Chromium", "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"} {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		// The default options already turn off background networking and sync.
		options := append(chromedp.DefaultExecAllocatorOptions[:],
			chromedp.ExecPath(path), chromedp.DisableGPU, chromedp.WSURLReadTimeout(patience), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
			chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-lcd-text", true))
		allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
		ctx, stop := chromedp.NewContext(allocator)
		closeBrowser = func() { stop(); stopAllocator() }
		return ctx, chromedp.Do(ctx)
	}
	return nil, errors.New("these tests need Chromium on the PATH: install it with `apt install chromium`, or install Google Chrome")
})

// A page is a tab that shows a server of its own. Any error in its console fails the test.
type page struct {
	*testing.T
	ctx    context.Context
	server *testServer
}

func openPage(t *testing.T, options Options, before ...chromedp.Action[chromedp.Void]) *page {
	t.Helper()
	shared, err := sharedBrowser()
	if err != nil {
		t.Fatal(err)
	}
	server := startServer(t, options)
	ctx, closeTab := chromedp.NewContext(shared)
	p := &page{t, ctx, server}
	messages := chromedp.Console(ctx)
	var reader sync.WaitGroup
	reader.Go(func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.IsException() || message.Type == "error" {
				t.Errorf("in the console: %v", message)
			}
		}
	})
	t.Cleanup(func() { closeTab(); reader.Wait() })
	p.do(chromedp.EmulateViewport(1200, 720))
	p.media("prefers-reduced-motion", "reduce") // animation is most of what a test would cost
	// The page draws each game's seed by lot, and a test must be able to repeat itself.
	fixedLot := cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: "Math.random = () => 0.5"}
	if _, err := chromedp.Call(ctx, cdppage.AddScriptToEvaluateOnNewDocument, fixedLot); err != nil {
		t.Fatal(err)
	}
	p.do(append(before, chromedp.Navigate(server.URL))...)
	p.waitFor("#why")
	t.Cleanup(func() { p.eval(`localStorage.clear()`) }) // a later server may get the same port
	return p
}

func (p *page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

func (p *page) media(name, value string) {
	p.Helper()
	features := emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: name, Value: value}}}
	if _, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, features); err != nil {
		p.Fatal(err)
	}
}

// eval returns a script's value as a string. In the script, $ and $$ find elements.
func (p *page) eval(format string, args ...any) string {
	p.Helper()
	script := `(($, $$) => String(` + fmt.Sprintf(format, args...) + `))(s => document.querySelector(s), s => [...document.querySelectorAll(s)])`
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](script))
	if err != nil {
		p.Fatalf("%s: %v", script, err)
	}
	return value
}

func (p *page) until(format string, args ...any) {
	p.Helper()
	for deadline := time.Now().Add(patience); p.eval("Boolean("+format+")", args...) != "true"; time.Sleep(25 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatalf("still waiting for %s; the page says:\n%s", fmt.Sprintf(format, args...), p.eval("document.body.innerText"))
		}
	}
}

func (p *page) waitFor(selector string) { p.Helper(); p.until("$(%q)", selector) }

func (p *page) waitForText(selector, text string) {
	p.Helper()
	p.until("$(%q)?.textContent.includes(%q)", selector, text)
}

func (p *page) text(selector string) string {
	p.Helper()
	return p.eval("$(%q).textContent", selector)
}

func (p *page) wantCount(selector string, want int) {
	p.Helper()
	p.until("$$(%q).length === %d", selector, want)
}

// waitForMoves waits until the list of moves reads as given.
func (p *page) waitForMoves(sans string) {
	p.Helper()
	p.until(`$$("#moves button").map(b => b.textContent).join(" ") === %q`, sans)
}

// centre scrolls to an element, and fails if something else would take a click on it.
func (p *page) centre(selector string) (x, y float64) {
	p.Helper()
	p.until("$(%q)?.checkVisibility()", selector)
	at := p.eval(`(e => {
		e.scrollIntoView({block: "nearest"});
		const b = e.getBoundingClientRect(), x = b.x + b.width / 2, y = b.y + b.height / 2;
		return e.contains(document.elementFromPoint(x, y)) ? x + " " + y : "covered";
	})($(%q))`, selector)
	if _, err := fmt.Sscan(at, &x, &y); err != nil {
		p.Fatalf("%s is %s", selector, at)
	}
	return x, y
}

func (p *page) click(selectors ...string) {
	p.Helper()
	for _, selector := range selectors {
		p.do(chromedp.MouseClickXY(p.centre(selector)))
	}
}

func (p *page) tap(selectors ...string) {
	p.Helper()
	for _, selector := range selectors {
		p.do(chromedp.TapXY(p.centre(selector)))
	}
}

func (p *page) drag(from, to string) {
	p.Helper()
	x, y := p.centre("#at-" + from)
	toX, toY := p.centre("#at-" + to)
	p.do(chromedp.DragAndDropXY(x, y, toX, toY, 2))
}

// swipe drags a piece with a finger.
func (p *page) swipe(from, to string) {
	p.Helper()
	x, y := p.centre("#at-" + from)
	toX, toY := p.centre("#at-" + to)
	for _, event := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: x, Y: y}}},
		{Type: "touchMove", TouchPoints: []*input.TouchPoint{{X: toX, Y: toY}}},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		if _, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, event); err != nil {
			p.Fatal(err)
		}
	}
}

func (p *page) press(keys string) { p.Helper(); p.do(chromedp.KeyEvent(keys)) }

// set gives a field a value, as typing or choosing would.
func (p *page) set(selector, value string) {
	p.Helper()
	p.waitFor(selector)
	got := p.eval(`(e => {
		e.value = %q;
		const value = e.value;
		for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, {bubbles: true}));
		return value;
	})($(%q))`, value, selector)
	if got != value {
		p.Fatalf("%s took %q, want %q", selector, got, value)
	}
}

func (p *page) newGame(white, black, fen string) {
	p.Helper()
	p.set("#pace", "0")
	p.click("#open-new")
	p.set("#new-white", white)
	p.set("#new-black", black)
	p.set("#new-fen", fen)
	p.click("#start")
	p.until(`!$("#new").open`)
}

func (p *page) paste(text string) {
	p.Helper()
	p.click("#open-exchange")
	p.set("#pasted", text)
	p.click("#load")
	p.until(`!$("#exchange").open`)
}

// download clicks a button, and returns the file that the browser saves.
func (p *page) download(selector, name string) []byte {
	p.Helper()
	dir := p.TempDir()
	behavior := browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: dir}
	if _, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, behavior); err != nil {
		p.Fatal(err)
	}
	p.click(selector)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(25 * time.Millisecond) {
		if data, _ := os.ReadFile(filepath.Join(dir, name)); len(data) > 0 {
			return data
		}
	}
	p.Fatalf("the browser saved no %s", name)
	return nil
}

// wantSquare waits until a screen reader would hear these words on a square.
func (p *page) wantSquare(square string, words ...string) {
	p.Helper()
	p.until(`$("#at-%s").getAttribute("aria-label") === %q`, square, square+", "+strings.Join(words, ", "))
}
