package analyzers

import (
	"fmt"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

var sharedState = &Analyzer{Name: "shared-state", Group: groupOwnership, Run: func(pass *Pass) {
	findings := lists.Map(unitsByState(pass.Graph), func(units []*graph.Unit) Finding {
		return sharedStateFinding(pass.Graph, units)
	})
	findings = lists.Filter(findings, func(f Finding) bool { return f.Severity > 0 })
	// To a reader, the same roots in another workspace are the same finding.
	for _, alike := range lists.Group(findings, func(f Finding) string { return fmt.Sprint(f.Severity, f.Units()) }) {
		ReportEach(pass, alike, func(some []Finding) Finding { return some[0] })
	}
}}

const defaultWorkspace = "default"

// unitsByState groups the units of one address by workspace, with all unknown workspaces as one group.
func unitsByState(g *graph.Graph) [][]*graph.Unit {
	var groups [][]*graph.Unit
	index := map[[2]graph.Term]int{}
	for _, unit := range g.Units() {
		if unit.State == nil || unit.State.Address.IsSymbol() || unit.Template {
			continue
		}
		place := [2]graph.Term{unit.State.Address}
		switch {
		case !unit.State.Object.IsZero():
			place = [2]graph.Term{unit.State.Object, graph.Literal(defaultWorkspace)}
		case unit.State.Workspace.IsLiteral():
			place[1] = unit.State.Workspace
		}
		i, seen := index[place]
		if !seen {
			i, index[place] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], unit)
	}
	return slices.DeleteFunc(groups, func(group []*graph.Unit) bool { return len(group) < 2 })
}

// sharedStateFinding has no severity when nothing suggests that the units share their state.
func sharedStateFinding(g *graph.Graph, units []*graph.Unit) Finding {
	state := units[0].State
	where := state.Address.Text
	if state.Workspace.IsLiteral() && state.Workspace.Text != defaultWorkspace {
		where += ", workspace " + state.Workspace.Text
	}
	finding := Finding{
		Severity: Error, Detail: where,
		Why: "each apply plans to destroy what the others made, whether or not they lock the state",
		Fix: Do("give each unit a state of its own. If more than one has been applied, copy the state to the " +
			"new place and " +
			"`state rm` from each copy what belongs to the other; `init -migrate-state` alone hands both sets of " +
			"resources to both"),
		areRivals: func(int, int) bool { return true },
	}
	verb := "may share"
	switch {
	case !state.Workspace.IsLiteral():
		units = withTwin(units, func(a, b *graph.Unit) bool { return a.Name != b.Name && a.Variant == b.Variant })
		finding.Severity = Note
		finding.Why = "this assumes that they select the same workspace, which the files do not state"
	case !state.Address.IsLiteral():
		units = withTwin(units, func(a, b *graph.Unit) bool { return a != b })
		finding.Severity = Warning
		finding.Why = "this assumes that the address leads to the same place wherever they run"
	default:
		verb = "share"
	}
	if len(units) < 2 {
		return Finding{}
	}
	finding.Message = fmt.Sprintf("%s %s one state: %s", prose.Count(len(units), "unit"), verb, where)
	for i, unit := range units {
		if finding.Severity > Note || i < maxNoteParties {
			finding.Parties = append(finding.Parties, stateParty(g, unit))
		}
	}
	return finding
}

// withTwin keeps the units that pair with another, and are not in another environment than it.
func withTwin(units []*graph.Unit, pairs func(a, b *graph.Unit) bool) []*graph.Unit {
	return slices.DeleteFunc(slices.Clone(units), func(a *graph.Unit) bool {
		return !slices.ContainsFunc(units, func(b *graph.Unit) bool {
			mine, theirs := a.Environment.Value, b.Environment.Value
			return pairs(a, b) && (mine == theirs || mine == "" || theirs == "")
		})
	})
}

func stateParty(g *graph.Graph, unit *graph.Unit) Party {
	at := unit.State.At
	if at.IsZero() {
		at = unit.At
	}
	return partyInUnit(g, unit, at, "keeps its state there")
}
