// Package change pairs the graph before a change with the graph after it, and works out what the change
// does to the resources that existed. It records facts; the rules about a change word them.
package change

import (
	"cmp"
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
)

// A Change is what the difference between two graphs, and the plans and previews in the newer one, do to
// the resources that existed before.
type Change struct {
	// Base is nil when there is only the head, with its plans.
	Base, Head *graph.Graph
	Losses     []*Loss
	// Kept pairs the owners at the base with the declarations that carry them on. It may leave out untouched units.
	Kept []Succession
	// Abandoned lists the stateful resources that stay behind with no owner.
	Abandoned  []*graph.Edge
	StateMoves []StateMove
	Refusals   []Refusal
	// Edits lists the files that differ, sorted.
	Edits []FileEdit

	// pairs also pairs each unit of the head that has a planned loss with itself.
	pairs   map[*graph.Unit]*unitPair
	fates   map[*graph.Edge]*Loss
	orphans map[string]bool
	// contained is true when no delete leaves its unit, so that untouched units need no look.
	contained bool
	// variants holds the units of the head.
	variants map[rootName][]*graph.Unit
	// Unchecked lists what the change touches and nothing was able to judge.
	Unchecked []Unchecked
}

// A FileEdit is a file of infrastructure code that the change adds, removes or alters.
type FileEdit struct {
	Path    string
	Removed bool
}

// A Succession is one resource as the base and the head declare it.
type Succession struct{ Before, After *graph.Edge }

// Compare takes a nil base when there is only the head.
func Compare(base, head *graph.Graph, edits []FileEdit) *Change {
	c := &Change{
		Base: base, Head: head, Edits: edits, pairs: map[*graph.Unit]*unitPair{}, fates: map[*graph.Edge]*Loss{},
	}
	if base != nil {
		c.variants = variantsIn(head)
		c.pairs, c.orphans = pairUnits(base, head, c.variants), orphans(base, head)
		c.findReach()
		for edge := range c.touchedEdges(base) {
			if isTracked(edge) && !edge.Leaving() {
				c.judge(edge)
			}
		}
		c.StateMoves = c.stateMoves()
		c.weighUnseen()
	}
	c.addPlannedLosses()
	for _, loss := range c.Losses {
		loss.MovedTo = c.newOwner(loss.In, loss.Edge, loss.Successor)
		// One of two owners replaces the resource under the same name. Nothing is handed to the other.
		if loss.IsMove() && loss.Successor != nil && loss.Successor.Key == loss.Edge.Key &&
			!c.IsVacant(loss.MovedTo.Edge) {
			loss.MovedTo = graph.Match{}
		}
	}
	c.Losses = slices.DeleteFunc(c.Losses, func(l *Loss) bool { return c.isDisproved(l) || c.movesUnderUnknownKey(l) })
	c.Unchecked = c.unchecked()
	return c
}

// isDisproved is true when a plan finds the resource at its new address, as after `terraform state mv`.
func (c *Change) isDisproved(l *Loss) bool {
	to := l.MovedTo.Edge
	return l.In == c.Base && to != nil && staysByPlan(to) && !to.Adopts && c.StaysInUnit(l) && c.IsVacant(to)
}

func staysByPlan(edge *graph.Edge) bool {
	return edge.Planned != nil && (edge.Planned.Action == graph.Keep || edge.Planned.Action == graph.Update)
}

func (c *Change) addPlannedLosses() {
	for _, edge := range c.Head.Edges() {
		if edge.Planned == nil || edge.Verb != graph.Owns {
			continue
		}
		planned, guards := &Loss{Edge: edge, In: c.Head, On: graph.Removal}, edge.Guards
		switch edge.Planned.Action {
		case graph.Replace:
			planned.On, planned.Successor, planned.ForcedBy = graph.Replacement, edge, edge.Planned.ForcedBy
			guards = guardsOnReplacing(edge.Planned.Guards, edge.Guards)
		case graph.Delete:
		default:
			continue
		}
		if !planned.passesGuards(guards, false) {
			continue
		}
		planned.RefusedBy = "" // the plan has weighed the engine's own guards already
		c.addPlannedLoss(planned)
		for _, content := range c.Head.Contents(edge) {
			if content.Stateful && !content.Leaving() {
				c.addPlannedLoss(&Loss{Edge: content, In: c.Head, Cause: planned, Stays: true})
			}
		}
	}
}

func (c *Change) addPlannedLoss(l *Loss) {
	if unit := c.Head.Unit(l.Edge.Unit); c.pairs[unit] == nil {
		c.pairs[unit] = newPair(unit, unit, c.Head, c.Head)
	}
	c.Losses = append(c.Losses, l)
}

