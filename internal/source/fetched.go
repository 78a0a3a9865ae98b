package source

import (
	"io/fs"
	"strings"
	"sync"

	"github.com/ownlint/ownlint/graph"
)

// remoteMounts holds a mount for each remote source that has been read. All revisions of a tree share it.
type remoteMounts struct {
	dirOf  func(name string) (string, bool)
	mounts sync.Map // path → *mounted
}

// MountFetched shows fetched sources under [graph.FetchedDir]. dirOf returns the folder on disk for a name below it.
// Call it before the tree is read.
func (t *Tree) MountFetched(dirOf func(name string) (string, bool)) { t.remote.dirOf = dirOf }

// mountOf returns nil for a source that is not there. That is not remembered, as it may yet be fetched.
func (r *remoteMounts) mountOf(name string) *mounted {
	top := graph.FetchedTop(name)
	if mount, known := r.mounts.Load(top); known {
		return mount.(*mounted)
	}
	if top == "" || r.dirOf == nil {
		return nil
	}
	dir, found := r.dirOf(strings.TrimPrefix(top, graph.FetchedDir))
	if !found {
		return nil
	}
	mount, _ := r.mounts.LoadOrStore(top, &mounted{
		Mount{Path: top, Dir: dir, Library: true}, newDiskStore(dir), &sync.Map{},
	})
	return mount.(*mounted)
}

// MountCommit shows a commit of a checkout at a path under [graph.FetchedDir], straight from git's objects.
func (t *Tree) MountCommit(top string, checkout *Checkout, commit string) bool {
	if _, known := t.remote.mounts.Load(top); known {
		return true
	}
	revision := newRevisionStore(noFiles{})
	if revision.index(checkout.dir, ".", commit) != nil {
		return false
	}
	t.remote.mounts.LoadOrStore(top, &mounted{Mount{Path: top, Library: true}, revision, &sync.Map{}})
	return true
}

// noFiles is the work tree of a revision that stands by itself.
type noFiles struct{}

func (noFiles) entries(string) []Entry           { return nil }
func (noFiles) read(string, int) ([]byte, error) { return nil, fs.ErrNotExist }
func (noFiles) readLink(string) (string, error)  { return "", fs.ErrNotExist }
func (noFiles) version(string) string            { return "" }
func (noFiles) differs(string) bool              { return true }
