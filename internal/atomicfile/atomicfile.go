// Package atomicfile writes files so that no reader, and no crash, sees half of one.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

// descriptor matches the names of files that a process has open already, such as /dev/stdout.
var descriptor = regexp.MustCompile(`^/dev/(std(out|err)$|fd/)|^/proc/[^/]+/fd/`)

// Write replaces a file's content in one step. A new file gets the permissions that the umask allows. What is
// no regular file, or is open already, is appended to: /dev/stdout may lead to a log.
func Write(name string, data []byte) error {
	info, err := os.Stat(name)
	exists := err == nil
	if stream := standardStream(info); stream != nil {
		_, err = stream.Write(data)
		return err
	}
	if exists && (!info.Mode().IsRegular() || descriptor.MatchString(name)) {
		return appendTo(name, data)
	}
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	temporary := filepath.Join(filepath.Dir(name), "."+filepath.Base(name)+"."+rand.Text())
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return fmt.Errorf("writing %s: %w", name, errors.Unwrap(err))
	}
	if exists {
		keepOwner(file, info)
		err = file.Chmod(info.Mode().Perm())
	}
	if err == nil {
		_, err = file.Write(data)
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = os.Rename(temporary, name)
	}
	if err != nil {
		return errors.Join(err, os.Remove(temporary))
	}
	return nil
}

// standardStream returns standard output or error if it leads to a file, or nil.
func standardStream(info fs.FileInfo) *os.File {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if open, err := stream.Stat(); err == nil && os.SameFile(info, open) {
			return stream
		}
	}
	return nil
}

func appendTo(name string, data []byte) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}
