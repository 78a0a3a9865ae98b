package source

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A Checkout is a git repository on disk, which can give any revision that it holds. A nil checkout holds none.
type Checkout struct {
	dir string
	// refs maps HEAD and the full name of each ref to its commit.
	refs func() map[string]string
}

// OpenCheckout returns nil for a folder that is not the top of a repository.
func OpenCheckout(dir string) *Checkout {
	if _, err := os.Lstat(filepath.Join(dir, ".git")); err != nil {
		return nil
	}
	return &Checkout{dir: dir, refs: sync.OnceValue(func() map[string]string {
		refs := map[string]string{}
		listing, _ := Git(dir, "show-ref", "--head", "--dereference") // it fails before the first commit
		for line := range strings.Lines(string(listing)) {
			id, name, _ := strings.Cut(strings.TrimSpace(line), " ")
			refs[strings.TrimSuffix(name, "^{}")] = id
		}
		return refs
	})}
}

// Ref returns the commit of HEAD or of a ref with its full name, or "".
func (c *Checkout) Ref(name string) string {
	if c == nil {
		return ""
	}
	return c.refs()[name]
}

// Tags returns the names of the tags, sorted.
func (c *Checkout) Tags() (tags []string) {
	if c == nil {
		return nil
	}
	for name := range c.refs() {
		if tag, isTag := strings.CutPrefix(name, "refs/tags/"); isTag {
			tags = append(tags, tag)
		}
	}
	slices.Sort(tags)
	return tags
}

// Commit returns the whole id of a commit, or "".
func (c *Checkout) Commit(id string) string {
	if c == nil {
		return ""
	}
	whole, _ := Git(c.dir, "rev-parse", "--verify", "--quiet", "--end-of-options", id+"^{commit}")
	return strings.TrimSpace(string(whole))
}
