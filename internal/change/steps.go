package change

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
)

// A Step is one thing that the change does to one resource, in the manner of a plan.
type Step struct {
	Action Action
	// Edge belongs to In: the head, or the base for what is no longer declared.
	Edge *graph.Edge
	In   *graph.Graph
	// From is the base's declaration of what is moved or updated.
	From *graph.Edge
	// Loss is set for a delete and a replacement.
	Loss *Loss
}

// An Action is what a step does.
type Action string

// The actions. Only a declaration that says what it holds shows an update.
const (
	Create   Action = "create"
	Update   Action = "update"
	Delete   Action = "delete"
	Replace  Action = "replace"
	Relocate Action = "move"
	Abandon  Action = "abandon" // it stays, with no owner
)

// accounted holds the edges that have their step, or need none. The two graphs may share an edge.
type accounted map[inGraph]bool

type inGraph struct {
	g    *graph.Graph
	edge *graph.Edge
}

// Steps returns all that the change does to resources.
func (c *Change) Steps() []Step {
	var steps []Step
	done := accounted{}
	add := func(step Step) { steps, done[inGraph{step.In, step.Edge}] = append(steps, step), true }
	for _, l := range c.Losses {
		step := Step{Action: Delete, Edge: l.Edge, In: l.In, Loss: l}
		if l.Successor != nil {
			step.Action, done[inGraph{c.Head, l.Successor}] = Replace, true
		}
		add(step)
	}
	for _, stray := range c.strayed() {
		add(Step{Action: Abandon, Edge: stray.Before, In: c.Base})
	}
	for _, kept := range c.Kept {
		done[inGraph{c.Base, kept.Before}], done[inGraph{c.Head, kept.After}] = true, true
		if action := actionOf(kept); action != "" {
			add(Step{Action: action, Edge: kept.After, In: c.Head, From: kept.Before})
		}
	}
	if c.Base != nil {
		for edge := range c.touchedEdges(c.Base) {
			if step, ok := c.departure(edge, done); ok {
				add(step)
			}
		}
	}
	for edge := range c.touchedEdges(c.Head) {
		if action := c.arrivalOf(edge); action != "" && !done[inGraph{c.Head, edge}] && !c.isRepeat(edge) {
			add(Step{Action: action, Edge: edge, In: c.Head})
		}
	}
	return lists.Filter(steps, func(step Step) bool { return !step.In.Unit(step.Edge.Unit).Template })
}

// isRepeat recognises the second declaration of an object that a unit of the base declares twice. The first carries
// both on.
func (c *Change) isRepeat(edge *graph.Edge) bool {
	if c.Base == nil || c.IsVacant(edge) {
		return false
	}
	first := c.pairs[c.Base.Unit(edge.Unit)].successorOf(edge)
	return first != nil && first != edge && first.Key == edge.Key
}

func actionOf(kept Succession) Action {
	switch before, after := kept.Before, kept.After; {
	case before.Address != after.Address:
		return Relocate
	case before.Digest != after.Digest || before.Source != after.Source:
		return Update
	default:
		return ""
	}
}

// isTracked leaves out hooks, and what a controller makes by itself unless that holds data.
func isTracked(edge *graph.Edge) bool {
	return edge.Verb == graph.Owns && (edge.Stateful || !edge.CreateOnly && !edge.Indirect)
}

// departure takes a declaration of the base that is neither kept nor deleted.
func (c *Change) departure(edge *graph.Edge, done accounted) (Step, bool) {
	if done[inGraph{c.Base, edge}] || !isTracked(edge) || edge.Leaving() || edge.Opaque {
		return Step{}, false
	}
	pair := c.pairs[c.Base.Unit(edge.Unit)]
	if pair.successorOf(edge) != nil || pair.hides(edge) || c.isHidden(pair.base) {
		return Step{}, false
	}
	if to := c.newOwner(c.Base, edge, nil).Edge; to != nil {
		wasThere := done[inGraph{c.Head, to}] || c.isUntouched(to.Unit) && isTracked(to)
		return Step{Action: Relocate, Edge: to, In: c.Head, From: edge}, !wasThere
	}
	return Step{Action: Abandon, Edge: edge, In: c.Base}, true
}

// arrivalOf takes a declaration of the head that carries on none of the base's.
func (c *Change) arrivalOf(edge *graph.Edge) Action {
	switch {
	case !isTracked(edge) || edge.Opaque || c.orphans[edge.Unit]:
		return ""
	case edge.Planned != nil:
		return map[graph.Action]Action{graph.Create: Create, graph.LetGo: Abandon}[edge.Planned.Action]
	case c.Base == nil:
		return ""
	}
	// What lay in a file that the base could not read is not new.
	if unit := c.Base.Unit(edge.Unit); unit != nil && slices.ContainsFunc(c.pairs[unit].wasUnread,
		func(at graph.Location) bool { return at.Path == edge.At().Path && !c.wasOnlyRemote(unit, at) }) {
		return ""
	}
	return Create
}

func (c *Change) wasOnlyRemote(unit *graph.Unit, at graph.Location) bool {
	return lists.All(c.Base.GapsOf(unit), func(gap graph.Gap) bool { return gap.At != at || gap.Code == graph.Remote })
}
