package discover

import (
	"path"

	"github.com/ownlint/ownlint/graph"
)

// markEntryPoints finds the folders of manifests that hold a Flux Kustomization, and that nothing deploys. Flux
// starts from such a folder, although its bootstrap is not in the files.
func markEntryPoints(units []*graph.Unit, byID map[string]*graph.Unit) {
	for _, unit := range units {
		parent := byID[unit.Parent]
		if isFluxInFolder(unit, parent) && unit.DeployedAs.Kind == "Kustomization" {
			parent.EntryPointOf = unit.Engine
		}
	}
}

func isFluxInFolder(unit, parent *graph.Unit) bool {
	return unit.Engine == "flux" && parent != nil && parent.Standalone && parent.Engine == "kubectl"
}

// clusterHints covers a Flux layout whose entry point is not in the files. Flux applies clusters/prod with its
// subfolders, so what clusters/prod and clusters/prod/security deploy is likely to meet. That proves nothing.
func clusterHints(units []*graph.Unit, byID map[string]*graph.Unit) map[graph.Term]string {
	var folders []*graph.Unit
	entries := map[string]bool{}
	for _, unit := range units {
		parent := byID[unit.Parent]
		if isFluxInFolder(unit, parent) {
			folders = append(folders, parent)
			entries[parent.Path] = path.Base(path.Dir(parent.Path)) == "clusters"
		}
	}
	hints := map[graph.Term]string{}
	for _, folder := range folders {
		for dir := folder.Path; dir != path.Dir(dir); dir = path.Dir(dir) {
			if entries[dir] {
				hints[graph.OwnCluster(folder.ID)] = dir
			}
		}
	}
	return hints
}
