package load

import (
	"context"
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
