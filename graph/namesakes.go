package graph

import (
	"iter"
	"slices"
	"sync"
)

// fewScopes are quicker to try than to index.
const fewScopes = 16

// A ScopeIndex finds, among many keys of one name, those whose scope may be that of another.
type ScopeIndex struct {
	count int
	parts [len(scopePartNames)]partIndex
}

// A partIndex holds the positions of keys by one part of their scope.
type partIndex struct {
	byTerm map[Term][]int
	// outside holds, for each family whose members provably differ, the keys that are not of it.
	outside map[string][]int
}

// NewScopeIndex indexes scopes by their positions.
func NewScopeIndex(count int, scopeAt func(int) Scope) *ScopeIndex {
	x := &ScopeIndex{count: count}
	for part := 0; count > fewScopes && part < len(x.parts); part++ {
		x.parts[part] = indexPart(count, func(i int) Term { return scopeAt(i).parts()[part] })
	}
	return x
}

func indexPart(count int, termAt func(int) Term) partIndex {
	x := partIndex{byTerm: map[Term][]int{}, outside: map[string][]int{}}
	for i := range count {
		if term := termAt(i); !term.IsSymbol() {
			x.byTerm[term], x.outside[term.Family] = append(x.byTerm[term], i), nil
		}
	}
	for family := range x.outside {
		for i := range count {
			if termAt(i).Family != family {
				x.outside[family] = append(x.outside[family], i)
			}
		}
	}
	return x
}

// Near yields positions in order. They include all whose scope is not provably another.
func (x *ScopeIndex) Near(scope Scope) iter.Seq[int] {
	var equal, unknown []int
	fewest := x.count
	for part, term := range scope.parts() {
		same := x.parts[part].byTerm[term]
		if others, indexed := x.parts[part].outside[term.Family]; indexed && len(same)+len(others) < fewest {
			equal, unknown, fewest = same, others, len(same)+len(others)
		}
	}
	return func(yield func(int) bool) {
		a, b := equal, unknown
		for next := range fewest {
			switch {
			case fewest == x.count:
			case len(b) == 0 || len(a) > 0 && a[0] < b[0]:
				next, a = a[0], a[1:]
			default:
				next, b = b[0], b[1:]
			}
			if !yield(next) {
				return
			}
		}
	}
}

// namesakes holds the owners of one name.
type namesakes struct {
	owners []*Edge
	// scopes is built once a name that many share is asked for, as a claim named data in every namespace is.
	scopes *ScopeIndex
	index  sync.Once
}

func (g *Graph) indexOwners() map[bucket]*namesakes {
	byName := make(map[bucket]*namesakes, len(g.Edges())/2)
	add := func(name bucket, edge *Edge) {
		held := byName[name]
		if held == nil {
			byName[name] = &namesakes{owners: []*Edge{edge}}
		} else if held.owners[len(held.owners)-1] != edge {
			held.owners = append(held.owners, edge)
		}
	}
	for _, edge := range g.Edges() {
		if edge.Verb != Owns {
			continue
		}
		add(edge.Key.bucket(), edge)
		for i := range edge.AlsoKnownAs {
			add(edge.AlsoKnownAs[i].bucket(), edge)
		}
	}
	return byName
}

// ownersNear yields the owners of an edge's name, in order. They include all that may own its resource.
func (g *Graph) ownersNear(edge *Edge) iter.Seq[*Edge] {
	held := g.owners()[edge.Key.bucket()]
	switch {
	case held == nil:
		return slices.Values([]*Edge(nil))
	case len(held.owners) <= fewScopes || edge.Verb != Owns && len(edge.AlsoKnownAs) > 0:
		return slices.Values(held.owners)
	}
	held.index.Do(func() {
		held.scopes = NewScopeIndex(len(held.owners), func(i int) Scope { return held.owners[i].commonScope() })
	})
	return func(yield func(*Edge) bool) {
		for i := range held.scopes.Near(edge.Key.Scope) {
			if !yield(held.owners[i]) {
				return
			}
		}
	}
}

// commonScope leaves open the scope of an owner that has an alias in another.
func (e *Edge) commonScope() Scope {
	if slices.ContainsFunc(e.AlsoKnownAs, func(alias Key) bool { return alias.Scope != e.Key.Scope }) {
		open := Symbol("")
		return Scope{open, open, open, open, open}
	}
	return e.Key.Scope
}
