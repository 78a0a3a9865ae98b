package view

import (
	"slices"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/prose"
)

// disputeKinds gives the arrow for each rule that sets two units against each other. The findings of
// other rules only mark the unit at fault.
var disputeKinds = map[string]Kind{
	"multi-owner": Conflicts, "shared-state": Conflicts, "field-conflict": Conflicts,
	"reverse-mutation": Mutates, "layer-cycle": Reads, "undeclared-handoff": Reads,
}

// A Fault counts the findings of one rule at a node or an arrow.
type Fault struct {
	Rule     string
	Severity analyzers.Severity
	Count    int
}

// Faults are ordered as findings are, the most severe first.
type Faults []Fault

func (f *Faults) add(finding *analyzers.Finding) {
	if i := slices.IndexFunc(*f, func(fault Fault) bool {
		return fault.Rule == finding.Rule && fault.Severity == finding.Severity
	}); i >= 0 {
		(*f)[i].Count++
	} else {
		*f = append(*f, Fault{finding.Rule, finding.Severity, 1})
	}
}

// Severe reports whether there is an error among the faults.
func (f Faults) Severe() bool { return len(f) > 0 && f[0].Severity == analyzers.Error }

// Names spells each fault by its rule.
func (f Faults) Names() []string {
	names := make([]string, len(f))
	for i, fault := range f {
		names[i] = fault.Rule
		if fault.Count > 1 {
			names[i] += " ×" + prose.Number(fault.Count)
		}
	}
	return names
}

// IsViolation reports whether a picture shows a finding. Notes, and warnings that nearly every unit
// has, would only hide the others.
func IsViolation(finding *analyzers.Finding) bool {
	return finding.Severity == analyzers.Error || finding.Severity == analyzers.Warning && !finding.Foldable
}

func (a *Atlas) violations() []*analyzers.Finding {
	var shown []*analyzers.Finding
	for i := range a.Findings {
		if finding := &a.Findings[i]; IsViolation(finding) {
			shown = append(shown, finding)
		}
	}
	return shown
}

// culprits returns the parties that a finding marks, in each variant and cluster: all sides of a conflict, and
// else the first.
func culprits(finding *analyzers.Finding) []analyzers.Party {
	var parties []analyzers.Party
	for _, instance := range finding.Instances() {
		if disputeKinds[finding.Rule] != Conflicts {
			instance.Parties = instance.Parties[:1]
		}
		parties = append(parties, instance.Parties...)
	}
	return parties
}

// disputesOf relates the unit most at fault to each other party.
func (a *Atlas) disputesOf(finding *analyzers.Finding) []Relation {
	kind, disputed := disputeKinds[finding.Rule]
	if !disputed {
		return nil
	}
	var relations []Relation
	for _, instance := range finding.Instances() {
		first := instance.Parties[0]
		for _, other := range instance.Parties[1:] {
			if first.Unit != nil && other.Unit != nil && first.Unit != other.Unit {
				relations = append(relations, Relation{
					From: first.Unit, To: other.Unit, Kind: kind, Edge: first.Edge, Owner: other.Edge,
				})
			}
		}
	}
	return relations
}

func (a *Atlas) disputes() []Relation {
	var relations []Relation
	for _, finding := range a.violations() {
		relations = append(relations, a.disputesOf(finding)...)
	}
	return relations
}

// worstFaults gives the highest severity for which each unit is marked.
func (a *Atlas) worstFaults() map[*graph.Unit]analyzers.Severity {
	worst := map[*graph.Unit]analyzers.Severity{}
	for _, finding := range a.violations() {
		for _, party := range culprits(finding) {
			worst[party.Unit] = max(worst[party.Unit], finding.Severity)
		}
	}
	return worst
}
