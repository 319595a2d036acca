package lab

import (
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const logInterval = 10 * time.Second

// A progress shows on stderr how far a job has come: as a bar on a terminal,
// and as a line now and then in a log. Many goroutines may use it.
type progress struct {
	app   *app
	label string
	total int
	bar   *progressbar.ProgressBar

	mutex  sync.Mutex
	logged time.Time
}

func (a *app) newProgress(label string, total int) *progress {
	p := &progress{app: a, label: label, total: total, logged: time.Now()}
	if file, ok := a.stderr.(*os.File); ok && total > 0 && term.IsTerminal(int(file.Fd())) {
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(file), progressbar.OptionSetDescription(label), progressbar.OptionShowCount(),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	return p
}

// set shows how much is done, with a few words on how it goes.
func (p *progress) set(done int, status string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.bar != nil {
		p.bar.Describe(p.label + " " + status)
		_ = p.bar.Set(min(done, p.total))
	} else if time.Since(p.logged) >= logInterval {
		p.logged = time.Now()
		p.app.logf("%s: %d of %d %s", p.label, done, p.total, status)
	}
}

// clear takes the bar off the screen: at the end, or before a line is logged.
func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}

// logf writes one line to stderr.
func (a *app) logf(format string, args ...any) { _, _ = fmt.Fprintf(a.stderr, format+"\n", args...) }
