package view

import (
	"cmp"
	"fmt"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/report"
)

// Summary says how much is selected, and by what. For a whole graph, it counts as check does.
func (s *Selection) Summary() string {
	resources := 0
	for _, count := range s.resourcesByLayer() {
		resources += count
	}
	units := prose.Count(len(s.Units()), "unit")
	if len(s.Shown) < len(s.Units()) {
		units = fmt.Sprintf("%s of %s %s", prose.Number(len(s.Shown)), units,
			cmp.Or(s.Caption, "under the given paths"))
	}
	return units + ", " + prose.Count(resources, "resource")
}

// resourcesByLayer counts each resource once, so that the layers add up: with its owner furthest upstream, or else
// with the unit furthest upstream that uses it.
func (s *Selection) resourcesByLayer() Tally {
	counts, counted := Tally{}, map[graph.Key]bool{}
	units := s.UpstreamFirst()
	for _, owned := range []bool{true, false} {
		for _, unit := range units {
			for _, edge := range s.ShownEdges(unit) {
				if (edge.Verb == graph.Owns) == owned && !counted[edge.Key] {
					counted[edge.Key] = true
					counts[LayerOf(unit)]++
				}
			}
		}
	}
	return counts
}

// Owned counts the resources that a unit owns.
func (a *Atlas) Owned(unit *graph.Unit) int {
	owned := map[graph.Key]bool{}
	for _, edge := range a.EdgesOf(unit) {
		if edge.Verb == graph.Owns {
			owned[edge.Key] = true
		}
	}
	return len(owned)
}

// ShownGaps returns the gaps of the selected units. Those that belong to no unit go with the whole graph.
func (s *Selection) ShownGaps() []graph.Gap {
	return lists.Filter(s.Gaps(), func(gap graph.Gap) bool { return s.Whole() || s.Shows(s.Unit(gap.Unit)) })
}

// Caveats says what any view of the selection may be missing.
func (s *Selection) Caveats() []string {
	gaps := len(report.DistinctGaps(s.ShownGaps()))
	if gaps == 0 {
		return nil
	}
	return []string{prose.Count(gaps, "gap") + " may hide more; ownlint check --gaps lists what could not be read."}
}
