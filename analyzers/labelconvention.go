package analyzers

import (
	"fmt"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/rules"
)

// fewUnits is the most units that are warned about one by one although no convention asks for their labels.
const fewUnits = 5

// weighConventions takes the findings of the units that lack labels, and the units that have them.
// Manifests and cloud resources are weighed apart, since different people often label them.
func weighConventions(pass *Pass, findings []Finding, labelled []*graph.Unit) []Finding {
	if pass.Config.Labels != nil || levelOf(pass.analyzer, pass.Config) != "" {
		return findings
	}
	var weighed, unconventional []Finding
	var minority []*graph.Unit
	var kinds []string
	for _, group := range lists.Group(findings, func(f Finding) bool { return f.Parties[0].Unit.Delivers }) {
		delivers, what := group[0].Parties[0].Unit.Delivers, "units that manage cloud or other resources"
		if delivers {
			what = "units that deliver manifests"
		}
		peers := slices.DeleteFunc(slices.Clone(labelled), func(unit *graph.Unit) bool { return unit.Delivers != delivers })
		if countDeclared(warnedUnits(group)) <= countDeclared(peers) {
			weighed = append(weighed, group...)
		} else {
			unconventional, minority, kinds = append(unconventional, group...), append(minority, peers...), append(kinds, what)
		}
	}
	if len(kinds) != 1 || len(labelled) == 0 {
		kinds = []string{"units"}
	}
	return append(weighed, withoutConvention(unconventional, minority, kinds[0])...)
}

func warnedUnits(findings []Finding) (units []*graph.Unit) {
	for _, finding := range findings {
		if finding.Severity == Warning {
			units = append(units, finding.Parties[0].Unit)
		}
	}
	return units
}

// withoutConvention puts one warning in the place of many where most units name no owner. That is one
// decision to take, and each unit's finding stays as a note.
func withoutConvention(findings []Finding, labelled []*graph.Unit, what string) []Finding {
	without, with := countDeclared(warnedUnits(findings)), countDeclared(labelled)
	if without <= fewUnits {
		return findings
	}
	var samples []Party
	for i, finding := range findings {
		party := finding.Parties[0]
		if finding.Severity == Warning && len(samples) < maxExamples && !slices.ContainsFunc(samples, func(p Party) bool { return p.Chain[0] == party.Chain[0] }) {
			samples = append(samples, party.asContext())
		}
		findings[i].lower("most units name no owner, which one warning reports")
	}
	return append(findings, Finding{
		Severity: Warning, Foldable: true, Parties: samples, detail: what,
		Message: fmt.Sprintf("%d of the %d %s lack %s", without, without+with, what, ownerTeamKey),
		Why:     "there is no convention for naming owners yet",
		Fix: "label Namespaces and providers' defaults first, since all else inherits from them; --format json lists the edit for each unit. " +
			"Then require the key under labels: in " + rules.ConfigName + ". If you name no owners, switch the rule off there",
	})
}

// countDeclared counts the variants and copies of one declaration once.
func countDeclared(units []*graph.Unit) int {
	return len(lists.Group(units, func(unit *graph.Unit) [2]string { return [2]string{unit.Family(), unit.At.Path} }))
}
