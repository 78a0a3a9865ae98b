package source

import (
	"io/fs"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
)

// Disk returns the tree that an overlay or a revision rests on, or else the tree itself.
func (t *Tree) Disk() *Tree {
	for t.work != nil {
		t = t.work
	}
	return t
}

// SharesFolder reports whether a folder's entries, and the files among them, are those of [Tree.Disk]. It is false
// where that would depend on other folders, as with a link.
func (t *Tree) SharesFolder(dir string) bool {
	if t.work == nil {
		return true
	}
	shares, known := t.shared.Load(dir)
	if !known {
		shares, _ = t.shared.LoadOrStore(dir, t.work.SharesFolder(dir) && t.isAsBelow(dir))
	}
	return shares.(bool)
}

// isAsBelow compares a folder with that of the tree that t rests on.
func (t *Tree) isAsBelow(dir string) bool {
	// Attached files lie in ".", and a revision has none.
	if !fs.ValidPath(dir) || graph.IsFetched(dir) || dir == "." && len(t.attached) != len(t.work.attached) {
		return false
	}
	ours, theirs := t.mountOf(dir), t.work.mountOf(dir)
	if ours == nil {
		return false
	}
	dir = Relative(ours.Path, dir)
	entries, link, err := ours.enter(dir)
	theirEntries, theirLink, theirErr := theirs.enter(dir)
	if err != nil || theirErr != nil || link != "" || theirLink != "" || !slices.Equal(entries, theirEntries) {
		return false
	}
	return lists.All(entries, func(entry Entry) bool {
		return entry.Dir || !entry.Link && (ours.store == theirs.store || !ours.store.differs(join(dir, entry.Name)))
	})
}
