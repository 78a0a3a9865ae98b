package analyzers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

var guardRemoved = changeRule("guard-removed", func(pass *Pass, c *comparison) {
	type unguarded struct {
		succession
		names []string
	}
	var found []unguarded
	for _, s := range c.kept {
		if names := lostGuards(s); len(names) > 0 && !s.after.Opaque && holdsData(c.head, s.after, nil) {
			found = append(found, unguarded{s, names})
		}
	}
	for _, group := range lists.Group(found, func(u unguarded) string {
		return fmt.Sprint(u.after.Unit, u.guardSite(u.names[0]), u.names, exceptionNaming(pass, u.after))
	}) {
		first := group[0]
		guards := "`" + strings.Join(first.names, "` and `") + "`"
		before := c.party(&loss{edge: first.before, in: c.base}, "had "+guards)
		finding := Finding{
			Severity: Warning,
			Resource: first.after.Resource(),
			Why:      "lifting a guard deletes nothing, but clears the way for a later change that looks harmless",
			Fix:      "restore " + guards + ". If a delete is meant to follow, add an exception for guard-removed with a reason",
			Parties:  []Party{edgeParty(c.head, first.after, "declares it"+as(first.after)+", without the guard"), before.asContext()},
			detail:   guards + exceptionNaming(pass, first.after),
		}
		for _, each := range group[1:] {
			finding.Also = lists.AppendNew(finding.Also, each.after.Resource())
		}
		finding.Message = fmt.Sprintf("this change removes the guard %s from %s", guards, prose.Series(append([]string{finding.Resource}, finding.Also...), 4))
		pass.Report(finding)
	}
})

// guardSite returns where the base set a guard. One that a whole unit shares is lifted by one edit.
func (s succession) guardSite(name string) []graph.Location {
	for _, guard := range s.before.Guards {
		if guard.Name == name && !guard.At.IsZero() {
			return []graph.Location{guard.At}
		}
	}
	return s.before.Locations
}

// lostGuards leaves out a guard whose work a new one takes over.
func lostGuards(s succession) []string {
	var stoppedByNew []graph.Trigger
	for _, guard := range s.after.Guards {
		if !hasGuard(s.before.Guards, guard.Name) {
			stoppedByNew = append(stoppedByNew, guard.Stops...)
		}
	}
	var lost []string
	for _, guard := range s.before.Guards {
		uncovered := slices.ContainsFunc(guard.Stops, func(on graph.Trigger) bool { return !slices.Contains(stoppedByNew, on) })
		if !guard.Unknown && !hasGuard(s.after.Guards, guard.Name) && uncovered {
			lost = lists.AppendNew(lost, guard.Name)
		}
	}
	return lost
}

// holdsData reports whether a resource is stateful, or would take one that is along.
func holdsData(g *graph.Graph, edge *graph.Edge, visiting []*graph.Edge) bool {
	if edge.Stateful || slices.Contains(visiting, edge) {
		return edge.Stateful
	}
	along := slices.Clone(g.Contents(edge))
	for _, unit := range g.Deployed(edge.Key) {
		for _, inner := range g.EdgesOf(unit) {
			if _, open := inner.OpenPath(graph.Cascade); open {
				along = append(along, inner)
			}
		}
	}
	return slices.ContainsFunc(along, func(inner *graph.Edge) bool { return holdsData(g, inner, append(visiting, edge)) })
}
