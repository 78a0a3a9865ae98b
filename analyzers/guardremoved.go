package analyzers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/change"
	"github.com/ownlint/ownlint/internal/lists"
)

var guardRemoved = &Analyzer{Name: "guard-removed", Group: groupDeletes, AboutChange: true, Run: func(pass *Pass) {
	c := pass.Change()
	var lifted []liftedGuards
	for _, kept := range c.Kept {
		names := lostGuards(kept)
		// Whoever wrote prevent_destroy knew better than the catalogue what matters.
		wasPrevented := slices.ContainsFunc(kept.Before.Guards, func(guard graph.Guard) bool {
			return guard.Fragile && slices.Contains(names, guard.Name)
		})
		if len(names) > 0 && !kept.After.Opaque && (wasPrevented || c.Head.HoldsData(kept.After) == graph.Same) {
			lifted = append(lifted, liftedGuards{kept, names})
		}
	}
	for _, group := range lists.Group(lifted, liftedGuards.edit) {
		ReportEach(pass, group, func(some []liftedGuards) Finding { return guardRemovedFinding(c, some) })
	}
}}

// liftedGuards names the guards that a resource had at the base, and has no more.
type liftedGuards struct {
	change.Succession
	names []string
}

// edit is equal for the resources that lose guards to one edit, as when a whole unit shares a guard.
func (l liftedGuards) edit() string {
	site := l.Before.Locations
	for _, guard := range slices.Backward(l.Before.Guards) {
		if guard.Name == l.names[0] && !guard.At.IsZero() {
			site = []graph.Location{guard.At}
		}
	}
	return fmt.Sprint(l.After.Unit, site, l.names)
}

func guardRemovedFinding(c *change.Change, lifted []liftedGuards) Finding {
	first := lifted[0]
	guards := "`" + strings.Join(first.names, "` and `") + "`"
	before := edgeParty(c.Base, first.Before, "had "+guards).asContext()
	before.AtBase = true
	after := declarationParty(c.Head, first.After, "declares it")
	after.Note, after.Brief = after.Note+", without the guard", ""
	finding := Finding{
		Severity: Warning, Detail: guards, Parties: []Party{after, before},
		Why: "lifting a guard deletes nothing, but clears the way for a later change that looks harmless",
		Fix: Do("restore " + guards +
			". If a delete is meant to follow, add an exception for guard-removed with a reason"),
	}
	finding.name(lists.Map(lifted, func(l liftedGuards) string { return l.After.Resource() }))
	finding.Message = fmt.Sprintf("this change removes the guard %s from %s", guards,
		titles(finding.resources(), 4))
	return finding
}

// lostGuards leaves out a guard whose work a new one takes over.
func lostGuards(s change.Succession) []string {
	var stoppedByNew []graph.Trigger
	for _, guard := range s.After.Guards {
		if !s.Before.HasGuard(guard.Name) {
			stoppedByNew = append(stoppedByNew, guard.Stops...)
		}
	}
	var lost []string
	for _, guard := range s.Before.Guards {
		uncovered := slices.ContainsFunc(guard.Stops, func(on graph.Trigger) bool {
			return !slices.Contains(stoppedByNew, on)
		})
		if (!guard.Unknown || guard.Needs != "") && !s.After.HasGuard(guard.Name) && uncovered {
			lost = lists.AppendNew(lost, guard.Name)
		}
	}
	return lost
}
