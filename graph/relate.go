package graph

import "slices"

// Confidence says how sure it is that two declarations concern one resource.
type Confidence int

// The levels, weakest first. They map to nothing, a note, a warning and an error.
const (
	Unrelated Confidence = iota
	Possible             // the scope is unknown, and the two look like copies for other environments
	Assumed              // the scope is unknown and nothing speaks against it, or one may not exist
	Proven
)

// A Match relates one declaration to another.
type Match struct {
	// Edge is the other declaration.
	Edge       *Edge
	Confidence Confidence
	// Open lists the parts of the scope that are not proven equal.
	Open []string
}

// Relate tells how sure it is that two edges lead to one resource.
func (g *Graph) Relate(a, b *Edge) Match {
	return relate(side{a, g.unitByID[a.Unit]}, side{b, g.unitByID[b.Unit]})
}

// A side is one of two declarations that are compared, with its unit.
type side struct {
	*Edge
	unit *Unit
}

func relate(a, b side) Match {
	best := relateKeys(a, a.Key, b, b.Key)
	if a.Verb == Owns && b.Verb == Owns {
		return best // an alias, such as a Name tag, need not be unique
	}
	for _, alias := range b.AlsoKnownAs {
		best = stronger(best, relateKeys(a, a.Key, b, alias))
	}
	for _, alias := range a.AlsoKnownAs {
		best = stronger(best, relateKeys(a, alias, b, b.Key))
	}
	return best
}

func stronger(a, b Match) Match {
	if b.Confidence > a.Confidence {
		return b
	}
	return a
}

func relateKeys(a side, keyA Key, b side, keyB Key) Match {
	match := Match{Edge: b.Edge}
	if keyA.Name != keyB.Name || exclusive(a.Edge, b.Edge) {
		return match
	}
	verdict, open := keyA.Compare(keyB)
	switch verdict {
	case Same:
		match.Confidence = Proven
	case Unknown:
		match.Confidence, match.Open = judgeOpenScope(a, b, open), open
	case Different:
	}
	switch {
	case a.Maybe && b.Maybe && areApart(a.unit, b.unit) && a.At() == b.At():
		// A declaration that each environment can switch on is most likely on in one.
		match.Confidence = min(match.Confidence, Possible)
	case a.Maybe || b.Maybe, a.Presumed != b.Presumed, a.Presumed && a.Unit != b.Unit:
		match.Confidence = min(match.Confidence, Assumed)
	}
	return match
}

// areApart reports whether two units belong to different environments.
func areApart(a, b *Unit) bool {
	return a.Environment.Value != "" && b.Environment.Value != "" && a.Environment.Value != b.Environment.Value
}

func exclusive(a, b *Edge) bool {
	return slices.ContainsFunc(a.When, func(c Condition) bool { return slices.ContainsFunc(b.When, c.excludes) })
}

func judgeOpenScope(a, b side, open []string) Confidence {
	unitA, unitB := a.unit, b.unit
	switch {
	case areApart(unitA, unitB):
		return Unrelated
	case slices.Contains(open, "cluster") && (isAlternative(unitA, unitB) || isAlternative(unitB, unitA)):
		return Unrelated
	case slices.Contains(open, "namespace"):
		return Possible
	case unitA.Engine != unitB.Engine, a.ScopeHint != "" && a.ScopeHint == b.ScopeHint,
		MaySelectOneCluster(unitA, unitB):
		return Assumed
	default:
		return Possible
	}
}

// isAlternative reports whether a standalone unit may be one option among several, of which the
// other unit is another.
func isAlternative(unit, other *Unit) bool {
	return unit.Standalone && unit.Target.Cluster.IsSymbol() && other.Delivers
}

// Owners returns the other declarations that own, or may own, the resource that an edge leads to.
// Only those of the highest confidence are kept.
func (g *Graph) Owners(edge *Edge) []Match { return g.OwnersOf(g, edge) }

// OwnersOf is like Owners, for an edge of another graph, such as that of an earlier revision.
func (g *Graph) OwnersOf(other *Graph, edge *Edge) []Match {
	var matches []Match
	best := Possible
	for owner := range g.ownersNear(edge) {
		if owner == edge && g == other || owner.Leaving() { // two revisions may share an edge
			continue
		}
		if match := relate(side{edge, other.unitByID[edge.Unit]},
			side{owner, g.unitByID[owner.Unit]}); match.Confidence >= Possible {
			matches = append(matches, match)
			best = max(best, match.Confidence)
		}
	}
	return slices.DeleteFunc(matches, func(m Match) bool { return m.Confidence < best })
}
