package graph

import "slices"

// A holder is a selection of contents in one cluster or account.
type holder struct {
	cluster, account Term
	Contents
}

// A shelf holds what lies in one container. All that declare the container share it.
type shelf struct{ contents []*Edge }

// A place is what contents find their containers by: a holder, or a key.
type place struct {
	shelves []*shelf
	// deleters are the owners that can delete a container here.
	deleters []*Edge
}

func placeAt[K comparable](places map[K]*place, key K) *place {
	if places[key] == nil {
		places[key] = &place{}
	}
	return places[key]
}

// A contentIndex relates containers and what lies in them, both ways.
type contentIndex struct {
	contents   map[*Edge]*shelf
	containers map[*Edge][]*Edge
}

func (g *Graph) indexContents() contentIndex {
	x := contentIndex{map[*Edge]*shelf{}, map[*Edge][]*Edge{}}
	byHolder, byKey := x.placeContainers(g.Edges())
	for _, edge := range g.Edges() {
		if edge.Verb != Owns || len(byHolder) == 0 {
			continue
		}
		key := edge.Key
		x.shelve(edge, byHolder[holder{key.Cluster, key.Account, Contents{Namespace: key.Namespace}}])
		x.shelve(edge, byHolder[holder{key.Cluster, key.Account, Contents{Group: key.Group, Kind: key.Kind}}])
		for _, outer := range edge.Within {
			if outer.Name != key.Namespace {
				x.shelve(edge, byKey[outer])
			}
		}
	}
	return x
}

func (x contentIndex) placeContainers(edges []*Edge) (byHolder map[holder]*place, byKey map[Key]*place) {
	byHolder, byKey = map[holder]*place{}, map[Key]*place{}
	shelves := map[[2]*place]*shelf{}
	for _, edge := range edges {
		if edge.Holds == nil || *edge.Holds == (Contents{}) {
			continue
		}
		h := holder{edge.Key.Cluster, edge.Key.Account, *edge.Holds}
		places := [2]*place{placeAt(byHolder, h), placeAt(byKey, edge.Key)}
		own, shared := shelves[places]
		if !shared {
			own = &shelf{}
		}
		shelves[places], x.contents[edge] = own, own
		_, recreated := edge.Path(Rerun)
		for _, at := range places {
			if !shared {
				at.shelves = append(at.shelves, own)
			}
			if edge.Verb == Owns && (!edge.CreateOnly || recreated) {
				at.deleters = append(at.deleters, edge)
			}
		}
	}
	return byHolder, byKey
}

func (x contentIndex) shelve(edge *Edge, at *place) {
	if at == nil {
		return
	}
	for _, each := range at.shelves {
		each.contents = append(each.contents, edge)
	}
	if earlier := x.containers[edge]; earlier != nil {
		x.containers[edge] = slices.Concat(earlier, at.deleters)
	} else if at.deleters != nil {
		x.containers[edge] = at.deleters
	}
}

// Contents returns the owners of what is provably inside a container, such as a Namespace.
func (g *Graph) Contents(container *Edge) []*Edge {
	if own := g.contents().contents[container]; own != nil {
		return own.contents
	}
	return nil
}

// Containers returns the owners that can delete what a resource lies in.
func (g *Graph) Containers(edge *Edge) []*Edge { return g.contents().containers[edge] }

// A Consequence is a resource that goes because another does.
type Consequence struct {
	Edge *Edge
	// With is the container or the deploying object. Path is zero for a container, which no guard stops.
	With *Edge
	Path DeletePath
}

// TakesAlong follows the deletion of resources into containers and through deployed units. It also
// returns what those units leave behind.
func (g *Graph) TakesAlong(deleted ...*Edge) (goes []Consequence, stays []*Edge) {
	seen := map[Key]bool{}
	for _, edge := range deleted {
		seen[edge.Key] = true
	}
	queue := slices.Clone(deleted)
	take := func(c Consequence) {
		if !seen[c.Edge.Key] {
			seen[c.Edge.Key] = true
			goes, queue = append(goes, c), append(queue, c.Edge)
		}
	}
	var spared []*Edge
	for ; len(queue) > 0; queue = queue[1:] {
		for _, content := range g.Contents(queue[0]) {
			take(Consequence{Edge: content, With: queue[0]})
		}
		for _, edge := range g.ownedThrough(queue[0].Key) {
			if path, open := edge.OpenPath(Cascade); open {
				take(Consequence{edge, queue[0], path})
			} else {
				spared = append(spared, edge)
			}
		}
	}
	for _, edge := range spared {
		if !seen[edge.Key] {
			seen[edge.Key] = true
			stays = append(stays, edge)
		}
	}
	return goes, stays
}

