package analyzers

import (
	"cmp"
	"fmt"
	"slices"
)

// staleException has nothing to do until all other rules have run. [Exceptions.Apply] then reports for it.
var staleException = &Analyzer{Name: "stale-exception", Group: groupHygiene, Run: func(*Pass) {}}

func (x Exceptions) reportStale(pass *Pass) {
	for i := range x.List {
		exception := &x.List[i]
		flaw, fix := x.flaw(exception), "fix the finding and remove the exception, or give it a reason and a new date"
		// An exception for a change matches only until that change has landed, and one for a rule that did
		// not run cannot be judged.
		judged := slices.ContainsFunc(x.Ran, func(a *Analyzer) bool { return names(exception, a) && !a.AboutChange })
		known := slices.ContainsFunc(slices.Concat(All(), x.Ran), func(a *Analyzer) bool { return names(exception, a) })
		switch {
		case !known && exception.Covers != nil:
			flaw, fix = "names no rule", "name a rule that ownlint rules lists"
		case !x.matched[exception] && judged:
			flaw, fix = cmp.Or(flaw, "matches nothing"), "remove it"
		case flaw == "":
			continue
		}
		subject := exception.Rule
		if target := cmp.Or(exception.Resource, exception.Path); target != "" {
			subject += " on " + target
		}
		pass.Report(Finding{
			Severity: Warning, Resource: exception.Resource, Fix: Do(fix),
			Message: fmt.Sprintf("the exception for %s %s", subject, flaw),
			Parties: []Party{configParty(exception.Position, subject, "it "+flaw)},
			repairs: func() []Repair {
				relates := slices.ContainsFunc(All(), func(a *Analyzer) bool {
					return names(exception, a) && (a.Group == groupOwnership || a.Group == groupLayers)
				})
				return []Repair{DropException{*exception, known && x.flaw(exception) == "", relates}}
			},
		})
	}
}
