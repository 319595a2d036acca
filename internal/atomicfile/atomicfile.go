// Package atomicfile saves files so that a crash leaves the old or the new one, never a part.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Write saves data at path, replacing any file there and keeping its
// permissions. It follows a symbolic link, and writes straight into a device or a pipe.
func Write(path string, data []byte) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	old, err := os.Stat(path)
	if err == nil && !old.Mode().IsRegular() {
		return describe(path, os.WriteFile(path, data, 0o666))
	}
	return describe(path, save(target, data, old, os.Rename))
}

// Create saves data at path, unless something is there already: then its error wraps fs.ErrExist.
func Create(path string, data []byte) error {
	return describe(path, save(path, data, nil, func(temporary, path string) error {
		// Of two that race, a link lets one win. Not every file system has links.
		if os.Link(temporary, path) == nil {
			return nil
		}
		if _, err := os.Lstat(path); err == nil {
			return fs.ErrExist
		}
		return os.Rename(temporary, path)
	}))
}

// save fills a temporary file beside path, and has publish give it that name.
func save(path string, data []byte, old fs.FileInfo, publish func(temporary, path string) error) error {
	temporary := filepath.Join(filepath.Dir(path), "."+rand.Text()+".tmp")
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(temporary) }()
	if old != nil {
		_ = file.Chmod(old.Mode().Perm()) // not every file system has permissions
	}
	_, err = file.Write(data)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return publish(temporary, path)
}

// describe names path in place of the temporary file, which would only puzzle.
func describe(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		err = linkErr.Err
	}
	return fmt.Errorf("saving %s: %w", path, err)
}
