package graph

import "slices"

// Children returns the units that a unit deploys.
func (g *Graph) Children(unit *Unit) []*Unit { return g.children[unit.ID] }

// Lineage returns a unit, then the unit that deploys it, and so on up.
func (g *Graph) Lineage(unit *Unit) []*Unit {
	var line []*Unit
	for ; unit != nil && !slices.Contains(line, unit); unit = g.unitByID[unit.Parent] {
		line = append(line, unit)
	}
	return line
}

// Chain returns every place that leads to an edge: the declaration, then each module call, overlay,
// release or Application that brought it in.
func (g *Graph) Chain(edge *Edge) []Location {
	chain := slices.Clone(edge.Locations)
	for _, unit := range g.Lineage(g.unitByID[edge.Unit]) {
		for _, at := range unit.Via {
			if !slices.Contains(chain, at) {
				chain = append(chain, at)
			}
		}
	}
	return chain
}

// Deployer returns the edge by which a unit's parent owns the object that deploys it, or nil.
func (g *Graph) Deployer(unit *Unit) *Edge { return g.deployers()[unit] }

func (g *Graph) indexDeployers() map[*Unit]*Edge {
	deployers := make(map[*Unit]*Edge, len(g.units))
	for parent := range g.children {
		for _, edge := range g.edges().byUnit[parent] {
			if edge.Verb != Owns {
				continue
			}
			for _, unit := range g.Deployed(edge.Key) {
				// A parent that declares the object twice has a child for each declaration.
				if unit.Parent == parent && (deployers[unit] == nil || len(unit.Via) > 0 && edge.At() == unit.Via[0]) {
					deployers[unit] = edge
				}
			}
		}
	}
	return deployers
}

// Deployed returns the units that exist because a resource does.
func (g *Graph) Deployed(key Key) []*Unit { return g.deploys()[key] }

func (g *Graph) indexDeploys() map[Key][]*Unit {
	deploys := map[Key][]*Unit{}
	for _, unit := range g.units {
		if !unit.DeployedAs.IsZero() {
			deploys[unit.DeployedAs] = append(deploys[unit.DeployedAs], unit)
		}
	}
	return deploys
}

// ReleasesOf returns the edges by which an object's own unit declares the release that renders it.
func (g *Graph) ReleasesOf(edge *Edge) []*Edge {
	if edge.Release == nil {
		return nil
	}
	var own []*Edge
	if release := g.Resource(*edge.Release); release != nil {
		for _, each := range release.Edges {
			if each.Unit == edge.Unit {
				own = append(own, each)
			}
		}
	}
	return own
}
