package analyzers

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

// governance holds the rules for each engine's production minimum. What falls short is engine
// knowledge, so the parsers record it as violations, and these rules report them.
var governance = lapseRules(
	"local-state", "unlocked-state", "unencrypted-state", "unpinned-version", "implicit-deletion-policy",
	"floating-composition", "unscoped-project", "plaintext-secret", "side-effects",
)

func lapseRules(names ...string) []*Analyzer {
	analyzers := make([]*Analyzer, len(names))
	for i, name := range names {
		analyzers[i] = rule(groupGovernance, name, reportLapses)
		analyzers[i].OffByDefault = true
	}
	return analyzers
}

func reportLapses(pass *Pass) {
	type lapseIn struct {
		unit *graph.Unit
		graph.Violation
	}
	var found []lapseIn
	for _, unit := range pass.Graph.Units() {
		for _, violation := range unit.Violations {
			if violation.Kind == pass.analyzer.Name && (!violation.ProductionOnly || convention.IsProduction(unit.Environment.Value)) {
				found = append(found, lapseIn{unit, violation})
			}
		}
	}
	// A violation in a shared module or base is one fault, however many units bring it in.
	for _, group := range lists.Group(found, func(l lapseIn) graph.Violation { return l.Violation }) {
		first := group[0]
		finding := Finding{
			Severity: Warning,
			Message:  first.unit.String() + " " + first.Detail,
			Fix:      first.Fix,
			Parties:  []Party{partyInUnit(pass.Graph, first.unit, first.At, "does so here")},
			detail:   first.Detail,
		}
		if others := slices.DeleteFunc(group, func(l lapseIn) bool { return l.unit.Name == first.unit.Name }); len(others) > 0 {
			finding.Message += "; likewise " + prose.Count(len(others), "more unit")
		}
		pass.Report(finding)
	}
}
