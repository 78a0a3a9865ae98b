package analyzers

import (
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

// A wording says how a unit falls short, as in "keeps its state in a local file", and what mends that. It
// returns nothing for the violations of other rules. The detail is part of the fingerprint.
type wording func(graph.Violation) (detail, fix string)

// governanceRule returns a rule for one part of each engine's minimum for production. What falls short is
// engine knowledge, so the parsers record it, and the rule words it.
func governanceRule(name string, word wording) *Analyzer {
	return &Analyzer{Name: name, Group: groupGovernance, OffByDefault: true, Run: reportViolations, word: word}
}

// WordViolation returns a violation in the words of its rule.
func WordViolation(violation graph.Violation) graph.RecordedViolation {
	for _, analyzer := range All() {
		if worded, own := analyzer.wordViolation(violation); own {
			return worded
		}
	}
	return violation.Recorded
}

func (a *Analyzer) wordViolation(violation graph.Violation) (worded graph.RecordedViolation, own bool) {
	if a.word == nil || violation.Code == 0 {
		return violation.Recorded, violation.Recorded.Rule == a.Name
	}
	detail, fix := a.word(violation)
	worded = graph.RecordedViolation{
		Rule: a.Name, Detail: detail, Fix: fix, ProductionOnly: violation.Code == graph.AutomaticRevisions,
	}
	return worded, detail != ""
}

func reportViolations(pass *Pass) {
	type shortfall struct {
		graph.RecordedViolation
		at graph.Location
	}
	type inUnit struct {
		shortfall
		unit *graph.Unit
	}
	var found []inUnit
	for _, unit := range pass.Graph.Units() {
		for _, violation := range unit.Violations {
			worded, own := pass.analyzer.wordViolation(violation)
			if own && (!worded.ProductionOnly || convention.IsProduction(unit.Environment.Value)) {
				found = append(found, inUnit{shortfall{worded, violation.At}, unit})
			}
		}
	}
	// One in a shared module or base is one finding, however many units bring it in.
	for _, group := range lists.Group(found, func(each inUnit) shortfall { return each.shortfall }) {
		ReportEach(pass, group, func(some []inUnit) Finding {
			first := some[0]
			finding := Finding{
				Severity: Warning, Message: first.unit.String() + " " + first.Detail, Fix: Do(first.Fix),
				Detail:  first.Detail,
				Parties: []Party{partyInUnit(pass.Graph, first.unit, first.at, "does so here")},
			}
			if others := lists.Filter(some,
				func(each inUnit) bool { return each.unit.Name != first.unit.Name }); len(others) > 0 {
				finding.Message += "; likewise " + prose.Count(len(others), "more unit")
			}
			return finding
		})
	}
}
