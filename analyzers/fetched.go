package analyzers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

// This file says what a finding says when it lies in fetched code, which the user can only call.

// sourceOf names the remote source that holds a place, with the version that was read.
func sourceOf(at graph.Location) string {
	address, version := graph.FetchedSource(at.Path)
	return address + " " + version
}

func (p Party) isFetched() bool { return graph.IsFetched(p.Chain[0].Path) }

// leadWithCallers puts the user's own call or release first in each party, and points the fix there.
func leadWithCallers(f *Finding) {
	if !slices.ContainsFunc(f.Parties, Party.isFetched) {
		return
	}
	if at := f.Parties[0].Chain[0]; graph.IsFetched(at.Path) {
		f.fetchedAt = at
		if !f.fixesCaller && f.Downgrade != unchangeable {
			address, _ := graph.FetchedSource(at.Path)
			f.Fix = append(slices.Clip(f.Fix), Step{
				Text: "you cannot edit " + address + ": change what it declares through its inputs or values, " +
					"a patch, or another version",
			})
		}
	}
	f.Parties = lists.Map(f.Parties, func(party Party) Party {
		own := slices.IndexFunc(party.Chain, func(at graph.Location) bool { return !graph.IsFetched(at.Path) })
		if own > 0 {
			party.Note, party.Brief = party.Note+", through "+sourceOf(party.Chain[0]), ""
			party.Chain = slices.Concat(party.Chain[own:own+1], party.Chain[:own], party.Chain[own+1:])
		}
		return party
	})
}

// sharedCause is equal for the findings that one declaration of a remote source gives to all of its callers, in any
// version. It is "" for a finding that is the caller's own, or a change's.
func sharedCause(f *Finding, analyzer *Analyzer) string {
	if f.fetchedAt.IsZero() || analyzer.AboutChange || f.soleUnit() == nil || len(f.AtFault()) == 0 ||
		!slices.Contains(perDeclarationRules, f.Rule) {
		return ""
	}
	address, _ := graph.FetchedSource(f.fetchedAt.Path)
	what := fmt.Sprint(f.fetchedAt.Line)
	if edge := f.Parties[0].Edge; edge != nil {
		what = edge.Key.Kind // lines move between versions
	}
	file := f.fetchedAt.Path[len(graph.FetchedTop(f.fetchedAt.Path)):]
	return fmt.Sprintf("%q", []string{f.Rule, f.Severity.String(), f.Downgrade, address, file, what, f.Fix.String()})
}

var (
	// codeRules judge how code is written, which no input alters.
	codeRules           = []string{"unpinned-version", "side-effects"}
	perDeclarationRules = slices.Concat(deleteRule, codeRules)
)

// mergeCallers makes one finding of what a remote source gives to several callers, and shows a few of them.
func mergeCallers(copies []Finding) Finding {
	merged := copies[0]
	var resources []string
	callers := map[graph.Location]bool{}
	merged.Parties = nil
	for _, finding := range copies {
		resources = append(resources, finding.resources()...)
		if !callers[finding.At()] && len(callers) < maxExamples {
			merged.Parties = append(merged.Parties, finding.Parties...)
		}
		callers[finding.At()] = true
	}
	merged.Also = slices.Concat(merged.Also, lists.Distinct(resources)[len(lists.Distinct(merged.resources())):])
	address, _ := graph.FetchedSource(merged.fetchedAt.Path)
	merged.Message += fmt.Sprintf("; likewise for %s of %s", prose.Count(len(callers)-1, "more caller"), address)
	merged.Copies, merged.Identity = copies, identityOf(&merged)
	return merged
}

// hasSeveralCallers tells the callers of one source from the variants of one caller.
func hasSeveralCallers(copies []Finding) bool {
	return slices.Contains(perDeclarationRules, copies[0].Rule) &&
		lists.All(copies, func(f Finding) bool { return !f.fetchedAt.IsZero() }) &&
		slices.ContainsFunc(copies, func(f Finding) bool { return f.At() != copies[0].At() })
}

// inputText words a remedy that the caller of fetched code makes.
func inputText(remedy graph.Remedy) string {
	input, name := remedy.Input, strings.Join(remedy.Path, ".")
	switch {
	case remedy.Syntax == graph.Annotation:
		return fmt.Sprintf("add `%s: %s` to %s in %s", name, remedy.Value, input.Name, input.Of)
	case input.Derived:
		return fmt.Sprintf("set %s in %s so that %s is %s", input.Name, input.Of, name, remedy.Value)
	default:
		return fmt.Sprintf("set %s to %s in %s", input.Name, remedy.Value, input.Of)
	}
}

func isSealed(remedies []graph.Remedy) bool {
	return len(remedies) > 0 && lists.All(remedies, func(remedy graph.Remedy) bool { return remedy.Sealed })
}

// isCallersToFix reports whether the remedies of some routes say for themselves what a caller can do.
func isCallersToFix(routes []graph.Route) bool {
	return lists.All(routes, func(route graph.Route) bool {
		hop := route.Guardable()
		return !graph.IsFetched(hop.Edge.At().Path) ||
			slices.ContainsFunc(hop.Path.Remedies, func(r graph.Remedy) bool {
				return r.Sealed || r.Input != graph.Input{}
			})
	})
}

// unchangeable names the row for what only the authors of a remote source can change.
const unchangeable = "unchangeable"

func (e *evidence) isUnchangeable(f *Finding) bool {
	if !f.Parties[0].isFetched() {
		return false
	}
	if slices.Contains(codeRules, f.Rule) {
		return true
	}
	return slices.ContainsFunc(e.router.Routes(f.Parties[0].Edge), func(route graph.Route) bool {
		return isSealed(route.Guardable().Path.Remedies)
	})
}

// unprovenIn returns the sources that a fault lies in, and that were read from a folder of an unknown version.
func (e *evidence) unprovenIn(f *Finding) (sources []graph.UnprovenSource) {
	if len(e.versions()) == 0 {
		return nil
	}
	for _, party := range f.Parties {
		if party.Unit == nil || party.AtBase {
			continue
		}
		for _, unit := range e.g.Lineage(party.Unit) {
			for _, source := range unit.Unproven {
				if slices.ContainsFunc(party.Chain, func(at graph.Location) bool {
					return source.Dir == "." || strings.HasPrefix(at.Path+"/", source.Dir+"/")
				}) {
					sources = lists.AppendNew(sources, source)
				}
			}
		}
	}
	return sources
}

// versionsByFolder lists the versions that each folder is read for.
func versionsByFolder(g *graph.Graph) map[string][]string {
	versions := map[string][]string{}
	for _, unit := range g.Units() {
		for _, source := range unit.Unproven {
			versions[source.Dir] = lists.AppendNew(versions[source.Dir], source.Ref.Version)
		}
	}
	return versions
}

func (e *evidence) restsOnSeveralVersions(f *Finding) bool {
	return slices.ContainsFunc(e.unprovenIn(f), func(source graph.UnprovenSource) bool {
		return len(e.versions()[source.Dir]) > 1
	})
}

// versionCaveat says which folders were taken for which versions, or returns "".
func (e *evidence) versionCaveat(f *Finding) string {
	var clauses []string
	for _, alike := range lists.Group(e.unprovenIn(f), func(s graph.UnprovenSource) string { return s.Dir }) {
		versions := lists.Distinct(lists.Map(alike, func(s graph.UnprovenSource) string { return s.Ref.Version }))
		clauses = append(clauses, fmt.Sprintf("%s was read as it is, and may not be version %s", alike[0].Dir,
			prose.Series(versions, maxExamples)))
	}
	return joinClauses(clauses...)
}
