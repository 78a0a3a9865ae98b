package discover

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/cache"
	"github.com/ownlint/ownlint/internal/limits"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
)

// A node is one unit in the forest of what deploys what.
type node struct {
	spec         load.Spec
	source       load.Source // of a root
	root, parent *node
	inherited    *load.Parent
	depth        int

	id     string
	result *load.Result
	loads  int
	// current is the last registry in which the result's lookups were known to hold.
	current  *load.Registry
	children []*node
	// namesake is the live node before this one that has its plainID, or nil.
	namesake *node
	// cut names the limit that kept the node's children from being followed.
	cut    string
	digest string
	// plain is the plainID while the parent's ID is plainBelow. Each wave asks for it.
	plain, plainBelow string
}

// isDue is also true when a namesake has come or gone, and so changed the node's ID.
func (n *node) isDue() bool { return n.result == nil || n.result.Unit.ID != n.id }

func (n *node) jobDigest() string {
	if n.digest == "" {
		n.digest = cache.Key([]string{n.spec.JobDigest(), n.spec.Cluster.Family, n.spec.Cluster.Text, n.spec.Path})
	}
	return n.digest
}

// plainID tells copies of a child apart by the cluster that holds the deploying object.
func (n *node) plainID() string {
	switch {
	case n.plain != "" && (n.parent == nil || n.parent.id == n.plainBelow):
	case n.parent == nil:
		n.plain = n.spec.ID()
	default:
		n.plain, n.plainBelow = graph.DeployedID(n.spec.ID(), n.spec.DeployedAs.Cluster, n.parent.id), n.parent.id
	}
	return n.plain
}

func (n *node) load(session *load.Session, registry *load.Registry) {
	n.result = session.Load(n.id, &n.spec, n.inherited, registry)
	n.loads, n.current = n.loads+1, registry
	earlier := n.children
	n.children = make([]*node, len(n.result.Children))
	if len(n.children) == 0 {
		return
	}
	inherited, unchanged := n.inherited.Below(n.result.Unit), map[string]*node{}
	for _, child := range earlier {
		if child.inherited.Equal(inherited) {
			unchanged[child.spec.Digest()] = child
		}
	}
	for i, spec := range n.result.Children {
		if len(unchanged) > 0 {
			digest := spec.Digest()
			n.children[i] = unchanged[digest]
			delete(unchanged, digest)
		}
		if n.children[i] == nil {
			n.children[i] = &node{spec: spec, root: n.root, parent: n, inherited: inherited, depth: n.depth + 1}
		}
	}
}

func (n *node) isEntry() bool { return n.result != nil && n.result.Entry }

// isSuperseded reports whether the node only served to find the entry points among its children.
func (n *node) isSuperseded() bool {
	return n.parent == nil && slices.ContainsFunc(n.children, (*node).isEntry)
}

// A declaration tells when a unit that was applied by hand is applied again from below it, as where a
// controller manages its own installation. The controller's cluster then goes by two names.
type declaration struct {
	root         *node
	engine, kind string
	at           graph.Location
	// kind and name are those of the deploying object. cluster and namespace are where the unit applies.
	name, cluster, namespace graph.Term
}

// walk lists the live nodes breadth first and gives each its ID. A child that two parents deploy
// alike is one unit; children that only share their name are numbered.
func walk(roots []*node, expected int) []*node {
	live, last := make([]*node, 0, expected), make(map[string]*node, expected)
	bootstrapped := map[declaration]bool{}
	visit := func(n *node) {
		id := n.plainID()
		if n.result != nil && n.root.spec.Standalone && !n.spec.DeployedAs.IsZero() {
			by, target := n.spec.DeployedAs, n.result.Unit.Target
			declared := declaration{
				n.root, n.spec.Engine, by.Kind, n.spec.At, by.Name, target.Cluster, target.Namespace,
			}
			if n.depth == 1 {
				bootstrapped[declared] = true
			} else if bootstrapped[declared] {
				return
			}
		}
		number := 1
		for other := last[id]; other != nil; other, number = other.namesake, number+1 {
			if other.jobDigest() == n.jobDigest() {
				return
			}
		}
		n.id, n.namesake, last[id] = id, last[id], n
		if number > 1 {
			n.id = graph.NumberedID(id, number)
		}
		live = append(live, n)
	}
	for _, root := range roots {
		visit(root)
	}
	recursive := map[*node]int{} // by root
	for i := 0; i < len(live); i++ {
		n := live[i]
		n.cut = limitReached(n, len(live), recursive)
		if n.cut != "" {
			continue
		}
		superseded := n.isSuperseded()
		for _, child := range n.children {
			if !superseded || child.isEntry() {
				visit(child)
			}
		}
	}
	return live
}

func limitReached(n *node, units int, recursive map[*node]int) string {
	switch {
	case len(n.children) == 0:
		return ""
	case n.depth >= limits.DeployDepth:
		return "units deploy each other deeper than the limit of " + strconv.Itoa(limits.DeployDepth)
	case units+len(n.children) > limits.Units:
		return "there are more units than the limit of " + strconv.Itoa(limits.Units)
	case !n.repeatsSource():
		return ""
	case recursive[n.root]+len(n.children) > limits.RecursiveUnits:
		return "a source deploys itself, and so more units than the limit of " + strconv.Itoa(limits.RecursiveUnits)
	default:
		recursive[n.root] += len(n.children)
		return ""
	}
}

// repeatsSource recognises a unit such as an app of apps whose chart is that of its parent. A root does not
// count: it was applied by hand, and is often deployed again from below.
func (n *node) repeatsSource() bool {
	for above := n.parent; above != nil && above.parent != nil; above = above.parent {
		if above.result.Unit.Path == n.result.Unit.Path && above.spec.Engine == n.spec.Engine {
			return true
		}
	}
	return false
}

// results leaves out the roots that entry points replace, and standalone ones that hold nothing.
func (d *discovery) results() []*load.Result {
	users := d.users()
	registry := d.registry.With(lists.Map(d.live, func(n *node) *load.Result { return n.result }))
	var results []*load.Result
	for _, n := range d.live {
		result := n.result
		if n.loads >= limits.Reloads && registry.Outdates(result) {
			cause := fmt.Sprintf("the objects that the unit looks up keep changing after the limit of %d loads",
				limits.Reloads)
			result.Gaps = append(result.Gaps, graph.Gap{At: result.Unit.At, Cause: cause, Unit: n.id})
		}
		if n.cut != "" {
			result.Gaps = append(result.Gaps, graph.Gap{At: result.Unit.At, Cause: n.cut, Unit: n.id})
		}
		if n.parent == nil && slices.Contains(users[n.source], n) {
			result.YieldsTo = d.deliveringBelow(n)
		}
		empty := result.Unit.Standalone && !result.Traits.HasEdges && len(result.Gaps)+len(n.children) == 0
		if !empty && !n.isSuperseded() {
			results = append(results, result)
		}
	}
	return results
}

func (d *discovery) deliveringBelow(root *node) (below []*load.Result) {
	for _, n := range d.live {
		if n.root == root && n != root && n.result.Unit.Delivers && n.result.Traits.HasEdges {
			below = append(below, n.result)
		}
	}
	return below
}