// ownedThrough returns the owners in the units that a resource deploys.
func (g *Graph) ownedThrough(key Key) []*Edge {
	var owners []*Edge
	for _, unit := range g.Deployed(key) {
		for _, edge := range g.EdgesOf(unit) {
			if edge.Verb == Owns {
				owners = append(owners, edge)
			}
		}
	}
	return owners
}

// HoldsData tells whether deleting a resource loses data, in it or in what it takes along. The answer
// is Different only when all of that was read.
func (g *Graph) HoldsData(edge *Edge) Verdict {
	if edge.Stateful {
		return Same
	}
	unread := g.hidesContents(edge)
	goes, _ := g.TakesAlong(edge)
	for _, each := range goes {
		if each.Edge.Stateful {
			return Same
		}
		unread = unread || g.hidesContents(each.Edge)
	}
	if unread {
		return Unknown
	}
	return Different
}

// hidesContents reports whether a declaration stands for code that was not read, or deploys some.
func (g *Graph) hidesContents(edge *Edge) bool {
	ownGap := func(gap Gap) bool { return !gap.ValueOnly && (gap.At == edge.At() || gap.Address == edge.Address) }
	if edge.Opaque || slices.ContainsFunc(g.gaps().byUnit[edge.Unit], ownGap) {
		return true
	}
	return slices.ContainsFunc(g.Deployed(edge.Key), func(unit *Unit) bool {
		return slices.ContainsFunc(g.GapsOf(unit), func(gap Gap) bool { return !gap.ValueOnly })
	})
}

// A Hop is one link in a chain of deletions: a resource and the path by which it goes. The path is zero
// when the resource goes with its container.
type Hop struct {
	Edge *Edge
	Path DeletePath
}

// A Route leads from a resource up to the declaration whose change sets its deletion off.
type Route []Hop

// Container returns the first Namespace or the like on the route that takes its contents along, or nil.
func (r Route) Container() *Edge {
	for i, hop := range r {
		if hop.Path.On == "" {
			return r[i+1].Edge
		}
	}
	return nil
}

// Guardable returns the hop nearest to the resource at which a guard would close the route.
func (r Route) Guardable() Hop {
	return r[slices.IndexFunc(r, func(hop Hop) bool { return hop.Path.On != "" })]
}

// A Router answers how an ordinary change could delete a resource. It serves one goroutine.
type Router struct {
	g *Graph
	// first holds the shortest open route to each edge that has been asked about, or nil.
	first map[*Edge]Route
}

// Router returns a router that has yet to look at anything.
func (g *Graph) Router() *Router { return &Router{g: g, first: map[*Edge]Route{}} }

// maxRoutes bounds what is told of one resource. Each Application that declares a shared Namespace is a route to
// all that lies in it.
const maxRoutes = 20

// Routes returns one route for each path to the resource that is open, or the first of very many.
func (r *Router) Routes(edge *Edge) []Route {
	var routes []Route
	for _, on := range []Trigger{Rerun, Removal} {
		if path, open := edge.OpenPath(on); open {
			routes = append(routes, Route{{edge, path}})
		}
	}
	if path, open := edge.OpenPath(Replacement); open && edge.Stateful && (len(routes) == 0 || path.OptIn) {
		routes = append(routes, Route{{edge, path}})
	}
	if path, open := edge.OpenPath(Cascade); open {
		if above := r.First(r.g.Deployer(r.g.Unit(edge.Unit))); above != nil {
			routes = append(routes, append(Route{{edge, path}}, above...))
		}
	}
	for _, container := range r.g.Containers(edge) {
		if len(routes) == maxRoutes {
			break
		}
		if above := r.First(container); above != nil {
			routes = append(routes, append(Route{{Edge: edge}}, above...))
		}
	}
	return routes
}

// First returns the shortest open route to a resource, or nil.
func (r *Router) First(edge *Edge) Route {
	if edge == nil {
		return nil
	}
	found, asked := r.first[edge]
	if !asked {
		r.first[edge] = nil // a Namespace may hold the object that deploys it
		if routes := r.Routes(edge); len(routes) > 0 {
			found = routes[0]
		}
		r.first[edge] = found
	}
	return found
}
