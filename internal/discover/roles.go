package discover

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/wildcard"
)

// assignRoles adds to what each unit runs as the roles that its controller assumes. A unit also takes
// those of its deployer's controller, unless that deployer installs the controller.
func assignRoles(results []*load.Result, clusters clusterSets, byID map[string]*graph.Unit) {
	onCluster := map[graph.Term][]roleSource{}
	for _, result := range results {
		for _, source := range result.Traits.RoleSources {
			source.Key.Cluster = clusters.best(source.Key.Cluster)
			onCluster[source.Key.Cluster] = append(onCluster[source.Key.Cluster], roleSource{source, result.Unit.ID})
		}
	}
	for _, result := range results {
		unit, parent := result.Unit, byID[result.Unit.Parent]
		for _, source := range onCluster[unit.DeployedAs.Cluster] {
			if source.unit != unit.Parent && (source.givesRoleTo(unit) || parent != nil && source.givesRoleTo(parent)) {
				unit.RunsAs = lists.AppendNew(slices.Clip(unit.RunsAs), source.Roles...)
			}
		}
	}
}

type roleSource struct {
	load.RoleSource
	unit string
}

// givesRoleTo recognises the service account of a unit's controller, and an object that configures its engine.
func (s roleSource) givesRoleTo(unit *graph.Unit) bool {
	return slices.Contains(unit.RunsAs, s.Key) ||
		slices.ContainsFunc(catalog.EngineNamed(unit.Engine).Groups, func(group string) bool {
			return wildcard.Match(group, s.Key.Group)
		})
}
