package analyzers

import "fmt"

var unassignedLayer = &Analyzer{Name: "unassigned-layer", Group: groupLayers, Run: func(pass *Pass) {
	if !pass.layersDeclared() {
		return
	}
	g := pass.Graph
	for _, unit := range g.Units() {
		// What is declared in an unassigned unit's own files gets a layer when that unit does.
		parent := g.Unit(unit.Parent)
		followsParent := parent != nil && parent.Layer.Value == "" && unit.Path == unit.At.Path
		if unit.Layer.Value != "" || unit.Template || followsParent {
			continue
		}
		pass.Report(Finding{
			Severity: Warning,
			Message:  fmt.Sprintf("%s is in no layer", unit),
			Why:      "no layer rule can judge it",
			Fix:      Do("add a pattern that matches " + unit.Path + " to the paths of a layer, or to exclude"),
			Parties:  []Party{pass.PlaceParty(unit, unit.At, "matches no layer's paths")},
		})
	}
}}
