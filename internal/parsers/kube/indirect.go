package kube

import "github.com/ownlint/ownlint/graph"

// IndirectEdge returns the edge for what a controller does to a resource because of a declaration.
func IndirectEdge(cause *graph.Edge, verb graph.Verb, key graph.Key) graph.Edge {
	return graph.Edge{
		Key: key, Verb: verb, Indirect: true, Address: cause.Address, Locations: cause.Locations, ComposedBy: cause.ComposedBy,
		Maybe: cause.Maybe, Presumed: cause.Presumed, When: cause.When, CreateOnly: cause.CreateOnly, Release: cause.Release,
	}
}

// KindName spells a key's kind as the catalogue does: GROUP/Kind.
func KindName(key graph.Key) string { return key.Group + "/" + key.Kind }
