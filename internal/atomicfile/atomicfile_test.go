package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestWriteKeepsModeAndLink(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(file, []byte("old"), 0o600), os.Symlink("file", link),
		Write(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	content, _ := os.ReadFile(file)
	entries, _ := os.ReadDir(dir)
	if info, err := os.Stat(file); err != nil || string(content) != "new" || info.Mode().Perm() != 0o600 ||
		len(entries) != 2 {
		t.Errorf("content %q, entries %v, file %v, error %v", content, entries, info, err)
	}
}
