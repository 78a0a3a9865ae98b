package load

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/ownlint/ownlint/internal/cache"
	"github.com/ownlint/ownlint/internal/source"
	"github.com/ownlint/ownlint/rules"
)

func TestRememberWorksAgainOnlyAfterAnEdit(t *testing.T) {
	store, calls := cache.Open("", nil), 0
	for _, run := range []struct {
		text      string
		wantCalls int
	}{{"one", 1}, {"one", 1}, {"three", 2}, {"one", 2}} {
		tree, _ := source.Open(nil)
		tree.Attach("file", []byte(run.text))
		r := NewSession(context.Background(), Inputs{Tree: tree, Config: &rules.Config{}, Store: store}).NewReader()
		size := Remember(r, "size", "file", func(r *Reader, name string) int {
			calls++
			text, _ := r.Read(name)
			return len(text)
		})
		if size != len(run.text) || calls != run.wantCalls {
			t.Errorf("%q gives %d after %d calls, want %d after %d", run.text, size, calls, len(run.text),
				run.wantCalls)
		}
		if want := []observation{{"Read", "file"}}; !slices.Equal(r.session.observations(r.accesses), want) {
			t.Errorf("the caller's record is %v, want %v", r.accesses, want)
		}
	}
}

func TestTreesOnOneDiskEachGetTheirOwnResult(t *testing.T) {
	dir, store, calls := t.TempDir(), cache.Open("", nil), 0
	for _, name := range []string{"file", "sibling"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("disk"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	disk, _ := source.Open([]source.Mount{{Path: ".", Dir: dir}})
	typed := func(name string) *source.Tree {
		return disk.WithOverlay(map[string][]byte{filepath.Join(dir, name): []byte("typed")})
	}
	for i, run := range []struct {
		tree      *source.Tree
		want      string
		wantCalls int
	}{
		{disk, "disk", 1}, {disk, "disk", 1}, {typed("sibling"), "disk", 1}, {typed("file"), "typed", 2},
		{disk, "disk", 2}, {typed("file"), "typed", 2},
	} {
		inputs := Inputs{Tree: run.tree, Config: &rules.Config{}, Store: store}
		got := Remember(NewSession(t.Context(), inputs).NewReader(), "text", "file", func(r *Reader, name string) string {
			calls++
			text, _ := r.Read(name)
			return string(text)
		})
		if got != run.want || calls != run.wantCalls {
			t.Errorf("run %d gives %q after %d calls, want %q after %d", i, got, calls, run.want, run.wantCalls)
		}
	}
}
