package discover

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
)

// sweptResources returns a write for each resource that lies in a group of which another unit sets all contents, as a
// deployment in complete mode does.
func sweptResources(edges []*graph.Edge, units map[string]*graph.Unit) (implied []*graph.Edge) {
	type declaration struct{ unit, address string }
	sweepers, written := map[graph.Term][]*graph.Edge{}, map[declaration]bool{}
	for _, edge := range edges {
		switch {
		case len(edge.Writes) == 0 || edge.Writes[0].Field != catalog.GroupContents:
		case edge.Writes[0].Member == "":
			sweepers[edge.Key.Name] = append(sweepers[edge.Key.Name], edge)
		default: // a snapshot brings these along
			written[declaration{edge.Unit, edge.Address}] = true
		}
	}
	if len(sweepers) == 0 {
		return nil
	}
	owners := map[graph.Key][]string{}
	for _, edge := range edges {
		if edge.Verb == graph.Owns {
			owners[edge.Key] = append(owners[edge.Key], edge.Unit)
		}
	}
	for _, edge := range edges {
		group := enclosingGroup(edge, units[edge.Unit])
		lacks := func(sweeper *graph.Edge) bool { return !slices.Contains(owners[edge.Key], sweeper.Unit) }
		if edge.Verb == graph.Owns && !edge.Leaving() && !written[declaration{edge.Unit, edge.Address}] &&
			slices.ContainsFunc(sweepers[group.Name], lacks) {
			implied = append(implied, &graph.Edge{
				Unit: edge.Unit, Key: group, Verb: graph.Reads, Address: edge.Address, Locations: edge.Locations,
				Layer: edge.Layer, Maybe: edge.Maybe, Presumed: edge.Presumed, When: edge.When,
				Writes: []graph.Write{{Field: catalog.GroupContents, Member: edge.Resource()}},
			})
		}
	}
	return implied
}

// enclosingGroup returns the resource group of a resource that has no parent. It is zero for any other.
func enclosingGroup(edge *graph.Edge, unit *graph.Unit) graph.Key {
	kind := catalog.ProviderOf(edge.Key.Kind).GroupType
	if len(edge.Within) > 0 {
		if catalog.ProviderOf(edge.Within[0].Kind).GroupType != edge.Within[0].Kind {
			return graph.Key{}
		}
		return edge.Within[0]
	}
	if kind == "" || !edge.Key.Parent.IsZero() {
		return graph.Key{}
	}
	account := edge.Key.Account.Or(unit.Target.Account).Or(graph.Symbol(unit.ID + " account"))
	if account.IsLiteral() {
		account.Text = strings.ToLower(account.Text)
	}
	return graph.Key{Kind: kind, Name: groupOf(edge), Scope: graph.Scope{Account: account}}
}
