package view

import (
	"slices"

	"github.com/ownlint/ownlint/analyzers"
	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/lists"
	"github.com/ownlint/ownlint/internal/prose"
)

// maxResources is how many nodes a picture gives to resources before it folds them.
const maxResources = 60

// unowned names the band of the resources that no shown unit owns.
const unowned = "(owned elsewhere)"

// A thing is one resource with the shown edges that lead to it.
type thing struct {
	key   graph.Key
	edges []*graph.Edge
	owner *graph.Unit
	// home is the node of the owner furthest upstream, or else of the first unit that uses the resource.
	home *Node
	// shared things concern several nodes. Marked things are in focus or at fault.
	shared, marked bool
}

// A heap is the key under which things share a node.
type heap struct {
	home       *Node
	owned      bool
	kind, name string
	key        graph.Key
}

// heapings lists the ways to fold resources, from none to the coarsest.
var heapings = []func(*thing) heap{
	func(t *thing) heap { return heap{key: t.key} },
	byName,
	func(t *thing) heap { return either(t.shared || t.marked, byName, byKind)(t) },
	func(t *thing) heap { return either(t.shared || t.marked, byName, byHome)(t) },
	func(t *thing) heap { return either(t.marked, byName, either(t.shared, byKind, byHome))(t) },
	func(t *thing) heap { return either(t.marked, byName, byHome)(t) },
	func(t *thing) heap { return either(t.marked, byKind, byHome)(t) },
	byHome,
}

func byHome(t *thing) heap { return heap{home: t.home, owned: t.owner != nil} }
func byKind(t *thing) heap { return heap{home: t.home, owned: t.owner != nil, kind: t.key.Kind} }
func byName(t *thing) heap {
	return heap{home: t.home, owned: t.owner != nil, kind: t.key.Kind, name: t.edges[0].Resource()}
}

func either(first bool, a, b func(*thing) heap) func(*thing) heap {
	if first {
		return a
	}
	return b
}

// drawResources puts resources between the units, in place of the arrows that run through them.
func (d *drawing) drawResources(unfold bool) {
	things := d.things()
	var heaps [][]*thing
	for _, heaping := range heapings {
		heaps = lists.Group(things, heaping)
		if unfold || len(heaps) <= maxResources {
			break
		}
	}
	d.Arrows, d.arrowIndex, d.resources = nil, map[arrowKey]*Arrow{}, map[graph.Key]*Node{}
	outside := &Band{Name: unowned}
	d.Bands = append(d.Bands, outside)
	var nodes []*Node
	for _, members := range heaps {
		node, band := d.resourceNode(members), outside
		if owner := members[0].owner; owner != nil {
			band = d.bands[LayerOf(owner)]
		}
		band.Nodes, nodes = append(band.Nodes, node), append(nodes, node)
		for _, t := range members {
			d.resources[t.key] = node
			d.joinUsers(t, node)
		}
	}
	for _, r := range d.selection.Relations {
		if r.Edge == nil {
			d.join(d.deployerOr(r), d.units[r.To], r.Kind)
		}
	}
	d.noteFolded(nodes, "resource")
}

// joinUsers leaves out an owner's own reads and writes, which say nothing about ownership.
func (d *drawing) joinUsers(t *thing, node *Node) {
	for _, edge := range t.edges {
		if unit := d.selection.Unit(edge.Unit); edge.Verb == graph.Owns || unit != t.owner {
			d.join(d.units[unit], node, Kind(edge.Verb))
		}
	}
}

// deployerOr returns the node of the object that deploys a unit, or else of the relation's own unit.
func (d *drawing) deployerOr(r Relation) *Node {
	if r.Owner != nil && d.resources[r.Owner.Key] != nil {
		return d.resources[r.Owner.Key]
	}
	return d.units[r.From]
}

func (d *drawing) things() []*thing {
	s := d.selection
	atFault := map[*graph.Edge]bool{}
	for _, finding := range s.violations() {
		for _, party := range culprits(finding) {
			atFault[party.Edge] = true
		}
	}
	var things []*thing
	byKey := map[graph.Key]*thing{}
	for _, unit := range s.Shown {
		for _, edge := range s.ShownEdges(unit) {
			key := s.Target(edge)
			t := byKey[key]
			if t == nil {
				t = &thing{key: key, home: d.units[unit], marked: s.subjects[key]}
				byKey[key], things = t, append(things, t)
			}
			t.shared, t.marked = t.shared || t.home != d.units[unit], t.marked || atFault[edge]
			if edge.Verb == graph.Owns && (t.owner == nil || s.Rank(unit.Layer.Value) < s.Rank(t.owner.Layer.Value)) {
				t.owner, t.home, t.edges = unit, d.units[unit], slices.Insert(t.edges, 0, edge)
			} else {
				t.edges = append(t.edges, edge)
			}
		}
	}
	return things
}

func (d *drawing) resourceNode(members []*thing) *Node {
	node := &Node{Count: len(members)}
	kinds, names := Tally{}, Tally{}
	for _, t := range members {
		spelled := t.edges[0].Resource()
		kinds.Add(t.key.Kind, prominence(t.edges[0]))
		names[spelled[len(t.key.Kind)+1:]]++
		node.Members, node.Focus = append(node.Members, spelled), node.Focus || d.selection.subjects[t.key]
	}
	if len(kinds) > 1 {
		node.Caption, node.Title = prose.Count(len(kinds), "kind"), prose.List(kinds.Ranked(), 2)
	} else {
		node.Caption, node.Title = kinds.Ranked()[0], prose.List(names.Ranked(), 2)
	}
	return node
}

// resourceOf returns the node of the resource that a party is faulted for, and the party's arrow to it.
func (d *drawing) resourceOf(finding *analyzers.Finding, party analyzers.Party) (*Node, *Arrow) {
	edge := party.Edge
	if d.resources == nil || edge == nil || finding.Resource == "" {
		return nil, nil
	}
	node := d.resources[d.selection.Target(edge)]
	return node, d.arrowIndex[arrowKey{d.units[party.Unit], node}]
}
