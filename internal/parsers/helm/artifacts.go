package helm

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
)

// reportArtifacts records the version of a chart that the user keeps, and of its dependencies that are switched on.
// [Install] has recorded a chart from a repository, whose own dependencies follow from its version.
func (r *renderer) reportArtifacts(out *output) {
	c := r.chart
	installed := func(p graph.Artifact) bool { return p.Dir == c.path && p.URL != "" }
	if graph.IsFetched(c.path) || slices.ContainsFunc(r.ctx.Unit.Artifacts, installed) {
		return
	}
	r.ctx.Runs(graph.Artifact{
		Ref: graph.Ref{Kind: graph.Chart, Path: c.path, Version: c.metadata.Version}, Dir: c.path,
		At: c.at(ChartFile, 1),
	})
	for i, need := range c.needs {
		if slices.ContainsFunc(out.enabled, func(child *localChart) bool { return child.path == need.Dir }) ||
			slices.ContainsFunc(out.missing, func(m missingDependency) bool { return m.gap == c.missing[i] }) {
			r.ctx.Runs(need)
		}
	}
}
