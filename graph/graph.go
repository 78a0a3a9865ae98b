// Package graph is ownlint's model of who owns what: units, the resources that they declare, and
// the edges between them. It knows no engine and no file format.
//
// A [Graph] is immutable, and safe for concurrent use.
package graph

import (
	"cmp"
	"slices"
	"sync"
)

// A Layer is a named group of units. Layers are ordered, upstream first.
type Layer struct {
	Name string
	// Declared is false for an inferred layer.
	Declared bool
}

// A Resource is one real object, with every edge that provably leads to it.
type Resource struct {
	Edges []*Edge
}

// Key returns the key that all of the edges have.
func (r *Resource) Key() Key { return r.Edges[0].Key }

// String spells the resource for people.
func (r *Resource) String() string {
	for _, edge := range r.Edges {
		if edge.Verb == Owns {
			return edge.Resource()
		}
	}
	return masked(r.Key().String())
}

// A Graph holds the units of a platform and what they declare. Callers must not modify what its
// methods return.
type Graph struct {
	layers   []Layer
	units    []*Unit
	unitByID map[string]*Unit
	children map[string][]*Unit

	// Each of these is built on first use. The base of a change is seldom asked for any but its gaps and edges.
	gaps      func() gapIndex
	edges     func() edgeIndex
	resources func() resourceIndex
	owners    func() map[bucket]*namesakes
	deploys   func() map[Key][]*Unit
	deployers func() map[*Unit]*Edge
	contents  func() contentIndex
}

// New builds a graph. Every edge must belong to one of the units and have a location. Edges keep
// their order within a unit.
func New(layers []Layer, units []*Unit, edges []*Edge, gaps []Gap) *Graph {
	return Lazy(layers, units, func() []*Edge { return edges }, func() []Gap { return slices.Clone(gaps) })
}

// Lazy is New for edges and gaps that are costly to come by. Each is asked for once, when a method first needs it. The
// graph takes the slice of gaps over.
func Lazy(layers []Layer, units []*Unit, edges func() []*Edge, gaps func() []Gap) *Graph {
	g := &Graph{
		layers:   layers,
		units:    slices.SortedFunc(slices.Values(units), func(a, b *Unit) int { return cmp.Compare(a.ID, b.ID) }),
		unitByID: make(map[string]*Unit, len(units)),
		children: map[string][]*Unit{},
	}
	for _, unit := range g.units {
		g.unitByID[unit.ID] = unit
		if unit.Parent != "" {
			g.children[unit.Parent] = append(g.children[unit.Parent], unit)
		}
	}
	g.gaps = sync.OnceValue(func() gapIndex { return indexGaps(gaps()) })
	g.edges = sync.OnceValue(func() edgeIndex { return g.indexEdges(edges()) })
	g.resources, g.owners = sync.OnceValue(g.indexResources), sync.OnceValue(g.indexOwners)
	g.deploys, g.deployers = sync.OnceValue(g.indexDeploys), sync.OnceValue(g.indexDeployers)
	g.contents = sync.OnceValue(g.indexContents)
	return g
}

type gapIndex struct {
	all    []Gap
	byUnit map[string][]Gap
}

func indexGaps(gaps []Gap) gapIndex {
	slices.SortStableFunc(gaps, func(a, b Gap) int {
		if order := a.At.Compare(b.At); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(a.Cause, b.Cause), cmp.Compare(a.Source, b.Source), cmp.Compare(a.Unit, b.Unit))
	})
	x := gapIndex{gaps, map[string][]Gap{}}
	for start, end := 0, 1; end <= len(gaps); end++ {
		if unit := gaps[start].Unit; end == len(gaps) || gaps[end].Unit != unit {
			x.byUnit[unit], start = extend(x.byUnit[unit], gaps[start:end]), end
		}
	}
	return x
}

// extend is append, but copies nothing for a list that is all one stretch of another.
func extend[T any](list, stretch []T) []T {
	if list == nil {
		return slices.Clip(stretch)
	}
	return append(list, stretch...)
}

type edgeIndex struct {
	all    []*Edge
	byUnit map[string][]*Edge
}

func (g *Graph) indexEdges(edges []*Edge) edgeIndex {
	x := edgeIndex{make([]*Edge, 0, len(edges)), make(map[string][]*Edge, len(g.units))}
	for start, end := 0, 1; end <= len(edges); end++ {
		if unit := edges[start].Unit; end == len(edges) || edges[end].Unit != unit {
			x.byUnit[unit], start = extend(x.byUnit[unit], edges[start:end]), end
		}
	}
	for _, unit := range g.units {
		x.all = append(x.all, x.byUnit[unit.ID]...)
	}
	return x
}

type resourceIndex struct {
	all []*Resource
	// A key is too large for a map to hold it in place, so it would copy each. The hashes of two keys seldom collide.
	byHash map[uint64][]*Resource
}

func (x resourceIndex) find(key *Key, hash uint64) *Resource {
	for _, resource := range x.byHash[hash] {
		if resource.Edges[0].Key == *key {
			return resource
		}
	}
	return nil
}

func (g *Graph) indexResources() resourceIndex {
	edges := g.Edges()
	x := resourceIndex{make([]*Resource, 0, len(edges)), make(map[uint64][]*Resource, len(edges))}
	for i, edge := range edges {
		hash := edge.Key.hash()
		if resource := x.find(&edge.Key, hash); resource != nil {
			resource.Edges = append(resource.Edges, edge)
			continue
		}
		x.all = append(x.all, &Resource{Edges: edges[i : i+1 : i+1]})
		x.byHash[hash] = append(x.byHash[hash], x.all[len(x.all)-1])
	}
	return x
}

// Layers returns the layers, upstream first.
func (g *Graph) Layers() []Layer { return g.layers }

// Rank returns a layer's position counted from upstream, or -1 when there is no such layer.
func (g *Graph) Rank(layer string) int {
	return slices.IndexFunc(g.layers, func(l Layer) bool { return l.Name == layer })
}

// Units returns all units, ordered by ID.
func (g *Graph) Units() []*Unit { return g.units }

// Unit returns the unit with an ID, or nil.
func (g *Graph) Unit(id string) *Unit { return g.unitByID[id] }

// Edges returns all edges, unit by unit.
func (g *Graph) Edges() []*Edge { return g.edges().all }

// EdgesOf returns the edges of one unit.
func (g *Graph) EdgesOf(unit *Unit) []*Edge { return g.edges().byUnit[unit.ID] }

// Resources returns all resources, in the order of their first edges.
func (g *Graph) Resources() []*Resource { return g.resources().all }

// Resource returns the resource with exactly this key, or nil.
func (g *Graph) Resource(key Key) *Resource { return g.resources().find(&key, key.hash()) }

// Gaps returns what could not be read, ordered by place. A place that several units read has a gap
// for each of them.
func (g *Graph) Gaps() []Gap { return g.gaps().all }

// GapsOf returns the gaps of one unit.
func (g *Graph) GapsOf(unit *Unit) []Gap { return g.gaps().byUnit[unit.ID] }
