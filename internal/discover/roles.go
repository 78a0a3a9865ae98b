package discover

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/wildcard"
)

// assignRoles adds to what each unit runs as the roles that its controller assumes. A unit also takes
// those of its deployer's controller, unless that deployer installs the controller.
func assignRoles(units []*graph.Unit, edges []*graph.Edge, byID map[string]*graph.Unit) {
	roleSources := map[graph.Term][]*graph.Edge{}
	for _, edge := range edges {
		if len(edge.Assumes) > 0 {
			roleSources[edge.Key.Cluster] = append(roleSources[edge.Key.Cluster], edge)
		}
	}
	if len(roleSources) == 0 {
		return
	}
	for _, unit := range units {
		parent := byID[unit.Parent]
		for _, roleSource := range roleSources[unit.DeployedAs.Cluster] {
			if roleSource.Unit != unit.Parent &&
				(givesRoleTo(roleSource, unit) || parent != nil && givesRoleTo(roleSource, parent)) {
				unit.RunsAs = lists.AppendNew(slices.Clip(unit.RunsAs), roleSource.Assumes...)
			}
		}
	}
}

// givesRoleTo recognises the service account of a unit's controller, and an object that configures its engine.
func givesRoleTo(roleSource *graph.Edge, unit *graph.Unit) bool {
	return slices.Contains(unit.RunsAs, roleSource.Key) ||
		slices.ContainsFunc(catalog.EngineNamed(unit.Engine).Groups, func(group string) bool {
			return wildcard.Match(group, roleSource.Key.Group)
		})
}
