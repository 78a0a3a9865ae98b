package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ownlint/ownlint/internal/atomicfile"
	"github.com/ownlint/ownlint/internal/limits"
)

// replace keeps the folder private, since it names the user's resources.
func replace(file string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		return err
	}
	// ext4 writes a file to disk at once when it takes the place of another, which takes longer than a quick check.
	_ = os.Remove(file)
	return atomicfile.Write(file, data)
}

// abandonedAfter is the age at which an unfinished file must be that of a killed run.
const abandonedAfter = time.Hour

// trim removes the files that were used longest ago, until the folder is within its limit.
func trim(dir string) {
	entries, _ := os.ReadDir(dir)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.Contains(entry.Name(), ".units") {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, file := range files {
		unfinished := strings.HasPrefix(file.Name(), ".")
		total += file.Size()
		if total > limits.CacheBytes || unfinished && time.Since(file.ModTime()) > abandonedAfter {
			_ = os.Remove(filepath.Join(dir, file.Name())) // another run may have been quicker
		}
	}
}
