package change

import (
	"slices"
	"strings"

	"github.com/ownlint/ownlint/graph"
	"github.com/ownlint/ownlint/internal/address"
)

// A change may lose thousands of resources, and each loss asks about its whole unit. These indexes answer. They
// are built on first use, since most units lose nothing.

// A headIndex finds the owners in the head of a pair.
type headIndex struct {
	// declared holds each block that stays, and each call above one.
	declared map[string]bool
	opaque   []*graph.Edge
	// inFile holds the objects of clusters.
	inFile map[kindInFile][]*graph.Edge
	// doubtful holds the blocks with an instance that may not exist, and guarded those with a fragile guard.
	doubtful, guarded map[string]bool
}

type kindInFile struct{ kind, file string }

func (p *unitPair) indexHead() *headIndex {
	x := &headIndex{
		declared: map[string]bool{}, inFile: map[kindInFile][]*graph.Edge{}, doubtful: map[string]bool{},
		guarded: map[string]bool{},
	}
	for block, edges := range p.byBlock() {
		for _, edge := range edges {
			x.add(block, edge)
		}
	}
	return x
}

func (x *headIndex) add(block string, edge *graph.Edge) {
	x.doubtful[block] = x.doubtful[block] || edge.Maybe
	x.guarded[block] = x.guarded[block] ||
		slices.ContainsFunc(edge.Guards, func(guard graph.Guard) bool { return guard.Fragile })
	if edge.Opaque {
		x.opaque = append(x.opaque, edge)
	} else if place := (kindInFile{edge.Key.Kind, edge.At().Path}); !edge.Key.Cluster.IsZero() {
		x.inFile[place] = append(x.inFile[place], edge)
	}
	for !edge.Leaving() && !x.declared[block] {
		x.declared[block] = true
		if step := strings.LastIndexAny(block, ".["); step >= 0 {
			block = block[:step]
		}
	}
}

// An arrivalKey selects the declarations that a unit gains. step is the last of their address, or "" for any.
// name is their literal name, a symbol for all that have none, or zero for any.
type arrivalKey struct {
	kind, step string
	name       graph.Term
}

var unnamed = graph.Symbol("")

// indexArrivals lists the new declarations of a pair that carry on no earlier one.
func (c *Change) indexArrivals(p *unitPair, planned bool) map[arrivalKey][]*graph.Edge {
	earlier := map[string]bool{}
	if !planned {
		for _, edge := range c.Base.EdgesOf(p.base) {
			earlier[edge.Address] = true
		}
	}
	arrivals := map[arrivalKey][]*graph.Edge{}
	for _, edge := range c.Head.EdgesOf(p.head) {
		inherits := earlier[edge.Address] ||
			slices.ContainsFunc(edge.Formerly, func(former string) bool { return earlier[former] })
		if edge.Verb != graph.Owns || edge.Leaving() || inherits || !c.IsNew(edge) {
			continue
		}
		name := edge.Key.Name
		if !name.IsLiteral() {
			name = unnamed
		}
		for _, step := range slices.Compact([]string{"", address.LastStep(edge.Address)}) {
			for _, key := range []arrivalKey{{edge.Key.Kind, step, name}, {kind: edge.Key.Kind, step: step}} {
				arrivals[key] = append(arrivals[key], edge)
			}
		}
	}
	return arrivals
}

// arrivalsLike returns at most two new declarations that could be a lost resource.
func (c *Change) arrivalsLike(l *Loss, step string) (found []*graph.Edge) {
	pair, lost := c.pairOf(l), l.Edge
	pair.findArrivals.Do(func() { pair.arrivals = c.indexArrivals(pair, l.In != c.Base) })
	names := []graph.Term{{}}
	if lost.Key.Name.IsLiteral() {
		names = []graph.Term{lost.Key.Name, unnamed}
	}
	for _, name := range names {
		for _, edge := range pair.arrivals[arrivalKey{lost.Key.Kind, step, name}] {
			verdict, _ := edge.Key.Compare(lost.Key)
			if edge.Opaque && edge.Source != lost.Source || edge.Key.Name.IsLiteral() && verdict == graph.Different {
				continue
			}
			found = append(found, edge)
			if len(found) == 2 {
				return found
			}
		}
	}
	return found
}

// A rootName is what the variants of a unit share.
type rootName struct{ engine, name string }

func variantsIn(g *graph.Graph) map[rootName][]*graph.Unit {
	variants := map[rootName][]*graph.Unit{}
	for _, unit := range g.Units() {
		name := rootName{unit.Engine, unit.Name}
		variants[name] = append(variants[name], unit)
	}
	return variants
}
