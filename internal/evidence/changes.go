package evidence

import (
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/change"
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
	if in.Change.Base == nil {
		if len(planned) == 0 && len(in.PlanFiles) == 0 {
			return nil
		}
		return changes
	}
	for _, step := range in.Change.Steps() {
		switch {
		case planned[step.Edge.Unit]:
		case step.Action == change.Create:
			add(step.In, step.Edge, "add", "files")
		case step.Action == change.Delete || step.Action == change.Abandon:
			add(step.In, step.Edge, "remove", "files")
		case step.Action == change.Replace && step.Edge.Key != step.Loss.Successor.Key:
			add(in.Head, step.Loss.Successor, "add", "files")
			add(step.In, step.Edge, "remove", "files")
		case step.Action == change.Relocate && step.From.Unit != step.Edge.Unit:
			add(step.In, step.Edge, "add", "files")
			add(in.Change.Base, step.From, "remove", "files")
		default:
			add(step.In, step.Edge, "update", "files")
		}
	}
	return changes
}
