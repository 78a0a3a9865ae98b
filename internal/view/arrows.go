package view

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ownlint/ownlint/internal/prose"
)

// An Arrow stands for all that one node does to another. Two nodes have at most one each way.
type Arrow struct {
	From, To *Node
	// Kind is the strongest of those at fault, or else of all. It is Conflicts only when there is no other.
	Kind Kind
	// Counts holds the number of relations of each kind. A conflict has no direction, and goes with either arrow.
	Counts map[Kind]int
	Faults Faults

	disputed map[Kind]bool
}

var strongestFirst = []Kind{Mutates, Owns, Deploys, Reads, Conflicts, Follows}

// Kinds returns what the arrow stands for, strongest first.
func (a *Arrow) Kinds() []Kind {
	return slices.DeleteFunc(slices.Clone(strongestFirst), func(kind Kind) bool { return a.Counts[kind] == 0 })
}

type arrowKey struct{ from, to *Node }

// join adds one relation to the arrow between two nodes. It returns nil when they are one, or not shown.
func (d *drawing) join(from, to *Node, kind Kind) *Arrow {
	if from == nil || to == nil || from == to {
		return nil
	}
	arrow := d.arrowIndex[arrowKey{from, to}]
	if kind == Conflicts {
		if nodes := d.Nodes(); slices.Index(nodes, from) < slices.Index(nodes, to) {
			from, to = to, from
		}
		arrow = cmp.Or(d.arrowIndex[arrowKey{from, to}], d.arrowIndex[arrowKey{to, from}])
	}
	if arrow == nil {
		arrow = &Arrow{From: from, To: to, Counts: map[Kind]int{}, disputed: map[Kind]bool{}}
		d.arrowIndex[arrowKey{from, to}], d.Arrows = arrow, append(d.Arrows, arrow)
	}
	arrow.Counts[kind]++
	return arrow
}

// disputeArrow returns the arrow to paint. Only a conflict can need a new one.
func (d *drawing) disputeArrow(r Relation) *Arrow {
	from, to := d.units[r.From], d.units[r.To]
	if d.resources != nil && r.Edge != nil && r.Owner != nil {
		from, to = d.resources[d.selection.Target(r.Edge)], d.resources[d.selection.Target(r.Owner)]
	}
	if r.Kind == Conflicts {
		return d.join(from, to, Conflicts)
	}
	arrow := d.arrowIndex[arrowKey{from, to}]
	if arrow != nil {
		arrow.disputed[r.Kind] = true
		// A rule about dependencies does not tell reading from waiting.
		arrow.disputed[Follows] = arrow.disputed[Reads] && arrow.Counts[Reads] == 0
	}
	return arrow
}

// settleArrows gives each arrow its kind. Waiting goes unsaid where a stronger relation runs the same way, and
// where a unit waits for its deployer.
func (d *drawing) settleArrows() {
	d.Arrows = slices.DeleteFunc(d.Arrows, func(arrow *Arrow) bool {
		back := d.arrowIndex[arrowKey{arrow.To, arrow.From}]
		implied := len(arrow.Counts) > 1 || back != nil && back.Counts[Deploys] > 0
		if implied && !arrow.disputed[Follows] {
			delete(arrow.Counts, Follows)
		}
		kinds := arrow.Kinds()
		if len(kinds) > 0 {
			arrow.Kind = kinds[max(0, slices.IndexFunc(kinds, func(kind Kind) bool { return arrow.disputed[kind] }))]
		}
		return len(kinds) == 0
	})
}

// dropFaintArrows leaves out the arrows that say least, once folding can do no more. Those of mere order
// go all together, as some of them would mislead. Violations go last.
func (d *drawing) dropFaintArrows() {
	total := len(d.Arrows)
	if total <= maxArrows {
		return
	}
	d.Arrows = slices.DeleteFunc(d.Arrows, func(arrow *Arrow) bool {
		return arrow.Kind == Follows && len(arrow.Faults) == 0
	})
	which := "of “waits for”"
	if limit := 2 * maxArrows; len(d.Arrows) > limit {
		slices.SortStableFunc(d.Arrows, func(a, b *Arrow) int {
			return cmp.Or(cmp.Compare(len(b.Faults), len(a.Faults)),
				cmp.Compare(slices.Index(strongestFirst, a.Kind), slices.Index(strongestFirst, b.Kind)),
				cmp.Compare(b.Counts[b.Kind], a.Counts[a.Kind]))
		})
		d.Arrows, which = d.Arrows[:limit], "of least weight"
	}
	if dropped := total - len(d.Arrows); dropped > 0 {
		d.Notes = append(d.Notes, fmt.Sprintf("Left out: %s %s; --focus NAME shows a unit's own.",
			prose.Count(dropped, "arrow"), which))
	}
}
