package analyzers

import (
	"regexp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
)

// A step is one link in a chain of deletions: a resource and the way it goes. The way is zero when
// the resource goes with its container, which no guard of its own can stop.
type step struct {
	edge *graph.Edge
	way  graph.DeletePath
}

// A route leads from a resource up to the declaration whose change sets its deletion off.
type route []step

// container returns the first Namespace or the like on the route that takes its contents along.
func (r route) container() *graph.Edge {
	for i, s := range r {
		if s.way.On == "" {
			return r[i+1].edge
		}
	}
	return nil
}

// guardedStep returns the step nearest to the resource at which a guard would close the route.
func (r route) guardedStep() step {
	return r[slices.IndexFunc(r, func(s step) bool { return s.way.On != "" })]
}

// firstIt matches a way's clause up to the pronoun that stands for the resource.
var firstIt = regexp.MustCompile(`^((?:\w+ ){1,3}\w+s) it\b`)

// describe names the first and last steps, and the containers between them.
func (r route) describe() string {
	var clauses []string
	for i, s := range r {
		subject := "it"
		if i > 0 {
			subject = s.edge.Resource()
		}
		switch {
		case s.way.On == "":
			clauses = append(clauses, subject+" goes with "+r[i+1].edge.Resource())
		case i == 0 || i == len(r)-1:
			clauses = append(clauses, firstIt.ReplaceAllString(s.way.How, "$1 "+strings.ReplaceAll(subject, "$", "$$")))
		}
	}
	return strings.Join(clauses, ", and ")
}

// A wayFinder answers how an ordinary change could delete a resource.
type wayFinder struct {
	g          *graph.Graph
	containers map[*graph.Edge][]*graph.Edge
	// first holds the shortest open route to each edge that has been asked about, or nil.
	first map[*graph.Edge]route
}

func newWayFinder(g *graph.Graph) *wayFinder {
	return &wayFinder{g: g, containers: containersIn(g), first: map[*graph.Edge]route{}}
}

// containersIn maps each owner to the owners of what it lies in.
func containersIn(g *graph.Graph) map[*graph.Edge][]*graph.Edge {
	containers := map[*graph.Edge][]*graph.Edge{}
	for _, edge := range g.Edges() {
		if edge.Verb != graph.Owns || edge.CreateOnly {
			continue
		}
		for _, content := range g.Contents(edge) {
			containers[content] = append(containers[content], edge)
		}
	}
	return containers
}

// routesTo returns one route for each way to the resource that is open.
func (w *wayFinder) routesTo(edge *graph.Edge) []route {
	var routes []route
	if way, open := edge.OpenPath(graph.Removal); open {
		routes = append(routes, route{{edge, way}})
	} else if way, open := edge.OpenPath(graph.Replacement); open && edge.Stateful {
		routes = append(routes, route{{edge, way}})
	}
	if way, open := edge.OpenPath(graph.Cascade); open {
		if above := w.firstRoute(w.g.Deployer(w.g.Unit(edge.Unit))); above != nil {
			routes = append(routes, append(route{{edge, way}}, above...))
		}
	}
	for _, container := range w.containers[edge] {
		if above := w.firstRoute(container); above != nil {
			routes = append(routes, append(route{{edge: edge}}, above...))
		}
	}
	return routes
}

func (w *wayFinder) firstRoute(edge *graph.Edge) route {
	if edge == nil {
		return nil
	}
	found, asked := w.first[edge]
	if !asked {
		w.first[edge] = nil // a Namespace may hold the object that deploys it
		if routes := w.routesTo(edge); len(routes) > 0 {
			found = routes[0]
		}
		w.first[edge] = found
	}
	return found
}