// guardsOnReplacing returns the guards in force when an engine replaces a resource. What it deletes is the
// old object, so deletion_protection counts as it was, and prevent_destroy as it is now.
func guardsOnReplacing(before, after []graph.Guard) []graph.Guard {
	return slices.Concat(
		lists.Filter(before, func(guard graph.Guard) bool { return !guard.FromCode }),
		lists.Filter(after, func(guard graph.Guard) bool { return guard.FromCode }),
	)
}

func (c *Change) judge(edge *graph.Edge) {
	pair := c.pairs[c.Base.Unit(edge.Unit)]
	successor := pair.successorOf(edge)
	if successor != nil && successor.Planned != nil && !staysByPlan(successor) {
		return // the plan has the last word
	}
	switch lost := c.fate(edge); {
	case lost != nil:
		lost.Stays = successor != nil
		c.Losses = append(c.Losses, lost)
	case successor != nil:
		c.keep(pair, edge, successor)
	case pair.head == nil && edge.Stateful && c.isAbandoned(pair.base, edge):
		c.Abandoned = append(c.Abandoned, edge)
	}
}

func (c *Change) keep(pair *unitPair, before, after *graph.Edge) {
	if refusal := c.refusal(before, after); refusal != nil && !pair.otherInputs && !pair.staysBound(before) {
		c.Refusals = append(c.Refusals, *refusal)
		if refusal.Strays {
			return
		}
	}
	c.Kept = append(c.Kept, Succession{before, after})
}

// isAbandoned takes a resource of a unit that is gone. Nothing is known to have applied a standalone
// unit, and one that comes back as new variants or under another deployer is not gone.
func (c *Change) isAbandoned(unit *graph.Unit, edge *graph.Edge) bool {
	comesBack := slices.ContainsFunc(c.variants[rootName{unit.Engine, unit.Name}], func(now *graph.Unit) bool {
		return c.Base.Unit(now.ID) == nil
	})
	if unit.Standalone || unit.Template || comesBack || c.isHidden(unit) {
		return false
	}
	return c.newOwner(c.Base, edge, nil).Edge == nil && c.relocation(unit) == nil
}

// isHidden reports whether a unit may be missing from the head only because its deployer was not read.
func (c *Change) isHidden(unit *graph.Unit) bool {
	return c.isInUnreadFile(unit) || slices.ContainsFunc(c.Base.Lineage(unit), func(each *graph.Unit) bool {
		deployer := c.Base.Deployer(each)
		return deployer != nil && c.pairs[c.Base.Unit(deployer.Unit)].hides(deployer)
	})
}

// isInUnreadFile recognises a unit that is gone from a file which declares many, as a helmfile does, and which has
// left nothing but a new gap.
func (c *Change) isInUnreadFile(unit *graph.Unit) bool {
	edges := c.Base.EdgesOf(unit)
	if len(edges) == 0 || c.Head.Unit(unit.ID) != nil {
		return false
	}
	return slices.ContainsFunc(c.Head.Gaps(), func(gap graph.Gap) bool {
		file := c.Head.Unit(gap.Unit)
		return file != nil && file.Engine == unit.Engine && len(c.Head.EdgesOf(file)) == 0 &&
			slices.ContainsFunc(edges[0].Locations, func(at graph.Location) bool { return at.Path == file.Name }) &&
			mayHide(gap, c.Base.Gaps())
	})
}

// fate returns the loss of a base edge's resource, or nil when the change does not delete it.
func (c *Change) fate(edge *graph.Edge) *Loss {
	if edge == nil || c.isUntouched(edge.Unit) {
		return nil
	}
	lost, judged := c.fates[edge]
	if judged {
		return lost
	}
	c.fates[edge] = nil // a Namespace may hold the object that deploys it
	if !c.contained {
		lost = c.containerFate(edge)
	}
	if lost == nil {
		lost = c.ownFate(edge)
	}
	if lost != nil && edge.Maybe {
		lost.doubt(Doubt{Kind: MayNotExist})
	}
	if lost != nil {
		lost.doubt(c.pairs[c.Base.Unit(edge.Unit)].doubt)
	}
	c.fates[edge] = lost
	return lost
}

// containerFate returns the loss of a resource that goes with what it lies in.
func (c *Change) containerFate(edge *graph.Edge) (lost *Loss) {
	for _, container := range c.Base.Containers(edge) {
		if cause := c.fate(container); cause != nil && lost == nil {
			lost = &Loss{Edge: edge, In: c.Base, Cause: cause}
		}
	}
	return lost
}

