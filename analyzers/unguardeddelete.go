package analyzers

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

var unguardedDelete = rule(groupDeletes, "unguarded-delete", func(pass *Pass) {
	ways, mitigator := newWayFinder(pass.Graph), newMitigator(pass)
	var exposed []exposure
	for _, edge := range pass.Graph.Edges() {
		if edge.Verb == graph.Owns && edge.Stateful && !edge.Opaque && !edge.Leaving() {
			if routes := ways.routesTo(edge); len(routes) > 0 {
				mitigation := cmp.Or(mitigator.why(edge), doubtAbout(pass.Graph, routes))
				exposed = append(exposed, exposure{edge: edge, routes: routes, severity: exposureSeverity(pass.Graph, edge), mitigation: mitigation})
			}
		}
	}
	findParents(pass.Catalog, exposed)
	type fault struct {
		unit     string
		at       graph.Location
		via      graph.Location
		severity Severity
	}
	for _, group := range lists.Group(exposed, func(e exposure) fault {
		holder := e.holder()
		return fault{holder.Unit, holder.At(), holder.Locations[len(holder.Locations)-1], e.severity}
	}) {
		pass.Report(unguardedDeleteFinding(pass.Graph, group))
	}
	reportCaptures(pass, ways, exposed)
})

// An exposure is a stateful resource with the open routes to it.
type exposure struct {
	edge     *graph.Edge
	routes   []route
	severity Severity
	// mitigation says why the loss would matter less, if it would.
	mitigation string
	// parent is the exposed store of the same unit that the resource lies in, or nil.
	parent *graph.Edge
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
		if container := r.container(); container != nil {
			return container
		}
	}
	for _, r := range e.routes {
		if len(r) > 1 && (e.edge.Release != nil || e.edge.LayerPath != "") {
			return r[1].edge
		}
	}
	return cmp.Or(e.parent, e.edge)
}

// rank is lowest for what matters most.
func (e exposure) rank() int {
	switch {
	case e.mitigation != "":
		return 2
	case e.parent != nil:
		return 1
	default:
		return 0
	}
}

func exposureSeverity(g *graph.Graph, edge *graph.Edge) Severity {
	environment := g.Unit(edge.Unit).Environment
	switch production := convention.IsProduction(environment.Value); {
	case production && environment.Declared && !edge.Maybe:
		return Error
	case !production && (environment.Declared || convention.EnvironmentIn(environment.Value) != ""):
		return Note
	default:
		return Warning
	}
}

func unguardedDeleteFinding(g *graph.Graph, group []exposure) Finding {
	// What matters most comes first, and so decides for the whole group.
	slices.SortStableFunc(group, func(a, b exposure) int { return a.rank() - b.rank() })
	first := group[0]
	finding := Finding{Severity: first.severity, Resource: first.edge.Resource()}
	var reasons, fixes []string
	var shown []graph.Location
	show := func(edge *graph.Edge, party Party) {
		if !slices.Contains(shown, edge.At()) {
			shown, finding.Parties = append(shown, edge.At()), append(finding.Parties, party)
		}
	}
	for _, each := range group {
		if resource := each.edge.Resource(); resource != finding.Resource {
			finding.Also = lists.AppendNew(finding.Also, resource)
		}
		show(each.edge, edgeParty(g, each.edge, "keeps data in it"+as(each.edge)))
	}
	for _, each := range group {
		for _, r := range each.routes {
			if each.edge == first.edge {
				reasons = append(reasons, r.describe())
			}
			guarded := r.guardedStep()
			fixes = lists.AppendNew(fixes, fixOn(guarded, first.edge, len(group) > 1))
			if container := r.container(); container != nil {
				show(container, edgeParty(g, container, "owns "+container.Resource()+", which takes it along").asContext())
			}
		}
	}
	names := append([]string{finding.Resource}, finding.Also...)
	finding.Message = "an ordinary change can delete " + prose.Series(names, 4)
	finding.Why = strings.Join(reasons, "; also, ") + wrongGuards(first)
	finding.Fix = strings.Join(withoutRepeats(fixes), "; ")
	if caveat := doubtAbout(g, first.routes); caveat != "" && finding.Severity != Warning {
		finding.Why += "; " + caveat
	}
	finding.lower(first.mitigation)
	return finding
}

// fixOn names the resource to guard, unless it is the finding's own or one of several alike.
func fixOn(s step, subject *graph.Edge, several bool) string {
	if s.edge == subject || several && s.edge.Stateful {
		return s.way.Fix
	}
	return aimAt(s.way.Fix, s.edge.Resource())
}

// withoutRepeats drops the fixes that another one already holds.
func withoutRepeats(fixes []string) []string {
	return slices.DeleteFunc(slices.Clone(fixes), func(fix string) bool {
		return slices.ContainsFunc(fixes, func(other string) bool {
			return other != fix && strings.Contains(other, fix) && !strings.HasPrefix(other, "for ")
		})
	})
}

// wrongGuards mentions the guards that are there and do not help.
func wrongGuards(e exposure) string {
	var names []string
	for _, guard := range e.edge.Guards {
		names = lists.AppendNew(names, "`"+guard.Name+"`")
	}
	if len(names) == 0 {
		return ""
	}
	return "; its own " + prose.Series(names, 3) + " cannot stop this"
}
