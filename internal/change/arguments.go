package change

import (
	"maps"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
)

// A forcing is one argument whose edit replaces a resource, or may.
type forcing struct {
	name    string
	effect  graph.Effect
	trigger bool
}

// An argumentDiff compares the fixed arguments of one resource at the base and the head.
type argumentDiff struct {
	*Change
	before, after *graph.Edge
}

// forcings returns the edits with the worst effect.
func (d argumentDiff) forcings() []forcing {
	found, worst := d.compare(d.before.Fixed, d.after.Fixed, ""), graph.MayReplace
	for _, f := range found {
		worst = max(worst, f.effect)
	}
	return lists.Filter(found, func(f forcing) bool { return f.effect == worst })
}

// listsAlike is false when an argument may be missing on one side without being unset: another type has other
// arguments, a major version renames some, and a plan or preview fills in some that the files leave out.
func (d argumentDiff) listsAlike() bool {
	return d.before.Key.Kind == d.after.Key.Kind && d.before.ProviderMajor == d.after.ProviderMajor &&
		(d.before.Planned == nil) == (d.after.Planned == nil)
}

func (d argumentDiff) compare(before, after graph.Arguments, prefix string) []forcing {
	var found []forcing
	names := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		old, had := before[name]
		now, has := after[name]
		effect := graph.Updates
		switch {
		case len(old.Blocks) > 0 && len(old.Blocks) == len(now.Blocks):
			found = lists.AppendNew(found, d.compareBlocks(old, now, prefix+name+".")...)
		case had && has:
			effect = d.changed(old, now)
		case !d.listsAlike():
		case had && d.after.NeverReplaced: // a controller leaves alone what an object does not state
		case had && !old.Implied:
			effect = old.Removed
		case now.Added == graph.MayReplace && slices.ContainsFunc(now.Refs, d.isFresh):
			effect = graph.Replaces
		case !now.Implied:
			effect = now.Added
		}
		if effect != graph.Updates {
			found = append(found, forcing{prefix + name, effect, now.Trigger})
		}
	}
	return found
}

func (d argumentDiff) compareBlocks(old, now graph.Argument, prefix string) []forcing {
	var found []forcing
	for i, block := range old.Blocks {
		carriesOn := func(other graph.Arguments) bool { return len(d.compare(block, other, "")) == 0 }
		if !now.Unordered || !slices.ContainsFunc(now.Blocks, carriesOn) {
			found = append(found, d.compare(block, now.Blocks[i], prefix)...)
		}
	}
	return found
}

func (d argumentDiff) changed(old, now graph.Argument) graph.Effect {
	common := min(len(old.Size), len(now.Size)) // 6.x is neither above nor below 6.2
	order := slices.Compare(now.Size[:common], old.Size[:common])
	switch {
	case now.Implied && old.Removed == graph.Updates:
		return graph.Updates // the provider keeps what the resource has
	case now.Grows && order > 0, now.Shrinks && order < 0,
		old.From&now.To != 0 && d.differs(old, now), rebuildsTable(old.Columns, now.Columns):
		return graph.Replaces
	default:
		return graph.Updates
	}
}

// differs is true only when the values are proven to differ.
func (d argumentDiff) differs(old, now graph.Argument) bool {
	switch {
	case old.Digest == "" || now.Digest == "":
		return false
	case len(old.Refs) == 0 && len(now.Refs) == 0:
		return old.Digest != now.Digest && (old.Depth == now.Depth || old.Last != now.Last)
	case len(old.Refs)+old.Literals != len(now.Refs)+now.Literals:
		return true
	}
	return slices.ContainsFunc(old.Refs, d.isRemade) || slices.ContainsFunc(now.Refs, func(key graph.Key) bool {
		isOther := lists.All(old.Refs, func(was graph.Key) bool { return d.leadsElsewhere(was, key) })
		// A literal id may be that of any resource which existed.
		return isOther && (old.Literals == 0 || old.Digest == now.Digest || d.isFresh(key))
	})
}

// leadsElsewhere takes a key of the base and one of the head. A moved block gives a resource with an assigned
// id another key, and leaves it the same resource.
func (d argumentDiff) leadsElsewhere(was, now graph.Key) bool {
	if was.Kind != now.Kind {
		return false
	}
	if owner := ownerOf(d.Base, was); owner != nil {
		pair := d.pairs[d.Base.Unit(owner.Unit)]
		successor := pair.successorOf(owner)
		if pair.head == nil || successor != nil && successor.Key == now && !was.Name.IsLiteral() {
			return false
		}
	}
	return was.Name.Compare(now.Name) == graph.Different || slices.ContainsFunc(was.KnownDifferences(now),
		func(part string) bool { return part == "parent" || part == "namespace" })
}

// isFresh reports whether the change creates a resource whose id the cloud has yet to assign.
func (d argumentDiff) isFresh(key graph.Key) bool {
	owner := ownerOf(d.Head, key)
	if owner == nil || owner.Unit != d.after.Unit || owner.Adopts || owner.Maybe || staysByPlan(owner) ||
		key.Name.IsLiteral() || key.Name.IsSymbol() {
		return false
	}
	pair := d.pairs[d.Base.Unit(d.before.Unit)]
	return !slices.ContainsFunc(d.Base.EdgesOf(pair.base), func(old *graph.Edge) bool {
		return old.Verb == graph.Owns && (pair.successorOf(old) == owner || old.Opaque && len(owner.Formerly) > 0)
	})
}

// isRemade reports whether a resource is replaced in the same apply, which makes its id unknown to the plan.
func (d argumentDiff) isRemade(key graph.Key) bool {
	owner := ownerOf(d.Base, key)
	if owner == nil || owner.Unit != d.before.Unit {
		return false
	}
	lost := d.fate(owner)
	return lost != nil && lost.On == graph.Replacement && lost.Uncertain() == nil
}

func ownerOf(g *graph.Graph, key graph.Key) *graph.Edge {
	if resource := g.Resource(key); resource != nil {
		for _, edge := range resource.Edges {
			if edge.Verb == graph.Owns {
				return edge
			}
		}
	}
	return nil
}

// rebuildsTable follows Google's provider. In place, it adds fields, makes them optional, and drops columns at the top
// level if it adds none there.
func rebuildsTable(before, after []graph.Column) bool {
	if len(before) == 0 || len(after) == 0 {
		return false
	}
	unmatched := map[string]graph.Column{}
	for _, column := range after {
		unmatched[column.Name] = column
	}
	dropped, inDropped := false, false
	for _, old := range before {
		now, stays := unmatched[old.Name]
		delete(unmatched, old.Name)
		if !old.Nested { // nested fields follow their column
			inDropped = !stays
		}
		dropped = dropped || inDropped
		if !inDropped && (!stays || now.Type != old.Type || now.Required && !old.Required) {
			return true
		}
	}
	return dropped && slices.ContainsFunc(slices.Collect(maps.Values(unmatched)),
		func(added graph.Column) bool { return !added.Nested })
}
