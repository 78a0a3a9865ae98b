package fix

import (
	"fmt"
	"slices"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
)

// A harm is something that is wrong only with the edits. files holds those that it concerns.
type harm struct {
	err   error
	files []string
}

func (t *trials) harmsIn(after State) []harm {
	return slices.Concat(t.newFaults(after), t.newGaps(after), t.sideEffects(after))
}

func (t *trials) newFaults(after State) (harms []harm) {
	// A warning may follow its resource to another unit.
	known := map[faultKey]bool{}
	for key := range t.before {
		known[key.inAnyUnit()] = true
	}
	for _, fault := range after.Faults {
		key := keyOf(fault)
		isWorse := fault.Severity == analyzers.Warning && !known[key.inAnyUnit()] ||
			fault.Severity == analyzers.Error && t.before[key].severity < analyzers.Error
		// An exception goes stale when its fault is cured, and is removed in the next round.
		if isWorse && !slices.ContainsFunc(fault.Repairs(), isDropException) {
			harms = append(harms, harm{
				fmt.Errorf("the edit would bring a new %s: %s", fault.Severity, fault.Whole().Message), filesOf(fault),
			})
		}
	}
	return harms
}

func (t *trials) newGaps(after State) (harms []harm) {
	known := map[graph.GapIdentity]bool{}
	for _, gap := range t.Graph.Gaps() {
		known[gap.Identity()] = true
	}
	for _, gap := range after.Graph.Gaps() {
		if !known[gap.Identity()] {
			harms = append(harms, harm{fmt.Errorf("the edit would leave a gap: %s", gap.Cause), []string{gap.At.Path}})
		}
	}
	return harms
}

// A grant is a label that some resource of a unit is to get.
type grant struct{ unit, value string }

// sideEffects finds what the edits do to resources besides what was asked for.
func (t *trials) sideEffects(after State) (harms []harm) {
	guarded, labelled := map[graph.Location]bool{}, map[grant]bool{}
	for _, fault := range t.Faults {
		for _, repair := range fault.Repairs() {
			switch repair := repair.(type) {
			case analyzers.AddGuard:
				guarded[repair.Edge.At()] = true
			case analyzers.AddLabel:
				labelled[grant{repair.Edge.Unit, labelValue(repair)}] = true
			}
		}
	}
	for _, edge := range t.Graph.Edges() {
		if edge.Verb != graph.Owns {
			continue
		}
		effect, now := "", sameEdge(after.Graph, edge)
		switch {
		case edge.Key.Name.IsLiteral() && after.Graph.Resource(edge.Key) == nil:
			effect = "take away"
		case now == nil:
		case len(now.Guards) > len(edge.Guards) && !edge.Stateful && !guarded[edge.At()]:
			effect = "also guard"
		case isRelabelled(edge, now, labelled):
			effect = "give a wrong label to"
		}
		if effect != "" {
			harms = append(harms, harm{
				fmt.Errorf("the edit would %s %s in %s", effect, edge.Title(), t.Graph.Unit(edge.Unit)),
				pathsOf(t.Graph.Chain(edge)),
			})
		}
	}
	return harms
}

func sameEdge(g *graph.Graph, edge *graph.Edge) *graph.Edge {
	if resource := g.Resource(edge.Key); resource != nil {
		for _, now := range resource.Edges {
			if now.Verb == edge.Verb && now.Unit == edge.Unit && now.Address == edge.Address {
				return now
			}
		}
	}
	return nil
}

// isRelabelled is true when a resource loses a label that it had, or gains one that nobody wants for its unit.
func isRelabelled(before, now *graph.Edge, wanted map[grant]bool) bool {
	if before.Labels == nil || now.Labels == nil {
		return false
	}
	stays := func(label graph.Label) bool { return label.Unknown || slices.Contains(now.Labels.Pairs, label) }
	isRight := func(label graph.Label) bool {
		return label.Unknown || slices.Contains(before.Labels.Pairs, label) || wanted[grant{before.Unit, label.Value}]
	}
	return !lists.All(before.Labels.Pairs, stays) || !lists.All(now.Labels.Pairs, isRight)
}

func isDropException(repair analyzers.Repair) bool {
	_, is := repair.(analyzers.DropException)
	return is
}

func pathsOf(chain []graph.Location) []string {
	return lists.Map(chain, func(at graph.Location) string { return at.Path })
}

func filesOf(fault analyzers.Fault) (files []string) {
	for _, party := range fault.Parties {
		files = append(files, pathsOf(party.Chain)...)
	}
	return files
}
