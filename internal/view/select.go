package view

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/convention"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
	"github.com/ownlint/ownlint/internal/who"
	"github.com/ownlint/ownlint/rules"
)

// A Filter says which part of a graph to show. The zero value shows all of it.
type Filter struct {
	// Within reports whether a file lies under the paths that were asked for.
	Within               func(path string) bool
	Layers, Environments []string
	// Focus names units or resources, and Depth counts the steps taken from them.
	Focus string
	Depth int
}

// A Selection is the part of an atlas that a filter leaves. It is never empty.
type Selection struct {
	*Atlas
	// Shown lists the selected units, ordered by ID.
	Shown []*graph.Unit
	// Caption says what was asked for. It is empty when that is everything.
	Caption string

	shown map[*graph.Unit]bool
	// centre and subjects are the units and the resources that the focus names.
	centre   map[*graph.Unit]bool
	subjects map[graph.Key]bool
	// edges is nil when every edge of a shown unit is shown.
	edges map[*graph.Edge]bool
}

// Select applies a filter. When nothing is left, the error says why.
func (a *Atlas) Select(filter Filter) (*Selection, error) {
	s := &Selection{Atlas: a, Shown: slices.Clone(a.Units())}
	var captions []string
	if filter.Focus != "" {
		if err := s.focus(filter.Focus, filter.Depth); err != nil {
			return nil, err
		}
		captions = append(captions, "around "+filter.Focus)
	}
	if filter.Within != nil && !s.keep(func(unit *graph.Unit) bool { return a.concerns(unit, filter.Within) }) {
		return nil, fmt.Errorf("nothing to show: none of the %s lies under the given paths",
			prose.Count(len(s.Shown), "unit"))
	}
	for _, facet := range []facet{
		{"layer", filter.Layers, LayerOf, func(name string) string { return name }},
		{
			"environment", filter.Environments, func(unit *graph.Unit) string { return unit.Environment.Value },
			convention.NormalEnvironment,
		},
	} {
		if len(facet.wanted) == 0 {
			continue
		}
		if err := s.narrow(facet, captions); err != nil {
			return nil, err
		}
		captions = append(captions, "in "+facet.name+" "+strings.Join(facet.wanted, ", "))
	}
	s.Caption, s.shown = strings.Join(captions, ", "), setOf(s.Shown)
	s.narrowFindings()
	return s, nil
}

// narrowFindings merges the findings again, from the faults of the units that are shown.
func (s *Selection) narrowFindings() {
	narrowed := *s.Atlas
	narrowed.Findings = analyzers.Merge(lists.Filter(s.faults, func(fault analyzers.Fault) bool {
		return s.Whole() || slices.ContainsFunc(fault.Parties, func(party analyzers.Party) bool {
			return s.Shows(party.Unit)
		})
	}))
	s.Atlas = &narrowed
}

// Shows reports whether a unit is selected.
func (s *Selection) Shows(unit *graph.Unit) bool { return s.shown[unit] }

// UpstreamFirst orders the shown units by layer.
func (s *Selection) UpstreamFirst() []*graph.Unit {
	rank := map[string]int{}
	for i, layer := range s.Bands() {
		rank[layer.Name] = i
	}
	return slices.SortedStableFunc(slices.Values(s.Shown), func(a, b *graph.Unit) int {
		return cmp.Compare(rank[LayerOf(a)], rank[LayerOf(b)])
	})
}

// Whole reports whether nothing is left out.
func (s *Selection) Whole() bool { return len(s.Shown) == len(s.Units()) && s.edges == nil }

// AboutResources reports whether the focus names resources.
func (s *Selection) AboutResources() bool { return len(s.subjects) > 0 }

// ShownEdges returns the selected edges of a unit.
func (s *Selection) ShownEdges(unit *graph.Unit) []*graph.Edge {
	if s.edges == nil || s.centre[unit] {
		return s.EdgesOf(unit)
	}
	return slices.DeleteFunc(slices.Clone(s.EdgesOf(unit)), func(edge *graph.Edge) bool { return !s.edges[edge] })
}

// Subgraph returns the selection as a graph of its own.
func (s *Selection) Subgraph() *graph.Graph {
	if s.Whole() {
		return s.Graph
	}
	var edges []*graph.Edge
	for _, unit := range s.Shown {
		for _, edge := range s.ShownEdges(unit) {
			whole := *edge
			whole.Locations = s.Chain(edge) // the units above may be left out
			edges = append(edges, &whole)
		}
	}
	gaps := slices.DeleteFunc(slices.Clone(s.Gaps()), func(gap graph.Gap) bool { return !s.shown[s.Unit(gap.Unit)] })
	return graph.New(s.Layers(), s.Shown, edges, gaps)
}

