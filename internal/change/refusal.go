package change

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
)

// This file is for Crossplane and the cloud operators, which delete nothing in order to change it.

// A Refusal is an edit to a store that its controller cannot make.
type Refusal struct {
	Succession
	// Parts lists the arguments, or the parts of the identity, that cannot change.
	Parts []string
	// Strays is true when the controller finds nothing under the new identity, and makes a second resource.
	Strays bool
	// MayHaveValue is true when the cloud chose what is now stated, and may have chosen the same.
	MayHaveValue bool
}

// refusal returns nil when the controller can make the edit.
func (c *Change) refusal(before, after *graph.Edge) *Refusal {
	if !after.NeverReplaced || !before.Stateful {
		return nil
	}
	refusal := &Refusal{Succession: Succession{before, after}, Parts: c.changedIdentity(before, after)}
	if !before.Adopts && !after.Adopts && after.ComposedBy != "" {
		// A composed resource keeps the name that it was made with, unless it has an external name.
		refusal.Parts = slices.DeleteFunc(refusal.Parts, func(part string) bool { return part == "name" })
	}
	if len(refusal.Parts) > 0 {
		refusal.Strays = c.fixedEdits(after).Strays
		return refusal
	}
	for _, forced := range (argumentDiff{c, before, after}).forcings() {
		refusal.Parts, refusal.MayHaveValue = append(refusal.Parts, forced.name), forced.effect == graph.MayReplace
	}
	if len(refusal.Parts) == 0 {
		return nil
	}
	return refusal
}

func (c *Change) fixedEdits(edge *graph.Edge) catalog.FixedEdits {
	return catalog.EngineNamed(c.Head.Unit(edge.Unit).Engine).FixedEdits
}

// recreation returns the loss of a store whose object is deleted and made again, as under Flux's force, when the
// API server rejects the edit.
func (c *Change) recreation(before, after *graph.Edge) *Loss {
	object := c.Head.Deployer(c.Head.Unit(after.Unit))
	if object == nil || !c.fixedEdits(after).Rejected {
		return nil
	}
	path, _ := object.Path(graph.Replacement)
	refusal := c.refusal(before, after)
	if !path.OptIn || refusal == nil {
		return nil
	}
	lost := &Loss{
		Edge: before, In: c.Base, On: graph.Cascade, Successor: after, ForcedBy: refusal.Parts,
		Doubt: Doubt{Kind: Recreated, Subject: object.Resource()},
	}
	return unlessGuarded(lost, before.Guards, false)
}

// strayed returns the old resources that their controllers lose sight of.
func (c *Change) strayed() []Refusal {
	return lists.Filter(c.Refusals, func(r Refusal) bool { return r.Strays })
}
