package evidence

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
)

// A Change is one thing that happens to one resource.
type Change struct {
	// Action is a plan's action, or says what the files do to the declaration: add, update or remove.
	Action string `json:"action"`
	// Source is "plan" or "files".
	Source      string         `json:"source"`
	Resource    string         `json:"resource"`
	Stateful    bool           `json:"stateful"`
	Engine      string         `json:"engine"`
	Unit        string         `json:"unit"`
	Environment *string        `json:"environment"`
	Address     string         `json:"address"`
	At          graph.Location `json:"at"`
}

type ownership struct {
	unit string
	key  graph.Key
}

// changesOf takes a unit's changes from its plan, and those of a unit without one from the files.
// With neither a plan nor a base, nothing is known about changes, and the result is nil.
func changesOf(in Inputs) []Change {
	planned := map[string]bool{}
	changes := []Change{}
	add := func(g *graph.Graph, edge *graph.Edge, action, source string) {
		if unit := g.Unit(edge.Unit); in.concerns(g, edge) {
			changes = append(changes, Change{
				action, source, edge.Resource(), edge.Stateful, unit.Engine, unit.ID, orNull(unit.Environment.Value),
				edge.Address, edge.At(),
			})
		}
	}
	for _, edge := range in.Head.Edges() {
		if edge.Planned != nil && edge.Verb == graph.Owns {
			planned[edge.Unit] = true
			if edge.Planned.Action != graph.Keep {
				add(in.Head, edge, string(edge.Planned.Action), "plan")
			}
		}
	}
	if in.Base == nil {
		if len(planned) == 0 && len(in.PlanFiles) == 0 {
			return nil
		}
		return changes
	}
	before, after := ownerships(in.Base), ownerships(in.Head)
	for _, edge := range in.Head.Edges() {
		switch earlier := before[ownership{edge.Unit, edge.Key}]; {
		case planned[edge.Unit] || after[ownership{edge.Unit, edge.Key}] != edge:
		case earlier == nil:
			add(in.Head, edge, "add", "files")
		case earlier.Digest != edge.Digest || earlier.Source != edge.Source || earlier.Address != edge.Address:
			add(in.Head, edge, "update", "files")
		}
	}
	for _, edge := range in.Base.Edges() {
		if id := (ownership{edge.Unit, edge.Key}); before[id] == edge && after[id] == nil && !planned[edge.Unit] &&
			!mayBeHidden(in, edge) {
			add(in.Base, edge, "remove", "files")
		}
	}
	return changes
}

func ownerships(g *graph.Graph) map[ownership]*graph.Edge {
	owned := map[ownership]*graph.Edge{}
	for _, edge := range g.Edges() {
		if edge.Verb == graph.Owns {
			owned[ownership{edge.Unit, edge.Key}] = edge
		}
	}
	return owned
}

// mayBeHidden reports whether a new gap could be why a declaration of the base is not seen.
func mayBeHidden(in Inputs, edge *graph.Edge) bool {
	lineage := in.Base.Lineage(in.Base.Unit(edge.Unit))
	return slices.ContainsFunc(in.Head.Gaps(), func(gap graph.Gap) bool {
		covers := gap.Unit != edge.Unit || strings.HasPrefix(edge.Address, gap.Address)
		return !gap.ValueOnly && covers &&
			slices.ContainsFunc(lineage, func(unit *graph.Unit) bool { return unit.ID == gap.Unit }) &&
			!slices.ContainsFunc(in.Base.Gaps(), func(old graph.Gap) bool {
				return old.Unit == gap.Unit && old.Reason() == gap.Reason()
			})
	})
}
