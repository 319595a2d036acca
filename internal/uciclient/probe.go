package uciclient

import (
	"context"
	"strings"
)

// Ready waits until the engine has dealt with what it was sent, and so shows that it still runs.
func (e *Engine) Ready(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, handshakeTimeout)
	defer cancel()
	return e.ask(ctx, "isready", func(line string) bool { return strings.TrimSpace(line) == "readyok" })
}

// TakesText reports whether the engine declared an option whose value is free text, such as a path.
func (e *Engine) TakesText(name string) bool {
	o := e.declared[strings.ToLower(name)]
	return o != nil && o.kind != "spin" && o.kind != "check" && o.kind != "combo"
}
