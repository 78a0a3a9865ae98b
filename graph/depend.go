package graph

import (
	"cmp"
	"slices"

	dag "github.com/dominikbraun/graph"
)

// A Link says that one unit depends on another. Deploying a unit is not depending on it.
type Link struct {
	From, To   *Unit
	Confidence Confidence
	// Read and Owner are the two declarations, when the link comes from reading a resource.
	Read, Owner *Edge
	// Need is set instead when the unit names the other outright.
	Need *Dependency
}

// Links returns every dependency between two units that is at least assumed.
func (g *Graph) Links() []Link {
	var links []Link
	for _, unit := range g.units {
		for i := range unit.Needs {
			need := &unit.Needs[i]
			link := Link{From: unit, To: g.unitByID[need.Unit], Confidence: Proven, Need: need}
			if need.Assumed {
				link.Confidence = Assumed
			}
			if link.To != nil && link.To != unit {
				links = append(links, link)
			}
		}
		links = append(links, g.readLinks(unit)...)
	}
	return links
}

func (g *Graph) readLinks(unit *Unit) []Link {
	var links []Link
	for _, edge := range g.EdgesOf(unit) {
		// A pod that waits for a Secret holds no engine up, so that is no link.
		if edge.Verb != Reads || edge.ReadsAtRunTime() {
			continue
		}
		owners := g.Owners(edge)
		if slices.ContainsFunc(owners, func(m Match) bool { return m.Edge.Unit == unit.ID }) {
			continue
		}
		for _, owner := range owners {
			if owner.Confidence >= Assumed {
				links = append(links, Link{
					From: unit, To: g.unitByID[owner.Edge.Unit], Confidence: owner.Confidence, Read: edge,
					Owner: owner.Edge,
				})
			}
		}
	}
	return links
}

// Cycles returns one shortest circle for each set of units that all depend on each other through
// the given links. Each starts at the unit with the smallest ID.
func Cycles(links []Link) [][]Link {
	units := dag.New(dag.StringHash, dag.Directed())
	outgoing := map[string][]Link{}
	for _, link := range links {
		// The only possible errors say that the vertex or edge is there already.
		_ = units.AddVertex(link.From.ID)
		_ = units.AddVertex(link.To.ID)
		_ = units.AddEdge(link.From.ID, link.To.ID)
		outgoing[link.From.ID] = append(outgoing[link.From.ID], link)
	}
	components, _ := dag.StronglyConnectedComponents(units) // fails only for undirected graphs
	var cycles [][]Link
	for _, component := range components {
		if len(component) > 1 {
			cycles = append(cycles, shortestCircle(slices.Min(component), outgoing))
		}
	}
	slices.SortFunc(cycles, func(a, b []Link) int { return cmp.Compare(a[0].From.ID, b[0].From.ID) })
	return cycles
}

// shortestCircle searches by hand because the library breaks ties in map order.
func shortestCircle(start string, outgoing map[string][]Link) []Link {
	paths := map[string][]Link{start: nil}
	for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
		for _, link := range outgoing[queue[0]] {
			path := append(slices.Clone(paths[queue[0]]), link)
			if link.To.ID == start {
				return path
			}
			if _, seen := paths[link.To.ID]; !seen {
				paths[link.To.ID] = path
				queue = append(queue, link.To.ID)
			}
		}
	}
	return nil
}
