package change

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/value"
)

// replacement returns the loss of a resource whose declaration stays, or nil when it is only updated.
func (c *Change) replacement(before, after *graph.Edge) *Loss {
	if after.NeverReplaced {
		return c.recreation(before, after)
	}
	lost := &Loss{Edge: before, In: c.Base, On: graph.Replacement, Successor: after}
	forcings, identity := argumentDiff{c, before, after}.forcings(), c.changedIdentity(before, after)
	renamesInPlace := after.Renaming == graph.RenameInPlace && slices.Equal(identity, []string{"name"})
	if len(forcings) > 0 && (forcings[0].effect == graph.Replaces || len(identity) == 0 || renamesInPlace) {
		lost.blame(forcings)
		if after.Renaming == graph.RenameRequired && before.Key == after.Key {
			lost.doubt(Doubt{Kind: NameTaken})
		}
	} else {
		lost.ForcedBy = identity
		switch {
		case len(lost.ForcedBy) == 0:
			return nil
		case renamesInPlace:
			// That is harmless, unless another declaration takes the old name, as when a count index shifts.
			if c.newOwner(c.Base, before, after).Edge == nil {
				return nil
			}
			lost.ForcedBy, lost.Doubt = nil, Doubt{Kind: RenamedInPlace, Subject: after.Resource()}
			return lost
		case lists.All(lost.ForcedBy, func(part string) bool { return isConnection(after, part) }):
			lost.Doubt = Doubt{Kind: OutOfReach, Subject: lost.ForcedBy[0]}
		}
	}
	return unlessGuarded(lost, guardsOnReplacing(before.Guards, after.Guards), true)
}

// blame names a trigger only when no argument of the resource's own forces the replacement.
func (l *Loss) blame(forcings []forcing) {
	l.Triggered = lists.All(forcings, func(f forcing) bool { return f.trigger })
	for _, f := range forcings {
		if f.trigger == l.Triggered {
			l.ForcedBy = append(l.ForcedBy, f.name)
		}
	}
	if forcings[0].effect == graph.MayReplace {
		l.doubt(Doubt{Kind: MayHaveValue})
	}
}

// isConnection recognises the parts of a scope that only say where the provider signs in. A Google project is
// none, since each resource records its own.
func isConnection(edge *graph.Edge, part string) bool {
	return part == "cluster" || part == "region" && edge.RegionFrom == graph.FromProvider ||
		part == "account" && len(catalog.ProviderOf(edge.Key.Kind).Account) == 0
}

// changedIdentity returns the parts of a key that are known on both sides, and differ. The id in an import
// block does not count, since the engine looks at it only once.
func (c *Change) changedIdentity(before, after *graph.Edge) []string {
	imported := before.Adopts && after.Adopts && !after.NeverReplaced
	if after.Renaming == graph.RenameIgnored || imported || before.Key.Kind != after.Key.Kind {
		return nil
	}
	changed := lists.Filter(before.Key.KnownDifferences(after.Key), func(part string) bool {
		return !staysInScope(before, after, part)
	})
	// "ledger-${var.env}" is not "books-${var.env}", whatever the variable is.
	if value.AreOtherTexts(before.Key.Name, after.Key.Name) {
		changed = append(changed, "name")
	}
	if value.AreOtherTexts(before.Key.Parent, after.Key.Parent) || c.hasOtherParent(before, after) {
		changed = lists.AppendNew(changed, "parent")
	}
	return changed
}

// hasOtherParent reports whether a resource moves between two that its unit declares side by side.
func (c *Change) hasOtherParent(before, after *graph.Edge) bool {
	if before.Key.Parent == after.Key.Parent || before.Key.Parent.IsZero() || after.Key.Parent.IsZero() {
		return false
	}
	kinds := map[graph.Term]string{}
	for _, edge := range c.Head.EdgesOf(c.Head.Unit(after.Unit)) {
		if edge.Verb == graph.Owns && !edge.Maybe {
			kinds[edge.Key.Name] = edge.Key.Kind
		}
	}
	return kinds[before.Key.Parent] != "" && kinds[before.Key.Parent] == kinds[after.Key.Parent]
}

// staysInScope recognises a region or project that is not stated, and that the provider then takes from the state.
// A provider that takes the argument does so, also where the files do not give its version.
func staysInScope(before, after *graph.Edge, part string) bool {
	provider := catalog.ProviderOf(after.Key.Kind)
	was, now, attributes := before.RegionFrom, after.RegionFrom, provider.Region
	if part == "account" {
		was, now, attributes = before.AccountFrom, after.AccountFrom, provider.Account
	} else if part != "region" {
		return false
	}
	kept := now == graph.FromState || now == graph.FromProvider && was == graph.FromDeclaration
	return kept && !slices.ContainsFunc(attributes, func(name string) bool {
		return after.Fixed[name].Implied && before.Fixed[name].Removed != graph.Updates
	})
}
