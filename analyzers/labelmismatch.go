package analyzers

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

var labelMismatch = &Analyzer{Name: "label-mismatch", Group: groupLabels, Run: func(pass *Pass) {
	g := pass.Graph
	for _, unit := range g.Units() {
		var found []wrongLabel
		for _, edge := range labelledEdges(g, unit) {
			found = append(found, wrongLabelsOf(pass, unit, edge)...)
		}
		for _, group := range lists.Group(found, func(w wrongLabel) [2]string {
			return [2]string{w.label.Key, w.label.Value}
		}) {
			ReportEach(pass, group, func(some []wrongLabel) Finding { return labelMismatchFinding(g, some) })
		}
	}
}}

type wrongLabel struct {
	edge  *graph.Edge
	label graph.Label
	// but completes the message, and want names the right value.
	but, want string
}

func wrongLabelsOf(pass *Pass, unit *graph.Unit, edge *graph.Edge) []wrongLabel {
	var found []wrongLabel
	judge := func(key string, isRight func(string) bool, but, want string) {
		label, has := pass.label(edge.Labels, key)
		reported := slices.ContainsFunc(found, func(w wrongLabel) bool { return w.label == label })
		if has && !label.Unknown && !label.Annotation && !reported && !isRight(label.Value) {
			found = append(found, wrongLabel{edge, label, but, want})
		}
	}
	judge(lifecycleOwnerKey, func(value string) bool { return mayBeEngineOf(pass.Graph, unit, edge, value) },
		catalog.EngineNamed(unit.AppliedBy()).Title+" owns it", unit.AppliedBy())
	if environment := unit.Environment; environment.Declared {
		judge(environmentKey, func(value string) bool { return sameEnvironment(value, environment.Value) },
			"the configuration declares "+environment.Value, environment.Value)
	}
	if team := unit.Team; team.Declared {
		judge(ownerTeamKey, func(value string) bool { return squeeze(value) == squeeze(team.Value) },
			"the configuration declares "+team.Value, team.Value)
	}
	allowed := pass.labelRules(edge.Layer).Allowed
	for _, key := range slices.Sorted(maps.Keys(allowed)) {
		values := strings.Join(allowed[key], ", ")
		judge(key, func(value string) bool { return matchesAny(allowed[key], value) },
			"the configuration allows only "+values, "one of "+values)
	}
	return found
}

func sameEnvironment(a, b string) bool {
	usual := convention.EnvironmentIn(a)
	return strings.EqualFold(a, b) || usual != "" && usual == convention.EnvironmentIn(b)
}

// mayBeEngineOf is false only for the name of an engine that has no hand in the resource.
func mayBeEngineOf(g *graph.Graph, unit *graph.Unit, edge *graph.Edge, value string) bool {
	named := catalog.EngineCalled(value)
	engine, parent := catalog.EngineNamed(named), g.Unit(unit.Parent)
	switch {
	case named == "" || named == unit.Engine:
		return true
	case unit.Standalone:
		// Something in another repository may deliver it.
		if engine.Delivers {
			return true
		}
	case unit.Delivers && engine.Delivers && !engine.Reconciles:
		return true // the controller runs that tool
	case parent != nil && !hasController(unit) && parent.Engine == named:
		return true
	}
	return matchesAny(engine.Groups, edge.Key.Group) ||
		slices.ContainsFunc(g.Deployed(edge.Key), func(child *graph.Unit) bool { return child.Engine == named })
}

func labelMismatchFinding(g *graph.Graph, group []wrongLabel) Finding {
	first := group[0]
	edges := make([]*graph.Edge, len(group))
	for i, each := range group {
		edges[i] = each.edge
	}
	subject := first.edge.Title() + " is"
	if len(group) > 1 {
		subject = first.edge.Title() + " and " + prose.Count(len(group)-1, "other resource") + " are"
	}
	finding := Finding{
		Severity: Warning,
		Resource: first.edge.Resource(),
		Message:  fmt.Sprintf("%s labelled %s=%s, but %s", subject, first.label.Key, first.label.Value, first.but),
		Why:      "people and tools that trust the label will act on the wrong owner or environment",
		Fix:      Do(fmt.Sprintf("set %s to %s", first.label.Key, first.want)),
		Parties:  examples(edges, func(edge *graph.Edge) Party { return declarationParty(g, edge, "labels it") }),
		Detail:   first.label.Key,
	}
	finding.Parties[0].incidental = false
	return finding
}
