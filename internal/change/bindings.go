package change

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
)

// staysBound reports whether a base edge comes from a template that its unit keeps, although the head's files
// show another: a Crossplane composite does not follow its XRD to a new default Composition.
func (p *unitPair) staysBound(edge *graph.Edge) bool {
	return slices.ContainsFunc(p.head.Bindings, func(now graph.Binding) bool {
		if now.Address != "" && !address.IsUnder(edge.Address, now.Address) {
			return false
		}
		return now.Behind || now.Chosen != "" && slices.ContainsFunc(p.base.Bindings, func(old graph.Binding) bool {
			return old.Address == now.Address && old.Chosen != "" && old.Chosen != now.Chosen
		})
	})
}
