package analyzers

import (
	"maps"
	"slices"

	"github.com/ownlint/ownlint/graph"
)

// A comparison holds what a change does to the resources that existed before it. The change is known
// from plans and previews, and from the difference between the base and the head.
type comparison struct {
	base, head *graph.Graph
	losses     []*loss
	// kept pairs the owners at the base with the declarations that carry them on.
	kept []succession
	// abandoned lists the stateful resources that stay behind with no owner.
	abandoned []*graph.Edge

	// units also pairs each unit of the head that has a planned loss with itself.
	units      map[*graph.Unit]*unitPair
	containers map[*graph.Edge][]*graph.Edge
	fates      map[*graph.Edge]*loss
}

type succession struct{ before, after *graph.Edge }

// A loss is one resource that the change deletes.
type loss struct {
	// edge belongs to the graph in: the base, or the head for a planned loss.
	edge *graph.Edge
	in   *graph.Graph
	on   graph.Trigger
	// cause is the loss that takes this resource along.
	cause *loss
	// successor is the declaration that replaces the resource, with the attributes that force it to.
	successor *graph.Edge
	forcedBy  []string
	// doubt is set when the loss rests on something unknown, and refusedBy names a guard that will make it fail.
	doubt, refusedBy string
	// droppedGuard names a guard that vanishes with the declaration.
	droppedGuard string
	// movedTo is where the same resource is declared now.
	movedTo graph.Match
	// stays is true when the declaration is still there, so that the resource comes back empty.
	stays bool
}

// origin returns the loss that sets this one off.
func (l *loss) origin() *loss {
	for l.cause != nil {
		l = l.cause
	}
	return l
}

// compare takes a nil base when there is only the head, with its plans.
func compare(base, head *graph.Graph) *comparison {
	c := &comparison{base: base, head: head, units: map[*graph.Unit]*unitPair{}, fates: map[*graph.Edge]*loss{}}
	if base != nil {
		c.units, c.containers = pairUnits(base, head), containersIn(base)
		for _, edge := range base.Edges() {
			if edge.Verb == graph.Owns && (edge.Stateful || !edge.CreateOnly && !edge.Indirect) && !edge.Leaving() {
				c.judge(edge)
			}
		}
	}
	c.addPlannedLosses()
	for _, each := range c.losses {
		each.movedTo = c.newOwner(each.in, each.edge, each.successor)
	}
	c.losses = slices.DeleteFunc(c.losses, c.isDisproved)
	return c
}

// isDisproved is true when a plan finds the resource at its new address, as after a move by hand.
func (c *comparison) isDisproved(l *loss) bool {
	to := l.movedTo.Edge
	return l.in == c.base && to != nil && to.Planned != nil && (to.Planned.Action == graph.Keep || to.Planned.Action == graph.Update) &&
		!to.Adopts && c.pairOf(l).head == c.head.Unit(to.Unit) && c.isVacant(to)
}

func (c *comparison) addPlannedLosses() {
	for _, edge := range c.head.Edges() {
		if edge.Planned == nil || edge.Verb != graph.Owns {
			continue
		}
		planned := &loss{edge: edge, in: c.head, on: graph.Removal}
		switch edge.Planned.Action {
		case graph.Replace:
			planned.on, planned.successor, planned.forcedBy = graph.Replacement, edge, edge.Planned.ForcedBy
		case graph.Delete:
		default:
			continue
		}
		// The plan has weighed the engine's own guards already.
		if planned.passesGuards(edge.Guards, false) {
			planned.refusedBy = ""
			c.addPlannedLoss(planned)
			for _, content := range c.head.Contents(edge) {
				if content.Stateful && !content.Leaving() {
					c.addPlannedLoss(&loss{edge: content, in: c.head, cause: planned, stays: true})
				}
			}
		}
	}
}

func (c *comparison) addPlannedLoss(l *loss) {
	if unit := c.head.Unit(l.edge.Unit); c.units[unit] == nil {
		c.units[unit] = newPair(unit, unit, c.head)
	}
	c.losses = append(c.losses, l)
}

// passesGuards is false when a guard makes the engine leave the resource alone. Guards that only make
// the delete fail are noted on the loss.
func (l *loss) passesGuards(guards []graph.Guard, declarationStays bool) bool {
	for _, guard := range guards {
		switch {
		case !slices.Contains(guard.Stops, l.on):
		case guard.Fragile && !declarationStays:
			l.droppedGuard = guard.Name
		case guard.Unknown:
			l.doubt = guard.Name + " may stop it, but the files do not say whether it is in force"
		case guard.Refuses:
			l.refusedBy = guard.Name
		default:
			return false
		}
	}
	return true
}

func (c *comparison) judge(edge *graph.Edge) {
	pair := c.units[c.base.Unit(edge.Unit)]
	successor := pair.successorOf(edge)
	if successor != nil && successor.Planned != nil && successor.Planned.Action != graph.Keep && successor.Planned.Action != graph.Update {
		return // the plan has the last word
	}
	switch lost := c.fate(edge); {
	case lost != nil:
		lost.stays = successor != nil
		c.losses = append(c.losses, lost)
	case successor != nil:
		c.kept = append(c.kept, succession{edge, successor})
	case pair.head == nil && edge.Stateful && c.isAbandoned(pair.base, edge):
		c.abandoned = append(c.abandoned, edge)
	}
}