// ownFate is the fate of a resource whose container stays.
func (c *Change) ownFate(edge *graph.Edge) *Loss {
	pair := c.pairs[c.Base.Unit(edge.Unit)]
	successor, cause := pair.successorOf(edge), c.deployerFate(pair, edge)
	switch {
	case cause != nil && cause.RefusedBy == "":
		return unlessGuarded(&Loss{Edge: edge, In: c.Base, On: graph.Cascade, Cause: cause}, edge.Guards, false)
	case pair.head == nil:
		return nil
	case successor != nil && !slices.Contains(successor.PerhapsFormerly, edge.Address):
		if pair.otherInputs {
			return nil
		}
		return c.replacement(edge, successor)
	case pair.hides(edge):
		return nil
	}
	doubt, deleted := pair.removal(edge, successor)
	if !deleted {
		return nil
	}
	lost := &Loss{Edge: pair.owners().byIdentity.asDeployedNow(edge), In: c.Base, On: graph.Removal, Doubt: doubt}
	return unlessGuarded(lost, pair.weighUnitGuards(edge.Guards), pair.keepsBlockGuard(edge))
}

// unlessGuarded returns the loss, or nil when the engine has no such path or leaves the resource alone.
func unlessGuarded(lost *Loss, guards []graph.Guard, declarationStays bool) *Loss {
	// The code that is being applied decides on a replacement: Flux's force may come with the edit that needs it.
	_, deletes := cmp.Or(lost.Successor, lost.Edge).Path(lost.On)
	deletes = deletes || lost.Edge.Opaque && lost.On == graph.Removal
	if !deletes || !lost.passesGuards(guards, declarationStays) {
		return nil
	}
	return lost
}

// deployerFate returns the loss of the object that deploys an edge's unit, or else of the release
// that holds the edge, which a unit that stays uninstalls when it names another.
func (c *Change) deployerFate(pair *unitPair, edge *graph.Edge) (lost *Loss) {
	if !c.contained {
		lost = c.fate(c.Base.Deployer(pair.base))
	}
	for _, release := range c.Base.ReleasesOf(edge) {
		if lost == nil && release.Verb == graph.Owns && !release.Untracked {
			lost = c.fate(release)
		}
	}
	return lost
}

// newOwner finds the declaration in the head, other than except, that owns an edge's resource.
func (c *Change) newOwner(in *graph.Graph, edge, except *graph.Edge) graph.Match {
	for _, match := range c.Head.OwnersOf(in, edge) {
		other := match.Edge
		if other == except || other.CreateOnly || other.Opaque ||
			other.Unit == edge.Unit && other.Address == edge.Address {
			continue
		}
		if unit := c.Head.Unit(other.Unit); other.Unit != edge.Unit && (unit.Template || c.orphans[unit.ID]) {
			continue
		}
		if match.Confidence == graph.Proven {
			return match
		}
		// A namesake that appears as this one goes is likely the same. One that was there before is not.
		if c.IsNew(other) && !slices.Contains(match.Open, "namespace") && !slices.Contains(match.Open, "parent") {
			match.Confidence = graph.Assumed
			return match
		}
	}
	return graph.Match{}
}

// IsNew reports whether the unit of an edge of the head did not own its resource before.
func (c *Change) IsNew(edge *graph.Edge) bool {
	if c.Base == nil {
		return edge.Adopts || edge.Planned != nil && edge.Planned.Action == graph.Create
	}
	return !c.wasOwned(edge.Key, func(before *graph.Edge) bool { return before.Unit == edge.Unit })
}

// IsVacant is false for a declaration that owned its resource before the change, as one of two owners.
func (c *Change) IsVacant(edge *graph.Edge) bool {
	return c.Base == nil || !c.wasOwned(edge.Key, func(before *graph.Edge) bool {
		return before.Unit == edge.Unit && before.Address == edge.Address
	})
}

func (c *Change) wasOwned(key graph.Key, by func(*graph.Edge) bool) bool {
	before := c.Base.Resource(key)
	return before != nil && slices.ContainsFunc(before.Edges, func(e *graph.Edge) bool {
		return e.Verb == graph.Owns && by(e)
	})
}

func (c *Change) pairOf(l *Loss) *unitPair { return c.pairs[l.Unit()] }

// StaysInUnit takes a move, and reports whether the resource only changes its address.
func (c *Change) StaysInUnit(l *Loss) bool {
	return c.pairOf(l).head == c.Head.Unit(l.MovedTo.Edge.Unit)
}

// weighUnseen marks the Namespaces that go with an operator or an unread release in them.
func (c *Change) weighUnseen() {
	for _, l := range c.Losses {
		inNamespace := l.Edge.Unseen == graph.UnreadRelease || l.Edge.Unseen == graph.Operator
		if inNamespace && l.On == "" && l.Cause.Edge.Holds.Kind == "" && l.Cause.Holds == nil {
			l.Cause.Holds = l.Edge
		}
	}
}
