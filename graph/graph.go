// Package graph is ownlint's model of who owns what: units, the resources that they declare, and
// the edges between them. It knows no engine and no file format.
//
// A [Graph] is immutable, and safe for concurrent use.
package graph

import (
	"cmp"
	"slices"
)

// A Layer is a named group of units. Layers are ordered, upstream first.
type Layer struct {
	Name string
	// Declared is false for an inferred layer.
	Declared bool
}

// A Resource is one real object, with every edge that provably leads to it.
type Resource struct {
	Key   Key
	Edges []*Edge
}

// String spells the resource for people.
func (r *Resource) String() string {
	for _, edge := range r.Edges {
		if edge.Verb == Owns {
			return edge.Resource()
		}
	}
	return masked(r.Key.String())
}

// A Graph holds the units of a platform and what they declare. Callers must not modify what its
// methods return.
type Graph struct {
	layers    []Layer
	units     []*Unit
	edges     []*Edge
	resources []*Resource
	gaps      []Gap

	unitByID  map[string]*Unit
	children  map[string][]*Unit
	edgesOf   map[string][]*Edge
	byKey     map[Key]*Resource
	owners    map[bucket][]*Edge
	crowded   map[bucket]*ScopeIndex
	deploys   map[Key][]*Unit
	deployers map[*Unit]*Edge
	gapsOf    map[string][]Gap

	contents   map[*Edge]*shelf
	containers map[*Edge][]*Edge
}

// New builds a graph. Every edge must belong to one of the units and have a location. Edges keep
// their order within a unit.
func New(layers []Layer, units []*Unit, edges []*Edge, gaps []Gap) *Graph {
	g := &Graph{
		layers:   layers,
		units:    slices.SortedFunc(slices.Values(units), func(a, b *Unit) int { return cmp.Compare(a.ID, b.ID) }),
		edges:    make([]*Edge, 0, len(edges)),
		gaps:     slices.Clone(gaps),
		unitByID: make(map[string]*Unit, len(units)),
		children: map[string][]*Unit{},
		edgesOf:  make(map[string][]*Edge, len(units)),
		byKey:    make(map[Key]*Resource, len(edges)),
		owners:   make(map[bucket][]*Edge, len(edges)),
		gapsOf:   map[string][]Gap{},
		deploys:  map[Key][]*Unit{},
	}
	slices.SortStableFunc(g.gaps, func(a, b Gap) int {
		return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.Cause, b.Cause), cmp.Compare(a.Source, b.Source),
			cmp.Compare(a.Unit, b.Unit))
	})
	for _, gap := range g.gaps {
		g.gapsOf[gap.Unit] = append(g.gapsOf[gap.Unit], gap)
	}
	for _, edge := range edges {
		g.edgesOf[edge.Unit] = append(g.edgesOf[edge.Unit], edge)
	}
	for _, unit := range g.units {
		g.addUnit(unit)
	}
	g.deployers = make(map[*Unit]*Edge, len(units))
	for _, unit := range g.units {
		g.deployers[unit] = g.Deployer(unit)
	}
	g.indexContents()
	g.indexCrowded()
	return g
}

func (g *Graph) addUnit(unit *Unit) {
	g.unitByID[unit.ID] = unit
	if unit.Parent != "" {
		g.children[unit.Parent] = append(g.children[unit.Parent], unit)
	}
	if !unit.DeployedAs.IsZero() {
		g.deploys[unit.DeployedAs] = append(g.deploys[unit.DeployedAs], unit)
	}
	for _, edge := range g.edgesOf[unit.ID] {
		g.addEdge(edge)
	}
}

func (g *Graph) addEdge(edge *Edge) {
	g.edges = append(g.edges, edge)
	resource := g.byKey[edge.Key]
	if resource == nil {
		resource = &Resource{Key: edge.Key}
		g.byKey[edge.Key] = resource
		g.resources = append(g.resources, resource)
	}
	resource.Edges = append(resource.Edges, edge)
	if edge.Verb != Owns {
		return
	}
	g.addOwner(edge.Key, edge)
	for _, alias := range edge.AlsoKnownAs {
		g.addOwner(alias, edge)
	}
}

func (g *Graph) addOwner(key Key, edge *Edge) {
	owners := g.owners[key.bucket()]
	if len(owners) == 0 || owners[len(owners)-1] != edge {
		g.owners[key.bucket()] = append(owners, edge)
	}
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
func (g *Graph) Edges() []*Edge { return g.edges }

// EdgesOf returns the edges of one unit.
func (g *Graph) EdgesOf(unit *Unit) []*Edge { return g.edgesOf[unit.ID] }

// Resources returns all resources, in the order of their first edges.
func (g *Graph) Resources() []*Resource { return g.resources }

// Resource returns the resource with exactly this key, or nil.
func (g *Graph) Resource(key Key) *Resource { return g.byKey[key] }

// Gaps returns what could not be read, ordered by place. A place that several units read has a gap
// for each of them.
func (g *Graph) Gaps() []Gap { return g.gaps }

// GapsOf returns the gaps of one unit.
func (g *Graph) GapsOf(unit *Unit) []Gap { return g.gapsOf[unit.ID] }
