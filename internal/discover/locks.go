package discover

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
)

// applyLocks gives each stateful resource a guard for the lock on it, its parent or its resource
// group, whichever unit declares that lock. It guards a copy, since another graph may share the edge.
func applyLocks(edges []*graph.Edge) {
	locks := map[graph.Term][]*graph.Edge{}
	for _, edge := range edges {
		for _, key := range edge.Protects {
			if !edge.Leaving() {
				locks[key.Name] = append(locks[key.Name], edge)
			}
		}
	}
	if len(locks) == 0 {
		return
	}
	const name = "a management lock"
	for i, edge := range edges {
		// A snapshot's edges bring the guard along.
		if !edge.Stateful && edge.Holds == nil || slices.ContainsFunc(edge.Guards, func(guard graph.Guard) bool {
			return guard.Name == name
		}) {
			continue
		}
		near := slices.Concat(locks[edge.Key.Name], locks[edge.Key.Parent], locks[groupOf(edge)])
		for _, outer := range edge.Within {
			near = append(near, locks[outer.Name]...)
		}
		for _, lock := range near {
			if verdict := covers(lock, edge); verdict != graph.Different {
				edges[i] = new(*edge)
				edges[i].Guards = append(slices.Clip(edge.Guards), graph.Guard{
					Name: name, Stops: []graph.Trigger{graph.Removal, graph.Replacement, graph.Cascade},
					Refuses: true, Unknown: lock.Maybe || verdict == graph.Unknown, At: lock.At(),
				})
				break
			}
		}
	}
}

// groupOf also knows the resource group of a resource whose name is global.
func groupOf(edge *graph.Edge) graph.Term {
	for _, attribute := range catalog.ProviderOf(edge.Key.Kind).ResourceGroup {
		if name := edge.Fixed[attribute].Text; name != "" {
			return graph.Literal(name)
		}
	}
	return edge.Key.Namespace
}

// covers tells whether a lock holds for a resource.
func covers(lock, edge *graph.Edge) graph.Verdict {
	locked, key := lock.Protects[0], edge.Key
	for _, outer := range edge.Within {
		if outer.Kind == locked.Kind && outer.Name == locked.Name {
			verdict, _ := locked.Compare(outer)
			return verdict
		}
	}
	switch isGroup := locked.Kind == catalog.ProviderOf(key.Kind).GroupType && locked.Name == groupOf(edge); {
	case isGroup && key.Account.IsZero() && lock.Unit == edge.Unit:
		return graph.Same
	case isGroup:
		return locked.Account.Compare(key.Account)
	case locked.Name == key.Parent && locked.Kind != key.Kind:
		key.Kind, key.Name, key.Parent = locked.Kind, key.Parent, locked.Parent
	}
	verdict, _ := locked.Compare(key)
	return verdict
}
