package atomicfile_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/swarmchess/swarmchess/internal/atomicfile"
)

// expect checks a file's text, and that its folder holds so many entries, with no temporary one left.
func expect(t *testing.T, path, want string, entries int) {
	t.Helper()
	got, err := os.ReadFile(path)
	if found, _ := os.ReadDir(filepath.Dir(path)); err != nil || string(got) != want || len(found) != entries {
		t.Errorf("the file holds %q (%v) among %v, want %q among %d entries", got, err, found, want, entries)
	}
}

func TestWriteReplacesTheTargetOfALinkAndKeepsItsPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no such permissions")
	}
	dir := t.TempDir()
	path, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	if err := errors.Join(atomicfile.Write(path, []byte("old and long")), os.Chmod(path, 0o600), os.Symlink("file", link),
		atomicfile.Write(link, []byte("new")), atomicfile.Write(os.DevNull, []byte("lost"))); err != nil {
		t.Fatal(err)
	}
	expect(t, path, "new", 2)
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the file is %v, %v, want it still private", info, err)
	}
}

func TestAReaderOfTheOldFileSeesItWhole(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows replaces no open file")
	}
	path := filepath.Join(t.TempDir(), "file")
	if err := atomicfile.Create(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	old, err := os.Open(path)
	if err := errors.Join(err, atomicfile.Write(path, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	defer old.Close()
	text := make([]byte, 3)
	if _, err := old.Read(text); err != nil || string(text) != "old" {
		t.Errorf("the reader got %q, %v: the file was written in place", text, err)
	}
	expect(t, path, "new", 1)
}

func TestOfManyThatCreateAFileOneWins(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	var group sync.WaitGroup
	var winners atomic.Int32
	var winner atomic.Value
	for _, text := range []string{"a", "b", "c", "d"} {
		group.Go(func() {
			if err := atomicfile.Create(path, []byte(text)); err == nil {
				winners.Add(1)
				winner.Store(text)
			} else if !errors.Is(err, fs.ErrExist) {
				t.Error(err)
			}
		})
	}
	if group.Wait(); winners.Load() != 1 {
		t.Fatalf("%d won", winners.Load())
	}
	expect(t, path, winner.Load().(string), 1)
}

func TestAnErrorNamesTheFileAndNotItsTemporary(t *testing.T) {
	dir := t.TempDir()
	for _, path := range []string{dir, filepath.Join(dir, "missing", "file")} {
		for _, save := range []func(string, []byte) error{atomicfile.Write, atomicfile.Create} {
			if err := save(path, nil); err == nil || !strings.HasPrefix(err.Error(), "saving "+path+": ") || strings.Contains(err.Error(), ".tmp") {
				t.Errorf("saving %s gives %v", path, err)
			}
		}
	}
}
