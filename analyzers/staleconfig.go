package analyzers

import (
	"fmt"
	"slices"
	"sync"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/rules"
)

var staleConfig = &Analyzer{Name: "stale-config", Group: groupHygiene, Run: func(pass *Pass) {
	index, matched := pass.Config.IndexUnits(), map[int]bool{}
	for _, unit := range pass.Graph.Units() {
		for _, i := range index.Matching(unit.Path, unit.DeclaredIn(), unit.Name, unit.Variant) {
			matched[i] = true
		}
	}
	for i, entry := range pass.Config.Units {
		if matched[i] {
			continue
		}
		subject := entry.Path
		if entry.Name != "" {
			subject += " with the name " + entry.Name
		}
		pass.Report(Finding{
			Severity: Warning,
			Message:  "the entry of units for " + subject + " matches no unit",
			Why: "what it declares holds for nothing, so an error that rests on it is only a warning, " +
				"or is not found",
			Fix:     Do("correct it to a path that ownlint units lists, or remove it"),
			Parties: []Party{configParty(entry.Position, "units "+subject, "it matches nothing")},
		})
	}
	paths := sync.OnceValue(func() []string { return pathsIn(pass.Graph) })
	for _, layer := range pass.Config.Layers {
		for _, pattern := range layer.Paths {
			if !slices.ContainsFunc(paths(), func(path string) bool { return rules.MatchTree(pattern, path) }) {
				pass.Report(Finding{
					Severity: Warning,
					Message:  fmt.Sprintf("the path %s of layer %s matches nothing", pattern, layer.Name),
					Why:      "what was meant to be in this layer is in another, or in none",
					Fix:      Do("correct it to a path that ownlint units lists, or remove it"),
					Parties: []Party{
						configParty(layer.Position, "layer "+layer.Name+" "+pattern, "it matches nothing"),
					},
				})
			}
		}
	}
}}

// pathsIn returns the folders of the units, and the files that they are made from. A layer may list a folder
// of modules or bases for the sake of completeness.
func pathsIn(g *graph.Graph) []string {
	paths := lists.Map(g.Units(), func(unit *graph.Unit) string { return unit.Path })
	for _, edge := range g.Edges() {
		for _, at := range edge.Locations {
			paths = append(paths, at.Path)
		}
	}
	return lists.Distinct(paths)
}
