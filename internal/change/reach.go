package change

import (
	"iter"
	"reflect"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
)

// Most changes touch a few units, and nothing happens to the others unless a delete takes them along.

// ownsTheSame reports whether a unit owns the same at both revisions, and has the same gaps and no plan.
func ownsTheSame(before, now *graph.Unit, base, head *graph.Graph) bool {
	if now == nil || now.ID != before.ID || !slices.Equal(base.GapsOf(before), head.GapsOf(now)) {
		return false
	}
	// Edges from the cache are shared, and so cost nothing to compare.
	return base == head || slices.EqualFunc(ownersIn(base, before), ownersIn(head, now), func(a, b *graph.Edge) bool {
		return a.Planned == nil && (a == b || reflect.DeepEqual(a, b))
	})
}

func ownersIn(g *graph.Graph, unit *graph.Unit) []*graph.Edge {
	return lists.Filter(g.EdgesOf(unit), func(edge *graph.Edge) bool { return edge.Verb == graph.Owns })
}

// isUntouched takes a unit's ID at either revision.
func (c *Change) isUntouched(unit string) bool {
	if !c.contained {
		return false
	}
	pair := c.pairs[c.Base.Unit(unit)]
	return pair != nil && pair.untouched
}

// touchedEdges yields the edges of the base or the head, but for those of untouched units.
func (c *Change) touchedEdges(g *graph.Graph) iter.Seq[*graph.Edge] {
	return func(yield func(*graph.Edge) bool) {
		for _, unit := range g.Units() {
			if c.isUntouched(unit.ID) {
				continue
			}
			for _, edge := range g.EdgesOf(unit) {
				if !yield(edge) {
					return
				}
			}
		}
	}
}

// findReach sets contained, unless the change deletes a container or an object that deploys a unit.
func (c *Change) findReach() {
	c.contained = true
	for edge := range c.touchedEdges(c.Base) {
		carries := edge.Verb == graph.Owns && (edge.Holds != nil || len(c.Base.Deployed(edge.Key)) > 0)
		if carries && c.fate(edge) != nil {
			c.contained = false
			break
		}
	}
	clear(c.fates)
}

// Unaltered is Compare for edits that leave a graph without plans as it was. It seldom needs the graph's edges.
func Unaltered(g *graph.Graph, edits []FileEdit) *Change {
	c := &Change{Base: g, Head: g, Edits: edits, pairs: pairUnits(g, g, nil), contained: true}
	c.Unchecked = c.unchecked()
	return c
}
