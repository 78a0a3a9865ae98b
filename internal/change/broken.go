package change

import (
	"slices"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/catalog"
	"github.com/ownlint/ownlint/internal/lists"
)

// A Broken is one thing that a unit made at the base, that none makes now, and that something still needs.
type Broken struct {
	// Maker is the base's declaration of a resource. For an output it is nil, and Unit is the root of the base that
	// had Output. Output is empty when the unit itself is gone.
	Maker  *graph.Edge
	Unit   *graph.Unit
	Output string
	// Reader is the declaration of the head that needs it, and Match how sure it is that it means the same thing.
	Reader *graph.Edge
	Match  graph.Match
	// MayBeUnread is true when something that was not read may make it now.
	MayBeUnread bool
}

// Broken returns one entry for each thing and each declaration that needs it.
func (c *Change) Broken() []Broken {
	if c.Base == nil {
		return nil
	}
	var broken []Broken
	if gone := c.goneNames(); len(gone) > 0 {
		broken = c.missingResources(gone)
	}
	for _, unit := range c.Head.Units() {
		broken = append(broken, c.missingOutputs(unit)...)
	}
	return broken
}

func (c *Change) missingResources(gone map[graph.Term]bool) (broken []Broken) {
	for _, edge := range c.Head.Edges() {
		reads := lists.Map(lists.Filter(edge.Needs, func(need graph.Need) bool {
			return !need.Optional && gone[need.Name]
		}), edge.ReadOf)
		if edge.Verb == graph.Reads && !edge.Indirect && gone[edge.Key.Name] {
			reads = append(reads, edge)
		}
		for _, read := range reads {
			if found, ok := c.breaks(read); ok && !edge.Leaving() && !c.orphans[edge.Unit] {
				broken = append(broken, found)
			}
		}
	}
	return broken
}

// goneNames returns the names of what the head no longer owns under the same key.
func (c *Change) goneNames() map[graph.Term]bool {
	gone := map[graph.Term]bool{}
	for edge := range c.touchedEdges(c.Base) {
		if edge.Verb != graph.Owns {
			continue
		}
		now := c.Head.Resource(edge.Key)
		if now == nil || !slices.ContainsFunc(now.Edges, func(e *graph.Edge) bool { return e.Verb == graph.Owns }) {
			gone[edge.Key.Name] = true
			for _, alias := range edge.AlsoKnownAs {
				gone[alias.Name] = true
			}
		}
	}
	return gone
}

func (c *Change) breaks(read *graph.Edge) (Broken, bool) {
	makers := c.Base.OwnersOf(c.Head, read)
	if len(makers) == 0 || slices.Contains(makers[0].Open, "namespace") {
		return Broken{}, false
	}
	first := makers[0]
	stillMade := slices.ContainsFunc(c.Head.Owners(read), func(now graph.Match) bool {
		return !c.orphans[now.Edge.Unit] && now.Confidence >= min(first.Confidence, graph.Assumed)
	})
	if stillMade || !lists.All(makers, func(maker graph.Match) bool { return c.isDeleted(maker.Edge) }) {
		return Broken{}, false
	}
	if lost := c.fates[first.Edge]; lost != nil && lost.Uncertain() != nil {
		first.Confidence = min(first.Confidence, graph.Assumed)
	}
	return Broken{Maker: first.Edge, Reader: read, Match: first, MayBeUnread: c.gainsUnread(read.Key.Cluster)}, true
}

// isDeleted also judges what a controller makes, which goes when nothing asks for it any more.
func (c *Change) isDeleted(edge *graph.Edge) bool {
	if !edge.Indirect || edge.Stateful {
		return c.fates[edge] != nil
	}
	pair := c.pairs[c.Base.Unit(edge.Unit)]
	for _, asker := range c.Base.EdgesOf(pair.base) {
		if asker.Address != edge.Address || asker.Indirect || asker.Verb != graph.Owns {
			continue
		}
		if edge.CreateOnly || slices.Contains(catalog.ObjectNeeds().LeaveSecrets, asker.Key.Group+"/"+asker.Key.Kind) {
			return false
		}
		return c.fates[asker] != nil || pair.head != nil && pair.successorOf(asker) != nil
	}
	return false
}

// gainsUnread reports whether the change gives a cluster a chart or base that was not read, or other values for one.
func (c *Change) gainsUnread(cluster graph.Term) bool {
	return !cluster.IsZero() && slices.ContainsFunc(c.Unchecked, func(u Unchecked) bool {
		return u.How != Removed && u.Unit != nil && u.Unit.Target.Cluster.Compare(cluster) != graph.Different
	})
}

func (c *Change) missingOutputs(reader *graph.Unit) (broken []Broken) {
	add := func(producer *graph.Unit, output string, at graph.Location, assumed bool) {
		read := &graph.Edge{
			Unit: reader.ID, Verb: graph.Reads, Layer: reader.Layer.Value, Locations: []graph.Location{at},
		}
		match := graph.Match{Confidence: graph.Proven}
		if assumed {
			match.Confidence = graph.Assumed
		}
		broken = append(broken, Broken{Unit: producer, Output: output, Reader: read, Match: match})
	}
	for _, need := range reader.Needs {
		before, now := c.Base.Unit(need.Unit), c.Head.Unit(need.Unit)
		for _, read := range need.Required {
			if before != nil && now != nil && now.Outputs != nil && slices.Contains(before.Outputs, read.Name) &&
				!slices.Contains(now.Outputs, read.Name) {
				add(before, read.Name, read.At, need.Assumed)
			}
		}
	}
	earlier := c.Base.Unit(reader.ID)
	for _, gap := range c.Head.GapsOf(reader) {
		if gap.Code != graph.NoUnit || earlier == nil || c.pairs[earlier].untouched {
			continue
		}
		for _, need := range earlier.Needs {
			if producer := c.Base.Unit(need.Unit); producer != nil && producer.Path == gap.Covers {
				add(producer, "", gap.At, false)
			}
		}
	}
	return broken
}
