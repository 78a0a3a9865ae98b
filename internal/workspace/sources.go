package workspace

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/load"
	"github.com/ownlint/ownlint/internal/remote"
)

// Sources returns the store of fetched sources, or nil.
func (w *Workspace) Sources() *remote.Store { return w.inputs.Sources }

// Wanted returns the remote sources that a graph has not read, or not provably at their version.
func Wanted(g *graph.Graph) (refs []graph.Ref) {
	if g == nil {
		return nil
	}
	for _, gap := range g.Gaps() {
		if gap.Code == graph.Remote {
			refs = append(refs, gap.Ref)
		}
	}
	for _, unit := range g.Units() {
		for _, source := range unit.Unproven {
			refs = append(refs, source.Ref)
		}
	}
	return refs
}

// explainFailures adds to each gap why its source was not fetched. That is no part of a unit's cached result.
// It returns the gaps that it changed.
func (w *Workspace) explainFailures(results []*load.Result) (changed []graph.Gap) {
	failures := map[graph.Ref]string{}
	for _, result := range results {
		shared := true // with the cache
		for i := range result.Gaps {
			gap := &result.Gaps[i]
			if gap.Code != graph.Remote {
				continue
			}
			failure, known := failures[gap.Ref]
			if !known {
				failure = w.inputs.Sources.Failure(gap.Ref)
				failures[gap.Ref] = failure
			}
			if failure != "" {
				if shared {
					result.Gaps, shared = slices.Clone(result.Gaps), false
					gap = &result.Gaps[i]
				}
				gap.Fetchable = false
				gap.Cause += " (fetch failed: " + failure + ")"
				gap.Fix = "once that is put right, run `ownlint fetch`; or map it to a folder under repositories"
				changed = append(changed, *gap)
			}
		}
	}
	return changed
}
