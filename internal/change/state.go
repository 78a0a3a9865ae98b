package change

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
)

// A StateMove is a root that keeps its state in a new place. The files cannot show whether the state was
// migrated, and nothing is deleted either way.
type StateMove struct {
	// Unit belongs to the head.
	Unit     *graph.Unit
	From, To string
}

func (c *Change) stateMoves() []StateMove {
	var moves []StateMove
	for _, before := range c.Base.Units() {
		after := c.Head.Unit(before.ID)
		if after == nil {
			after = c.relocation(before)
		}
		if after != nil && hasOtherState(before, after) {
			moves = append(moves, StateMove{after, stateAddress(before).Text, stateAddress(after).Text})
		}
	}
	return moves
}

func stateAddress(unit *graph.Unit) graph.Term { return unit.State.Object.Or(unit.State.Address) }

func hasOtherState(before, after *graph.Unit) bool {
	return before.State != nil && after.State != nil &&
		stateAddress(before).Compare(stateAddress(after)) == graph.Different &&
		before.State.Workspace.IsLiteral() == after.State.Workspace.IsLiteral()
}

// relocation returns the new root that takes the place of one that is gone, under another state address, or
// nil. Renaming a Terragrunt unit's folder does that where the key is "${path_relative_to_include()}/state".
func (c *Change) relocation(gone *graph.Unit) *graph.Unit {
	if gone.State == nil || c.pairs[gone].head != nil {
		return nil
	}
	declared := declarations(c.Base, gone)
	var alike []*graph.Unit
	for _, unit := range c.Head.Units() {
		if c.Base.Unit(unit.ID) != nil || unit.Engine != gone.Engine || !hasOtherState(gone, unit) {
			continue
		}
		if c.sharesNamedResource(gone, unit) {
			return unit
		}
		if unit.Environment.Value == gone.Environment.Value && declarations(c.Head, unit) == declared {
			alike = append(alike, unit)
		}
	}
	if len(alike) != 1 || declared == "" {
		return nil
	}
	return alike[0]
}

// sharesNamedResource reports whether a new unit declares a resource of an old one, at the same address.
func (c *Change) sharesNamedResource(gone, arrived *graph.Unit) bool {
	return slices.ContainsFunc(c.Base.EdgesOf(gone), func(edge *graph.Edge) bool {
		if edge.Verb != graph.Owns {
			return false
		}
		owner := c.newOwner(c.Base, edge, nil).Edge
		return owner != nil && owner.Unit == arrived.ID && owner.Address == edge.Address
	})
}

// declarations is equal for units that declare the same addresses, and call the same unread code.
func declarations(g *graph.Graph, unit *graph.Unit) string {
	return strings.Join(lists.Map(g.EdgesOf(unit), func(edge *graph.Edge) string {
		return edge.Address + edge.Source
	}), " ")
}
