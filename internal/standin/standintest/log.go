package standintest

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// Token is the account's in tests. It lacks the shape of the site's tokens, which the bot hides on sight.
const Token = "s3cret-t0ken-for-tests"

// A Log collects what a running bot prints. Many goroutines may use it.
type Log struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *Log) Write(data []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(data)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// CheckSecrecy fails the test if the Token is in what was printed, or in a file under dir.
func CheckSecrecy(t testing.TB, printed, dir string) {
	t.Helper()
	if strings.Contains(printed, Token) {
		t.Errorf("the token was printed:\n%s", printed)
	}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error { // it may never have been made
		if err == nil && entry.Type().IsRegular() {
			if data, _ := os.ReadFile(path); strings.Contains(path+string(data), Token) {
				t.Errorf("the token is in %s", path)
			}
		}
		return nil
	})
}