func (a *Atlas) concerns(unit *graph.Unit, within func(string) bool) bool {
	return within(unit.Path) || within(unit.At.Path) ||
		slices.ContainsFunc(a.EdgesOf(unit), func(edge *graph.Edge) bool {
			return slices.ContainsFunc(edge.Locations, func(at graph.Location) bool { return within(at.Path) })
		})
}

// keep narrows the selection, unless that would leave nothing.
func (s *Selection) keep(wanted func(*graph.Unit) bool) bool {
	kept := slices.DeleteFunc(slices.Clone(s.Shown), func(unit *graph.Unit) bool { return !wanted(unit) })
	if len(kept) > 0 {
		s.Shown = kept
	}
	return len(kept) > 0
}

// A facet is one fact about units, with the values that were asked for.
type facet struct {
	name   string
	wanted []string
	of     func(*graph.Unit) string
	normal func(string) string
}

func (s *Selection) narrow(f facet, earlier []string) error {
	present := Tally{}
	for _, unit := range s.Units() {
		present.Add(f.of(unit), 1)
	}
	if len(present) == 0 {
		return fmt.Errorf("nothing to show: no unit has a known %s; declare them under units: in %s", f.name,
			rules.ConfigName)
	}
	wanted := map[string]bool{}
	for _, name := range f.wanted {
		wanted[f.normal(name)] = true
		if present[f.normal(name)] == 0 {
			return fmt.Errorf("nothing to show: no unit is in %s %q%s", f.name, name,
				prose.Hint(name, slices.Sorted(maps.Keys(present))))
		}
	}
	if !s.keep(func(unit *graph.Unit) bool { return wanted[f.of(unit)] }) {
		left := strings.Join(append([]string{prose.Count(len(s.Shown), "selected unit")}, earlier...), " ")
		return fmt.Errorf("nothing to show: of the %s, none is in %s %s", left, f.name, strings.Join(f.wanted, " or "))
	}
	return nil
}

func setOf[T comparable](list []T) map[T]bool {
	set := make(map[T]bool, len(list))
	for _, item := range list {
		set[item] = true
	}
	return set
}

// focus selects what a name means, and what lies within depth steps of that. From a resource, the
// first step leads to the units that own, mutate or read it.
func (s *Selection) focus(name string, depth int) error {
	s.edges = map[*graph.Edge]bool{}
	units, resources := who.Units(s.Graph, name), who.Resources(s.Graph, name)
	// A unit's path or ID outranks a resource, but a resource outranks the unit that is named after it.
	if len(resources) == 0 || slices.ContainsFunc(units, func(unit *graph.Unit) bool {
		return unit.DeployedAs.IsZero() || unit.Name == name
	}) {
		s.centre, resources = setOf(units), nil
	}
	reached := maps.Clone(s.centre)
	if len(resources) > 0 {
		reached, depth = s.focusResources(resources), depth-1
	}
	if len(reached) == 0 {
		return fmt.Errorf("nothing to show: no unit or resource is called %q%s", name, who.Hint(s.Graph, name))
	}
	steps := slices.Concat(s.Relations, s.disputes())
	for grew := true; grew && depth > 0; depth-- {
		before := maps.Clone(reached)
		for _, step := range steps {
			if before[step.From] || before[step.To] {
				reached[step.From], reached[step.To], s.edges[step.Edge], s.edges[step.Owner] = true, true, true, true
			}
		}
		grew = len(reached) > len(before)
	}
	s.keep(func(unit *graph.Unit) bool { return reached[unit] })
	return nil
}

func (s *Selection) focusResources(resources []*graph.Resource) map[*graph.Unit]bool {
	s.subjects = map[graph.Key]bool{}
	reached := map[*graph.Unit]bool{}
	index := who.NewIndex(s.Graph)
	for _, resource := range resources {
		s.subjects[resource.Key()] = true
		for _, match := range index.Declarations(resource) {
			s.edges[match.Edge], reached[s.Unit(match.Edge.Unit)] = true, true
		}
		for _, unit := range s.Deployed(resource.Key()) {
			reached[unit] = true
		}
	}
	return reached
}
