package gate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/swarmchess/swarmchess/internal/lichess"
	"github.com/swarmchess/swarmchess/internal/textfile"
)

const (
	maxListBytes = 4 << 20
	listTimeout  = 10 * time.Second
)

// Lists are the block lists that others keep online. They are fetched by a
// client of their own, which has no token to give away. Many goroutines may use them.
type Lists struct {
	http *http.Client

	mu    sync.Mutex
	names map[string]map[string]bool // by URL
}

// NewLists returns lists that are empty until the first Refresh. A nil dial means the network.
func NewLists(dial lichess.Dialer) *Lists {
	transport := lichess.NewTransport(dial)
	transport.DisableKeepAlives = true
	return &Lists{http: &http.Client{Transport: transport, Timeout: listTimeout}}
}

// Has reports whether a user is on the list at one of the URLs.
func (l *Lists) Has(urls []string, user string) bool {
	return slices.ContainsFunc(urls, func(url string) bool { return l.at(url)[strings.ToLower(user)] })
}

func (l *Lists) at(url string) map[string]bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.names[url]
}

// Refresh fetches the lists at the URLs and forgets all others. One that cannot be fetched stays as it was.
func (l *Lists) Refresh(ctx context.Context, urls []string) error {
	var failures []error
	fresh := map[string]map[string]bool{}
	for _, url := range slices.Compact(slices.Sorted(slices.Values(urls))) {
		names, err := l.fetch(ctx, url)
		if err != nil {
			names, failures = l.at(url), append(failures, err)
		}
		fresh[url] = names
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.names = fresh
	return errors.Join(failures...)
}

func (l *Lists) fetch(ctx context.Context, url string) (map[string]bool, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := l.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxListBytes+1))
	text := strings.TrimSpace(string(textfile.Decode(data)))
	switch url = request.URL.Redacted(); {
	case err != nil:
		return nil, fmt.Errorf("%s: %w", url, err)
	case response.StatusCode != http.StatusOK:
		return nil, fmt.Errorf("%s answers %d", url, response.StatusCode)
	case len(data) > maxListBytes:
		return nil, fmt.Errorf("%s is larger than the limit of %d bytes", url, maxListBytes)
	case strings.HasPrefix(text, "<"):
		return nil, fmt.Errorf("%s is a web page, not a list with a name a line", url)
	}
	names := map[string]bool{}
	for line := range strings.Lines(text) {
		name, _, _ := strings.Cut(line, "#")
		if name = strings.TrimPrefix(strings.TrimSpace(name), "@"); name != "" {
			names[strings.ToLower(name)] = true
		}
	}
	return names, nil
}
