package discover

import (
	"slices"

	"github.com/ownlint/ownlint/internal/load"
)

// users maps each source to the roots whose trees use it. A root's use of its own source, or of the
// source that it shares with its variants, does not count; that of the units below it does.
func (d *discovery) users() map[load.Source][]*node {
	if d.used != nil {
		return d.used
	}
	users := map[load.Source][]*node{}
	for _, n := range d.live {
		if n.result == nil {
			continue
		}
		for _, used := range n.result.Uses {
			roots := users[used]
			if own := n.parent == nil && used == n.source; !own && (len(roots) == 0 || roots[len(roots)-1] != n.root) {
				users[used] = append(roots, n.root)
			}
		}
	}
	d.used = users
	return users
}

// dropUsedRoots drops every root whose source is used by the tree of a root that stays, and reports
// whether there was one. Of roots that only use each other, the first stays.
func (d *discovery) dropUsedRoots() bool {
	users := d.users()
	stays := map[*node]bool{} // holds the roots that are decided
	undecided := slices.Clone(d.roots)
	for len(undecided) > 0 {
		before := len(undecided)
		undecided = slices.DeleteFunc(undecided, func(root *node) bool {
			return decide(root, users[root.source], stays)
		})
		if len(undecided) == before {
			stays[undecided[0]], undecided = true, undecided[1:]
		}
	}
	before := len(d.roots)
	d.roots = slices.DeleteFunc(d.roots, func(root *node) bool { return !stays[root] })
	return len(d.roots) < before
}

// decide records whether a root stays, unless that hangs on a user that is still undecided.
func decide(root *node, users []*node, stays map[*node]bool) (decided bool) {
	pending := false
	for _, user := range users {
		if user.source == root.source {
			continue
		}
		userStays, userDecided := stays[user]
		if userStays {
			stays[root] = false
			return true
		}
		pending = pending || !userDecided
	}
	if !pending {
		stays[root] = true
	}
	return !pending
}