// isAbandoned takes a resource of a unit that is gone. Nothing is known to have applied a standalone
// unit, and one that comes back as new variants or under another deployer is not gone.
func (c *comparison) isAbandoned(unit *graph.Unit, edge *graph.Edge) bool {
	comesBack := slices.ContainsFunc(c.head.Units(), func(now *graph.Unit) bool {
		return now.Name == unit.Name && now.Engine == unit.Engine && c.base.Unit(now.ID) == nil
	})
	return !unit.Standalone && !unit.Template && !comesBack && !c.isHidden(unit) && c.newOwner(c.base, edge, nil).Edge == nil
}

// isHidden reports whether a unit may be missing from the head only because its deployer was not read.
func (c *comparison) isHidden(unit *graph.Unit) bool {
	for _, each := range c.base.Lineage(unit) {
		if deployer := c.base.Deployer(each); deployer != nil && c.units[c.base.Unit(deployer.Unit)].hides(deployer) {
			return true
		}
	}
	return false
}

// fate returns the loss of a base edge's resource, or nil when the change does not delete it.
func (c *comparison) fate(edge *graph.Edge) *loss {
	if edge == nil {
		return nil
	}
	lost, judged := c.fates[edge]
	if judged {
		return lost
	}
	c.fates[edge] = nil // a Namespace may hold the object that deploys it
	for _, container := range c.containers[edge] {
		if cause := c.fate(container); cause != nil && lost == nil {
			lost = &loss{edge: edge, in: c.base, cause: cause}
		}
	}
	if lost == nil {
		lost = c.ownFate(edge)
	}
	if lost != nil && lost.doubt == "" && edge.Maybe {
		lost.doubt = "whether it exists depends on values that the files do not give"
	}
	if lost != nil && lost.doubt == "" {
		lost.doubt = c.units[c.base.Unit(edge.Unit)].doubt
	}
	c.fates[edge] = lost
	return lost
}

func (c *comparison) ownFate(edge *graph.Edge) *loss {
	pair := c.units[c.base.Unit(edge.Unit)]
	lost := &loss{edge: edge, in: c.base, on: graph.Cascade, cause: c.deployerFate(pair, edge)}
	guards, stays := edge.Guards, false
	switch successor := pair.successorOf(edge); {
	case lost.cause != nil && lost.cause.refusedBy == "":
	case pair.head == nil:
		return nil
	case successor != nil && !slices.Contains(successor.PerhapsFormerly, edge.Address):
		lost.on, lost.cause, lost.successor, lost.forcedBy = graph.Replacement, nil, successor, changedAttributes(edge, successor)
		if guards, stays = successor.Guards, true; len(lost.forcedBy) == 0 || pair.otherInputs {
			return nil
		}
	case pair.hides(edge):
		return nil
	default:
		lost.on, lost.cause = graph.Removal, nil
		var deleted bool
		if lost.doubt, deleted = pair.removal(edge, successor); !deleted {
			return nil
		}
		stays, guards = pair.keepsBlockGuard(edge), pair.weighUnitGuards(guards)
	}
	hasWay := slices.ContainsFunc(edge.Paths, func(way graph.DeletePath) bool { return way.On == lost.on })
	if !hasWay && (!edge.Opaque || lost.on != graph.Removal) || !lost.passesGuards(guards, stays) {
		return nil
	}
	return lost
}

// deployerFate returns the loss of the object that deploys an edge's unit, or else of the release
// that holds the edge, which a unit that stays uninstalls when it names another.
func (c *comparison) deployerFate(pair *unitPair, edge *graph.Edge) *loss {
	lost := c.fate(c.base.Deployer(pair.base))
	for _, release := range releaseOf(c.base, edge) {
		if lost == nil && release.Verb == graph.Owns && !release.Untracked {
			lost = c.fate(release)
		}
	}
	return lost
}

func changedAttributes(before, after *graph.Edge) []string {
	var changed []string
	for _, attribute := range slices.Sorted(maps.Keys(before.Fixed)) {
		if now, known := after.Fixed[attribute]; known && now != before.Fixed[attribute] {
			changed = append(changed, attribute)
		}
	}
	return changed
}

// newOwner finds the declaration in the head, other than except, that owns an edge's resource.
func (c *comparison) newOwner(in *graph.Graph, edge, except *graph.Edge) graph.Match {
	for _, match := range c.head.OwnersOf(in, edge) {
		other := match.Edge
		if other == except || other.CreateOnly || other.Opaque || other.Unit == edge.Unit && other.Address == edge.Address {
			continue
		}
		if other.Unit != edge.Unit && c.head.Unit(other.Unit).Template {
			continue
		}
		if match.Confidence == graph.Proven {
			return match
		}
		// A namesake that appears as this one goes is likely the same. One that was there before is not.
		if c.isNew(other) && !slices.Contains(match.Open, "namespace") && !slices.Contains(match.Open, "parent") {
			match.Confidence = graph.Assumed
			return match
		}
	}
	return graph.Match{}
}

func (c *comparison) isNew(edge *graph.Edge) bool {
	if c.base == nil {
		return edge.Adopts || edge.Planned != nil && edge.Planned.Action == graph.Create
	}
	before := c.base.Resource(edge.Key)
	return before == nil || !slices.ContainsFunc(before.Edges, func(e *graph.Edge) bool { return e.Unit == edge.Unit && e.Verb == graph.Owns })
}
