package change

import (
	"maps"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
)

// replacement returns the loss of a resource whose declaration stays, or nil when it is only updated.
func (c *Change) replacement(before, after *graph.Edge) *Loss {
	lost := &Loss{
		Edge: before, In: c.Base, On: graph.Replacement, Successor: after, ForcedBy: changedAttributes(before, after),
	}
	if len(lost.ForcedBy) == 0 {
		lost.ForcedBy = changedIdentity(before, after)
		switch {
		case len(lost.ForcedBy) == 0:
			return nil
		case after.Renaming == graph.RenameInPlace && slices.Equal(lost.ForcedBy, []string{"name"}):
			// That is harmless, unless another declaration takes the old name, as when a count index shifts.
			if c.newOwner(c.Base, before, after).Edge == nil {
				return nil
			}
			lost.ForcedBy, lost.Doubt = nil, Doubt{Kind: RenamedInPlace, Subject: after.Resource()}
			return lost
		case lists.All(lost.ForcedBy, func(part string) bool { return isConnection(before, part) }):
			lost.Doubt = Doubt{Kind: OutOfReach, Subject: lost.ForcedBy[0]}
		}
	}
	return unlessGuarded(lost, guardsOnReplacing(before.Guards, after.Guards), true)
}

// isConnection recognises the parts of a scope that only say where the provider signs in. A Google project is
// none, since each resource records its own.
func isConnection(edge *graph.Edge, part string) bool {
	return part == "cluster" || part == "account" && len(catalog.ProviderOf(edge.Key.Kind).Account) == 0
}

func changedAttributes(before, after *graph.Edge) []string {
	return lists.Filter(slices.Sorted(maps.Keys(before.Fixed)), func(attribute string) bool {
		now, known := after.Fixed[attribute]
		return known && now != before.Fixed[attribute]
	})
}

// changedIdentity returns the parts of a key that are known on both sides, and differ. The id in an import
// block does not count, since the engine looks at it only once.
func changedIdentity(before, after *graph.Edge) []string {
	if after.Renaming == graph.RenameIgnored || before.Adopts && after.Adopts || before.Key.Kind != after.Key.Kind {
		return nil
	}
	return before.Key.KnownDifferences(after.Key)
}
