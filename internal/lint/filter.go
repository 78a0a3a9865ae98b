package lint

import (
	"slices"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/report"
)

// focus returns the paths that the report is narrowed to, or nil for all of the roots.
func (r *Result) focus() []string {
	if r.request.WholeRoot {
		return nil
	}
	return r.Workspace.Focus()
}

// inFocus keeps what concerns the paths that were asked for.
func (r *Result) inFocus(v verdict) verdict {
	if r.request.WholeRoot {
		return v
	}
	w := r.Workspace
	inFocus := func(at graph.Location) bool { return w.InFocus(at.Path) }
	concerns := func(fault analyzers.Fault) bool {
		return slices.ContainsFunc(fault.Parties, func(party analyzers.Party) bool {
			return slices.ContainsFunc(party.Chain, inFocus) || party.Unit != nil && w.InFocus(party.Unit.Path)
		})
	}
	return verdict{
		lists.Filter(v.standing, concerns),
		lists.Filter(v.accepted, func(a analyzers.Accepted) bool { return concerns(a.Fault) }),
	}
}

// gaps returns those that were asked for.
func (r *Result) gaps() []graph.Gap {
	gaps := r.Head.Gaps()
	if r.base.Graph != nil {
		gaps = append(slices.Clip(gaps), baseGaps(r.base.Graph, r.Head.Graph)...)
	}
	if r.request.NewOnly {
		known := make(map[graph.GapIdentity]bool, len(gaps))
		for _, gap := range r.base.Gaps() {
			known[gap.Identity()] = true
		}
		gaps = lists.Filter(gaps, func(gap graph.Gap) bool { return !known[gap.Identity()] })
	}
	if r.request.WholeRoot {
		return gaps
	}
	return report.DistinctGaps(lists.Filter(gaps, func(gap graph.Gap) bool {
		unit := r.Head.Unit(gap.Unit)
		return r.Workspace.InFocus(gap.At.Path) || unit != nil && r.Workspace.InFocus(unit.Path)
	}))
}

// keepNew drops the faults that the base had too, and counts the findings.
func (r *Result) keepNew() {
	// Both sides see a plan that git ignores, but what it will destroy is no old news.
	isIgnored := func(at graph.Location) bool { return r.Workspace.Tree.IsIgnored(at.Path) }
	earlier := newLedger(r.Head.Graph)
	for _, fault := range r.earlier.faults() {
		if !slices.ContainsFunc(fault.Planned, isIgnored) {
			earlier.add(fault.Rule, &slot{item: fault.Item, place: fault.Place, severity: fault.Severity})
		}
	}
	var hidden []analyzers.Fault
	r.Faults, hidden = earlier.subtract(r.Faults)
	r.Summary.Preexisting = countFindings(hidden)
}

// countFindings returns how many errors and warnings a reader would see for some faults.
func countFindings(faults []analyzers.Fault) int {
	serious := lists.Filter(faults, func(fault analyzers.Fault) bool { return fault.Severity > analyzers.Note })
	return len(analyzers.ByFinding(serious))
}

// baseGaps returns what could not be read at the base alone. The change may delete what lay there.
// A gap with an address is left out, since the rules judge the declaration at that address.
func baseGaps(base, head *graph.Graph) []graph.Gap {
	keysOf := func(gap graph.Gap) [2][3]string {
		return [2][3]string{{gap.At.Path, gap.Cause, gap.Source}, {gap.Unit, gap.Cause, gap.Source}}
	}
	remains := map[[3]string]bool{}
	for _, gap := range head.Gaps() {
		for _, key := range keysOf(gap) {
			remains[key] = true
		}
	}
	var gaps []graph.Gap
	for _, gap := range base.Gaps() {
		keys := keysOf(gap)
		if !gap.ValueOnly && gap.Address == "" && !remains[keys[0]] && !remains[keys[1]] {
			gap.Cause += " at the base"
			gap.Fix = "check by hand whether the change deletes anything that this held"
			gaps = append(gaps, gap)
		}
	}
	return gaps
}
