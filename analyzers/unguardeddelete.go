package analyzers

import (
	"cmp"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

var unguardedDelete = &Analyzer{Name: "unguarded-delete", Group: groupDeletes, Run: func(pass *Pass) {
	g, router := pass.Graph, pass.evidence.router
	var exposed []exposure
	for _, edge := range g.Edges() {
		if edge.Verb != graph.Owns || !edge.Stateful || edge.Opaque || edge.Leaving() {
			continue
		}
		if routes := router.Routes(edge); len(routes) > 0 {
			exposed = append(exposed, exposure{edge: edge, routes: routes, severity: exposureSeverity(g, edge)})
		}
	}
	findParents(pass.Catalog, exposed)
	type decision struct {
		unit     string
		at, via  graph.Location
		severity Severity
	}
	for _, group := range lists.Group(exposed, func(e exposure) decision {
		holder := e.holder()
		return decision{holder.Unit, holder.At(), holder.Locations[len(holder.Locations)-1], e.severity}
	}) {
		// A dataset comes before its tables.
		slices.SortStableFunc(group, func(a, b exposure) int { return cmp.Compare(a.depth(), b.depth()) })
		ReportEach(pass, group, func(some []exposure) Finding {
			finding := unguardedDeleteFinding(g, some)
			finding.repairs = func() []Repair { return guardsFor(g, some[0].edge) }
			return finding
		})
	}
	reportBuiltIns(pass, exposed)
}}

// An exposure is a stateful resource with the open routes to it.
type exposure struct {
	edge     *graph.Edge
	routes   []graph.Route
	severity Severity
	// parent is the exposed store of the same unit that the resource lies in, or nil.
	parent *graph.Edge
}

func (e exposure) depth() int {
	if e.parent != nil {
		return 1
	}
	return 0
}

// A store names a resource as the others of its unit do.
type store struct {
	unit, kind string
	name       graph.Term
}

func storeOf(edge *graph.Edge) store { return store{edge.Unit, edge.Key.Kind, edge.Key.Name} }

// parentStore is zero for a resource that lies in no other.
func parentStore(types *catalog.Catalog, edge *graph.Edge) store {
	if edge.Key.Parent.IsZero() || types.Type(edge.Key.Kind).Parent == nil {
		return store{}
	}
	return store{edge.Unit, types.Type(edge.Key.Kind).Parent.Type, edge.Key.Parent}
}

// findParents joins tables to their dataset, and the like, as they are one decision to take. Where each
// is an error, each must be guarded, and they stay apart.
func findParents(types *catalog.Catalog, exposed []exposure) {
	stores := map[store]*graph.Edge{}
	for _, e := range exposed {
		stores[storeOf(e.edge)] = e.edge
	}
	for i, e := range exposed {
		if e.severity < Error {
			exposed[i].parent = stores[parentStore(types, e.edge)]
		}
	}
}

// holder returns the container, release or claim that would take the resource along, or else the
// resource itself. A holder and its contents are one finding.
func (e exposure) holder() *graph.Edge {
	for _, r := range e.routes {
		if container := r.Container(); container != nil {
			return container
		}
	}
	for _, r := range e.routes {
		if len(r) > 1 && (e.edge.Release != nil || e.edge.ComposedBy != "") {
			return r[1].Edge
		}
	}
	return cmp.Or(e.parent, e.edge)
}

func exposureSeverity(g *graph.Graph, edge *graph.Edge) Severity {
	environment := g.Unit(edge.Unit).Environment
	production := convention.IsProduction(environment.Value)
	switch {
	case production && environment.Declared && !edge.Maybe:
		return Error
	case !production && (environment.Declared || convention.EnvironmentIn(environment.Value) != ""):
		return Note
	default:
		return Warning
	}
}

func unguardedDeleteFinding(g *graph.Graph, group []exposure) Finding {
	first := group[0]
	finding := Finding{Severity: first.severity, Fix: guardSteps(group), fixesCaller: isCallersToFix(first.routes)}
	finding.name(lists.Map(group, func(e exposure) string { return e.edge.Resource() }))
	finding.Message = "an ordinary change can delete " + titles(finding.resources(), 4)
	reasons := lists.Map(first.routes, func(route graph.Route) string { return WordRoute(g, route) })
	finding.Why = joinClauses(reasons[0], uselessGuards(first.edge))
	finding.Besides = joinClauses(lists.Map(reasons[1:], func(reason string) string { return "also, " + reason })...)
	shown := map[graph.Location]bool{}
	for _, each := range group {
		if !shown[each.edge.At()] {
			shown[each.edge.At()] = true
			finding.Parties = append(finding.Parties, declarationParty(g, each.edge, "owns it"))
		}
	}
	for _, each := range group {
		for _, route := range each.routes {
			if container := route.Container(); container != nil && !shown[container.At()] {
				shown[container.At()] = true
				party := edgeParty(g, container, "owns "+container.Title()+", which takes it along")
				finding.Parties = append(finding.Parties, party.asContext())
			}
		}
	}
	return finding
}

// guardSteps closes every route. It names the resource to guard, unless that is the finding's own or one of
// several alike.
func guardSteps(group []exposure) Fix {
	var hops []graph.Hop
	for _, each := range group {
		hops = append(hops, lists.Map(each.routes, graph.Route.Guardable)...)
		// No route shows a replacement while removal is open too, but CloudFormation has a policy for each.
		if path, open := each.edge.OpenPath(graph.Replacement); open {
			hops = append(hops, graph.Hop{Edge: each.edge, Path: path})
		}
	}
	var steps Fix
	for _, alike := range lists.Group(hops, func(hop graph.Hop) *graph.Edge { return hop.Edge }) {
		edge, subject := alike[0].Edge, ""
		if edge != group[0].edge && (len(group) == 1 || !edge.Stateful) {
			subject = edge.Title()
		}
		steps = append(steps, closingSteps(lists.Map(alike, func(hop graph.Hop) graph.DeletePath { return hop.Path }),
			subject)...)
	}
	return bounded(steps)
}

// guardsFor closes every route to a resource: its own paths, and those of what it lies in.
func guardsFor(g *graph.Graph, edge *graph.Edge) (repairs []Repair) {
	router := g.Router()
	for i, edges := 0, []*graph.Edge{edge}; i < len(edges); i++ {
		var paths []graph.DeletePath
		for _, route := range router.Routes(edges[i]) {
			if route[0].Path.On == "" {
				edges = lists.AppendNew(edges, route[1].Edge)
			} else {
				paths = append(paths, route[0].Path)
			}
		}
		if path, open := edges[i].OpenPath(graph.Replacement); open && i == 0 {
			paths = append(paths, path)
		}
		if len(paths) > 0 {
			repairs = append(repairs, AddGuard{edges[i], closingChoices(paths)})
		}
	}
	return repairs
}

// uselessGuards mentions the guards that are there and do not help.
func uselessGuards(edge *graph.Edge) string {
	if len(edge.Guards) == 0 {
		return ""
	}
	names := lists.Distinct(lists.Map(edge.Guards, func(guard graph.Guard) string { return "`" + guard.Name + "`" }))
	return "its own " + prose.Series(names, 3) + " cannot stop this"
}

// reportBuiltIns reports what a platform needs, such as the Namespace kube-system, where a controller has adopted it
// and would delete it. One that takes data along, or has a rival owner, is reported for that.
func reportBuiltIns(pass *Pass, exposed []exposure) {
	g := pass.Graph
	for _, edge := range g.Edges() {
		if !edge.BuiltIn || edge.Verb != graph.Owns || edge.CreateOnly || edge.Leaving() ||
			!g.Unit(edge.Unit).Reconciles {
			continue
		}
		route := pass.evidence.router.First(edge)
		holdsData := slices.ContainsFunc(exposed, func(e exposure) bool { return e.holder() == edge })
		hasRival := slices.ContainsFunc(g.Owners(edge), func(m graph.Match) bool {
			return m.Confidence >= graph.Assumed && !m.Edge.CreateOnly
		})
		if route == nil || holdsData || hasRival {
			continue
		}
		pass.Report(Finding{
			Severity: min(exposureSeverity(g, edge), Warning), Resource: edge.Resource(),
			Message: "an ordinary change sets out to delete the built-in " + edge.Title(),
			Why:     WordRoute(g, route) + "; where the platform refuses that, the sync fails",
			Fix: append(Do(remedyText(route.Guardable().Path.Remedies, "")), Step{
				Text: "let that sync before you remove the declaration",
			}),
			Parties: []Party{declarationParty(g, edge, "adopts it")},
			repairs: func() []Repair { return guardsFor(g, edge) },
		})
	}
}
