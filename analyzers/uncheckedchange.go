package analyzers

import (
	"cmp"
	"fmt"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/change"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/rules"
)

// UncheckedChange is the name of the rule for what a change does that was not judged.
const UncheckedChange = "unchecked-change"

var uncheckedChange = &Analyzer{
	Name: UncheckedChange, Group: groupDeletes, AboutChange: true,
	Run: func(pass *Pass) {
		c := pass.Change()
		for _, each := range c.Unchecked {
			pass.Report(uncheckedFinding(c, each))
		}
	},
}

func uncheckedFinding(c *change.Change, u change.Unchecked) Finding {
	finding := Finding{Severity: Warning, Why: u.Gap.Cause, Fix: Do(u.Gap.Fix)}
	finding.Message, finding.Detail = "this change "+WordUnchecked(u), u.Gap.Source
	finding.Key = fmt.Sprint(u.Gap.At, u.How, u.Gap.Ref.Version)
	switch {
	case u.How == change.UnusedVars:
		finding.Key, finding.Why = u.Edits[0].Path, "its values cannot be followed to any resource"
		finding.Fix = Do("name it under `var-files` in units: of " + rules.ConfigName)
	case u.Gap.Code == graph.Remote:
		finding.Why = "the " + u.Gap.Cause + ", so what this creates, takes over or deletes is not known"
		finding.Fix = Do("run the check with --fetch, or map the source under `repositories:`")
	case u.How == change.Unreadable && u.Gap.Source != "":
		finding.Why += ": " + u.Gap.Source
	}
	if finding.Fix == nil {
		finding.Fix = Do("make it readable, or review it by hand and add an exception for " +
			"unchecked-change with a reason")
	}
	finding.Parties = uncheckedParties(c, u)
	return finding
}

// WordUnchecked completes the sentence "this change".
func WordUnchecked(u change.Unchecked) string {
	thing := cmp.Or(u.Gap.Source, u.Gap.Address, u.Gap.Covers, u.Gap.At.Path)
	switch {
	case u.Gap.Code == graph.Remote:
	case u.Gap.Inputs != "" && u.Gap.Covers == "" && u.Gap.Address == "" && u.Unit != nil:
		// The source of a claim's gap is its kind or a function, and the change is to neither.
		thing = u.Unit.String()
	default:
		thing = cmp.Or(u.Gap.Covers, u.Gap.Address, u.Gap.Ref.Path, u.Gap.At.Path)
	}
	switch u.How {
	case change.Added:
		return "adds " + thing + ", which was not read"
	case change.Removed:
		return "removes " + thing + ", which was not read"
	case change.Renamed:
		return "renames " + u.Before.Address + " to " + u.Gap.Address + ", and " + thing + " was not read"
	case change.Reversioned:
		thing = cmp.Or(u.Gap.Source, thing)
		if u.Before.Source != u.Gap.Source {
			return "replaces " + u.Before.Source + " with " + thing + ", and neither was read"
		}
		version := func(ref graph.Ref) string { return cmp.Or(ref.Version, "the latest") }
		return fmt.Sprintf("takes %s from %s to %s, and neither was read", thing, version(u.Before.Ref),
			version(u.Gap.Ref))
	case change.Reconfigured:
		return "gives other inputs to " + thing + ", which was not read"
	case change.Edited:
		return "edits " + thing + ", which was not read"
	case change.Unreadable:
		return "leaves " + thing + " unreadable, in whole or in part"
	case change.StalePlan:
		return "comes with " + thing + ", which does not fit the files"
	default:
		return "edits " + u.Edits[0].Path + ", which no unit is known to take"
	}
}

// uncheckedParties leads with the edit, where that lies in the files that were not read.
func uncheckedParties(c *change.Change, u change.Unchecked) (parties []Party) {
	if u.Unit != nil {
		g := c.Head
		if u.How == change.Removed {
			g = c.Base
		}
		party := placeParty(g, u.Unit, u.Gap.At, "refers to it")
		party.Address, party.AtBase = u.Gap.Address, u.How == change.Removed
		parties = append(parties, party)
	}
	for _, edit := range u.Edits[:min(len(u.Edits), maxExamples)] {
		if u.Unit == nil || edit.Path != u.Gap.At.Path {
			party := Party{
				Unit: u.Unit, Note: "is edited", Chain: []graph.Location{graph.File(edit.Path)}, AtBase: edit.Removed,
			}
			party.Address, party.incidental = edit.Path, u.Unit != nil
			parties = append(parties, party)
		}
	}
	if len(parties) == 0 {
		return []Party{{Address: u.Gap.At.Path, Note: "was not read", Chain: []graph.Location{u.Gap.At}}}
	}
	return parties
}

// A Weakening is one setting whose change hides faults.
type Weakening struct {
	// Setting names it, as in "rules.multi-owner".
	Setting string
	At      graph.Location
	// AtBase is true when the file is gone.
	AtBase bool
	Hidden []Fault
}

// Weakened returns the faults of unchecked-change for settings. They take two runs of the other rules to find, so
// whoever makes those runs asks for them.
func Weakened(g *graph.Graph, config *rules.Config, weakenings []Weakening) []Fault {
	pass := &Pass{Graph: g, Config: config, analyzer: uncheckedChange}
	pass.evidence = newEvidence(pass)
	for _, w := range weakenings {
		hidden := Merge(w.Hidden)
		party := Party{
			Address: w.Setting, Note: "changes " + w.Setting, Chain: []graph.Location{w.At}, AtBase: w.AtBase,
		}
		pass.Report(Finding{
			Severity: Warning, Detail: w.Setting, Parties: []Party{party},
			Message: fmt.Sprintf("this change to %s hides %s", w.Setting, prose.Count(len(hidden), "finding")),
			Why: fmt.Sprintf("with the base's setting, %s would report at %s that %s", hidden[0].Rule, hidden[0].At(),
				hidden[0].Message),
			Fix: Do("change the setting in a commit of its own, or approve each finding with an " +
				"exception and a reason"),
		})
	}
	pass.settleSeverities()
	return faultsOf(g, pass.groups)
}
